//! What a sweep is to count.

use super::pivot::Pivot;
use super::seam::Seam;
use crate::puzzle::Part;

#[derive(Clone, Copy)]
pub(crate) enum Goal {
    /// The tilings of the first so many cells, then of twice as many, and so on to the end.
    /// If there are several prefixes, each must be the one before with a like row added.
    Prefixes(usize),
    /// All the tilings, from the halves that meet at a seam.
    Halves(Seam),
    /// All the tilings, from the front and its image about a pivot. Only stages can do that, so the
    /// merging sweep goes to the end.
    Turned(Pivot),
}

impl Goal {
    /// All the tilings of `part`, from a sweep to its end.
    pub(crate) fn whole(part: &Part) -> Self {
        Self::Prefixes(part.cells.len())
    }

    pub(super) fn pivot(self) -> Option<Pivot> {
        match self {
            Self::Turned(pivot) => Some(pivot),
            _ => None,
        }
    }

    /// The cells by which each count exceeds the one before.
    pub(crate) fn period(self, part: &Part) -> usize {
        match self {
            Self::Prefixes(period) => period,
            Self::Halves(_) | Self::Turned(_) => part.cells.len(),
        }
    }

    /// Whether the layer after so many `cells` is needed.
    pub(super) fn stops_after(self, cells: usize) -> bool {
        match self {
            Self::Prefixes(period) => cells.is_multiple_of(period),
            Self::Halves(seam) => cells == seam.shorter_half() || cells == seam.longer_half(),
            Self::Turned(pivot) => cells == pivot.half() as usize,
        }
    }

    /// Whether the layer after so many `cells` is all that the rest of the sweep needs.
    pub(crate) fn can_pause_after(self, cells: usize) -> bool {
        match self {
            Self::Prefixes(_) => true,
            Self::Halves(seam) => cells < seam.shorter_half(),
            Self::Turned(pivot) => cells < pivot.shared().start as usize,
        }
    }
}
