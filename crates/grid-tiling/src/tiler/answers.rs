//! A method for each question.

use std::ops::{ControlFlow, RangeInclusive};

use grid_core::board::MAX_CELLS;
use num_bigint::BigUint;

use super::{Tiler, COUNT, ESTIMATE, FAR_TERMS, LISTING, OBSTACLE, RECURRENCE, TABLE};
use crate::error::Error;
use crate::math::arithmetic::Modulus;
use crate::query::estimate::{estimate, Estimate};
use crate::query::listing::Tilings;
use crate::query::recurrence::{recurrence, Recurrence};
use crate::query::terms::RecordTerm;
use crate::query::{count, obstacle, table, terms};
use crate::runtime::{Result, RunError};
use crate::space::flat::{Obstacle, Pattern};
use crate::space::Start;
use crate::strategy::{fingerprint, Rules};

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
        let (rules, run) = self.begin(start, COUNT)?;
        let rules = Rules { modulus, ..rules };
        let fingerprint = || fingerprint::of_board(start.board, rules);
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
        if let Some(index) = counted.iter().find(|&&index| index >= self.tiles.tiles().len()) {
            return Err(Error::refused("by", format!("no tile has the index {index}")));
        }
        let start = board.into();
        let (rules, run) = self.begin(start, TABLE)?;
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

    /// Shows `visit` each `n` of `terms` in turn, with the count of the pattern's rectangle or its
    /// remainder, until it breaks. A rectangle with a side of 0 has the empty tiling.
    ///
    /// If one side is fixed, all the terms cost about as much as the last. With a `modulus`, such
    /// a strip may be of any length, provided that it has a [recurrence](Self::recurrence).
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use grid_core::tiles::TileSet;
    /// use grid_tiling::{Pattern, Side, Tiler};
    ///
    /// let dominoes = TileSet::parse("dominoes", grid_core::Turns::Free)?;
    /// let squares = Pattern { rows: Side::Times(2), columns: Side::Times(2) };
    /// let mut counts = Vec::new();
    /// let _ = Tiler::new(&dominoes).terms(squares, 0..=3, None, |_, count| {
    ///     counts.push(count);
    ///     ControlFlow::<()>::Continue(())
    /// })?;
    /// assert_eq!(counts, [1u32, 2, 36, 6728].map(Into::into));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn terms<B: Send>(
        &self,
        pattern: Pattern,
        terms: RangeInclusive<u64>,
        modulus: Option<Modulus>,
        mut visit: impl FnMut(u64, BigUint) -> ControlFlow<B> + Send,
    ) -> Result<ControlFlow<B>, Error> {
        let mut flow = ControlFlow::Continue(());
        let outcome = self.record_terms(pattern, terms, modulus, &mut |n, count| {
            flow = visit(n, count);
            match flow {
                ControlFlow::Continue(()) => Ok(()),
                ControlFlow::Break(_) => Err(RunError::Cancelled),
            }
        });
        if flow.is_continue() {
            outcome?;
        }
        Ok(flow)
    }

    fn record_terms(
        &self,
        pattern: Pattern,
        terms: RangeInclusive<u64>,
        modulus: Option<Modulus>,
        record: RecordTerm<'_>,
    ) -> Result<(), Error> {
        if terms.is_empty() {
            return Ok(());
        }
        let run = match pattern.size(*terms.end()).area() {
            cells @ ..=MAX_CELLS => self.new_run(COUNT, cells, 0)?,
            _ if pattern.strip().is_some() && modulus.is_some() => self.new_run(FAR_TERMS, 0, 0)?,
            _ => return Err(Error::TooLarge),
        };
        let rules = Rules { modulus, ..self.rules() };
        let fingerprint = || fingerprint::of_terms(pattern, &terms, rules);
        self.run_saved(run, fingerprint, |run| {
            terms::terms(pattern, terms.clone(), rules, run, record)
        })
    }

    /// The recurrence of the counts of a pattern that has one fixed side. They must not be distinct.
    ///
    /// The cost is exponential in the fixed side. Past a limit it stops with [`Error::NoRecurrence`].
    ///
    /// ```
    /// use grid_core::tiles::TileSet;
    /// use grid_tiling::{Modulus, Pattern, Side, Tiler};
    ///
    /// let dominoes = TileSet::parse("dominoes", grid_core::Turns::Free)?;
    /// let pattern = Pattern { rows: Side::Fixed(3), columns: Side::Times(2) };
    /// let recurrence = Tiler::new(&dominoes).recurrence(pattern)?;
    /// assert_eq!(recurrence.coefficients(), [4, -1].map(Into::into));
    /// assert_eq!(recurrence.terms(4), [1u32, 3, 11, 41].map(Into::into));
    /// assert_eq!(recurrence.term_modulo(3, Modulus::new(10).unwrap()), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn recurrence(&self, pattern: Pattern) -> Result<Recurrence, Error> {
        let run = self.new_run(RECURRENCE, pattern.size(1).area().min(MAX_CELLS), 0)?;
        recurrence(pattern, self.rules(), &run).map_err(|it| run.explain(it))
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
    /// Unless the tiles are dominoes on a board with no hole, this first sweeps the board, in √n
    /// times the memory of a count for `n` open cells, or lists all the tilings.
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
        obstacle::find(start.board, rules.tiles, &run).map_err(|it| run.explain(it))
    }

    /// The `obstacle` of a board in words. Where it is about an area, they give those of the tiles too.
    /// A position has fewer tiles left, so its obstacle is for [`Obstacle::describe`].
    pub fn describe(&self, obstacle: &Obstacle) -> String {
        obstacle.describe(&self.tiles)
    }
}
