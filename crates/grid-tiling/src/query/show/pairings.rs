//! Shows domino tilings without a sweep, where that is possible.

use rand::rngs::ChaCha8Rng;

use super::coupling;
use super::filter::Filter;
use crate::engine::matching::Matching;
use crate::query::tiler::Tiler;
use crate::runtime::run::{Run, RunError};
use crate::space::arrange::Arranged;
use crate::space::dominoes::Flips;

/// Shows the tilings, or proves that there is none. Gives `false` if other methods must do it.
pub(super) fn show(
    tiler: &Tiler<'_>,
    arranged: &Arranged,
    random: Option<&mut ChaCha8Rng>,
    run: &Run<'_>,
    filter: &mut Filter<'_, '_>,
) -> Result<bool, RunError> {
    let on_board = &arranged.on_board;
    let pairs = on_board.pairs()?;
    let matching = Matching::largest(pairs, run)?;
    if !matching.is_perfect() {
        return Ok(true);
    }
    match random {
        Some(random) => {
            let Some(flips) = Flips::new(on_board)? else { return Ok(false) };
            coupling::draw(
                &flips,
                &matching.placements(),
                random,
                run,
                &mut filter.over(on_board)?,
            )?;
        }
        // Of each class the filter keeps the first in sorted order, which could be long in coming.
        None if tiler.distinct || super::list::is_quick_to_number(arranged) => return Ok(false),
        None => matching.for_each(&on_board.puzzle, run, &mut filter.over(on_board)?)?,
    }
    Ok(true)
}
