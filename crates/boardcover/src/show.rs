//! Lists tilings in a fixed order, or draws them at random.
//!
//! To have one tiling of each class, a tiling is kept only if it comes before all its images. That
//! needs no memory, and the first tiling of a search is always kept. Among uniform draws, those
//! kept are uniform over the classes.

use std::ops::ControlFlow;

use grid_core::board::Board;
use itertools::Itertools;
use num_bigint::{BigRng010, BigUint};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::error::Error;
use crate::memory::{Buffer, Exhausted};
use crate::obstacle;
use crate::order::{Arranged, Order};
use crate::puzzle::{Id, Puzzle};
use crate::search::{backjump, bitboard};
use crate::sweep::rank::{self, Numbering};
use crate::tiler::{Engine, Outcome, Run, Stop, Tiler};
use crate::tiling::Tiling;

/// With fewer estimated states than this, numbering the tilings takes a blink.
const QUICK_SWEEP: f64 = 4e6;
/// A placement in a search takes about as long as this many words of keys in a sweep.
const WORDS_PER_PLACEMENT: u64 = 32;
const SEARCH_ORDERS: [Order; 4] =
    [Order::Across, Order::Antidiagonals, Order::Along, Order::Diagonals];
/// The cells in one batch of numbered tilings.
const BATCH_CELLS: usize = 1 << 18;

/// Sees the placements of a tiling, and says whether to go on.
type Visitor<'v> = &'v mut dyn FnMut(&[Id]) -> ControlFlow<()>;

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
    /// let first = boardcover::Tiler::new(&tiles).tilings(&board, ControlFlow::Break)?;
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
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use grid_core::board::{Board, Square};
    /// use grid_core::tiles::TileSet;
    ///
    /// let tiles = TileSet::parse("tetrominoes", grid_core::Turns::Free)?;
    /// let board = Board::from_fn(grid_core::Size::new(6, 6), |_| Square::Open);
    /// let draw = |seed| boardcover::Tiler::new(&tiles).random_tilings(&board, seed, ControlFlow::Break);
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
        let mut visit = |tiling| visit(tiling).map_break(|value| flow = ControlFlow::Break(value));
        self.run(board.size(), |run| {
            if obstacle::by_counting(board, self.tiles).is_some() {
                return Ok(());
            }
            let arranged = Arranged::best(Puzzle::new(board, self.tiles, &run.memory)?)?;
            if self.has_hopeless_part(&arranged) {
                return Ok(());
            }
            match random {
                Some(random) => self.draw(&arranged, random, run, &mut visit),
                None => self.list(&arranged, run, &mut visit),
            }
        })?;
        Ok(flow)
    }

    fn list(
        &self,
        arranged: &Arranged<'_>,
        run: &Run<'_>,
        visit: &mut dyn FnMut(Tiling<'a>) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        let (puzzle, whole) = (&arranged.puzzle, arranged.joined());
        if self.searches(puzzle) {
            return bitboard::for_each(puzzle, run, &mut self.sieve(puzzle, visit)?);
        }
        if self.engine == Engine::Sweep
            || whole.cost.states() * (1.0 + puzzle.area() as f64 / 1000.0) <= QUICK_SWEEP
        {
            return self.list_by_number(arranged, None, run, visit).map(drop);
        }
        // Any one order can lead a search astray, and an estimate can be far above a sweep's cost.
        // So each order and the sweep get a turn, with ever more patience.
        let mut patience = 4 * puzzle.area() as u64;
        loop {
            for order in SEARCH_ORDERS {
                let puzzle = order.apply(puzzle)?;
                if backjump::for_each(&puzzle, patience, run, &mut self.sieve(&puzzle, visit)?)?
                    == Outcome::Finished
                {
                    return Ok(());
                }
            }
            let words = patience.saturating_mul(SEARCH_ORDERS.len() as u64 * WORDS_PER_PLACEMENT);
            match self.list_by_number(arranged, Some(words), run, visit) {
                Ok(Outcome::GaveUp) | Err(Stop::TooWide { .. }) => {}
                outcome => return outcome.map(drop),
            }
            patience = patience.saturating_mul(4);
        }
    }

    fn list_by_number(
        &self,
        arranged: &Arranged<'_>,
        patience: Option<u64>,
        run: &Run<'_>,
        visit: &mut dyn FnMut(Tiling<'a>) -> ControlFlow<()>,
    ) -> Result<Outcome, Stop> {
        let puzzle = &arranged.puzzle;
        rank::with_numbering(puzzle, &arranged.joined(), patience, run, |numbering| {
            let numbers = std::iter::successors(Some(BigUint::ZERO), |number| Some(number + 1u8));
            let numbers = numbers.take_while(|number| number < numbering.count());
            visit_numbered(numbering, numbers, puzzle, run, &mut self.sieve(puzzle, visit)?)
        })
    }

    fn draw(
        &self,
        arranged: &Arranged<'_>,
        mut random: ChaCha8Rng,
        run: &Run<'_>,
        visit: &mut dyn FnMut(Tiling<'a>) -> ControlFlow<()>,
    ) -> Result<(), Stop> {
        let puzzle = &arranged.puzzle;
        let visit = &mut self.sieve(puzzle, visit)?;
        if self.searches(puzzle) {
            return draw_from_all(puzzle, random, run, visit);
        }
        rank::with_numbering(puzzle, &arranged.joined(), None, run, |numbering| {
            let count = numbering.count();
            let numbers = std::iter::from_fn(|| {
                (*count > BigUint::ZERO).then(|| random.random_biguint_below(count))
            });
            visit_numbered(numbering, numbers, puzzle, run, visit)
        })
        .map(drop)
    }

    /// Turns placements into tilings for `visit`, dropping all but the first of each class if
    /// tilings are to be distinct. Placements may come in rising or in falling order.
    fn sieve<'s>(
        &'s self,
        puzzle: &'s Puzzle<'_>,
        visit: &'s mut dyn FnMut(Tiling<'a>) -> ControlFlow<()>,
    ) -> Result<impl FnMut(&[Id]) -> ControlFlow<()> + use<'s, 'a>, Exhausted> {
        let motions = if self.distinct { puzzle.motions(self.tiles)? } else { Vec::new() };
        Ok(move |placements: &[Id]| {
            let is_first = motions.iter().all(|motion| {
                let mut image = placements
                    .iter()
                    .map(|&placement| puzzle.image(placement, motion))
                    .sorted_unstable()
                    .collect_vec();
                if !placements.is_sorted() {
                    image.reverse();
                }
                *placements <= *image
            });
            if is_first {
                visit(Tiling::new(puzzle, self.tiles, placements))?;
            }
            ControlFlow::Continue(())
        })
    }
}

/// Each batch costs a sweep, so batches grow; they start small for those who want only one.
fn visit_numbered(
    numbering: &dyn Numbering,
    mut numbers: impl Iterator<Item = BigUint>,
    puzzle: &Puzzle<'_>,
    run: &Run<'_>,
    visit: Visitor<'_>,
) -> Result<(), Exhausted> {
    let largest = (BATCH_CELLS / (puzzle.area() + 16)).max(1);
    let mut size = largest.min(128);
    loop {
        let batch = numbers.by_ref().take(size).collect_vec();
        let _claim = run.memory.reserve(8 * batch.len() * (puzzle.area() + 16))?;
        if batch.is_empty()
            || numbering
                .tilings(batch)?
                .iter()
                .try_for_each(|placements| visit(placements))
                .is_break()
        {
            return Ok(());
        }
        size = largest.min(8 * size);
    }
}

/// A search has no numbering, so it keeps every tiling, packed end to end.
fn draw_from_all(
    puzzle: &Puzzle<'_>,
    mut random: ChaCha8Rng,
    run: &Run<'_>,
    visit: Visitor<'_>,
) -> Result<(), Stop> {
    let (mut all, mut bounds) = (Buffer::<Id>::default(), Buffer::<usize>::default());
    let (mut count, mut outcome) = (0, bounds.fit(1, 0, &run.memory));
    outcome?;
    bitboard::for_each(puzzle, run, &mut |placements| {
        let (start, end) = (bounds[count], bounds[count] + placements.len());
        outcome = all
            .fit(end.next_power_of_two(), start, &run.memory)
            .and_then(|()| bounds.fit((count + 2).next_power_of_two(), count + 1, &run.memory));
        if outcome.is_err() {
            return ControlFlow::Break(());
        }
        all[start..end].copy_from_slice(placements);
        count += 1;
        bounds[count] = end;
        ControlFlow::Continue(())
    })?;
    outcome?;
    let mut draws =
        std::iter::from_fn(|| (count > 0).then(|| random.random_range(0..count as u64) as usize));
    let _ = draws.try_for_each(|index| visit(&all[bounds[index]..bounds[index + 1]]));
    Ok(())
}
