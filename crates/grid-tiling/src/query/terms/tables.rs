//! The table by copies of each term of a pattern.
//!
//! One sweep of a strip gives all the tables, as it does all the counts. A plain sweep comes first,
//! to say how long their numbers can be.

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::StripSweep;
use crate::engine::sweep;
use crate::math::arithmetic::ByCopies;
use crate::puzzle::Id;
use crate::query::table::table;
use crate::runtime::{bytes_of, Result, Run};
use crate::space::{Pattern, Space};
use crate::strategy::{self, Aim, Rules, Strategy};

/// Takes `n` and its table. An error ends the run.
pub(crate) type RecordTable<'r> = &'r mut (dyn FnMut(u64, Vec<BigUint>) -> Result<()> + Send);

/// Records the table of the `counted` tiles for each of `terms`. The `rules` must be exact.
pub(crate) fn tables(
    pattern: Pattern,
    terms: RangeInclusive<u64>,
    counted: &[usize],
    rules: Rules<'_>,
    run: &Run<'_>,
    record: RecordTable<'_>,
) -> Result<()> {
    let one_by_one = |mut terms: RangeInclusive<u64>, record: RecordTable<'_>| {
        terms.try_for_each(|n| {
            let (board, _claim) = pattern.board(n, run)?;
            record(n, table(Space::from(&board), rules, counted, run)?)
        })
    };
    let Some(strip) = pattern.strip().filter(|_| !rules.distinct) else {
        return one_by_one(terms, record);
    };
    let aim = Aim::Terms { strip, terms: terms.clone(), may_recur: false };
    let Strategy::Sweep = strategy::choose(aim, rules)? else { return one_by_one(terms, record) };

    // A sweep passes no empty strip.
    let (first, last) = terms.into_inner();
    let start = first.max(1);
    one_by_one(first..=start - 1, record)?;
    let along = StripSweep { strip, rules, run };
    let mut bits = 0;
    along.all(start..=last, &mut |_, count| {
        bits = count.bits().max(bits);
        Ok(())
    })?;
    let limbs = ByCopies::limbs_for(bits);
    let unpack = &mut |n, value| record(n, ByCopies::unpack(&value, limbs));
    along.pass_ends(start..=last, unpack, &|longest, record_line| {
        let puzzle = longest.puzzle();
        let _claim = run.memory.reserve(bytes_of::<Id>(puzzle.placements().len()))?;
        let by_copies = ByCopies::new(puzzle.copies_of(counted), limbs);
        sweep::evaluate_prefixes(
            puzzle,
            &longest.joined(),
            strip.width,
            &by_copies,
            run,
            record_line,
        )
    })
}
