//! Lets several methods take turns, so that the first tiling of a wide board comes soon.
//!
//! No one method is quick on every wide board. A search is, unless its order leads it astray. A
//! sweep cannot go astray, and is often far cheaper than its estimate. Bands help where neither
//! does, and a repair where tiles are limited. So they take turns with a growing budget, and the
//! first to get anywhere does the listing. The search for a colouring has a turn too, since none of
//! them ends on a wide board with no tiling. The budget is counted in steps and not in time, so that
//! the order of the tilings is fixed.

use std::sync::Arc;

use super::filter::Scope;
use super::head_start::{Finding, HeadStart};
use super::numbered;
use super::source::Source;
use crate::puzzle::{Part, Puzzle};
use crate::runtime::{Result, Run};
use crate::space::flat::{Axis, Bands, FlatPuzzle};
use crate::space::{BoardPuzzle, Order};
use crate::strategy::costs::KEY_WORDS_PER_STEP;

const SEARCH_ORDERS: [Order; 4] =
    [Order::Across, Order::Antidiagonals, Order::Along, Order::Diagonals];
/// A diagonal order ends in a corner, where the last few tiles soon fit in another way.
const REPAIR_ORDERS: [Order; 4] =
    [Order::Antidiagonals, Order::Diagonals, Order::Across, Order::Along];
/// The budget is multiplied by this in each round.
const GROWTH: u64 = 4;
/// Bands make a duller picture than a search does, so they wait for this round.
const FIRST_ROUND_OF_BANDS: u32 = 3;

/// Whether an obstacle is found in about the time of so many steps of a search.
pub(super) type IsRuledOut<'f> = &'f dyn Fn(u64) -> Result<bool>;

/// The budget of one search in a round.
pub(super) fn steps_in(round: u32, puzzle: &Puzzle) -> u64 {
    GROWTH.saturating_pow(round).saturating_mul(puzzle.area() as u64)
}

pub(super) struct Portfolio {
    on_board: Arc<BoardPuzzle>,
    whole: Part,
    round: u32,
    head_start: HeadStart,
    /// In each direction, the narrowest bands that may still have a tiling.
    untried: [Option<Bands>; 2],
    /// The bands whose tilings have been listed.
    listed: Option<Bands>,
}

impl Portfolio {
    pub(super) fn new(on_board: Arc<BoardPuzzle>, whole: Part) -> Self {
        let flat = FlatPuzzle::new(&on_board);
        let untried = Axis::BOTH.map(|axis| Bands::narrowest(flat?, axis));
        Self { on_board, whole, round: 0, head_start: HeadStart::default(), untried, listed: None }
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
                (Scope::Within(bands), _) => (self.listed, self.untried) = (Some(bands), [None; 2]),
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
        let found = |source, method: &str| {
            log::debug!("{method} does the listing");
            Finding::Found(source)
        };
        let on_board = &self.on_board;
        let most_steps = steps_in(self.round, &on_board.puzzle);
        for order in SEARCH_ORDERS {
            if let Some(source) = Source::backjumping(order.apply(on_board)?, most_steps, run)? {
                return Ok(found(source, &format!("a search by {order}")));
            }
        }

        if is_ruled_out(most_steps)? {
            return Ok(Finding::NoTiling);
        }

        if !on_board.puzzle.limits.is_empty() {
            let orders = REPAIR_ORDERS.iter().map(|order| order.apply(on_board));
            match self.head_start.take_turn(orders, most_steps, run)? {
                Finding::Found(in_front) => {
                    let source =
                        Source::backjumping(in_front, u64::MAX, run)?.expect("it has no budget");
                    return Ok(found(source, "a search from a repaired tiling"));
                }
                Finding::NoTiling => return Ok(Finding::NoTiling),
                Finding::GaveUp => {}
            }
        }

        let most_key_words = most_steps.saturating_mul(KEY_WORDS_PER_STEP);
        let swept =
            numbered::source(on_board.clone(), &self.whole, Some(most_key_words), None, run)?;
        if let Some(source) = swept {
            return Ok(found(source, "a sweep"));
        }

        if self.round < FIRST_ROUND_OF_BANDS {
            return Ok(Finding::GaveUp);
        }
        // Bands grow wider, until some have a tiling or are too wide for the budget.
        for untried in &mut self.untried {
            while let Some(bands) = *untried {
                match numbered::within(bands, on_board, most_key_words, run)? {
                    Finding::Found(source) => return Ok(found(source, "a sweep of bands")),
                    Finding::NoTiling => *untried = bands.wider(),
                    Finding::GaveUp => break,
                }
            }
        }
        Ok(Finding::GaveUp)
    }
}
