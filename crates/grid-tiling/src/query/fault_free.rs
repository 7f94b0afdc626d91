//! Counts the fault-free tilings of rectangles from the plain counts of smaller ones.
//!
//! Choose some of the lines that run along a strip. The tilings with a fault at each of them are
//! those of the narrower strips in between, side by side. If no supply ties those together, their
//! counts multiply. Call that product `t(n)` for a length of `n`. Such a tiling has no fault across
//! the strip, or has a first one, so those with none number
//!
//! ```text
//! f(n) = t(n) - f(1) t(n - 1) - f(2) t(n - 2) - … - f(n - 1) t(1)
//! ```
//!
//! By inclusion and exclusion, the fault-free tilings are the sum of `f(n)` over all choices of
//! lines, with a minus if their number is odd. The order of the narrower strips makes no difference,
//! so a width of `w` takes a sum over its partitions, at O(n²) multiplications each.

use std::ops::RangeInclusive;

use grid_core::Size;
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;

use super::count;
use super::terms::{self, RecordTerm};
use crate::progress::phase;
use crate::runtime::{Claim, Result, Run};
use crate::space::{reasons, Pattern, Space, Strip};
use crate::strategy::{self, Aim, Rules, Strategy};

/// The count of a `space` that is a rectangle, perhaps with pieces on it.
pub(crate) fn count(space: Space<'_>, rules: Rules<'_>, run: &Run<'_>) -> Result<BigUint> {
    let size = space.bounds().size;
    let is_bare = rules.fault_free.is_some_and(|it| it.pieces.is_empty());
    let count = if is_bare { by_inclusion(size, rules, run)? } else { None };
    count.map_or_else(|| count::count(space, rules, run), Ok)
}

/// Records each of `terms`, of which there is at least one.
pub(crate) fn terms(
    pattern: Pattern,
    terms: RangeInclusive<u64>,
    rules: Rules<'_>,
    run: &Run<'_>,
    record: RecordTerm<'_>,
) -> Result<()> {
    let last = *terms.end();
    let strip = pattern.strip().filter(|strip| strip.width <= strip.length(last));
    let Some(strip) = strip else {
        return terms.into_iter().try_for_each(|n| {
            let count = by_inclusion(pattern.size(n), rules, run)?;
            record(n, count.map_or_else(|| count::of_term(pattern, n, rules, run), Ok)?)
        });
    };
    match of_each_length(strip, strip.length(last), rules, run)? {
        Some(counts) => {
            terms.into_iter().try_for_each(|n| record(n, counts[strip.length(n)].clone()))
        }
        None => terms::terms(pattern, terms, rules, run, record),
    }
}

/// The count of one rectangle, unless another method is better.
fn by_inclusion(size: Size, rules: Rules<'_>, run: &Run<'_>) -> Result<Option<BigUint>> {
    let strip = Pattern::of_size(size).along_longest_side(0);
    let is_fillable = size.area() > 0 && reasons::can_fill(size.area()..=size.area(), rules.tiles);
    let Some((strip, length)) = strip.filter(|_| is_fillable) else { return Ok(None) };
    let counts = of_each_length(strip, length as usize, rules, run)?;
    Ok(counts.and_then(|mut counts| counts.pop()))
}

/// The count for each length from 0 to `length`, unless another method is better.
fn of_each_length(
    strip: Strip,
    length: usize,
    rules: Rules<'_>,
    run: &Run<'_>,
) -> Result<Option<Vec<BigUint>>> {
    let aim = Aim::FaultFree { width: strip.width, length };
    let Strategy::InclusionExclusion = strategy::choose(aim, rules)? else { return Ok(None) };

    let mut claim = Claim::new(&run.memory);
    let mut plain = Vec::new();
    for width in 1..=strip.width {
        let mut counts = Vec::new();
        let narrower = strip.with_width(width);
        let with_faults = Rules { fault_free: None, ..rules };
        terms::terms(narrower, 0..=length as u64, with_faults, run, &mut |_, count| {
            // The products that are under way take as much again.
            claim.add(2 * (size_of::<BigInt>() + count.bits() as usize / 8))?;
            counts.push(count.into());
            Ok(())
        })?;
        plain.push(counts);
    }
    let modulus = rules.modulus.map(|modulus| modulus.get().into());
    let sum = Sum { plain, modulus, run };
    let mut totals = vec![BigInt::ZERO; length + 1];
    totals[0] = sum.reduced(1.into());
    let nothing =
        Partition { widths: Vec::new(), factor: (-1).into(), counts: vec![1.into(); length + 1] };
    phase("the sum over partitions", || sum.add_completions(&nothing, &mut totals))?;
    Ok(Some(totals.into_iter().map(|total| sum.reduced(total).into_parts().1).collect()))
}

struct Sum<'a> {
    /// The number of all tilings for each width from 1, and each length from 0.
    plain: Vec<Vec<BigInt>>,
    modulus: Option<BigInt>,
    run: &'a Run<'a>,
}

/// Some narrower strips, side by side.
struct Partition {
    /// None is above the one before.
    widths: Vec<usize>,
    /// The number of their orders, with a minus if the lines between them are odd in number.
    factor: BigInt,
    /// `t(n)`.
    counts: Vec<BigInt>,
}

impl Sum<'_> {
    /// Adds the terms of all the partitions that begin with `start` to the `totals`.
    fn add_completions(&self, start: &Partition, totals: &mut [BigInt]) -> Result<()> {
        self.run.stop_if_cancelled()?;
        let left = self.plain.len() - start.widths.iter().sum::<usize>();
        if left == 0 {
            for (total, count) in
                totals.iter_mut().zip(self.without_crosswise_faults(&start.counts))
            {
                *total += count * &start.factor;
            }
            return Ok(());
        }
        let widest = start.widths.last().map_or(left, |&last| last.min(left));
        for width in 1..=widest {
            let longer = self.with_strip(start, width);
            if longer.counts[1..].iter().any(|count| *count != BigInt::ZERO) {
                self.add_completions(&longer, totals)?;
            }
        }
        Ok(())
    }

    fn with_strip(&self, start: &Partition, width: usize) -> Partition {
        let widths = [&start.widths[..], &[width]].concat();
        let alike = widths.iter().filter(|&&other| other == width).count();
        let factor = -&start.factor * widths.len() / alike;
        let pairs = start.counts.iter().zip(&self.plain[width - 1]);
        let counts = pairs.map(|(one, other)| self.reduced(one * other)).collect();
        Partition { widths, factor, counts }
    }

    /// `f(n)` from `t(n)`. It is 0 for a length of 0.
    fn without_crosswise_faults(&self, all: &[BigInt]) -> Vec<BigInt> {
        let mut free = vec![BigInt::ZERO];
        for length in 1..all.len() {
            let faulty: BigInt = (1..length).map(|first| &free[first] * &all[length - first]).sum();
            free.push(self.reduced(&all[length] - faulty));
        }
        free
    }

    fn reduced(&self, number: BigInt) -> BigInt {
        match &self.modulus {
            Some(modulus) => number.mod_floor(modulus),
            None => number,
        }
    }
}
