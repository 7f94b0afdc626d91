//! Lists every tiling, and finds the first one soon.
//!
//! No one method is quick on every wide board. A search is, unless its order leads it astray. A
//! sweep cannot go astray, and is often far cheaper than its estimate. Bands help where neither
//! does, and a repair where tiles are limited. So they take turns with a growing budget, and the
//! first to get anywhere does the listing. The search for a colouring has a turn too, since none of
//! them ends on a wide board with no tiling. The budget is counted in steps and not in time, so that
//! the order of the tilings is fixed.

mod on_bitboard;

use std::iter::{self, Peekable};

use grid_core::board::Board;
use itertools::Itertools;
use num_bigint::BigUint;

use super::filter::{Filter, Scope};
use super::head_start::{Finding, HeadStart};
use super::numbered::visit_numbered;
use crate::engine::search::backjump;
use crate::engine::sweep::rank;
use crate::engine::{Outcome, Visitor};
use crate::puzzle::parts::Part;
use crate::puzzle::{Id, Puzzle};
use crate::query::tiler::{Engine, Tiler};
use crate::runtime::memory::bytes_of;
use crate::runtime::run::{Run, RunError};
use crate::space::arrange::Arranged;
use crate::space::bands::{Bands, Direction};
use crate::space::order::Order;
use crate::space::{obstacle, BoardPuzzle};

/// With fewer estimated states than this, numbering the tilings takes a blink.
const QUICK_SWEEP: f64 = 4e6;
/// Counts grow with the board: each so many cells add about as much work as a state itself takes.
const CELLS_PER_EXTRA_COST: f64 = 1000.0;
const SEARCH_ORDERS: [Order; 4] =
    [Order::Across, Order::Antidiagonals, Order::Along, Order::Diagonals];
/// The budget is multiplied by this in each round.
const GROWTH: u64 = 4;
/// A step in each of the searches takes about as long as this many words of keys in a sweep.
const KEY_WORDS_PER_STEP: u64 = 128;
/// And about as long as this many steps of the search for a colouring.
const COLOURING_STEPS_PER_STEP: u64 = 512;
/// A diagonal order ends in a corner, where the last few tiles soon fit in another way.
const REPAIR_ORDERS: [Order; 4] =
    [Order::Antidiagonals, Order::Diagonals, Order::Across, Order::Along];
/// Bands make a duller picture than a search does, so they wait for this round.
const FIRST_ROUND_OF_BANDS: u32 = 3;

/// Whether an obstacle is found in about the time of so many steps of a search.
type IsRuledOut<'f> = &'f dyn Fn(u64) -> bool;

pub(super) fn list(
    tiler: &Tiler<'_>,
    board: &Board,
    arranged: &Arranged,
    run: &Run<'_>,
    filter: &mut Filter<'_, '_>,
) -> Result<(), RunError> {
    let on_board = &arranged.on_board;
    let puzzle = arranged.puzzle();
    let is_ruled_out = &|steps: u64| {
        let steps = steps.saturating_mul(COLOURING_STEPS_PER_STEP);
        obstacle::by_searching(board, tiler.tiles, steps, &run.memory).is_some()
    };
    if tiler.searches(puzzle) {
        return on_bitboard::list(on_board, is_ruled_out, run, filter);
    }
    let whole = arranged.joined();
    if tiler.engine == Engine::Sweep || is_quick_to_number(arranged) {
        by_number(puzzle, &whole, None, run, &mut filter.over(on_board)?)?;
        return Ok(());
    }
    take_turns(on_board, &whole, is_ruled_out, run, filter)
}

pub(super) fn is_quick_to_number(arranged: &Arranged) -> bool {
    let cost_per_state = 1.0 + arranged.puzzle().area() as f64 / CELLS_PER_EXTRA_COST;
    arranged.joined().cost.states() * cost_per_state <= QUICK_SWEEP
}

/// The budget of one search in a round.
fn steps_in(round: u32, puzzle: &Puzzle) -> u64 {
    GROWTH.saturating_pow(round).saturating_mul(puzzle.area() as u64)
}

fn take_turns(
    on_board: &BoardPuzzle,
    whole: &Part,
    is_ruled_out: IsRuledOut<'_>,
    run: &Run<'_>,
    filter: &mut Filter<'_, '_>,
) -> Result<(), RunError> {
    let puzzle = &on_board.puzzle;
    let mut untried = Direction::BOTH.map(|direction| Bands::all(on_board, direction).peekable());
    let mut head_start = HeadStart::default();
    let mut round = 0;
    while !filter.is_done {
        round += 1;
        let most_steps = steps_in(round, puzzle);
        for order in SEARCH_ORDERS {
            let ordered = order.apply(on_board)?;
            let visit = &mut filter.over(&ordered)?;
            if backjump::for_each(&ordered.puzzle, most_steps, run, visit)? == Outcome::Finished {
                return Ok(());
            }
        }

        if is_ruled_out(most_steps) {
            return Ok(());
        }

        if !puzzle.limits.is_empty() {
            let orders = REPAIR_ORDERS.iter().map(|order| order.apply(on_board));
            match head_start.take_turn(orders, most_steps, run)? {
                Finding::Found(in_front) => {
                    let visit = &mut filter.over(&in_front)?;
                    backjump::for_each(&in_front.puzzle, u64::MAX, run, visit)?;
                    return Ok(());
                }
                Finding::NoTiling => return Ok(()),
                Finding::GaveUp => {}
            }
        }

        let most_key_words = most_steps.saturating_mul(KEY_WORDS_PER_STEP);
        let outcome =
            by_number(puzzle, whole, Some(most_key_words), run, &mut filter.over(on_board)?)?;
        if outcome == Outcome::Finished {
            return Ok(());
        }

        if round >= FIRST_ROUND_OF_BANDS {
            for untried in &mut untried {
                try_bands(on_board, untried, most_key_words, run, filter)?;
            }
        }
    }
    Ok(())
}

/// Tries ever wider bands, until some have a tiling or are too wide for the budget.
fn try_bands(
    on_board: &BoardPuzzle,
    untried: &mut Peekable<impl Iterator<Item = Bands>>,
    most_key_words: u64,
    run: &Run<'_>,
    filter: &mut Filter<'_, '_>,
) -> Result<(), RunError> {
    while let (Scope::All, Some(&bands)) = (filter.scope, untried.peek()) {
        if within_bands(on_board, bands, most_key_words, run, filter)? == Outcome::GaveUp {
            break;
        }
        untried.next();
    }
    Ok(())
}

/// Lists the tilings that keep within `bands`. If there are any, the filter drops them from now on.
pub(super) fn within_bands(
    on_board: &BoardPuzzle,
    bands: Bands,
    most_key_words: u64,
    run: &Run<'_>,
    filter: &mut Filter<'_, '_>,
) -> Result<Outcome, RunError> {
    let ordered = bands.order(on_board)?;
    let all = ordered.puzzle.placements();
    let _claim = run.memory.reserve(bytes_of::<Id>(all.len()))?;
    let held = all.filter(|&placement| bands.hold(&ordered, placement)).collect_vec();
    let cut = ordered.puzzle.with_only(&held)?;
    let whole = Part::joined(&[Part::whole(&cut)], &cut);

    filter.scope = Scope::Within(bands);
    let mut visit = filter.over(&ordered)?;
    let mut has_found_any = false;
    let outcome = by_number(&cut, &whole, Some(most_key_words), run, &mut |placements| {
        has_found_any = true;
        // The filter knows the placements by the numbers that they had before the cut.
        visit(&placements.iter().map(|&placement| held[placement as usize]).collect_vec())
    });
    drop(visit);
    filter.scope = if has_found_any { Scope::Beyond(bands) } else { Scope::All };
    outcome
}

/// Lists the tilings in the order in which a sweep numbers them.
pub(super) fn by_number(
    puzzle: &Puzzle,
    whole: &Part,
    most_key_words: Option<u64>,
    run: &Run<'_>,
    visit: Visitor<'_>,
) -> Result<Outcome, RunError> {
    let outcome = rank::with_numbering(puzzle, whole, most_key_words, run, &mut |numbering| {
        let naturals = iter::successors(Some(BigUint::ZERO), |number| Some(number + 1u8));
        let mut numbers = naturals.take_while(|number| number < numbering.count());
        visit_numbered(numbering, &mut numbers, puzzle, run, visit)
    });
    match outcome {
        // With a budget, another method is waiting for its turn.
        Err(RunError::TooWide { .. }) if most_key_words.is_some() => Ok(Outcome::GaveUp),
        outcome => outcome,
    }
}
