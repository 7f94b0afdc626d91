//! The number of tilings: exact or modular, and up to symmetry.

#[cfg(test)]
mod tests;

use grid_core::Size;
use num_bigint::BigUint;

use super::burnside;
use crate::engine::kasteleyn;
use crate::error::NotSpread;
use crate::math::arithmetic::Modulus;
use crate::progress::phase;
use crate::puzzle::symmetry::Symmetry;
use crate::runtime::run::{Run, RunError};
use crate::runtime::subproblem::Pass;
use crate::space::arrange::Arranged;
use crate::space::flat::pattern::open_board;
use crate::space::flat::{obstacle, FlatPuzzle};
use crate::space::Space;
use crate::strategy::prepare::{self, Look};
use crate::strategy::race::Methods;
use crate::strategy::sweeps::{self, numbers, reduced};
use crate::strategy::{self, fingerprint, Aim, Rules, Strategy};

pub(crate) fn count(
    space: Space<'_>,
    rules: Rules<'_>,
    modulus: Option<Modulus>,
    run: &Run<'_>,
) -> Result<BigUint, RunError> {
    let Some(arranged) = prepare::arranged(space, rules.tiles, Look::BeforeCount, run)? else {
        return Ok(BigUint::ZERO);
    };
    let symmetries = arranged.on_board.symmetries(rules.tiles)?;
    if !rules.distinct {
        return of_puzzle(&arranged, &symmetries, rules, modulus, run);
    }
    let all = of_puzzle(&arranged, &symmetries, rules, None, run)?;
    let of_folded = |folded: &Arranged| of_puzzle(folded, &[], rules, None, run);
    Ok(reduced(burnside::classes_of(&arranged, all, &symmetries, &of_folded, run)?, modulus))
}

/// The count of an open rectangle, whose sides may be 0.
pub(super) fn of_rectangle(
    size: Size,
    rules: Rules<'_>,
    modulus: Option<Modulus>,
    run: &Run<'_>,
) -> Result<BigUint, RunError> {
    run.stop_if_cancelled()?;
    if !obstacle::can_fill(size.area(), rules.tiles) {
        return Ok(BigUint::ZERO);
    }
    log::debug!("counting {}x{}", size.rows, size.columns);
    let (board, _claim) = open_board(if size.area() == 0 { Size::new(0, 0) } else { size }, run)?;
    count(Space::flat(&board), rules, modulus, run)
}

/// The number of all the tilings, whether or not the `rules` ask for distinct ones.
pub(super) fn of_puzzle(
    arranged: &Arranged,
    symmetries: &[Symmetry],
    rules: Rules<'_>,
    modulus: Option<Modulus>,
    run: &Run<'_>,
) -> Result<BigUint, RunError> {
    let saved = |count: &dyn Fn(&Pass<'_>) -> Result<BigUint, RunError>| {
        let subproblem = fingerprint::whole(&arranged.on_board, run)?;
        subproblem.count(numbers(modulus), |pass| Ok(reduced(count(pass)?, modulus)))
    };
    let aim = Aim::Count { arranged, symmetries, is_modular: modulus.is_some(), run };
    let strategy = strategy::choose(aim, rules)?;
    if let (Strategy::Determinant, Some(flat)) = (&strategy, FlatPuzzle::new(&arranged.on_board)) {
        run.need_one_process(NotSpread::Determinant)?;
        return saved(&|_| phase("the determinant", || by_determinant(flat, run)));
    }
    let methods = Methods {
        sweep: &|run| sweeps::count(arranged, symmetries, modulus, run),
        search: &|search| saved(&|pass| search.count(pass)),
    };
    methods.follow(strategy, arranged.puzzle(), symmetries, run)
}

pub(super) fn by_determinant(flat: FlatPuzzle<'_>, run: &Run<'_>) -> Result<BigUint, RunError> {
    let signs = flat.kasteleyn_signs()?;
    kasteleyn::count(&flat.pairs()?, &|placement| signs[placement as usize], run)
}
