//! The number of tilings for each number of copies of a tile.

use num_bigint::BigUint;

use super::{burnside, count};
use crate::engine::search::bitboard;
use crate::engine::sweep;
use crate::math::arithmetic::ByCopies;
use crate::puzzle::{Id, Puzzle};
use crate::runtime::{bytes_of, Result, Run};
use crate::space::{Arranged, Space};
use crate::strategy::{self, prepare, Aim, Effort, Rules, SweepOrSearch};

/// The tilings with 0, 1, 2, … copies of the `counted` tiles, up to the most that occurs.
pub(crate) fn table(
    space: Space<'_>,
    rules: Rules<'_>,
    counted: &[usize],
    run: &Run<'_>,
) -> Result<Vec<BigUint>> {
    let Some(arranged) = prepare::arranged(space, rules.tiles, Effort::BeforeCount, run)? else {
        return Ok(Vec::new());
    };
    let mut symmetries = arranged.on_board.symmetries(rules.tiles)?;
    let total = count::of_puzzle(&arranged, &symmetries, rules, run)?;
    symmetries.retain(|symmetry| {
        let mut tiles = symmetry.tiles.iter().enumerate();
        rules.distinct
            && tiles.all(|(tile, image)| counted.contains(&tile) == counted.contains(image))
    });
    let bits = total.bits() + burnside::extra_bits(symmetries.len());
    let limbs = bits.div_ceil(u64::BITS.into()).max(1) as usize;

    // The whole table as one value of `ByCopies`.
    let packed = |arranged: &Arranged| {
        let puzzle = arranged.puzzle();
        let sweep = |run: &Run<'_>| {
            let _claim = run.memory.reserve(bytes_of::<Id>(puzzle.placements().len()))?;
            sweep::evaluate(
                puzzle,
                &arranged.joined(),
                &ByCopies::new(puzzle.copies_of(counted), limbs),
                run,
            )
        };
        let methods =
            SweepOrSearch { sweep: &sweep, search: &|_| tally(puzzle, counted, limbs, run) };
        methods.follow(strategy::choose(Aim::Table { arranged, run }, rules)?, puzzle, &[], run)
    };
    let classes = burnside::classes_of(&arranged, packed(&arranged)?, &symmetries, &packed, run)?;
    Ok(ByCopies::unpack(&classes, limbs))
}

/// The same value, from a search that visits each tiling.
fn tally(puzzle: &Puzzle, counted: &[usize], limbs: usize, run: &Run<'_>) -> Result<BigUint> {
    let mut table: Vec<u64> = Vec::new();
    let mut listing = bitboard::Listing::new(puzzle)?;
    while let Some(placements) = listing.next(run)? {
        let tiles = placements.iter().flat_map(|&placement| puzzle.tiles(placement));
        let copies = tiles.filter(|tile| counted.contains(tile)).count();
        if table.len() <= copies {
            table.resize(copies + 1, 0);
        }
        table[copies] += 1;
    }
    let shift = limbs * u64::BITS as usize;
    Ok(table.into_iter().rev().fold(BigUint::ZERO, |higher, count| (higher << shift) + count))
}
