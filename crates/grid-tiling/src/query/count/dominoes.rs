//! Counts domino tilings as a determinant, where that is quicker than a sweep.

use num_bigint::BigUint;

use crate::engine::kasteleyn;
use crate::error::NotSpread;
use crate::math::arithmetic::Counting;
use crate::puzzle::symmetry::Symmetry;
use crate::query::question;
use crate::query::tiler::Tiler;
use crate::runtime::run::{Run, RunError};
use crate::runtime::subproblem::Pass;
use crate::space::arrange::Arranged;
use crate::space::BoardPuzzle;

/// A cell of a determinant, for one prime, takes about as long as so many states of a sweep.
const STATES_PER_PRIME: f64 = 1000.0;

impl Tiler<'_> {
    /// The number of all the tilings of a board. It must not be folded, since a determinant needs
    /// a flat one.
    pub(super) fn count_unfolded(
        &self,
        arranged: &Arranged,
        symmetries: &[Symmetry],
        arithmetic: &impl Counting,
        run: &Run<'_>,
    ) -> Result<BigUint, RunError> {
        if self.pairs_off() && suits_determinant(arranged, arithmetic) {
            run.need_one_process(NotSpread::Determinant)?;
            let on_board = &arranged.on_board;
            let count = |_: &Pass<'_>| Ok(arithmetic.reduce(by_determinant(on_board, run)?));
            return question::whole_task(on_board, run)?.count(arithmetic.numbers(), count);
        }
        self.count_puzzle(arranged, symmetries, arithmetic, run)
    }
}

/// A determinant is always exact, so it takes more primes as the board grows. An exact sweep takes
/// longer numbers in the same way, but a modular one does not.
pub(crate) fn suits_determinant(arranged: &Arranged, arithmetic: &impl Counting) -> bool {
    let cells = arranged.puzzle().area();
    let primes = if arithmetic.modulus().is_some() { kasteleyn::primes_for(cells) } else { 1 };
    arranged.joined().cost.states() > STATES_PER_PRIME * primes as f64 * cells as f64
}

pub(crate) fn by_determinant(on_board: &BoardPuzzle, run: &Run<'_>) -> Result<BigUint, RunError> {
    let signs = on_board.kasteleyn_signs()?;
    kasteleyn::count(&on_board.pairs()?, &|placement| signs[placement as usize], run)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::ops::ControlFlow;

    use grid_core::board::{Board, Square};
    use grid_core::tiles::TileSet;
    use grid_core::{Size, Turns};
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::engine::matching::Matching;
    use crate::query::tiler::Engine;
    use crate::space::order::Order;

    /// On boards as small as these the tiler itself would choose neither method.
    #[test]
    fn the_determinant_and_the_matching_agree_with_the_sweep_on_boards_with_holes() {
        let mut random = ChaCha8Rng::seed_from_u64(1961);
        let mut tileable = 0;
        for round in 0..3000 {
            let turns = if round % 10 == 0 { Turns::Fixed } else { Turns::Free };
            let tiles = TileSet::parse("I2", turns).unwrap();
            let size = Size::new(random.random_range(1..=7), random.random_range(1..=7));
            let square = |_| if random.random_bool(0.12) { Square::Blocked } else { Square::Open };
            let board = Board::from_fn(size, square);
            let tiler = Tiler::new(&tiles).engine(Engine::Sweep);
            let expected = tiler.count(&board).unwrap();
            tileable += usize::from(expected > BigUint::ZERO);

            let order = [Order::Rows, Order::Columns, Order::Diagonals][round % 3];
            let checked = tiler.run(size, |run| {
                let on_board = order.apply(&BoardPuzzle::new(&board, &tiles, &run.memory)?)?;
                assert_eq!(by_determinant(&on_board, run)?, expected, "{board:?}");
                if expected < BigUint::from(500u32) {
                    assert_eq!(BigUint::from(listed(&on_board, run)?), expected, "{board:?}");
                }
                Ok(())
            });
            checked.unwrap();
        }
        assert!(tileable > 500, "only {tileable} boards had a tiling");
    }

    /// The number of tilings that a matching lists. Each must be new, and cover every cell once.
    fn listed(on_board: &BoardPuzzle, run: &Run<'_>) -> Result<usize, RunError> {
        let puzzle = &on_board.puzzle;
        let pairs = on_board.pairs()?;
        let matching = Matching::largest(pairs, run)?;
        let mut seen = BTreeSet::new();
        if matching.is_perfect() {
            matching.for_each(&on_board.puzzle, run, &mut |tiling| {
                let mut cells =
                    Vec::from_iter(tiling.iter().flat_map(|&p| puzzle.cells(p)).copied());
                cells.sort_unstable();
                assert!(cells.into_iter().eq(puzzle.all_cells()));
                assert!(seen.insert(tiling.to_vec()));
                ControlFlow::Continue(())
            })?;
        }
        Ok(seen.len())
    }
}
