//! Integers from their remainders, by the Chinese remainder theorem.

use num_bigint::BigInt;

use super::prime::Ring;

/// The integers nearest 0 that have the remainders given so far. Each is right once the product
/// of the primes is more than twice its size.
pub(crate) struct Lift {
    pub(crate) numbers: Vec<BigInt>,
    product: BigInt,
}

impl Lift {
    /// So many integers, of which nothing is known yet.
    pub(crate) fn new(count: usize) -> Self {
        Self { numbers: vec![BigInt::ZERO; count], product: 1.into() }
    }

    /// Whether every integer of at most this `size` is right by now.
    pub(crate) fn settles(&self, size: &BigInt) -> bool {
        self.product > size * 2
    }

    /// Takes in the remainders modulo one more prime, and says whether any integer changed.
    pub(crate) fn add(&mut self, ring: Ring, remainders: &[u64]) -> bool {
        debug_assert_eq!(remainders.len(), self.numbers.len());
        let inverse = ring.inverse(ring.reduce(&self.product));
        let mut has_changed = false;
        for (number, &remainder) in self.numbers.iter_mut().zip(remainders) {
            // Adding a multiple of the product keeps the earlier remainders.
            let lack = ring.plus(remainder, ring.negated(ring.reduce(number)));
            let mut multiple = ring.times(lack, inverse) as i64;
            if multiple as u64 > ring.modulus / 2 {
                multiple -= ring.modulus as i64;
            }
            *number += &self.product * multiple;
            has_changed |= multiple != 0;
        }
        self.product *= ring.modulus;
        has_changed
    }
}
