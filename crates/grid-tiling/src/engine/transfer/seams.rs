//! A *seam* is the cells that the tiles from before a join cover after it.
//!
//! A strip with joined ends is an endless one whose tiling repeats, so each of its seams has an
//! endless past. To find those, first let any cell stay uncovered, which reaches every seam and
//! more. Then drop those that no fully covered line leads to, until none is dropped.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::error::NoRecurrence;
use crate::runtime::{bytes_of, Claim, Result, Run, RunError};

/// The most states that are explored, over all the cells of a line.
pub(super) const MOST_STATES: usize = 1_000_000;
pub(super) const TOO_MANY_STATES: RunError =
    RunError::NoRecurrence(NoRecurrence::TooManyStates(MOST_STATES));

/// Bit `i` stands for the cell `i` places after the current one.
pub(super) type Cells = u128;

/// For each cell of a line, the placements that start there.
pub(super) struct Line(pub(super) Vec<Vec<Cells>>);

#[derive(Clone, Copy, PartialEq)]
enum Cover {
    Any,
    All,
}

impl Line {
    /// The seams that have an endless past, in rising order.
    pub(super) fn seams(&self, run: &Run<'_>) -> Result<Vec<Cells>> {
        let mut seams = vec![0];
        // The first kind of line only ever adds seams, and the second only drops some.
        for cover in [Cover::Any, Cover::All] {
            loop {
                let next = self.after(&seams, cover, run)?;
                if next == seams {
                    break;
                }
                seams = next;
            }
        }
        Ok(seams)
    }

    /// What is covered after one more line, in rising order.
    fn after(&self, before: &[Cells], cover: Cover, run: &Run<'_>) -> Result<Vec<Cells>> {
        let mut claim = Claim::new(&run.memory);
        let mut states = before.to_vec();
        for placements in &self.0 {
            let mut next = FxHashSet::default();
            for &covered in &states {
                if covered & 1 == 1 || cover == Cover::Any {
                    next.insert(covered >> 1);
                }
                let fitting = placements.iter().filter(|&&cells| cells & covered == 0);
                next.extend(fitting.map(|cells| (covered | cells) >> 1));
                if next.len() > MOST_STATES {
                    return Err(TOO_MANY_STATES);
                }
            }
            run.stop_if_cancelled()?;
            claim.raise_to(bytes_of::<Cells>(states.len() + 2 * next.capacity()))?;
            states = next.into_iter().collect();
        }
        Ok(states.into_iter().sorted_unstable().collect())
    }
}

/// A seam with each line of `width` cells in reverse. `None` if that reaches too far to be one.
pub(super) fn reversed(seam: Cells, width: usize) -> Option<Cells> {
    let mut image = 0;
    for cell in (0..Cells::BITS as usize).filter(|cell| seam >> cell & 1 == 1) {
        let opposite = cell / width * width + (width - 1 - cell % width);
        image |= Cells::checked_shl(1, opposite as u32)?;
    }
    Some(image)
}
