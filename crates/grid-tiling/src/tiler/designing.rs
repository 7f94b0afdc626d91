//! The questions of someone who designs a puzzle. Both are answered from lists of tilings.

use std::num::NonZeroU64;
use std::ops::{ControlFlow, RangeInclusive};

use grid_core::board::MAX_CELLS;

use super::{Tiler, CHALLENGE, LIMIT};
use crate::error::Error;
use crate::query::challenge::{challenge, Challenge};
use crate::query::limit::count_up_to;
use crate::space::{Pattern, Start};

impl Tiler<'_> {
    /// The [`count`](Self::count) of `board`, or the `limit` if that is less. With a small limit
    /// it answers for boards that are far too wide to count.
    ///
    /// ```
    /// use grid_core::board::{Board, Square};
    /// use grid_core::tiles::TileSet;
    ///
    /// let tiles = TileSet::parse("L3", grid_core::Turns::Free)?;
    /// let board = Board::filled(grid_core::Size::new(60, 60), Square::Open);
    /// assert_eq!(grid_tiling::Tiler::new(&tiles).count_up_to(&board, 2.try_into()?)?, 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count_up_to<'b>(
        &self,
        board: impl Into<Start<'b>>,
        limit: NonZeroU64,
    ) -> Result<u64, Error> {
        self.count_from_up_to(board.into(), limit)
    }

    fn count_from_up_to(&self, start: Start<'_>, limit: NonZeroU64) -> Result<u64, Error> {
        let (rules, run) = self.begin(start, LIMIT)?;
        count_up_to(start, limit.get(), &|start| self.tilings(start), rules, &run)
    }

    /// The same for each of the `terms` of a `pattern` that has been checked, until `visit` breaks.
    pub(super) fn terms_up_to<B>(
        &self,
        pattern: Pattern,
        terms: RangeInclusive<u64>,
        limit: NonZeroU64,
        mut visit: impl FnMut(u64, u64) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>, Error> {
        if pattern.size(*terms.end()).area() > MAX_CELLS {
            return Err(Error::TooLarge);
        }
        for n in terms {
            let board = pattern.region(n).ok_or(Error::TooLarge)?;
            if let flow @ ControlFlow::Break(_) = visit(n, self.count_up_to(&board, limit)?) {
                return Ok(flow);
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Some pieces on `board` that have exactly one completion, and more if any of them is lifted.
    /// `None` if there is no tiling. The same `seed` gives the same challenge.
    ///
    /// If `board` has pieces on it, the solution has them too, but they need not be given.
    ///
    /// ```
    /// use grid_core::board::{Board, Square};
    /// use grid_core::tiles::TileSet;
    ///
    /// let tiles = TileSet::parse("L3", grid_core::Turns::Free)?;
    /// let board = Board::filled(grid_core::Size::new(2, 9), Square::Open);
    /// let challenge = grid_tiling::Tiler::new(&tiles).challenge(&board, 7)?.unwrap();
    /// // Each block of 2x3 has two tilings, and either of its pieces tells them apart.
    /// assert_eq!((challenge.given.tiles().len(), challenge.solution.tiles().len()), (3, 6));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn challenge<'b>(
        &self,
        board: impl Into<Start<'b>>,
        seed: u64,
    ) -> Result<Option<Challenge>, Error> {
        self.challenge_from(board.into(), seed)
    }

    fn challenge_from(&self, start: Start<'_>, seed: u64) -> Result<Option<Challenge>, Error> {
        let (_, run) = self.begin(start, CHALLENGE)?;
        challenge(start, &self.tiles, seed, &|start| self.tilings(start), &run)
    }
}
