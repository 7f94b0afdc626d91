//! The linear recurrence of a strip's counts, and far terms from it.

use grid_core::tiles::{Supply, Tile, TileSet};
use num_bigint::{BigInt, BigUint};

use super::count;
use crate::engine::transfer;
use crate::engine::transfer::{GeneratingFunction, Matrix};
use crate::error::NoRecurrence;
use crate::math::algebra::prime::Ring;
use crate::math::algebra::series;
use crate::math::algebra::series::Fraction;
use crate::math::arithmetic::Modulus;
use crate::progress::phase;
use crate::puzzle::Limit;
use crate::runtime::{Result, Run, RunError};
use crate::space::Pattern;
use crate::strategy::Rules;

/// The work grows with the square of the lines in a term, so there may be no more than these.
const MOST_STRIDE: u64 = 100;

/// The shortest linear recurrence of a sequence `a(0), a(1), …`, and its generating function.
/// It is proved to hold for every term.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recurrence {
    numerator: Vec<BigInt>,
    denominator: Vec<BigInt>,
}

pub(crate) fn recurrence(pattern: Pattern, rules: Rules<'_>, run: &Run<'_>) -> Result<Recurrence> {
    let refuse = |reason| Err(RunError::NoRecurrence(reason));
    if pattern.growing_sides() > 0 && pattern.strip().is_none_or(|it| it.lines.offset > 0) {
        return refuse(NoRecurrence::BothSidesGrow);
    }
    let Some(strip) = pattern.strip() else {
        return Ok(Recurrence::constant(count::of_term(pattern, 1, rules.exact(), run)?));
    };
    if strip.lines.factor > MOST_STRIDE {
        return refuse(NoRecurrence::FactorTooLarge(MOST_STRIDE));
    }

    let mut on_board = strip.puzzle(strip.reach_of(rules.tiles), rules.tiles, run)?;
    on_board.puzzle.limits = limits_without_end(rules.tiles);
    log::debug!("engine: transfer matrix, the only one that proves a recurrence");
    log::debug!("order: by {}, in which the lines of the strip repeat", strip.order());
    let matrix = phase("making the matrix", || {
        Matrix::new(&on_board.puzzle, strip.width, strip.lines.factor, run)
    })?;
    let GeneratingFunction { numerator, denominator } =
        phase("finding and proving the recurrence", || {
            transfer::generating_function(&matrix, run)
        })?;
    Ok(Recurrence { numerator, denominator })
}

/// The limits that matter on a strip of any length.
fn limits_without_end(tiles: &TileSet) -> Vec<Limit> {
    let limit = |(index, tile): (usize, &Tile)| {
        let (least, most) = (tile.supply().least(), tile.supply().most().unwrap_or(u64::MAX));
        let limit = Limit { tile: index, least, most, area: tile.area() };
        (tile.supply() != Supply::UNLIMITED).then_some(limit)
    };
    tiles.tiles().iter().enumerate().filter_map(limit).collect()
}

impl Recurrence {
    /// That of a sequence whose terms are all `count`.
    fn constant(count: BigUint) -> Self {
        let denominator =
            if count == BigUint::ZERO { vec![1.into()] } else { vec![1.into(), (-1).into()] };
        Self { numerator: series::trimmed(vec![count.into()]), denominator }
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
