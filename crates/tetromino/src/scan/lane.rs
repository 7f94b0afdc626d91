//! The types that scores are held in, and the numbers that each can hold.
//!
//! A blocked cell is a score so low that any sum with it is below every sum without. In floating
//! point that is minus infinity. With `k` cells to a shape and `M` the least integer of a lane, it is
//! `M / k`, and scores must stay within `-M / k / (2k - 1)`:
//!
//! | Lane | 4 cells | 64 cells | 256 cells |
//! |---|---|---|---|
//! | 16 bits | 1170 | 4 | 0 |
//! | 32 bits | 76 million | 264,208 | 16,416 |
//! | 64 bits | any value | any value | 7·10^13 |
//! | 128 bits, with no vectors | any value | any value | any value |
//!
//! For example, with 16 bits and 4 cells a blocked cell is -8192, so four of them do not overflow.
//! The best sum with one is -8192 + 3 · 1170 = -4682, and the worst without is -4 · 1170 = -4680.

use grid_core::values::{Number, Value};

pub(super) trait Lane: Copy + PartialOrd + 'static {
    const LEAST: Self;
    const ZERO: Self;

    /// What these lanes hold, with shapes of up to `area` cells.
    fn bounds(area: usize) -> Bounds<Self>;
    /// `integer`, or nonsense if it does not fit.
    fn of_integer(integer: i64) -> Self;
    /// The number that a score is, if no blocked cell is part of it.
    fn number(self) -> Number;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;

    /// `lanes`, if they are in floating point.
    fn as_decimals(_lanes: &mut [Self]) -> Option<&mut [f64]> {
        None
    }

    #[inline(always)]
    fn larger(self, other: Self) -> Self {
        if other > self {
            other
        } else {
            self
        }
    }

    /// The sum of the cells at `distances`, from the last to the first as in the formula.
    fn sum(cells: &[Self], distances: &[usize]) -> Self {
        distances.iter().rev().fold(Self::ZERO, |sum, &distance| sum.plus(cells[distance]))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Bounds<L> {
    pub(super) blocked: L,
    /// The lowest sum that has no blocked cell.
    pub(super) lowest: L,
    /// The largest magnitude of a cell.
    pub(super) limit: i64,
}

macro_rules! integer_lanes {
    ($($lane:ty),*) => {$(impl Lane for $lane {
        const LEAST: Self = Self::MIN;
        const ZERO: Self = 0;

        fn bounds(area: usize) -> Bounds<Self> {
            let area = area as i128;
            let blocked = i128::from(Self::MIN) / area;
            let limit = (-(blocked + 1) / (2 * area - 1)).min(Value::LIMIT.into());
            debug_assert!(blocked + (area - 1) * limit < -area * limit, "a blocked sum is lowest");
            Bounds {
                blocked: blocked as Self,
                lowest: (-area * limit) as Self,
                limit: limit as i64,
            }
        }

        #[inline(always)]
        fn of_integer(integer: i64) -> Self {
            integer as Self
        }

        fn number(self) -> Number {
            Number::Integer(self as i64)
        }

        #[inline(always)]
        fn plus(self, other: Self) -> Self {
            self.wrapping_add(other)
        }

        #[inline(always)]
        fn minus(self, other: Self) -> Self {
            self.wrapping_sub(other)
        }
    })*};
}

integer_lanes!(i16, i32, i64, i128);

impl Lane for f64 {
    const LEAST: Self = Self::NEG_INFINITY;
    const ZERO: Self = 0.0;

    fn bounds(_: usize) -> Bounds<Self> {
        Bounds { blocked: Self::NEG_INFINITY, lowest: Self::MIN, limit: Value::LIMIT }
    }

    #[inline(always)]
    fn of_integer(integer: i64) -> Self {
        integer as Self
    }

    fn number(self) -> Number {
        Number::Decimal(self)
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self + other
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self - other
    }

    fn as_decimals(lanes: &mut [Self]) -> Option<&mut [f64]> {
        Some(lanes)
    }
}
