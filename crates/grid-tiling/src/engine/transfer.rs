//! The generating function of a strip, with a proof, from its transfer matrix.
//!
//! A strip's lines all have the same placements. So going from one line to the next is one matrix
//! `M` on the states between lines, and the count for `n` lines is a sum of entries of `M^n v`,
//! where `v` holds the states that a strip starts in.
//!
//! Suppose that `q[0] M^L v + q[1] M^(L-1) v + … + q[L] v = 0`. Multiplying by `M` keeps that true, so
//! `q` is a recurrence for the counts that holds for ever. It takes three steps to find and prove:
//!
//! 1. Modulo a prime, mix the entries of each `M^n v` at random, and find the shortest recurrence
//!    of those numbers (Wiedemann's method). It is almost surely `q`.
//! 2. Do so for more primes, until the integers that they stand for stop changing.
//! 3. Work out the sum above in exact integers, and see that it is 0.
//!
//! If the strip's ends are joined, a tiling is a walk that comes back to the state that it started
//! from, so the count is the trace of `M^n`. Each state then also holds where it has to come back to.
//!
//! The cost is O(L² * edges), and `L` is far below the number of states.

mod graph;
mod matrix;
mod seams;

use num_bigint::BigInt;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

pub(crate) use self::matrix::Matrix;
use crate::error::NoRecurrence;
use crate::math::algebra::lift::Lift;
use crate::math::algebra::prime::Ring;
use crate::math::algebra::series::Fraction;
use crate::math::algebra::shortest::Shortest;
use crate::math::algebra::{prime, series};
use crate::runtime::{bytes_of, Result, Run, RunError};

/// The highest order of `q` that is looked for.
const MOST_ORDER: usize = 2000;
/// A recurrence is believed, until it is checked exactly, once it fits so many spare terms.
const SPARE_TERMS: usize = 4;
/// With fewer edges than this, a prime is done before a thread would have started.
const WORTH_THREADS: usize = 5000;

/// How the terms of a sequence are made of the lines of a puzzle.
#[derive(Clone, Copy)]
pub(crate) struct Lines {
    /// The cells in one.
    pub(crate) width: usize,
    /// Term `n` has `offset + n * stride` of them.
    pub(crate) offset: u64,
    pub(crate) stride: u64,
    pub(crate) ends: Ends,
}

/// What follows the last line of a strip.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ends {
    Open,
    /// The first line.
    Joined,
    /// The first line, with its cells in reverse.
    Twisted,
}

/// Two polynomials with the constant term first, which in the denominator is 1.
pub(crate) struct GeneratingFunction {
    pub(crate) numerator: Vec<BigInt>,
    pub(crate) denominator: Vec<BigInt>,
}

/// The generating function of the counts for 0, 1, 2, … applications of `matrix`, in lowest terms.
pub(crate) fn generating_function(matrix: &Matrix, run: &Run<'_>) -> Result<GeneratingFunction> {
    let threads = if matrix.edges() < WORTH_THREADS { 1 } else { run.threads().count() };
    let _claim = run.memory.reserve(bytes_of::<u64>(3 * matrix.most_states() * threads))?;
    let proved =
        lift_until(threads, run, &|ring| annihilator(matrix, ring, run), &|denominator| {
            let numerator = matrix.numerator_over(denominator, run)?;
            Ok(numerator.map(|numerator| GeneratingFunction {
                numerator,
                denominator: denominator.to_vec(),
            }))
        })?;
    proved.in_lowest_terms(run)
}

/// Step 1: the remainders of `q`.
fn annihilator(matrix: &Matrix, ring: Ring, run: &Run<'_>) -> Result<Vec<u64>> {
    let mut random = ChaCha8Rng::seed_from_u64(ring.modulus);
    let mut vector = vec![0; matrix.states()];
    vector[..matrix.starts].fill(1);
    let weights: Vec<u64> = vector.iter().map(|_| random.random_range(0..ring.modulus)).collect();
    let mut spare = Vec::new();
    let mut shortest = Shortest::new(ring);
    while shortest.spare_terms() < SPARE_TERMS {
        if shortest.order() > MOST_ORDER {
            return Err(RunError::NoRecurrence(NoRecurrence::OrderTooHigh(MOST_ORDER)));
        }
        shortest.push(ring.dot(weights.iter().zip(&vector)));
        matrix.apply(&mut vector, &mut spare, ring, run)?;
    }
    Ok(shortest.into_polynomial())
}

impl GeneratingFunction {
    /// The counts may have a shorter recurrence than the vectors that they come from. No recurrence
    /// is shorter than the shortest modulo a prime, so one of that order that is exact is the best.
    fn in_lowest_terms(&self, run: &Run<'_>) -> Result<Self> {
        let order = self.denominator.len() - 1;
        let remainders = |ring| {
            let mut shortest = Shortest::new(ring);
            for term in Fraction::new(&self.numerator, &self.denominator, ring).expand(2 * order) {
                shortest.push(term);
            }
            Ok(shortest.into_polynomial())
        };
        lift_until(1, run, &remainders, &|denominator| {
            // If the fractions are equal, this product is a multiple of the old denominator.
            let product = series::product(&self.numerator, denominator);
            let numerator = series::expand(&product, &self.denominator, denominator.len() - 1);
            if series::product(&numerator, &self.denominator) != product {
                return Ok(None);
            }
            let numerator = series::trimmed(numerator);
            Ok(Some(Self { numerator, denominator: series::trimmed(denominator.to_vec()) }))
        })
    }
}

/// Checks a polynomial exactly, and gives what follows from it if it is right.
type Proof<'a> = &'a dyn Fn(&[BigInt]) -> Result<Option<GeneratingFunction>>;

/// Lifts a polynomial from its `remainders` modulo more and more primes, until `prove` accepts it.
fn lift_until(
    threads: usize,
    run: &Run<'_>,
    remainders: &(dyn Fn(Ring) -> Result<Vec<u64>> + Sync),
    prove: Proof<'_>,
) -> Result<GeneratingFunction> {
    let mut primes = prime::primes();
    let mut lift = Lift::new(0);
    loop {
        let batch: Vec<Ring> = primes.by_ref().take(threads).collect();
        let polynomials = run.threads().map(batch.clone(), remainders);
        let mut is_settled = false;
        for (ring, polynomial) in batch.into_iter().zip(polynomials) {
            // An unlucky prime gives a polynomial that is too short.
            let polynomial = polynomial?;
            if polynomial.len() > lift.numbers.len() {
                lift = Lift::new(polynomial.len());
            }
            if polynomial.len() == lift.numbers.len() {
                is_settled = !lift.add(ring, &polynomial);
            }
        }
        run.stop_if_cancelled()?;
        if is_settled {
            if let Some(function) = prove(&lift.numbers)? {
                return Ok(function);
            }
        }
    }
}
