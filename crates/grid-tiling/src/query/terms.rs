//! The counts of a pattern, each given to the caller as soon as it is known.
//!
//! One sweep of a strip passes the end of every shorter one, so it gives all their counts. Terms
//! that lie too far out for that come from the recurrence. Any others are counted one by one.

mod folded;
mod tables;

use std::ops::RangeInclusive;

use grid_core::board::MAX_CELLS;
use num_bigint::BigUint;

use super::recurrence::recurrence;
use super::{burnside, count};
use crate::engine::goal::Goal;
use crate::progress::phase;
use crate::runtime::{Record, Result, Run, RunError};
use crate::space::{reasons, Arranged, Pattern, Side, Strip};
use crate::strategy::{self, reduced, sweeps, Aim, Rules, Strategy};
use folded::Unchanged;
pub(crate) use tables::{tables, RecordTable};

/// No distinct term is known until the folded strips are swept. So that the first ones come soon,
/// the work is done in rounds, each of which reaches this many times as far as the one before.
const GROWTH: u64 = 8;

/// Takes `n` and its count. An error ends the run.
pub(crate) type RecordTerm<'r> = &'r mut (dyn FnMut(u64, BigUint) -> Result<()> + Send);

/// Records each of `terms`, of which there is at least one.
pub(crate) fn terms(
    pattern: Pattern,
    terms: RangeInclusive<u64>,
    rules: Rules<'_>,
    run: &Run<'_>,
    record: RecordTerm<'_>,
) -> Result<()> {
    let one_by_one = |mut terms: RangeInclusive<u64>, record: RecordTerm<'_>| {
        terms.try_for_each(|n| record(n, count::of_term(pattern, n, rules, run)?))
    };
    let Some(strip) = pattern.strip_or_ring() else { return one_by_one(terms, record) };
    let (first, last) = terms.clone().into_inner();
    let choose =
        |may_recur| strategy::choose(Aim::Terms { strip, terms: terms.clone(), may_recur }, rules);

    let mut strategy = choose(true)?;
    if let (Strategy::Recurrence, Some(modulus)) = (&strategy, rules.modulus) {
        if strip.lines.length(last) == u64::MAX {
            return Err(RunError::TooLarge);
        }
        match recurrence(strip.by_single_lines(), rules, run) {
            Ok(recurrence) => {
                return terms.into_iter().try_for_each(|n| {
                    run.stop_if_cancelled()?;
                    record(n, recurrence.term_modulo(strip.lines.length(n), modulus).into())
                });
            }
            Err(RunError::NoRecurrence(_) | RunError::TooWide { .. } | RunError::OutOfMemory)
                if pattern.size(last).area() <= MAX_CELLS =>
            {
                log::debug!("no recurrence is to be had");
                strategy = choose(false)?;
            }
            Err(error) => return Err(error),
        }
    }

    // A sweep passes no empty strip, and may end before those whose area rules out a tiling.
    let is_fillable = |&n: &u64| reasons::can_fill(strip.covered(n), rules.tiles);
    let start = first.max(1);
    let end = match (strategy, (start..=last).rfind(is_fillable)) {
        (Strategy::Sweep, Some(end)) if start < end && strip.breadth() <= strip.length(end) => end,
        _ => return one_by_one(terms, record),
    };
    one_by_one(first..=start - 1, record)?;
    if rules.distinct {
        let record = &mut |n, classes| record(n, reduced(classes, rules.modulus));
        StripSweep { strip, rules: rules.exact(), run }.classes(start..=end, record)?;
    } else {
        StripSweep { strip, rules, run }.all(start..=end, record)?;
    }
    one_by_one(end + 1..=last, record)
}

/// One sweep along a strip, for many terms.
#[derive(Clone, Copy)]
struct StripSweep<'a> {
    strip: Strip,
    rules: Rules<'a>,
    run: &'a Run<'a>,
}

impl StripSweep<'_> {
    /// Records the number of all the tilings for each of `terms`.
    fn all(self, terms: RangeInclusive<u64>, record: RecordTerm<'_>) -> Result<()> {
        let Self { strip, rules, run } = self;
        self.pass_ends(terms, record, &|longest, record_line| {
            let (part, goal) = (longest.joined(), Goal::Prefixes(strip.width));
            sweeps::record_counts(&longest.on_board, &part, goal, rules.modulus, run, record_line)
        })
    }

    /// Records what `sweep` gives at the end of each of `terms`. It must give a value for each line.
    fn pass_ends(
        self,
        terms: RangeInclusive<u64>,
        record: RecordTerm<'_>,
        sweep: &dyn Fn(&Arranged, Record<'_>) -> Result<()>,
    ) -> Result<()> {
        let Self { strip, rules, run } = self;
        let mut in_lines = strip.puzzle(strip.length(*terms.end()), rules.tiles, run)?;
        log::debug!("order: by {}, in which each strip begins the next", strip.order());
        if let Some(fault_free) = rules.fault_free {
            fault_free.demand(&mut in_lines)?;
        }
        let longest = Arranged::as_numbered(in_lines);
        let Side { factor, offset } = strip.lines;
        let mut lines = 0u64;
        let record_line = &mut |value| {
            lines += 1;
            let n = lines.saturating_sub(offset) / factor;
            if strip.lines.length(n) == lines && terms.contains(&n) {
                record(n, value)?;
            }
            Ok(())
        };
        phase("the sweep", || sweep(&longest, record_line))
    }

    /// Records the number of classes for each of `terms`. The counts must be exact.
    fn classes(self, terms: RangeInclusive<u64>, record: RecordTerm<'_>) -> Result<()> {
        let Self { strip, rules, run } = self;
        let (mut next, last) = terms.into_inner();
        while next <= last {
            let mut end = last;
            while end / GROWTH >= next.max(GROWTH) {
                end /= GROWTH;
            }
            let unchanged = phase("sweeping the folded strips", || {
                Unchanged::up_to(strip.length(end), strip, rules.tiles, run)
            })?;
            self.all(next..=end, &mut |n, all| {
                let length = strip.length(n);
                // A square has more symmetries.
                if length == strip.width {
                    return record(n, count::of_term(strip.pattern(), n, rules, run)?);
                }
                record(n, burnside::classes(all, &unchanged.sums[length], unchanged.symmetries))
            })?;
            next = end + 1;
        }
        Ok(())
    }
}
