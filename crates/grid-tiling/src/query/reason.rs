//! Why a board has no tiling.

use grid_core::board::Board;

use crate::engine::matching::{Matching, Shortage};
use crate::query::tiler::Tiler;
use crate::space::obstacle::{self, Obstacle};
use crate::space::{dominoes, BoardPuzzle};

impl Tiler<'_> {
    /// A reason why `board` has no tiling, which can be checked by hand. `None` does not mean that
    /// it has one.
    ///
    /// The search for a colouring takes under a second, beside a few passes over the board.
    ///
    /// ```
    /// use grid_core::board::{Board, Square};
    /// use grid_core::tiles::TileSet;
    /// use grid_tiling::{Obstacle, Tiler};
    ///
    /// let tiles = TileSet::parse("T4", grid_core::Turns::Free)?;
    /// let board = Board::from_fn(grid_core::Size::new(10, 10), |_| Square::Open);
    /// let Some(Obstacle::Unbalanced(colouring)) = Tiler::new(&tiles).obstacle(&board) else {
    ///     panic!("no colouring was found");
    /// };
    /// // Each tile covers an odd number of dark cells, and so do 25 of them.
    /// assert_eq!(colouring.covers[0].sums, [1, 3]);
    /// assert_eq!((colouring.possible.least, colouring.possible.step), (25, 2));
    /// assert_eq!(colouring.total, 50);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn obstacle(&self, board: &Board) -> Option<Obstacle> {
        obstacle::at_a_glance(board, self.tiles)
            .or_else(|| self.shortage(board))
            .or_else(|| self.search_for_obstacle(board))
    }

    /// The `obstacle` in words. Where it is about an area, they give those of the tiles too.
    pub fn describe(&self, obstacle: &Obstacle) -> String {
        match obstacle {
            Obstacle::Area(_) => format!("{obstacle}: {}", obstacle::areas(self.tiles)),
            Obstacle::RoomArea { .. } => {
                format!("{obstacle}: {}", obstacle::areas_for_room(self.tiles))
            }
            _ => obstacle.to_string(),
        }
    }

    /// A run that stops short finds none.
    fn search_for_obstacle(&self, board: &Board) -> Option<Obstacle> {
        let found = self.run(board.size(), |run| {
            Ok(obstacle::by_searching(board, self.tiles, u64::MAX, &run.memory))
        });
        found.ok().flatten()
    }

    /// The reason that a matching finds. A run that stops short finds none.
    fn shortage(&self, board: &Board) -> Option<Obstacle> {
        if !dominoes::are_pairings(self.tiles) {
            return None;
        }
        let found = self.run(board.size(), |run| {
            let on_board = BoardPuzzle::new(board, self.tiles, &run.memory)?;
            let pairs = on_board.pairs()?;
            let shortage = Matching::largest(pairs, run)?.shortage();
            Ok(shortage.map(|Shortage { first_cell, cells, neighbours }| {
                Obstacle::TooFewNeighbours { near: on_board.place(first_cell), cells, neighbours }
            }))
        });
        found.ok().flatten()
    }
}
