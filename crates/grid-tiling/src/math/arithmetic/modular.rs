//! Counts modulo a number, in one word each.

use num_bigint::BigUint;

use super::{Arithmetic, Counting};
use crate::puzzle::Id;

/// A number from 1 to 2^63, so that the sum of two remainders fits 64 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Modulus(u64);

impl Modulus {
    /// `modulus`, if it is from 1 to 2^63.
    pub fn new(modulus: u64) -> Option<Self> {
        (1..=1 << 63).contains(&modulus).then_some(Self(modulus))
    }

    /// The number.
    pub fn get(self) -> u64 {
        self.0
    }
}

impl Arithmetic for Modulus {
    type Value = BigUint;

    const FIXED_WORDS: Option<usize> = Some(1);

    fn zero(&self) -> BigUint {
        BigUint::ZERO
    }

    fn plus(&self, one: BigUint, other: BigUint) -> BigUint {
        self.reduce(one + other)
    }

    fn times(&self, one: BigUint, other: BigUint) -> BigUint {
        self.reduce(one * other)
    }

    fn stored_one(&self) -> Vec<u64> {
        vec![1 % self.0]
    }

    fn read(&self, stored: &[u64]) -> BigUint {
        stored[0].into()
    }

    /// Subtracts the modulus without a branch. If the total is below the modulus, the difference
    /// wraps round to a huge number, so the smaller of the two is always the remainder. Modulo 7:
    ///
    /// ```text
    /// 5 + 4 = 9    min(9, 2)        = 2
    /// 1 + 4 = 5    min(5, 2^64 - 2) = 5
    /// ```
    #[inline(always)]
    fn add(&self, sum: &mut [u64], term: &[u64], _: Option<Id>) {
        debug_assert!(sum[0] < self.0 && term[0] < self.0, "stored values are remainders");
        let total = sum[0] + term[0];
        sum[0] = total.min(total.wrapping_sub(self.0));
    }
}

impl Counting for Modulus {
    fn modulus(&self) -> Option<Modulus> {
        Some(*self)
    }

    fn reduce(&self, tilings: BigUint) -> BigUint {
        tilings % self.0
    }
}
