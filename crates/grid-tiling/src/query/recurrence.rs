//! The linear recurrence of a strip's counts, and far terms from it.

use grid_core::tiles::Supply;
use num_bigint::{BigInt, BigUint};

use crate::engine::transfer::{self, GeneratingFunction, Matrix};
use crate::error::{Error, NoRecurrence};
use crate::math::algebra::prime::Ring;
use crate::math::algebra::series::{self, Fraction};
use crate::math::arithmetic::{Exact, Modulus};
use crate::query::pattern::{open_board, Pattern, Side};
use crate::query::tiler::Tiler;
use crate::space::BoardPuzzle;

/// The work grows with the square of the lines in a term, so there may be no more than these.
const MOST_STRIDE: u64 = 100;

/// The shortest linear recurrence of a sequence `a(0), a(1), …`, and its generating function.
/// It is proved to hold for every term.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recurrence {
    numerator: Vec<BigInt>,
    denominator: Vec<BigInt>,
}

impl Tiler<'_> {
    /// The recurrence of the counts of a pattern that has one fixed side. The tiles must be
    /// unlimited, and the counts not distinct.
    ///
    /// The cost is exponential in the fixed side. Past a limit it stops with [`Error::NoRecurrence`].
    ///
    /// ```
    /// use grid_core::tiles::TileSet;
    /// use grid_tiling::{Modulus, Pattern, Side, Tiler};
    ///
    /// let dominoes = TileSet::parse("dominoes", grid_core::Turns::Free)?;
    /// let pattern = Pattern { rows: Side::Fixed(3), columns: Side::Times(2) };
    /// let recurrence = Tiler::new(&dominoes).recurrence(pattern)?;
    /// assert_eq!(recurrence.coefficients(), [4, -1].map(Into::into));
    /// assert_eq!(recurrence.terms(4), [1u32, 3, 11, 41].map(Into::into));
    /// assert_eq!(recurrence.term_modulo(3, Modulus::new(10).unwrap()), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn recurrence(&self, pattern: Pattern) -> Result<Recurrence, Error> {
        if let (Side::Times(1..), Side::Times(1..)) = (pattern.rows, pattern.columns) {
            return Err(Error::NoRecurrence(NoRecurrence::BothSidesGrow));
        }
        if self.distinct {
            return Err(Error::NoRecurrence(NoRecurrence::Distinct));
        }
        let tiles = self.tiles.tiles();
        let is_limited = |supply: Supply| supply != Supply::UNLIMITED && supply.most() != Some(0);
        if let Some(tile) = tiles.iter().find(|tile| is_limited(tile.supply())) {
            return Err(Error::NoRecurrence(NoRecurrence::LimitedSupply(tile.name().to_owned())));
        }
        let Some(strip) = pattern.strip() else { return self.constant(pattern) };
        if strip.stride > MOST_STRIDE {
            return Err(Error::NoRecurrence(NoRecurrence::FactorTooLarge(MOST_STRIDE)));
        }

        let sizes = tiles.iter().map(|tile| tile.shape().size());
        let longest_tile = sizes.map(|size| size.rows.max(size.columns)).max().unwrap_or(1);
        let size = strip.size(longest_tile);
        let GeneratingFunction { numerator, denominator } = self.run(size, |run| {
            let on_board = BoardPuzzle::new(&open_board(size), self.tiles, &run.memory)?;
            let on_board = strip.order().apply(&on_board)?;
            let matrix = Matrix::new(&on_board.puzzle, strip.width, strip.stride, run)?;
            transfer::generating_function(&matrix, run)
        })?;
        Ok(Recurrence { numerator, denominator })
    }

    /// The recurrence of a pattern that is the same board for every `n`.
    fn constant(&self, pattern: Pattern) -> Result<Recurrence, Error> {
        let size = pattern.size(1);
        let count = self.run(size, |run| self.count_rectangle(size, &Exact, run))?;
        let denominator =
            if count == BigUint::ZERO { vec![1.into()] } else { vec![1.into(), (-1).into()] };
        Ok(Recurrence { numerator: series::trimmed(vec![count.into()]), denominator })
    }
}

impl Recurrence {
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
