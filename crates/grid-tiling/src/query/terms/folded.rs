//! The symmetric tilings of a whole sequence of strips, from a few sweeps.
//!
//! Burnside's lemma needs the tilings that each symmetry leaves unchanged, which are those of the
//! strip folded by it. Folded along its length, a strip is again a strip. Folded across its middle,
//! or by a half turn, it is one that starts at the fold and grows outwards, two lines at a time:
//!
//! ```text
//! 3 2 1 1 2 3      the strips of 2, 4 and 6 lines are prefixes of this,
//! 3 2 1 1 2 3      and those of odd length are prefixes of another
//! ```
//!
//! So each symmetry takes one sweep or two.

use grid_core::tiles::TileSet;
use num_bigint::BigUint;
use num_integer::gcd;

use crate::engine::sweep;
use crate::math::arithmetic::Exact;
use crate::puzzle::Symmetry;
use crate::runtime::{bytes_of, Claim, Result, Run};
use crate::space::{Arranged, BoardPuzzle, Order, Strip};

/// For each length of strip, the tilings that are left unchanged, summed over every symmetry but
/// the identity.
pub(super) struct Unchanged {
    pub(super) sums: Vec<BigUint>,
    pub(super) symmetries: usize,
    claim: Claim,
}

impl Unchanged {
    /// The sums for strips of up to `longest` lines.
    pub(super) fn up_to(
        longest: usize,
        strip: Strip,
        tiles: &TileSet,
        run: &Run<'_>,
    ) -> Result<Self> {
        // These two lengths have both parities, and neither makes a square or a single line.
        let last_length = longest.max(strip.width + 2);
        let claim = run.memory.reserve(bytes_of::<[BigUint; 2]>(last_length + 1))?;
        let mut unchanged =
            Self { sums: vec![BigUint::ZERO; last_length + 1], symmetries: 0, claim };
        let outwards = if strip.order() == Order::Rows {
            Order::RowsFromMiddle
        } else {
            Order::ColumnsFromMiddle
        };
        for length in [last_length - 1, last_length] {
            let in_lines = strip.puzzle(length, tiles, run)?;
            let centred = outwards.apply(&in_lines)?;
            let symmetries = centred.symmetries(tiles)?;
            unchanged.symmetries = symmetries.len();
            for symmetry in symmetries.iter().filter(|symmetry| swaps_ends(symmetry, strip)) {
                unchanged.add(centred.quotient(symmetry)?, length, 2, strip.width, run)?;
            }
            if length == last_length {
                let symmetries = in_lines.symmetries(tiles)?;
                for symmetry in symmetries.iter().filter(|symmetry| !swaps_ends(symmetry, strip)) {
                    let half = strip.width.div_ceil(2);
                    unchanged.add(in_lines.quotient(symmetry)?, length, 1, half, run)?;
                }
            }
        }
        Ok(unchanged)
    }

    /// Sweeps a strip of `length` lines that is folded so that each `line` cells stand for `stride`
    /// of them. Only the cells at the fold may be fewer.
    fn add(
        &mut self,
        folded: BoardPuzzle,
        length: usize,
        stride: usize,
        line: usize,
        run: &Run<'_>,
    ) -> Result<()> {
        let arranged = Arranged::as_numbered(folded);
        let puzzle = arranged.puzzle();
        let period = gcd(puzzle.area(), line);
        let mut cells_left = puzzle.area();
        sweep::evaluate_prefixes(puzzle, &arranged.joined(), period, &Exact, run, &mut |count| {
            cells_left -= period;
            if cells_left.is_multiple_of(line) {
                self.claim.add(count.bits() as usize / 8)?;
                self.sums[length - cells_left / line * stride] += count;
            }
            Ok(())
        })
    }
}

/// Whether a symmetry moves the last line elsewhere. Its cells must have the highest numbers.
fn swaps_ends(symmetry: &Symmetry, strip: Strip) -> bool {
    let cells = symmetry.cells.len();
    (symmetry.cells[cells - 1] as usize) < cells - strip.width
}
