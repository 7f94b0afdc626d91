//! The linear recurrence of a strip's counts, and far terms from it.

use num_bigint::{BigInt, BigUint};

use super::count;
use crate::engine::transfer;
use crate::engine::transfer::{GeneratingFunction, Lines, Matrix};
use crate::error::NoRecurrence;
use crate::math::algebra::prime::Ring;
use crate::math::algebra::series;
use crate::math::algebra::series::Fraction;
use crate::math::arithmetic::Modulus;
use crate::progress::phase;
use crate::runtime::{Result, Run, RunError};
use crate::space::{Pattern, Side};
use crate::strategy::Rules;

/// The work grows with the square of the lines in a term, so there may be no more than these.
const MOST_STRIDE: u64 = 100;
/// Those of term 0 make every number of the proof longer.
const MOST_OFFSET: u64 = 1000;

/// The shortest linear recurrence of a sequence `a(0), a(1), …`, and its generating function.
/// It is proved to hold for every term.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recurrence {
    numerator: Vec<BigInt>,
    denominator: Vec<BigInt>,
}

pub(crate) fn recurrence(pattern: Pattern, rules: Rules<'_>, run: &Run<'_>) -> Result<Recurrence> {
    let refuse = |reason| Err(RunError::NoRecurrence(reason));
    let first_term = || count::of_term(pattern, 0, rules.exact(), run);
    let Some(strip) = pattern.strip_or_ring() else {
        let is_empty = pattern.size(1).area() == 0;
        return match (pattern.growing_sides(), pattern.geometry.wrap) {
            (sides, _) if sides == 0 || is_empty => Ok(Recurrence::constant(first_term()?)),
            (1, Some(wrap)) if pattern.outline.sizes().len() > 1 => {
                refuse(NoRecurrence::RowsAreTwisted(wrap))
            }
            _ => refuse(NoRecurrence::BothSidesGrow),
        };
    };
    let Side { factor: stride, offset } = strip.lines;
    if stride > MOST_STRIDE {
        return refuse(NoRecurrence::FactorTooLarge(MOST_STRIDE));
    }
    if offset > MOST_OFFSET {
        return refuse(NoRecurrence::OffsetTooLarge(MOST_OFFSET));
    }

    let puzzle = strip.endless(rules.tiles, run)?;
    log::debug!("engine: transfer matrix, the only one that proves a recurrence");
    log::debug!("order: by {}, in which the lines of the strip repeat", strip.order());
    let lines = Lines { width: strip.width, offset, stride, ends: strip.ends };
    let matrix = phase("making the matrix", || Matrix::new(&puzzle, lines, run))?;
    let GeneratingFunction { numerator, denominator } =
        phase("finding and proving the recurrence", || {
            transfer::generating_function(&matrix, run)
        })?;
    let recurrence = Recurrence { numerator, denominator };
    // For no lines, a trace is the number of seams, and not that of the empty board's tilings.
    Ok(if offset == 0 { recurrence.starting_with(first_term()?) } else { recurrence })
}

impl Recurrence {
    /// That of a sequence whose terms are all `count`.
    fn constant(count: BigUint) -> Self {
        let denominator =
            if count == BigUint::ZERO { vec![1.into()] } else { vec![1.into(), (-1).into()] };
        Self { numerator: series::trimmed(vec![count.into()]), denominator }
    }

    /// That of the same sequence with another `a(0)`. Adding a number keeps the lowest terms.
    fn starting_with(self, first: BigUint) -> Self {
        let Self { mut numerator, denominator } = self;
        numerator.resize(numerator.len().max(denominator.len()), BigInt::ZERO);
        let change = BigInt::from(first) - &numerator[0];
        for (coefficient, term) in numerator.iter_mut().zip(&denominator) {
            *coefficient += &change * term;
        }
        Self { numerator: series::trimmed(numerator), denominator }
    }

    /// The generating function's numerator, in lowest terms, with the constant term first.
    pub fn numerator(&self) -> &[BigInt] {
        &self.numerator
    }

    /// Its denominator. The constant term comes first, and is 1.
    pub fn denominator(&self) -> &[BigInt] {
        &self.denominator
    }

    /// `c1, c2, …` in `a(n) = c1 a(n-1) + c2 a(n-2) + …`. Their number is the order.
    pub fn coefficients(&self) -> Vec<BigInt> {
        self.denominator[1..].iter().map(|coefficient| -coefficient).collect()
    }

    /// The least `n` from which the recurrence gives `a(n)`.
    pub fn holds_from(&self) -> usize {
        self.numerator.len().max(self.denominator.len() - 1)
    }

    /// The first terms, from `a(0)`.
    pub fn terms(&self, count: usize) -> Vec<BigUint> {
        let terms = series::expand(&self.numerator, &self.denominator, count);
        terms.into_iter().map(|term| term.into_parts().1).collect()
    }

    /// The remainder of `a(n)`, in O(order² * log n).
    pub fn term_modulo(&self, n: u64, modulus: Modulus) -> u64 {
        let ring = Ring { modulus: modulus.get() };
        Fraction::new(&self.numerator, &self.denominator, ring).term(n)
    }
}
