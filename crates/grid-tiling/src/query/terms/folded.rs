//! The distinct tilings of a whole sequence of strips, from a few sweeps.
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
//! So each symmetry takes one sweep or two. A square has more symmetries, and is counted on its own.

use std::ops::RangeInclusive;

use num_bigint::BigUint;
use num_integer::gcd;

use super::Record;
use crate::engine::sweep;
use crate::math::arithmetic::Exact;
use crate::puzzle::symmetry::Symmetry;
use crate::query::pattern::{open_board, Strip};
use crate::query::tiler::Tiler;
use crate::runtime::memory::{bytes_of, Claim};
use crate::runtime::run::{Run, RunError};
use crate::space::arrange::Arranged;
use crate::space::order::Order;
use crate::space::BoardPuzzle;

/// No term is known until the folded strips are swept. So that the first ones come soon, the work
/// is done in rounds, each of which reaches this many times as far as the one before.
const GROWTH: u64 = 8;

/// For each length of strip, the tilings that are left unchanged, summed over some symmetries.
struct Unchanged<'m> {
    sums: Vec<BigUint>,
    claim: Claim,
    run: &'m Run<'m>,
}

impl Tiler<'_> {
    /// Records the number of classes for each of `terms`, or for only the first few if the search
    /// must count the others.
    pub(super) fn sweep_classes(
        &self,
        strip: Strip,
        terms: RangeInclusive<u64>,
        run: &Run<'_>,
        record: Record<'_>,
    ) -> Result<(), RunError> {
        let (mut next, last) = terms.into_inner();
        while next <= last {
            let mut end = last;
            while end / GROWTH >= next.max(GROWTH) {
                end /= GROWTH;
            }
            let Some((unchanged, symmetries)) = self.sweep_folded(strip, strip.length(end), run)?
            else {
                return Ok(());
            };
            let is_swept = self.sweep_strip(strip, next..=end, &Exact, run, &mut |n, all| {
                let length = strip.length(n);
                if length == strip.width {
                    return record(n, self.count_rectangle(strip.size(length), &Exact, run)?);
                }
                record(n, (all + &unchanged.sums[length]) / (symmetries + 1))
            })?;
            if !is_swept {
                return Ok(());
            }
            next = end + 1;
        }
        Ok(())
    }

    /// The sums over every symmetry but the identity, for strips of up to `longest` lines, and the
    /// number of those symmetries. `None` if the search must count such strips.
    fn sweep_folded<'m>(
        &self,
        strip: Strip,
        longest: usize,
        run: &'m Run<'m>,
    ) -> Result<Option<(Unchanged<'m>, usize)>, RunError> {
        // These two lengths have both parities, and neither makes a square or a single line.
        let first_length = longest.max(strip.width + 2) - 1;
        let mut unchanged = Unchanged::new(first_length + 2, run)?;
        let mut symmetry_count = 0;
        for length in [first_length, first_length + 1] {
            let on_board =
                BoardPuzzle::new(&open_board(strip.size(length)), self.tiles, &run.memory)?;
            if self.searches(&on_board.puzzle) {
                return Ok(None);
            }
            let outwards =
                if strip.is_tall { Order::RowsFromMiddle } else { Order::ColumnsFromMiddle };
            let centred = outwards.apply(&on_board)?;
            let symmetries = centred.symmetries(self.tiles)?;
            symmetry_count = symmetries.len();
            for symmetry in symmetries.iter().filter(|symmetry| swaps_ends(symmetry, strip)) {
                let folded = centred.quotient(symmetry)?;
                unchanged.add(folded, length, 2, strip.width)?;
            }
            if length > first_length {
                let in_lines = strip.order().apply(&on_board)?;
                for symmetry in in_lines.symmetries(self.tiles)? {
                    if !swaps_ends(&symmetry, strip) {
                        unchanged.add(
                            in_lines.quotient(&symmetry)?,
                            length,
                            1,
                            strip.width.div_ceil(2),
                        )?;
                    }
                }
            }
        }
        Ok(Some((unchanged, symmetry_count)))
    }
}

/// Whether a symmetry moves the last line elsewhere. Its cells must have the highest numbers.
fn swaps_ends(symmetry: &Symmetry, strip: Strip) -> bool {
    let cells = symmetry.cells.len();
    (symmetry.cells[cells - 1] as usize) < cells - strip.width
}

impl<'m> Unchanged<'m> {
    fn new(lengths: usize, run: &'m Run<'m>) -> Result<Self, RunError> {
        let claim = run.memory.reserve(bytes_of::<[BigUint; 2]>(lengths))?;
        Ok(Self { sums: vec![BigUint::ZERO; lengths], claim, run })
    }

    /// Sweeps a strip of `length` lines that is folded so that each `line` cells stand for `stride`
    /// of them. Only the cells at the fold may be fewer.
    fn add(
        &mut self,
        folded: BoardPuzzle,
        length: usize,
        stride: usize,
        line: usize,
    ) -> Result<(), RunError> {
        let arranged = Arranged::as_numbered(folded);
        let puzzle = arranged.puzzle();
        let period = gcd(puzzle.area(), line);
        let mut cells_left = puzzle.area();
        let run = self.run;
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
