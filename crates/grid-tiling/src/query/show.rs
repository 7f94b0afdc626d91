//! Lists tilings in a fixed order, or draws them at random.

mod coupling;
mod draw;
mod filter;
mod head_start;
mod list;
mod numbered;
mod pairings;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use grid_core::board::Board;
use rand::rngs::ChaCha8Rng;
use rand::SeedableRng;

use crate::error::Error;
use crate::query::tiler::{Engine, Tiler};
use crate::query::tiling::Tiling;
use crate::space::arrange::Arranged;
use filter::Filter;

impl<'a> Tiler<'a> {
    /// Shows `visit` each tiling of `board` until it breaks, in an order that depends only on the
    /// board, the tiles and the engine. The first tiling of a wide board needs no count.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use grid_core::board::{Board, Square};
    /// use grid_core::tiles::TileSet;
    ///
    /// let tiles = TileSet::parse("L3", grid_core::Turns::Free)?;
    /// let board = Board::from_fn(grid_core::Size::new(60, 60), |_| Square::Open);
    /// let first = grid_tiling::Tiler::new(&tiles).tilings(&board, ControlFlow::Break)?;
    /// assert_eq!(first.break_value().unwrap().tiles().len(), 1200);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tilings<B>(
        &self,
        board: &Board,
        visit: impl FnMut(Tiling<'a>) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>, Error> {
        self.show(board, None, visit)
    }

    /// Shows `visit` independent, exactly uniform draws from the tilings of `board` until it
    /// breaks, or none if there is no tiling. The same `seed` gives the same draws.
    ///
    /// For `n` open cells this takes about twice the time of a count, and √n times its memory.
    /// Dominoes on a board with no hole need no count.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use grid_core::board::{Board, Square};
    /// use grid_core::tiles::TileSet;
    ///
    /// let tiles = TileSet::parse("tetrominoes", grid_core::Turns::Free)?;
    /// let board = Board::from_fn(grid_core::Size::new(6, 6), |_| Square::Open);
    /// let draw = |seed| grid_tiling::Tiler::new(&tiles).random_tilings(&board, seed, ControlFlow::Break);
    /// assert_eq!(draw(1)?, draw(1)?);
    /// assert_ne!(draw(1)?, draw(2)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn random_tilings<B>(
        &self,
        board: &Board,
        seed: u64,
        visit: impl FnMut(Tiling<'a>) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>, Error> {
        self.show(board, Some(ChaCha8Rng::seed_from_u64(seed)), visit)
    }

    fn show<B>(
        &self,
        board: &Board,
        random: Option<ChaCha8Rng>,
        mut visit: impl FnMut(Tiling<'a>) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>, Error> {
        let mut flow = ControlFlow::Continue(());
        self.show_until_break(board, random, &mut |tiling| {
            flow = visit(tiling);
            match flow {
                ControlFlow::Continue(()) => ControlFlow::Continue(()),
                ControlFlow::Break(_) => ControlFlow::Break(()),
            }
        })?;
        Ok(flow)
    }

    /// This is not generic, so that a caller's crate compiles none of the engines again.
    fn show_until_break(
        &self,
        board: &Board,
        mut random: Option<ChaCha8Rng>,
        visit: &mut dyn FnMut(Tiling<'a>) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        self.run(board.size(), |run| {
            // The first tiling often comes at once, so a long look for an obstacle waits its turn.
            let arranged = if random.is_none() && self.engine == Engine::Auto {
                Arranged::if_fillable_at_first_sight(board, self.tiles, &run.memory)?
            } else {
                Arranged::if_fillable(board, self.tiles, &run.memory)?
            };
            let Some(arranged) = arranged else { return Ok(()) };
            // The puzzle's scratch memory is claimed already, and is free while a tiling is shown.
            let puzzle = arranged.puzzle();
            let bytes =
                Tiling::most_bytes(puzzle.area(), self.tiles).saturating_add(self.set_aside);
            let _claim = run.memory.reserve(bytes.saturating_sub(puzzle.scratch_bytes()))?;
            let mut filter = Filter::new(self, run, visit);
            let is_shown = self.pairs_off()
                && pairings::show(self, &arranged, random.as_mut(), run, &mut filter)?;
            match random {
                _ if is_shown => {}
                Some(random) => draw::draw(self, &arranged, random, run, &mut filter)?,
                None => list::list(self, board, &arranged, run, &mut filter)?,
            }
            // To an engine, a filter that stops for a cancelled run has simply seen enough.
            run.stop_if_cancelled()
        })
    }
}
