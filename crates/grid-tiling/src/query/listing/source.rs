//! An engine at work on one puzzle, which gives a tiling at a time.

use std::sync::Arc;

use grid_core::tiles::TileSet;

use super::filter::Scope;
use crate::engine::matching::Matching;
use crate::engine::search::{backjump, bitboard};
use crate::puzzle::{Id, Puzzle, Symmetry};
use crate::runtime::{Result, Run};
use crate::space::{BoardPuzzle, PlacedTile};

/// The placements of the next tiling, in rising or in falling order.
pub(super) type NextTiling = Result<Option<Vec<Id>>>;
type FindNext = Box<dyn FnMut(&Puzzle, &Run<'_>) -> NextTiling + Send>;

pub(super) struct Source {
    on_board: Arc<BoardPuzzle>,
    pub(super) scope: Scope,
    /// Tilings that these take to each other count as one.
    symmetries: Vec<Symmetry>,
    engine: FindNext,
}

impl Source {
    pub(super) fn new(
        on_board: Arc<BoardPuzzle>,
        engine: impl FnMut(&Puzzle, &Run<'_>) -> NextTiling + Send + 'static,
    ) -> Self {
        Self { on_board, scope: Scope::All, symmetries: Vec::new(), engine: Box::new(engine) }
    }

    /// Given the `tiles` of its puzzle, it keeps only one tiling of each class.
    pub(super) fn up_to_symmetry(mut self, tiles: Option<&TileSet>) -> Result<Self> {
        if let Some(tiles) = tiles {
            self.symmetries = self.on_board.symmetries(tiles)?;
        }
        Ok(self)
    }

    /// The next tiling that is in its scope.
    pub(super) fn next(&mut self, run: &Run<'_>) -> Result<Option<Vec<PlacedTile>>> {
        let on_board = &self.on_board;
        loop {
            run.stop_if_cancelled()?;
            let Some(tiling) = (self.engine)(&on_board.puzzle, run)? else { return Ok(None) };
            if on_board.puzzle.meets_demands(&tiling)
                && self.scope.keeps(on_board, &tiling, &self.symmetries)
            {
                let laid = tiling.iter().filter(|&&placement| !on_board.is_gap(placement));
                let mut tiles = Vec::with_capacity(tiling.len());
                tiles.extend(laid.map(|&placement| PlacedTile::new(on_board, placement)));
                return Ok(Some(tiles));
            }
        }
    }

    pub(super) fn bitboard(on_board: Arc<BoardPuzzle>) -> Result<Self> {
        let mut listing = bitboard::Listing::new(&on_board.puzzle)?;
        Ok(Self::new(on_board, move |_, run| Ok(listing.next(run)?.map(<[Id]>::to_vec))))
    }

    /// `None` if the first tiling, or the proof that there is none, takes more than `most_steps`.
    pub(super) fn backjumping(
        on_board: BoardPuzzle,
        most_steps: u64,
        run: &Run<'_>,
    ) -> Result<Option<Self>> {
        let mut listing = backjump::Listing::new(&on_board.puzzle)?;
        if !listing.finds_first_within(&on_board.puzzle, most_steps, run)? {
            return Ok(None);
        }
        let next = move |puzzle: &Puzzle, run: &Run<'_>| {
            Ok(listing.next(puzzle, run)?.map(<[Id]>::to_vec))
        };
        Ok(Some(Self::new(on_board.into(), next)))
    }

    /// The `matching` must be perfect.
    pub(super) fn matching(on_board: Arc<BoardPuzzle>, matching: Matching) -> Self {
        let mut listing = matching.into_listing();
        Self::new(on_board, move |puzzle, run| listing.next(puzzle, run))
    }
}
