//! Counts the perfect matchings of a graph on a surface, after Kasteleyn.
//!
//! Make each placement an arrow. The matrix with 1 along each arrow and -1 against it has a
//! Pfaffian, with a term of some sign for each tiling. If every placement joins a black cell to a
//! white one, that is the determinant with a row for each black cell and a column for each white:
//!
//! ```text
//! A b       | A-b  A-c |   |  1  1 |
//! c D       | D-b  D-c | = | -1  1 | = 2
//! ```
//!
//! If the graph is drawn in the plane, the arrows can be turned so that a tiling's sign says whether
//! its placements cross an even or an odd number of times (Tesler). With no crossings, all agree.
//! On another [`Surface`] only the placements over its seams cross. Weights on those tell the
//! tilings of each sign apart, so the count is a sum of two or four Pfaffians.
//!
//! For `n` cells and a width of `w`, it is found modulo about `n / 120` primes. Each costs
//! O(n * w) for a determinant with few holes, and otherwise O(n * w²).

mod matrix;

use itertools::Itertools;
use num_bigint::BigUint;

use crate::math::algebra::lift::Lift;
use crate::math::algebra::prime::{self, Ring, PRIME_BITS};
use crate::puzzle::Puzzle;
use crate::runtime::checkpoint::index::Numbers;
use crate::runtime::{Claim, Result, Run, RunError, Subproblem};
use matrix::Matrix;

/// A puzzle whose placements all have two cells, as it is drawn in the plane.
pub(crate) struct Drawing {
    pub(crate) surface: Surface,
    /// One for each placement. Those on the same cells must be alike.
    pub(crate) arrows: Vec<Arrow>,
    /// The colour of each cell, if every placement has one of each.
    pub(crate) is_black: Option<Vec<bool>>,
    pub(crate) _claim: Claim,
}

#[derive(Clone, Copy)]
pub(crate) struct Arrow {
    /// Whether it points from the last cell of its placement to the first.
    pub(crate) is_backward: bool,
    pub(crate) seam: Option<Seam>,
}

/// Two edges of a board that are joined.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Seam {
    Sides,
    Ends,
}

/// How often the `s` placements over the sides and the `e` over the ends cross in a tiling.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Surface {
    /// Never. A cylinder is a ring in the plane.
    Plane,
    /// `s * e` times.
    Torus,
    /// `s * (s - 1) / 2` times.
    MoebiusBand,
    /// The sum of those two.
    KleinBottle,
}

/// One Pfaffian of a sum: the weights of the two seams, and its factor in twice the count.
struct Term {
    sides: u64,
    ends: u64,
    factor: u64,
}

impl Surface {
    /// How many Pfaffians a count takes.
    pub(crate) fn pfaffians(self) -> usize {
        match self {
            Self::Plane => 1,
            Self::MoebiusBand => 2,
            Self::Torus | Self::KleinBottle => 4,
        }
    }

    /// Whether `ring` has the weights that are needed.
    fn suits(self, ring: Ring) -> bool {
        matches!(self, Self::Plane | Self::Torus) || ring.has_root_of_minus_one()
    }

    /// For each `s` and `e`, the sum of `factor * sides^s * ends^e` is twice the sign of such tilings.
    fn terms(self, ring: Ring) -> Vec<Term> {
        let term = |sides, ends, factor| Term { sides, ends, factor };
        let minus = ring.negated(1);
        match self {
            Self::Plane => vec![term(1, 1, 2)],
            Self::Torus => {
                vec![term(1, 1, 1), term(minus, 1, 1), term(1, minus, 1), term(minus, minus, minus)]
            }
            Self::MoebiusBand | Self::KleinBottle => {
                let i = ring.root_of_minus_one();
                let minus_i = ring.negated(i);
                if self == Self::MoebiusBand {
                    return vec![term(i, 1, 1 + minus_i), term(minus_i, 1, 1 + i)];
                }
                let for_even_s = [term(i, 1, 1), term(minus_i, 1, 1)];
                let for_odd_s = [term(i, minus, minus_i), term(minus_i, minus, i)];
                for_even_s.into_iter().chain(for_odd_s).collect()
            }
        }
    }
}

/// About how many primes a puzzle of so many cells takes.
pub(crate) fn primes_for(cells: usize) -> usize {
    cells / 2 / PRIME_BITS as usize + 1
}

/// The number of tilings.
pub(crate) fn count(puzzle: &Puzzle, drawing: &Drawing, run: &Run<'_>) -> Result<BigUint> {
    let Some(matrix) = Matrix::new(puzzle, drawing)? else { return Ok(BigUint::ZERO) };
    // The count is at most twice the largest Pfaffian, and has a sign.
    let bits = matrix.bits().ceil() as u64 + 2;
    let primes = prime::primes().filter(|&ring| drawing.surface.suits(ring));
    let primes = primes.take(bits.div_ceil(PRIME_BITS) as usize).collect_vec();
    let remainder = |ring: Ring| -> Result<u64> {
        let mut twice = 0;
        for Term { sides, ends, factor } in drawing.surface.terms(ring) {
            twice = ring.plus(twice, ring.times(factor, matrix.pfaffian(sides, ends, ring, run)?));
        }
        Ok(ring.times(twice, ring.inverse(2)))
    };

    let mut lift = Lift::new(1);
    let mut lifted = primes.iter();
    let mut record = |remainder: BigUint| {
        if let Some(&ring) = lifted.next() {
            lift.add(ring, &[ring.reduce(&remainder.into())]);
        }
        Ok(())
    };
    // The remainders' sign depends on the order of the cells, so a checkpoint knows them by the
    // matrix and not by the puzzle.
    let subproblem = match run.store {
        Some(store) => Subproblem::saved(run, store, matrix.hash(), Vec::new())?,
        None => Subproblem::unsaved(run),
    };
    let (area, threads) = (puzzle.area(), run.threads());
    subproblem.pass(Numbers::Exact, &mut record, |pass| {
        for batch in primes[pass.recorded().min(primes.len())..].chunks(threads.count()) {
            run.report(area * pass.recorded() / primes.len(), area, 0)?;
            // The remainders are all that there is to save.
            pass.pause(&|| Ok(()))?;
            for remainder in threads.map(batch.to_vec(), remainder) {
                pass.record(pass.recorded(), remainder?.into())?;
            }
        }
        Ok::<_, RunError>(())
    })?;
    Ok(lift.numbers[0].magnitude().clone())
}
