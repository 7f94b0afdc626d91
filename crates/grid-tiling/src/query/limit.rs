//! Counts up to a limit, by listing or by counting, whichever is quicker.
//!
//! A list takes time for each tiling, and a count takes the same for any limit. The first tilings
//! show how long the list would take, and the count gets that long to finish. So the answer takes
//! at most about twice as long as the quicker of the two, and is the same whichever gives it.

use std::ops::ControlFlow;

use num_bigint::BigUint;
use web_time::Instant;

use super::{count, fault_free, List};
use crate::error::Error;
use crate::runtime::{trial, Run, RunError};
use crate::space::Start;
use crate::strategy::Rules;

/// So many tilings are listed before a count is tried.
const SAMPLE: u64 = 200;
/// So many could not be listed in hours, so a count that fails is the end.
const TOO_MANY_TO_LIST: u64 = 10_000_000_000;

pub(crate) fn count_up_to(
    start: Start<'_>,
    limit: u64,
    list: List<'_, '_>,
    rules: Rules<'_>,
    run: &Run<'_>,
) -> Result<u64, Error> {
    let (found, seconds) = listed(start, limit.min(SAMPLE), list)?;
    if found < SAMPLE || found == limit {
        return Ok(found);
    }
    let capped = |all: BigUint| u64::try_from(all).map_or(limit, |all| all.min(limit));
    let count = if rules.fault_free.is_some() { fault_free::count } else { count::count };
    let count_all = |run: &Run<'_>| count(start.space(), rules, run).map(capped);
    if limit >= TOO_MANY_TO_LIST {
        return count_all(run).map_err(|error| run.explain(error));
    }

    let allowance = seconds * limit as f64 / SAMPLE as f64;
    log::debug!("listing {limit} tilings would take about {allowance:.1} s; a count gets as long");
    let started = Instant::now();
    let mut watch = |_| {
        if started.elapsed().as_secs_f64() > allowance {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    };
    match trial(run, &mut watch, count_all) {
        Ok(Some(counted)) => Ok(counted),
        Ok(None) | Err(RunError::TooWide { .. }) => Ok(listed(start, limit, list)?.0),
        Err(error) => Err(run.explain(error)),
    }
}

/// How many tilings there are up to `most`, and the seconds from the first of them to the last.
fn listed(start: Start<'_>, most: u64, list: List<'_, '_>) -> Result<(u64, f64), Error> {
    let mut found = 0;
    let mut first = None;
    for (number, tiling) in (1..=most).zip(list(start)?) {
        tiling?;
        found = number;
        first.get_or_insert_with(Instant::now);
    }
    Ok((found, first.map_or(0.0, |first| first.elapsed().as_secs_f64())))
}
