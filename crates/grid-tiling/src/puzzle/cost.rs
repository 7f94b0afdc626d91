//! Estimates how many states a sweep will hold, without running it.
//!
//! The *frontier* is the cells ahead that a placement may already cover. Counting them is too
//! crude: the fourth row under an upright `I4` is on it, but is almost never covered. If a share `q`
//! of the placements over a cell have begun, the cell is given `2 log2(√q + √(1 - q))` bits, the
//! Rényi entropy of order ½ of a coin with that bias. That is 1 bit at `q = ½` and none at 0 or 1.
//! A layer has about 2 to the sum of its cells' bits.

use std::ops::Range;
use std::sync::LazyLock;

use super::{Id, Limit, Puzzle};

/// Shares and bits are whole numbers of this many parts, so that sums of them do not drift.
const SCALE: usize = 128;
/// If no placement reaches further ahead than this, a bit for each cell is a close enough bound.
const SHORT_REACH: Id = 9;
/// Two costs that differ by fewer bits than this are a near tie.
const NEAR_TIE: f64 = 0.1;

/// The bits of a cell for each share of its placements that have begun, both times [`SCALE`].
static ENTROPY: LazyLock<[u8; SCALE + 1]> = LazyLock::new(|| {
    std::array::from_fn(|share| {
        let q = share as f64 / SCALE as f64;
        let bits = 2.0 * (q.sqrt() + (1.0 - q).sqrt()).log2();
        (bits * SCALE as f64).round() as u8
    })
});

/// An estimated number of states, over all steps. Held as its logarithm, since it may be vast.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) struct Cost {
    bits: f64,
}

impl Cost {
    pub(crate) const NONE: Self = Self { bits: 0.0 };

    pub(crate) fn states(self) -> f64 {
        self.bits.exp2()
    }

    /// A near tie keeps the plainer order, and so never depends on how a machine rounds.
    pub(crate) fn is_well_below(self, other: Self) -> bool {
        self.bits < other.bits - NEAR_TIE
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        let low = self.bits.min(other.bits);
        let high = self.bits.max(other.bits);
        Self { bits: high + (1.0 + (low - high).exp2()).log2() }
    }

    /// Each state may occur once for each number of copies that it has used.
    pub(crate) fn with_supplies(self, limits: &[Limit]) -> Self {
        let supply_bits: f64 = limits.iter().map(|limit| (limit.most as f64 + 1.0).log2()).sum();
        Self { bits: self.bits + supply_bits }
    }
}

/// Gives the cost of each part of one puzzle.
pub(super) struct Estimator<'p> {
    puzzle: &'p Puzzle,
    /// The greatest distance from the first cell of a placement to its last.
    reach: Id,
    /// One for each cell, or none if the reach is short.
    coverages: Vec<Coverage>,
}

impl<'p> Estimator<'p> {
    pub(super) fn new(puzzle: &'p Puzzle) -> Self {
        let reach = puzzle.reach();
        let mut coverages = Vec::new();
        if reach > SHORT_REACH {
            coverages.resize(puzzle.area(), Coverage::default());
            // A tile of one cell fills whatever is left, so it makes no state less likely.
            let placements = puzzle.placements().map(|placement| puzzle.cells(placement));
            for &cell in placements.filter(|cells| cells.len() > 1).flatten() {
                coverages[cell as usize].all += 1;
            }
        }
        Self { puzzle, reach, coverages }
    }

    /// The cost of sweeping `cells`. No placement may leave them, and no cell may be asked twice.
    pub(super) fn cost(&mut self, cells: Range<Id>) -> Cost {
        if self.reach <= SHORT_REACH {
            let step_bits = cells.len().max(1).ilog2();
            return Cost { bits: (self.reach + step_bits).into() };
        }
        let entropy = &*ENTROPY;
        let mut total = Cost::NONE;
        let mut layer_bits = 0;
        for first in cells {
            for placement in self.puzzle.starting_at(first) {
                for &cell in &self.puzzle.cells(placement)[1..] {
                    let coverage = &mut self.coverages[cell as usize];
                    coverage.begun += 1;
                    let share = (coverage.begun * SCALE as u32).div_ceil(coverage.all);
                    layer_bits -= usize::from(coverage.bits);
                    coverage.bits = entropy[share as usize];
                    layer_bits += usize::from(coverage.bits);
                }
            }
            layer_bits -= usize::from(self.coverages[first as usize].bits);
            total = total.plus(Cost { bits: layer_bits as f64 / SCALE as f64 });
        }
        total
    }
}

/// The placements over one cell.
#[derive(Clone, Copy, Default)]
struct Coverage {
    all: u32,
    begun: u32,
    bits: u8,
}
