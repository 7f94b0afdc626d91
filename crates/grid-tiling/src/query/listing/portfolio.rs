//! Lets several methods take turns, so that the first tiling of a wide board comes soon.
//!
//! No one method is quick on every wide board. A search is, unless its order leads it astray. A
//! sweep cannot go astray, and is often far cheaper than its estimate. Bands and motifs help where
//! neither does, and a repair where tiles are limited. So they take turns with a growing budget, and
//! the first to get anywhere does the listing. Clause learning goes on beside each turn, on a second
//! thread. It and the search for a colouring are all that end on a wide board with no tiling.
//!
//! Budgets are counted in steps and not in time, so that the order of the tilings is fixed.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::Arc;

use grid_core::tiles::TileSet;
use itertools::chain;

use super::filter::Scope;
use super::head_start::HeadStart;
use super::motifs::Motifs;
use super::numbered;
use super::source::Source;
use crate::engine::learning::{Finding, Learner};
use crate::puzzle::{Id, Part, Puzzle};
use crate::runtime::{Result, Run};
use crate::space::flat::{Axis, Bands, FlatPuzzle};
use crate::space::{BoardPuzzle, Order};
use crate::strategy::costs::{KEY_WORDS_PER_STEP, LEARNING_STEPS_PER_STEP};

const SEARCH_ORDERS: [Order; 4] =
    [Order::Across, Order::Antidiagonals, Order::Along, Order::Diagonals];
/// A diagonal order ends in a corner, where the last few tiles soon fit in another way.
const REPAIR_ORDERS: [Order; 4] =
    [Order::Antidiagonals, Order::Diagonals, Order::Across, Order::Along];
/// The budget is multiplied by this in each round.
const GROWTH: u64 = 4;
/// Bands and motifs make a duller picture than a search does, and a solver takes long to set up. So
/// they wait for this round.
const FIRST_FULL_ROUND: u32 = 3;

/// Whether an obstacle is found in about the time of so many steps of a search.
pub(super) type IsRuledOut<'f> = &'f (dyn Fn(u64) -> Result<bool> + Sync);

/// The budget of one search in a round.
pub(super) fn steps_in(round: u32, puzzle: &Puzzle) -> u64 {
    GROWTH.saturating_pow(round).saturating_mul(puzzle.area() as u64)
}

/// One method's part of a round.
#[derive(Clone, Copy)]
enum Turn {
    Search(Order),
    Colouring,
    Repair,
    Sweep,
    Bands,
    Motifs,
}

pub(super) struct Portfolio {
    methods: Methods,
    tiles: TileSet,
    round: u32,
    learning: Learning,
    /// The bands whose tilings have been listed.
    listed: Option<Bands>,
}

/// All the methods but clause learning.
struct Methods {
    on_board: Arc<BoardPuzzle>,
    whole: Part,
    head_start: HeadStart,
    motifs: Motifs,
    /// In each direction, the narrowest bands that may still have a tiling.
    untried: [Option<Bands>; 2],
}

enum Learning {
    Waiting,
    UnderWay(Box<Learner>),
    /// It has found a tiling that the supplies do not allow, and so can prove nothing.
    Over,
}

impl Portfolio {
    pub(super) fn new(on_board: Arc<BoardPuzzle>, whole: Part, tiles: TileSet) -> Self {
        let flat = FlatPuzzle::new(&on_board);
        let untried = Axis::BOTH.map(|axis| Bands::narrowest(flat?, axis));
        let (head_start, motifs) = Default::default();
        let methods = Methods { on_board, whole, head_start, motifs, untried };
        Self { methods, tiles, round: 0, learning: Learning::Waiting, listed: None }
    }

    /// The first method to get anywhere, or `None` if there is no tiling. If that lists only the
    /// tilings within some bands, the next call gives the rest.
    pub(super) fn next_source(
        &mut self,
        is_ruled_out: IsRuledOut<'_>,
        run: &Run<'_>,
    ) -> Result<Option<Source>> {
        loop {
            self.round += 1;
            let mut source = match self.play_round(is_ruled_out, run)? {
                Finding::Found(source) => source,
                Finding::NoTiling => return Ok(None),
                Finding::GaveUp => continue,
            };

            match (source.scope, self.listed) {
                (Scope::Within(bands), _) => {
                    (self.listed, self.methods.untried) = (Some(bands), [None; 2]);
                    self.learning = Learning::Waiting;
                }
                (_, Some(bands)) => source.scope = Scope::Beyond(bands),
                _ => {}
            }
            return Ok(Some(source));
        }
    }

    fn play_round(
        &mut self,
        is_ruled_out: IsRuledOut<'_>,
        run: &Run<'_>,
    ) -> Result<Finding<Source>> {
        let puzzle = &self.methods.on_board.puzzle;
        let most_steps = steps_in(self.round, puzzle);
        let (is_full, has_limits) = (self.round >= FIRST_FULL_ROUND, !puzzle.limits.is_empty());
        if is_full && matches!(self.learning, Learning::Waiting) {
            let symmetries = self.methods.on_board.handy_symmetries(&self.tiles)?;
            self.learning = Learning::UnderWay(Learner::of_puzzle(puzzle, &symmetries)?.into());
        }
        let first = [(is_full && !has_limits).then_some(Turn::Motifs)];
        let last = [
            Some(Turn::Colouring),
            has_limits.then_some(Turn::Repair),
            Some(Turn::Sweep),
            is_full.then_some(Turn::Bands),
        ];
        for turn in chain!(first, SEARCH_ORDERS.map(Turn::Search).map(Some), last).flatten() {
            let finding = self.take_turn(turn, most_steps, is_ruled_out, run)?;
            if !matches!(finding, Finding::GaveUp) {
                return Ok(finding);
            }
        }
        Ok(Finding::GaveUp)
    }

    /// Clause learning goes on for about as long. What it finds counts only if `turn` finds nothing,
    /// so it does not matter which of them ends first.
    fn take_turn(
        &mut self,
        turn: Turn,
        most_steps: u64,
        is_ruled_out: IsRuledOut<'_>,
        run: &Run<'_>,
    ) -> Result<Finding<Source>> {
        let methods = &mut self.methods;
        let Learning::UnderWay(learner) = &mut self.learning else {
            return methods.take_turn(turn, most_steps, is_ruled_out, run);
        };
        let is_over = &AtomicBool::new(false);
        let method = || {
            let finding = methods.take_turn(turn, most_steps, is_ruled_out, run);
            is_over.store(!matches!(finding, Ok(Finding::GaveUp)), Relaxed);
            finding
        };
        let learning = || {
            let learnt = learner.take_turn(turn.learning_steps(most_steps), is_over, run);
            if matches!(learnt, Ok(Finding::NoTiling)) {
                run.settle();
            }
            learnt
        };
        let (finding, learnt) = run.threads().join(method, learning);
        if is_over.load(Relaxed) && !matches!(learnt, Ok(Finding::NoTiling)) {
            return finding;
        }
        match learnt? {
            Finding::Found(tiling) if methods.on_board.puzzle.meets_limits(&tiling) => {
                methods.listing_from(&tiling, "clause learning", run)
            }
            Finding::Found(_) => {
                self.learning = Learning::Over;
                Ok(Finding::GaveUp)
            }
            Finding::NoTiling => {
                log::debug!("no tiling: clause learning has proved that");
                Ok(Finding::NoTiling)
            }
            Finding::GaveUp => Ok(Finding::GaveUp),
        }
    }
}

impl Turn {
    /// The steps of clause learning that take about as long.
    fn learning_steps(self, most_steps: u64) -> u64 {
        let searches = match self {
            Self::Colouring => 0,
            Self::Search(_) | Self::Sweep => 1,
            Self::Repair | Self::Bands | Self::Motifs => 4,
        };
        most_steps.saturating_mul(searches * LEARNING_STEPS_PER_STEP)
    }
}

impl Methods {
    fn take_turn(
        &mut self,
        turn: Turn,
        most_steps: u64,
        is_ruled_out: IsRuledOut<'_>,
        run: &Run<'_>,
    ) -> Result<Finding<Source>> {
        let on_board = &self.on_board;
        let most_key_words = most_steps.saturating_mul(KEY_WORDS_PER_STEP);
        match turn {
            Turn::Search(order) => {
                let source = Source::backjumping(order.apply(on_board)?, most_steps, run)?;
                Ok(found(source, &format!("a search by {order}")))
            }
            Turn::Colouring if is_ruled_out(most_steps)? => Ok(Finding::NoTiling),
            Turn::Colouring => Ok(Finding::GaveUp),
            Turn::Repair => {
                let orders = REPAIR_ORDERS.iter().map(|order| order.apply(on_board));
                Ok(match self.head_start.take_turn(orders, most_steps, run)? {
                    Finding::Found(in_front) => {
                        let source = Source::backjumping(in_front, u64::MAX, run)?;
                        found(source, "a search from a repaired tiling")
                    }
                    Finding::NoTiling => Finding::NoTiling,
                    Finding::GaveUp => Finding::GaveUp,
                })
            }
            Turn::Sweep => {
                let budget = Some(most_key_words);
                let source = numbered::source(on_board.clone(), &self.whole, budget, None, run)?;
                Ok(found(source, "a sweep"))
            }
            Turn::Bands => Ok(found(self.sweep_bands(most_key_words, run)?, "a sweep of bands")),
            Turn::Motifs => {
                match self.motifs.take_turn(on_board, turn.learning_steps(most_steps), run)? {
                    Some(tiling) => self.listing_from(&tiling, "a motif", run),
                    None => Ok(Finding::GaveUp),
                }
            }
        }
    }

    /// Bands grow wider, until some have a tiling or are too wide for the budget.
    fn sweep_bands(&mut self, most_key_words: u64, run: &Run<'_>) -> Result<Option<Source>> {
        for untried in &mut self.untried {
            while let Some(bands) = *untried {
                match numbered::within(bands, &self.on_board, most_key_words, run)? {
                    Finding::Found(source) => return Ok(Some(source)),
                    Finding::NoTiling => *untried = bands.wider(),
                    Finding::GaveUp => break,
                }
            }
        }
        Ok(None)
    }

    /// A search that walks straight to a `tiling`, which this `method` has found, and goes on.
    fn listing_from(&self, tiling: &[Id], method: &str, run: &Run<'_>) -> Result<Finding<Source>> {
        let source = Source::backjumping(self.on_board.preferring(tiling)?, u64::MAX, run)?;
        Ok(found(source, &format!("a search from a tiling by {method}")))
    }
}

fn found(source: Option<Source>, method: &str) -> Finding<Source> {
    let Some(source) = source else { return Finding::GaveUp };
    log::debug!("{method} does the listing");
    Finding::Found(source)
}
