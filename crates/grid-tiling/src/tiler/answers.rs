//! A method for each question about one board.

use grid_core::picture::Picture;
use grid_core::space::Lattice;
use num_bigint::BigUint;

use super::{Tiler, COUNT, ESTIMATE, FAULT_FREE, LISTING, OBSTACLE, TABLE};
use crate::error::Error;
use crate::math::arithmetic::Modulus;
use crate::query::estimate::{estimate, Estimate};
use crate::query::listing::Tilings;
use crate::query::{count, fault_free, obstacle, table};
use crate::space::flat::Obstacle;
use crate::space::{Position, Start};
use crate::strategy::{fingerprint, Engine, Rules};

/// Why a board has no tiling.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NoTiling {
    /// One sentence, which begins with `no`.
    pub message: String,
    /// The obstacle that it describes, if one was found.
    pub obstacle: Option<Obstacle>,
}

impl NoTiling {
    /// The colouring on the cells that `position` has left, if that is the reason and they are squares.
    pub fn picture(&self, position: &Position) -> Option<Picture> {
        let is_of_squares = position.region_left().layout().lattice() == Lattice::Square;
        self.obstacle.as_ref().filter(|_| is_of_squares)?.picture(position.cells_left())
    }
}

impl<'a> Tiler<'a> {
    /// The number of tilings of `board`. A board with no open cell has one, the empty one.
    ///
    /// Time and memory are exponential in the board's narrowest cut, and linear in its length.
    /// For dominoes they are polynomial.
    pub fn count<'b>(&self, board: impl Into<Start<'b>>) -> Result<BigUint, Error> {
        self.count_from(board.into(), None)
    }

    /// The remainder of [`count`](Self::count). It needs only 8 bytes for each state's count.
    pub fn count_modulo<'b>(
        &self,
        board: impl Into<Start<'b>>,
        modulus: Modulus,
    ) -> Result<u64, Error> {
        Ok(self.count_from(board.into(), Some(modulus))?.iter_u64_digits().next().unwrap_or(0))
    }

    /// This is not generic, so that a caller's crate compiles none of the engines again.
    pub(super) fn count_from(
        &self,
        start: Start<'_>,
        modulus: Option<Modulus>,
    ) -> Result<BigUint, Error> {
        let (rules, run) = self.begin(start, if self.fault_free { FAULT_FREE } else { COUNT })?;
        let rules = Rules { modulus, ..rules };
        if self.fault_free {
            return fault_free::count(start.space(), rules, &run).map_err(|it| run.explain(it));
        }
        let fingerprint = || fingerprint::of_board(start.space(), rules);
        self.run_saved(run, fingerprint, |run| count::count(start.space(), rules, run))
    }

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
    pub fn count_by<'b>(
        &self,
        board: impl Into<Start<'b>>,
        counted: &[usize],
    ) -> Result<Vec<BigUint>, Error> {
        self.table(board.into(), counted, None)
    }

    /// With a `modulus`, the numbers need only have the right remainders.
    pub(super) fn table(
        &self,
        start: Start<'_>,
        counted: &[usize],
        modulus: Option<Modulus>,
    ) -> Result<Vec<BigUint>, Error> {
        self.check_indices(counted)?;
        let (rules, run) = self.begin(start, TABLE)?;
        let rules = Rules { modulus, ..rules };
        let mut table =
            table::table(start.space(), rules, counted, &run).map_err(|it| run.explain(it))?;
        if !table.is_empty() {
            // No tiling has fewer copies than lie there already.
            let placed = start.pieces().iter().filter(|piece| counted.contains(&piece.tile));
            table.splice(..0, placed.map(|_| BigUint::ZERO));
        }
        Ok(table)
    }

    /// What [`count`](Self::count) would take on this machine, or with a `modulus`,
    /// [`count_modulo`](Self::count_modulo). It returns within ten seconds.
    ///
    /// ```
    /// use grid_core::board::{Board, Square};
    /// use grid_core::tiles::TileSet;
    ///
    /// let tiles = TileSet::parse("L3", grid_core::Turns::Free)?;
    /// let board = Board::from_fn(grid_core::Size::new(60, 60), |_| Square::Open);
    /// let estimate = grid_tiling::Tiler::new(&tiles).max_memory(4 << 20).estimate(&board, None)?;
    /// assert!(!estimate.fits());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn estimate<'b>(
        &self,
        board: impl Into<Start<'b>>,
        modulus: Option<Modulus>,
    ) -> Result<Estimate, Error> {
        let start = board.into();
        let (rules, run) = self.begin(start, ESTIMATE)?;
        estimate(start.space(), Rules { modulus, ..rules }, &run).map_err(|it| run.explain(it))
    }

    /// The tilings of `board`, in an order that depends only on the board, the tiles and the engine.
    /// The first tiling of a wide board needs no count.
    ///
    /// ```
    /// use grid_core::board::{Board, Square};
    /// use grid_core::tiles::TileSet;
    ///
    /// let tiles = TileSet::parse("L3", grid_core::Turns::Free)?;
    /// let board = Board::filled(grid_core::Size::new(60, 60), Square::Open);
    /// for tiling in grid_tiling::Tiler::new(&tiles).tilings(&board)?.take(2) {
    ///     assert_eq!(tiling?.tiles().len(), 1200);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tilings<'b>(&self, board: impl Into<Start<'b>>) -> Result<Tilings<'a>, Error> {
        self.list(board.into(), None)
    }

    /// Independent, exactly uniform draws from the tilings of `board`, without end, or none if there
    /// is no tiling. The same `seed` gives the same draws.
    ///
    /// Unless the tiles are dominoes on a board with no hole, this first counts the tilings. By a
    /// sweep, that takes √n times the memory of a plain count for `n` open cells.
    pub fn random_tilings<'b>(
        &self,
        board: impl Into<Start<'b>>,
        seed: u64,
    ) -> Result<Tilings<'a>, Error> {
        self.list(board.into(), Some(seed))
    }

    fn list(&self, start: Start<'_>, seed: Option<u64>) -> Result<Tilings<'a>, Error> {
        let (rules, run) = self.begin(start, LISTING)?;
        Tilings::new(start, rules, self.tiles.clone(), seed, run)
    }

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
    /// let Some(Obstacle::Unbalanced(colouring)) = Tiler::new(&tiles).obstacle(&board)? else {
    ///     panic!("no colouring was found");
    /// };
    /// // Each tile covers an odd number of dark cells, and so do 25 of them.
    /// assert_eq!(colouring.covers[0].sums, [1, 3]);
    /// assert_eq!((colouring.possible.least, colouring.possible.step), (25, 2));
    /// assert_eq!(colouring.total, 50);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn obstacle<'b>(&self, board: impl Into<Start<'b>>) -> Result<Option<Obstacle>, Error> {
        let start = board.into();
        let (rules, run) = self.begin(start, OBSTACLE)?;
        obstacle::find(start.space(), rules.tiles, &run).map_err(|it| run.explain(it))
    }

    /// Says why a `position` has no tiling under these settings, once that is known.
    pub fn explain(&self, position: &Position) -> Result<NoTiling, Error> {
        let plain = self.clone().distinct(false).fault_free(false).engine(Engine::Auto);
        let with_no_obstacle = |message: &str| NoTiling { message: message.into(), obstacle: None };
        if self.fault_free && plain.tilings(position)?.next().transpose()?.is_some() {
            return Ok(with_no_obstacle(
                "no fault-free tiling: every tiling has an inner grid line that no tile crosses",
            ));
        }
        let Some(obstacle) = plain.obstacle(position)? else {
            return Ok(with_no_obstacle(
                "no tiling: every way to place the tiles comes to a dead end",
            ));
        };
        let hint = match obstacle {
            Obstacle::NeedsFlip(_) => "; try --turns free",
            Obstacle::NeedsTurn(_) => "; try --turns rotate",
            _ => "",
        };
        let reason = obstacle.describe(position.tiles_left().unwrap_or(&self.tiles));
        Ok(NoTiling { message: format!("no tiling: {reason}{hint}"), obstacle: Some(obstacle) })
    }

    /// The `obstacle` of a board in words. Where it is about an area, they give those of the tiles too.
    /// A position has fewer tiles left, so its obstacle is for [`Obstacle::describe`].
    pub fn describe(&self, obstacle: &Obstacle) -> String {
        obstacle.describe(&self.tiles)
    }
}
