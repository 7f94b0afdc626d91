//! The rules that choose how tilings are listed, and how they are drawn at random.

use super::{
    costs, for_count, probed, Decision, Probed, Rules, Strategy, Symmetries, SCARCE_TILES,
    WIDE_DOMINOES,
};
use crate::engine::search::bitboard::{self, Branching};
use crate::puzzle::Puzzle;
use crate::runtime::{Result, Run};
use crate::space::dimers::Flips;
use crate::space::flat::FaultFree;
use crate::space::{Arranged, BoardPuzzle};

pub(super) fn for_list<'a>(
    arranged: &'a Arranged,
    symmetries: Symmetries<'a>,
    rules: Rules<'_>,
    run: &'a Run<'a>,
) -> Result<Decision<'a>> {
    let puzzle = arranged.puzzle();
    let is_scarce = suits_bitboard(puzzle);
    if !is_scarce && puzzle.has_demands() {
        return Ok((Strategy::Sweep, "since it meets no tiling that has a fault"));
    }
    if !is_scarce && is_quick_to_number(arranged) {
        return Ok((Strategy::Sweep, "since it numbers these tilings in a blink"));
    }
    // Of each class only the first in sorted order is kept, which a matching may be slow to meet.
    if !rules.distinct && rules.allow_matchings(puzzle) && arranged.on_board.colours().is_some() {
        return Ok((Strategy::Matching, WIDE_DOMINOES));
    }
    if let Some(probed) = short_search(arranged, symmetries, run)? {
        return Ok((Strategy::QuickSearch(probed), "since a probe promises a short search"));
    }
    if is_scarce {
        return Ok((Strategy::Search, SCARCE_TILES));
    }
    Ok((Strategy::Portfolio, "since no one method is quick on every wide board"))
}

/// A search that lists the tilings of a small board in about the time of their count.
fn short_search<'a>(
    arranged: &'a Arranged,
    symmetries: Symmetries<'a>,
    run: &'a Run<'a>,
) -> Result<Option<Box<Probed<'a>>>> {
    let puzzle = arranged.puzzle();
    let is_worth_probing = arranged.joined().cost.states() > costs::QUICK_SWEEP;
    let is_small = puzzle.area() <= costs::COMPACT_CELLS && bitboard::takes(puzzle);
    if !is_worth_probing || !is_small || puzzle.has_demands() {
        return Ok(None);
    }
    let probed = Probed::new(costs::LONG_SEARCH, puzzle, symmetries()?, run)?;
    // The portfolio searches by the first open cell too, and has other ways if that takes long.
    let most_work = match probed.best.plan.branching {
        Branching::FirstCell => costs::SHORT_LISTING,
        Branching::RarestItem => costs::LONG_SEARCH,
    };
    Ok((probed.promises(most_work) && probed.can_list()).then_some(probed))
}

/// Draws come from a count that keeps what it has found, so they take the count's own strategy.
pub(super) fn for_draws<'a>(
    arranged: &'a Arranged,
    symmetries: Symmetries<'a>,
    rules: Rules<'_>,
    run: &'a Run<'a>,
) -> Result<Decision<'a>> {
    let (on_board, puzzle) = (&arranged.on_board, arranged.puzzle());
    let may_couple = rules.allow_matchings(puzzle)
        && rules.fault_free.is_none_or(|fault_free| has_few_faults(on_board, fault_free));
    if let Some(flips) = may_couple.then(|| Flips::new(on_board)).transpose()?.flatten() {
        return Ok((Strategy::Coupling(flips), "since these dominoes go round no hole"));
    }
    let may_search = bitboard::takes(puzzle) && !puzzle.has_demands();
    if may_search && !is_quick_to_number(arranged) {
        let decision = for_count(arranged, symmetries()?, true, run)?;
        if !matches!(decision.0, Strategy::SweepElseSearch) {
            return Ok(decision);
        }
    }
    if suits_bitboard(puzzle) && !is_quick_to_number(arranged) {
        return Ok((Strategy::Search, SCARCE_TILES));
    }
    Ok((Strategy::Sweep, "since a uniform number names a uniform tiling"))
}

/// Whether so many tilings of a rectangle by dominoes are fault-free that the others can be drawn
/// and dropped.
fn has_few_faults(on_board: &BoardPuzzle, fault_free: FaultFree<'_>) -> bool {
    let size = on_board.drawing_size();
    let (width, length) = (size.rows.min(size.columns), size.rows.max(size.columns));
    let is_bare = fault_free.pieces.is_empty() && on_board.puzzle.area() == size.area();
    is_bare && width >= costs::WIDE_FOR_FAULTS && length <= width * width / costs::LONG_FOR_FAULTS
}

fn is_quick_to_number(arranged: &Arranged) -> bool {
    let cost_per_state = 1.0 + arranged.puzzle().area() as f64 / costs::CELLS_PER_EXTRA_COST;
    arranged.joined().cost.states() * cost_per_state <= costs::QUICK_NUMBERING
}

fn suits_bitboard(puzzle: &Puzzle) -> bool {
    probed::has_scarce_tiles(puzzle) && bitboard::takes(puzzle)
}
