//! Lets tests run the staged sweep on any puzzle, and make its choices for it.

use fearless_simd::Level;
use itertools::Itertools;
use num_bigint::BigUint;

use super::executor::Executor;
use super::numbers::Numbers;
use super::schedule::Schedule;
use super::spans::Footprints;
use super::{driver, remainders, StagedError};
use crate::engine::goal::Goal;
use crate::math::arithmetic::Modulus;
use crate::puzzle::{Part, Puzzle};
use crate::runtime::{Run, Subproblem};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Choices {
    pub(crate) method: Method,
    pub(crate) local_share: f64,
    pub(crate) level: Level,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Method {
    Planes,
    Remainders,
    Modulo(Modulus),
}

/// The portable path, and each instruction set that this processor has.
pub(crate) fn levels() -> Vec<Level> {
    let best = Level::new();
    #[allow(unused_mut)]
    let mut levels = vec![Level::fallback(), best];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        levels.extend(best.as_sse2().map(Level::Sse2));
        levels.extend(best.as_sse4_2().map(Level::Sse4_2));
        levels.extend(best.as_avx2().map(Level::Avx2));
    }
    levels.into_iter().unique_by(std::mem::discriminant).collect()
}

pub(crate) fn count(
    puzzle: &Puzzle,
    part: &Part,
    goal: Goal,
    choices: Choices,
    run: &Run<'_>,
) -> Vec<BigUint> {
    let footprints = Footprints::new(puzzle, part.cells.clone(), goal.pivot())
        .expect("the placements fit a key");
    let mut schedule = Schedule::new(puzzle, footprints, goal, choices.local_share, &|_| false);
    let executor = Executor { run, level: choices.level, uses_threads: true };
    let numbers = match choices.method {
        Method::Planes | Method::Remainders => Numbers::Exact,
        Method::Modulo(modulus) => Numbers::Modulo(modulus.get()),
    };
    let mut counts = Vec::new();
    let mut record = |count| {
        counts.push(count);
        Ok(())
    };
    let outcome =
        Subproblem::unsaved(run).pass(numbers, &mut record, |pass| match choices.method {
            Method::Remainders => remainders::count(&mut schedule, pass, executor),
            Method::Planes | Method::Modulo(_) => driver::sweep(&mut schedule, pass, executor),
        });
    if let Err(StagedError::PivotTooWide) = outcome {
        return count(puzzle, part, Goal::whole(part), choices, run);
    }
    outcome.expect("the sweep ends");
    counts
}
