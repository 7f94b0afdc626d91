//! Counts modulo a number, in one word each.

use super::Arithmetic;
use crate::math::algebra::prime::Ring;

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
    fn most_words_in_registers(&self) -> usize {
        1
    }

    fn stored_one(&self) -> Vec<u64> {
        vec![1 % self.0]
    }

    #[inline(always)]
    fn add(&self, sum: &mut [u64], term: &[u64], _: Option<u32>) {
        debug_assert!(sum[0] < self.0 && term[0] < self.0, "stored values are remainders");
        sum[0] = Ring { modulus: self.0 }.plus(sum[0], term[0]);
    }
}
