//! The number of tilings for each number of copies of a tile.

use std::ops::ControlFlow;

use grid_core::board::Board;
use num_bigint::BigUint;

use crate::engine::search::bitboard;
use crate::engine::sweep;
use crate::error::Error;
use crate::math::arithmetic::{ByCopies, Exact};
use crate::puzzle::{Id, Puzzle};
use crate::query::count::choice::Methods;
use crate::query::count::fold;
use crate::query::tiler::Tiler;
use crate::runtime::memory::bytes_of;
use crate::runtime::run::{Run, RunError};
use crate::space::arrange::Arranged;

/// Burnside's lemma adds up to eight tables before it divides, which takes this many more bits.
const BITS_FOR_SYMMETRIES: u64 = 3;

impl Tiler<'_> {
    /// The tilings of `board` with 0, 1, 2, … copies of the `counted` tiles, up to the most that
    /// occurs. It is empty if there is no tiling. `counted` holds indices into the set of tiles.
    ///
    /// The whole table comes from one sweep, after a plain count that says how long its numbers are.
    /// Distinct tilings are taken under the symmetries that keep the `counted` tiles.
    ///
    /// ```
    /// use grid_core::board::{Board, Square};
    /// use grid_core::tiles::TileSet;
    ///
    /// let tiles = TileSet::parse("I1,I2", grid_core::Turns::Free)?;
    /// let board = Board::from_fn(grid_core::Size::new(3, 3), |_| Square::Open);
    /// let table = grid_tiling::Tiler::new(&tiles).count_by(&board, &tiles.find("I2")?)?;
    /// assert_eq!(table, [1u32, 12, 44, 56, 18].map(Into::into));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count_by(&self, board: &Board, counted: &[usize]) -> Result<Vec<BigUint>, Error> {
        self.run(board.size(), |run| {
            let Some(arranged) = Arranged::if_fillable(board, self.tiles, &run.memory)? else {
                return Ok(Vec::new());
            };
            let mut symmetries = arranged.on_board.symmetries(self.tiles)?;
            let total = self.count_puzzle(&arranged, &symmetries, &Exact, run)?;
            let limbs = (total.bits() + BITS_FOR_SYMMETRIES).div_ceil(u64::BITS.into()) as usize;

            symmetries.retain(|symmetry| {
                let mut tiles = symmetry.tiles.iter().enumerate();
                self.distinct
                    && tiles.all(|(tile, image)| counted.contains(&tile) == counted.contains(image))
            });
            let mut packed = self.packed_table(&arranged, counted, limbs, run)?;
            for symmetry in &symmetries {
                let quotient = fold::arrange(&arranged, symmetry, run)?;
                packed += self.packed_table(&quotient, counted, limbs, run)?;
            }
            Ok(ByCopies::unpack(&(packed / (symmetries.len() + 1)), limbs))
        })
    }

    /// The table as a value of [`ByCopies`].
    fn packed_table(
        &self,
        arranged: &Arranged,
        counted: &[usize],
        limbs: usize,
        run: &Run<'_>,
    ) -> Result<BigUint, RunError> {
        let puzzle = arranged.puzzle();
        let sweep = |run: &Run<'_>| {
            let _claim = run.memory.reserve(bytes_of::<Id>(puzzle.placements().len()))?;
            sweep::evaluate(puzzle, &arranged.joined(), &ByCopies::new(puzzle, counted, limbs), run)
        };
        let methods = Methods { sweep: &sweep, search: &|_| tally(puzzle, counted, limbs, run) };
        self.by_better_engine(arranged, &[], &methods, run)
    }
}

/// The same value, from a search that visits each tiling.
fn tally(
    puzzle: &Puzzle,
    counted: &[usize],
    limbs: usize,
    run: &Run<'_>,
) -> Result<BigUint, RunError> {
    let mut table: Vec<u64> = Vec::new();
    bitboard::for_each(puzzle, run, &mut |placements| {
        let tiles = placements.iter().flat_map(|&placement| puzzle.tiles(placement));
        let copies = tiles.filter(|tile| counted.contains(tile)).count();
        if table.len() <= copies {
            table.resize(copies + 1, 0);
        }
        table[copies] += 1;
        ControlFlow::Continue(())
    })?;
    let shift = limbs * u64::BITS as usize;
    Ok(table.into_iter().rev().fold(BigUint::ZERO, |higher, count| (higher << shift) + count))
}
