//! Why a board has no tiling.

use grid_core::board::Board;

use crate::engine::matching::{Matching, Shortage};
use crate::geometry::obstacle::{self, Obstacle};
use crate::geometry::{dominoes, BoardPuzzle};
use crate::tiler::Tiler;

impl Tiler<'_> {
    /// A simple reason why `board` has no tiling. `None` does not mean that it has one.
    pub fn obstacle(&self, board: &Board) -> Option<Obstacle> {
        obstacle::find(board, self.tiles).or_else(|| self.shortage(board))
    }

    /// The reason that a matching finds. A run that stops short finds none.
    fn shortage(&self, board: &Board) -> Option<Obstacle> {
        if !dominoes::are_pairings(self.tiles) {
            return None;
        }
        let found = self.run(board.size(), |run| {
            let on_board = BoardPuzzle::new(board, self.tiles, &run.memory)?;
            let pairs = on_board.pairs()?;
            let shortage = Matching::largest(&pairs, run)?.shortage();
            Ok(shortage.map(|Shortage { first_cell, cells, neighbours }| {
                Obstacle::TooFewNeighbours { near: on_board.place(first_cell), cells, neighbours }
            }))
        });
        found.ok().flatten()
    }
}
