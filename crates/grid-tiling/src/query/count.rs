//! The number of tilings: exact or modular, and up to symmetry.

pub(crate) mod choice;
pub(crate) mod dominoes;
pub(crate) mod fold;
#[cfg(test)]
mod tests;

use grid_core::board::Board;
use itertools::Itertools;
use num_bigint::BigUint;

use crate::engine::goal::Goal;
use crate::engine::seam::Seam;
use crate::error::Error;
use crate::math::arithmetic::{Counting, Exact, Modulus};
use crate::puzzle::symmetry::Symmetry;
use crate::query::question;
use crate::query::tiler::Tiler;
use crate::runtime::run::{Run, RunError};
use crate::space::arrange::Arranged;
use crate::strategy::sweeping;
use choice::Methods;

impl Tiler<'_> {
    /// The number of tilings of `board`. A board with no open cell has one, the empty one.
    ///
    /// Time and memory are exponential in the board's narrowest cut, and linear in its length.
    /// For dominoes they are polynomial.
    pub fn count(&self, board: &Board) -> Result<BigUint, Error> {
        let question = || self.board_question(board, None);
        self.run_count(board.size(), question, |run| self.count_board(board, &Exact, run))
    }

    /// The remainder of [`count`](Self::count). It needs only 8 bytes for each state's count.
    ///
    /// ```
    /// use grid_tiling::{Modulus, Tiler};
    /// use grid_core::board::{Board, Square};
    /// use grid_core::tiles::TileSet;
    ///
    /// let dominoes = TileSet::parse("dominoes", grid_core::Turns::Free)?;
    /// let board = Board::from_fn(grid_core::Size::new(8, 8), |_| Square::Open);
    /// assert_eq!(Tiler::new(&dominoes).count_modulo(&board, Modulus::new(1000).unwrap())?, 816);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count_modulo(&self, board: &Board, modulus: Modulus) -> Result<u64, Error> {
        let question = || self.board_question(board, Some(modulus));
        let count =
            self.run_count(board.size(), question, |run| self.count_board(board, &modulus, run))?;
        Ok(count.iter_u64_digits().next().unwrap_or(0))
    }

    pub(crate) fn count_board(
        &self,
        board: &Board,
        arithmetic: &impl Counting,
        run: &Run<'_>,
    ) -> Result<BigUint, RunError> {
        let Some(arranged) = Arranged::if_fillable(board, self.tiles, &run.memory)? else {
            return Ok(BigUint::ZERO);
        };
        let symmetries = arranged.on_board.symmetries(self.tiles)?;
        if self.distinct {
            let classes = self.count_classes(&arranged, &symmetries, run)?;
            return Ok(arithmetic.reduce(classes));
        }
        self.count_unfolded(&arranged, &symmetries, arithmetic, run)
    }

    /// Burnside's lemma: the number of classes is the mean, over all symmetries, of the number of
    /// tilings that the symmetry leaves unchanged. The mean takes a division, so it must be exact.
    fn count_classes(
        &self,
        arranged: &Arranged,
        symmetries: &[Symmetry],
        run: &Run<'_>,
    ) -> Result<BigUint, RunError> {
        // The identity is not in the list. It leaves every tiling unchanged.
        let mut unchanged = self.count_unfolded(arranged, symmetries, &Exact, run)?;
        for symmetry in symmetries {
            let quotient = fold::arrange(arranged, symmetry, run)?;
            unchanged += self.count_puzzle(&quotient, &[], &Exact, run)?;
        }
        Ok(unchanged / (symmetries.len() + 1))
    }

    /// Chooses an engine, and runs it.
    pub(crate) fn count_puzzle(
        &self,
        arranged: &Arranged,
        symmetries: &[Symmetry],
        arithmetic: &impl Counting,
        run: &Run<'_>,
    ) -> Result<BigUint, RunError> {
        let methods = Methods {
            sweep: &|run| count_by_sweep(arranged, symmetries, arithmetic, run),
            search: &|search| {
                let task = question::whole_task(&arranged.on_board, run)?;
                task.count(arithmetic.numbers(), |pass| Ok(arithmetic.reduce(search.count(pass)?)))
            },
        };
        self.by_better_engine(arranged, symmetries, &methods, run)
    }
}

/// Counts with the kind of sweep that suits the puzzle.
pub(crate) fn count_by_sweep(
    arranged: &Arranged,
    symmetries: &[Symmetry],
    arithmetic: &impl Counting,
    run: &Run<'_>,
) -> Result<BigUint, RunError> {
    let (on_board, puzzle) = (&arranged.on_board, arranged.puzzle());
    if !puzzle.limits.is_empty() {
        let whole = arranged.joined();
        return sweeping::count(on_board, &whole, Goal::whole(&whole), arithmetic, run);
    }
    if let [part] = &arranged.parts[..] {
        if let Some(seam) = Seam::find(puzzle, symmetries) {
            return sweeping::count(on_board, part, Goal::Halves(seam), arithmetic, run);
        }
    }
    multiply_parts(arranged, arithmetic, run)
}

/// Sweeps each part on its own, which is right as long as no supply ties them together.
fn multiply_parts(
    arranged: &Arranged,
    arithmetic: &impl Counting,
    run: &Run<'_>,
) -> Result<BigUint, RunError> {
    let mut values = Vec::new();
    // If a cheap part has no tiling, the costly ones need no sweep.
    for part in arranged.cheapest_first() {
        let value = sweeping::count(&arranged.on_board, part, Goal::whole(part), arithmetic, run)?;
        if value == arithmetic.zero() {
            return Ok(value);
        }
        values.push(value);
    }
    // Multiplying in a tree keeps the factors of like size, which is quicker for long numbers.
    let product = values.into_iter().tree_reduce(|one, other| arithmetic.times(one, other));
    Ok(product.unwrap_or_else(|| arithmetic.one()))
}
