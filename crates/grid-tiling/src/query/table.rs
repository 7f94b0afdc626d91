//! The number of tilings for each number of copies of a tile.

use num_bigint::BigUint;

use super::{burnside, count};
use crate::engine::sweep;
use crate::math::arithmetic::ByCopies;
use crate::puzzle::Id;
use crate::runtime::{bytes_of, Result, Run};
use crate::space::{Arranged, Space};
use crate::strategy::{self, Aim, Effort, Rules, SweepOrSearch};

/// The tilings with 0, 1, 2, … copies of the `counted` tiles, up to the most that occurs. If the
/// `rules` have a modulus, the numbers need only have the right remainders.
pub(crate) fn table(
    space: Space<'_>,
    rules: Rules<'_>,
    counted: &[usize],
    run: &Run<'_>,
) -> Result<Vec<BigUint>> {
    let Some(arranged) = rules.arrange(space, Effort::BeforeCount, run)? else {
        return Ok(Vec::new());
    };
    let mut symmetries = match rules.distinct {
        true => arranged.on_board.symmetries(rules.tiles)?,
        false => arranged.on_board.handy_symmetries(rules.tiles)?,
    };
    // Distinct tilings are counted exactly in any case.
    let modulus = rules.modulus.filter(|_| !rules.distinct);
    let bits = match modulus {
        Some(_) => 0,
        None => count::of_puzzle(&arranged, &symmetries, rules.exact(), run)?.bits(),
    };
    symmetries.retain(|symmetry| {
        let mut tiles = symmetry.tiles.iter().enumerate();
        rules.distinct
            && tiles.all(|(tile, image)| counted.contains(&tile) == counted.contains(image))
    });
    let limbs = ByCopies::limbs_for(bits + burnside::extra_bits(symmetries.len()));

    // The whole table as one value of `ByCopies`.
    let packed = |arranged: &Arranged| {
        let puzzle = arranged.puzzle();
        let sweep = |run: &Run<'_>| {
            let _claim = run.memory.reserve(bytes_of::<Id>(puzzle.placements().len()))?;
            let arithmetic = match modulus {
                Some(modulus) => ByCopies::modulo(puzzle.copies_of(counted), modulus),
                None => ByCopies::new(puzzle.copies_of(counted), limbs),
            };
            sweep::evaluate(puzzle, &arranged.joined(), &arithmetic, run)
        };
        let tally = || Ok(ByCopies::pack(&count::tally(puzzle, counted, run)?, limbs));
        let methods = SweepOrSearch { sweep: &sweep, search: &|_| tally() };
        methods.follow(strategy::choose(Aim::Table { arranged, run }, rules)?, puzzle, &[], run)
    };
    let classes = burnside::classes_of(&arranged, packed(&arranged)?, &symmetries, &packed, run)?;
    Ok(ByCopies::unpack(&classes, limbs))
}
