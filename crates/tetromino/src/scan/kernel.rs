//! The vector loops, written once for every lane and instruction set.
//!
//! `dispatch!` compiles a function for each set, but only what is inlined into it. Hence the
//! `inline(always)`, and plain loops in place of closures.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, Level, SimdIntElement};
use grid_core::Polyomino;

use super::formula::{Formula, Operation};
use super::lane::Lane;
use crate::simd::widest;

/// The anchors that share one peak. It is a multiple of every group of vectors.
pub(super) const BLOCK: usize = 256;
/// Each operation is done to this many vectors, which stay in registers, to pay for choosing it.
const GROUP: usize = 8;

/// An integer from a parser. The least stands for a blocked cell.
pub(super) trait Parsed: Copy + Ord + Default + Into<i64> {
    const BLOCKED: Self;

    fn negated(self) -> Self;
}

macro_rules! parsed {
    ($($integer:ty),*) => {$(
        impl Parsed for $integer {
            const BLOCKED: Self = Self::MIN;

            #[inline(always)]
            fn negated(self) -> Self {
                self.wrapping_neg()
            }
        }
    )*};
}

parsed!(i16, i64);

/// Copies `numbers` into `lanes`, negated if so asked and with `blocked` for a blocked cell.
/// Returns the largest magnitude, from which the caller knows whether they fitted.
pub(super) fn narrow<N: Parsed, L: Lane>(
    level: Level,
    numbers: &[N],
    negate: bool,
    blocked: L,
    lanes: &mut [L],
) -> i64 {
    #[inline(always)]
    fn kernel<N: Parsed, L: Lane>(numbers: &[N], negate: bool, blocked: L, lanes: &mut [L]) -> N {
        let mut largest = N::default();
        for (lane, &number) in lanes.iter_mut().zip(numbers) {
            // A blocked cell negates to itself, and so is never the largest.
            largest = largest.max(number.max(number.negated()));
            let score = L::of_integer(if negate { number.negated() } else { number }.into());
            *lane = if number == N::BLOCKED { blocked } else { score };
        }
        largest
    }
    widest!(level, _simd => kernel(numbers, negate, blocked, lanes), else kernel(numbers, negate, blocked, lanes)).into()
}

/// Like [`narrow`], for a row in which NaN is a blocked cell.
pub(super) fn copy_decimals(numbers: &[f64], negate: bool, lanes: &mut [f64]) {
    for (lane, &number) in lanes.iter_mut().zip(numbers) {
        let score = if negate { -number } else { number };
        *lane = if number.is_nan() { f64::NEG_INFINITY } else { score };
    }
}

/// A lane in which a formula can be worked out.
pub(super) trait Evaluate: Lane {
    /// The lane to move to when an integer is too large for this one.
    type Wider: Evaluate;
    /// Whether it has vectors, and sums that come out right even if they wrap on the way.
    const CAN_SUBTRACT: bool;

    /// Sets `scores[i]` to the formula's value at `cells[i]`, and `peaks` to the best of each block.
    fn evaluate(
        level: Level,
        formula: &Formula,
        cells: &[Self],
        scores: &mut [Self],
        peaks: &mut [Self],
    );
}

macro_rules! vector_lanes {
    ($($lane:ty => $wider:ty, $kernel:ident, $can_subtract:literal;)*) => {$(
        impl Evaluate for $lane {
            type Wider = $wider;
            const CAN_SUBTRACT: bool = $can_subtract;

            fn evaluate(level: Level, formula: &Formula, cells: &[Self], scores: &mut [Self], peaks: &mut [Self]) {
                dispatch!(level, simd => $kernel(simd, formula, cells, scores, peaks));
            }
        }
    )*};
}

vector_lanes! {
    i16 => i32, in_integer_vectors, true;
    i32 => i64, in_integer_vectors, true;
    i64 => i128, in_integer_vectors, true;
    f64 => f64, in_float_vectors, false;
}

impl Evaluate for i128 {
    type Wider = Self;
    const CAN_SUBTRACT: bool = false;

    fn evaluate(
        _: Level,
        formula: &Formula,
        cells: &[Self],
        scores: &mut [Self],
        peaks: &mut [Self],
    ) {
        for (anchor, score) in scores.iter_mut().enumerate() {
            let sums =
                formula.shapes.iter().map(|(_, distances)| Self::sum(&cells[anchor..], distances));
            *score = sums.fold(Self::LEAST, Self::max);
        }
        for (peak, block) in peaks.iter_mut().zip(scores.chunks(BLOCK)) {
            *peak = block.iter().copied().fold(Self::LEAST, Self::max);
        }
    }
}

#[inline(always)]
fn in_integer_vectors<S: Simd, L: Lane + SimdIntElement>(
    simd: S,
    formula: &Formula,
    cells: &[L],
    scores: &mut [L],
    peaks: &mut [L],
) {
    in_vectors::<S, L, L::Native<S>>(simd, formula, cells, scores, peaks);
}

#[inline(always)]
fn in_float_vectors<S: Simd>(
    simd: S,
    formula: &Formula,
    cells: &[f64],
    scores: &mut [f64],
    peaks: &mut [f64],
) {
    in_vectors::<S, f64, S::f64s>(simd, formula, cells, scores, peaks);
}

/// Does [`Evaluate::evaluate`] with vectors of the type `V`.
#[inline(always)]
fn in_vectors<S: Simd, L: Lane, V: SimdBase<S, Element = L>>(
    simd: S,
    formula: &Formula,
    cells: &[L],
    scores: &mut [L],
    peaks: &mut [L],
) {
    let operations = &formula.operations[..];
    let zero = V::splat(simd, L::ZERO);
    debug_assert!(BLOCK.is_multiple_of(GROUP * V::LEN) && scores.len() == BLOCK * peaks.len());
    // The stack grows by at most one for each cell of a shape.
    let pushes = operations.iter().filter(|&&operation| operation == Operation::Push).count();
    let mut stack = vec![[zero; GROUP]; pushes.min(Polyomino::MAX_CELLS)];
    for (block, (scores, peak)) in scores.chunks_exact_mut(BLOCK).zip(peaks).enumerate() {
        let mut highest = V::splat(simd, L::LEAST);
        for (group, scores) in scores.chunks_exact_mut(GROUP * V::LEN).enumerate() {
            let cells = &cells[block * BLOCK + group * GROUP * V::LEN..];
            let mut values = [zero; GROUP];
            let mut depth = 0;
            // Combines each value with the cell at a distance from its anchor.
            macro_rules! with_cells {
                ($distance:expr, |$value:pat_param, $cell:ident| $result:expr) => {{
                    let cells = &cells[$distance..$distance + GROUP * V::LEN];
                    for index in 0..GROUP {
                        let $value = values[index];
                        let $cell = V::from_slice(simd, &cells[index * V::LEN..][..V::LEN]);
                        values[index] = $result;
                    }
                }};
            }
            for &operation in operations {
                match operation {
                    Operation::Load(distance) => with_cells!(distance, |_, cell| cell),
                    Operation::Add(distance) => with_cells!(distance, |value, cell| value + cell),
                    Operation::Subtract(distance) => {
                        with_cells!(distance, |value, cell| value - cell);
                    }
                    Operation::Max(distance) => {
                        with_cells!(distance, |value, cell| value.max(cell));
                    }
                    Operation::MaxZero => raise(&mut values, &[zero; GROUP]),
                    Operation::Push => {
                        stack[depth] = values;
                        depth += 1;
                    }
                    Operation::MaxPopped => {
                        depth -= 1;
                        raise(&mut values, &stack[depth]);
                    }
                }
            }
            debug_assert_eq!(depth, 0, "every value that was pushed is popped");
            for (value, scores) in values.into_iter().zip(scores.chunks_exact_mut(V::LEN)) {
                value.store_slice(scores);
                highest = highest.max(value);
            }
        }
        *peak = highest.reduce_max();
    }
}

#[inline(always)]
fn raise<S: Simd, V: SimdBase<S>>(values: &mut [V; GROUP], floors: &[V; GROUP]) {
    for (value, &floor) in values.iter_mut().zip(floors) {
        *value = value.max(floor);
    }
}
