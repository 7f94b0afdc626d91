//! The number of tilings: exact or modular, and up to symmetry.

#[cfg(test)]
mod tests;

use itertools::Itertools;
use num_bigint::BigUint;

use super::burnside;
use crate::engine::kasteleyn::{self, Surface};
use crate::engine::search::bitboard;
use crate::engine::subsets;
use crate::progress::phase;
use crate::puzzle::{Puzzle, Symmetry};
use crate::runtime::{Pass, Result, Run, RunError};
use crate::space::{reasons, Arranged, BoardPuzzle, Pattern, Space};
use crate::strategy::{
    self, costs, fingerprint, numbers, reduced, sweeps, Aim, Effort, Rules, Strategy, SweepOrSearch,
};

pub(crate) fn count(space: Space<'_>, rules: Rules<'_>, run: &Run<'_>) -> Result<BigUint> {
    let Some(arranged) = rules.arrange(space, Effort::BeforeCount, run)? else {
        return Ok(BigUint::ZERO);
    };
    if !rules.distinct {
        return of_puzzle(&arranged, &arranged.on_board.handy_symmetries(rules.tiles)?, rules, run);
    }
    let symmetries = arranged.on_board.symmetries(rules.tiles)?;
    let all = of_puzzle(&arranged, &symmetries, rules.exact(), run)?;
    let of_folded = |folded: &Arranged| of_puzzle(folded, &[], rules.exact(), run);
    Ok(reduced(burnside::classes_of(&arranged, all, &symmetries, &of_folded, run)?, rules.modulus))
}

/// The count of the board that a pattern has for `n`. A side of it may be 0.
pub(super) fn of_term(
    pattern: Pattern,
    n: u64,
    rules: Rules<'_>,
    run: &Run<'_>,
) -> Result<BigUint> {
    run.stop_if_cancelled()?;
    if pattern.strip().is_some_and(|strip| !reasons::can_fill(strip.covered(n), rules.tiles)) {
        return Ok(BigUint::ZERO);
    }
    log::debug!("counting {}", pattern.outline.sizes().iter().map(|side| side.length(n)).join("x"));
    let (board, _claim) = pattern.board(n, run)?;
    count(Space::from(&board), rules, run)
}

/// The number of all the tilings, whether or not the `rules` ask for distinct ones.
pub(super) fn of_puzzle(
    arranged: &Arranged,
    symmetries: &[Symmetry],
    rules: Rules<'_>,
    run: &Run<'_>,
) -> Result<BigUint> {
    let (puzzle, modulus) = (arranged.puzzle(), rules.modulus);
    let saved = |count: &dyn Fn(&Pass<'_>) -> Result<BigUint>| {
        let subproblem = fingerprint::whole(&arranged.on_board, run)?;
        subproblem.count(numbers(modulus), |pass| Ok(reduced(count(pass)?, modulus)))
    };
    let aim = Aim::Count { arranged, symmetries, run };
    let mut strategy = strategy::choose(aim, rules)?;
    if let Strategy::Determinant(surface) = strategy {
        run.need_one_process("dominoes are counted by a determinant, which needs little memory")?;
        let count = || by_determinant(&arranged.on_board, surface, run);
        return saved(&|_| phase("the determinant", count));
    }
    if let Strategy::Subsets { most_work, other } = strategy {
        match saved(&|_| by_subsets(puzzle, most_work, run)) {
            Err(RunError::OutOfTime) => log::debug!("the two sweeps would take too long"),
            Err(RunError::OutOfMemory) => log::debug!("the two sweeps have run out of memory"),
            outcome => return outcome,
        }
        strategy = *other;
    }
    let methods = SweepOrSearch {
        sweep: &|run| sweeps::count(arranged, symmetries, modulus, run),
        search: &|probed| {
            if puzzle.has_demands() {
                return Ok(reduced(tally(puzzle, &[], run)?.iter().sum(), modulus));
            }
            saved(&|pass| probed.count(pass))
        },
    };
    methods.follow(strategy, puzzle, symmetries, run)
}

/// The tilings with 0, 1, 2, … copies of the `counted` tiles, from a search that visits each.
pub(super) fn tally(puzzle: &Puzzle, counted: &[usize], run: &Run<'_>) -> Result<Vec<u64>> {
    let mut table = Vec::new();
    let mut listing = bitboard::Listing::new(puzzle)?;
    while let Some(placements) = listing.next(run)? {
        if !puzzle.meets_demands(placements) {
            continue;
        }
        let tiles = placements.iter().flat_map(|&placement| puzzle.tiles(placement));
        let copies = tiles.filter(|tile| counted.contains(tile)).count();
        if table.len() <= copies {
            table.resize(copies + 1, 0);
        }
        table[copies] += 1;
    }
    Ok(table)
}

/// Fails with [`RunError::OutOfTime`] if it would take more than `most_work`.
pub(super) fn by_subsets(puzzle: &Puzzle, most_work: f64, run: &Run<'_>) -> Result<BigUint> {
    let is_too_much = |work| costs::subsets(work) > most_work;
    let count = phase("the two sweeps", || subsets::count(puzzle, &is_too_much, run))?;
    count.ok_or(RunError::OutOfTime)
}

pub(super) fn by_determinant(
    on_board: &BoardPuzzle,
    surface: Surface,
    run: &Run<'_>,
) -> Result<BigUint> {
    kasteleyn::count(&on_board.puzzle, &on_board.drawing(surface)?, run)
}
