//! Arithmetic modulo a number of up to 63 bits, and the primes that serve as such numbers.

use num_bigint::BigInt;
use num_integer::Integer;

/// Each of the [`primes`] is above 2^`PRIME_BITS`.
pub(crate) const PRIME_BITS: u64 = 61;

/// The remainders modulo a number from 1 to 2^63. Only a prime's can be divided.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ring {
    pub(crate) modulus: u64,
}

/// The primes below 2^62, the largest first.
pub(crate) fn primes() -> impl Iterator<Item = Ring> {
    let candidates = (1 << PRIME_BITS..2 << PRIME_BITS).rev();
    candidates.filter(|&number| primal_check::miller_rabin(number)).map(|modulus| Ring { modulus })
}

impl Ring {
    pub(crate) fn reduce(self, number: &BigInt) -> u64 {
        number.mod_floor(&self.modulus.into()).iter_u64_digits().next().unwrap_or(0)
    }

    /// If the total is below the modulus, the difference wraps round to a huge number. So the
    /// smaller of the two is the remainder, and no branch is needed.
    #[inline(always)]
    pub(crate) fn plus(self, one: u64, other: u64) -> u64 {
        let total = one + other;
        total.min(total.wrapping_sub(self.modulus))
    }

    pub(crate) fn negated(self, number: u64) -> u64 {
        self.plus(0, self.modulus - number)
    }

    pub(crate) fn times(self, one: u64, other: u64) -> u64 {
        (u128::from(one) * u128::from(other) % u128::from(self.modulus)) as u64
    }

    /// By Fermat's little theorem. The modulus must be a prime, and `number` must not be 0.
    pub(crate) fn inverse(self, number: u64) -> u64 {
        debug_assert_ne!(number, 0);
        if number == 1 || number == self.modulus - 1 {
            return number;
        }
        self.power(number, self.modulus - 2)
    }

    /// Whether this prime has a [`root_of_minus_one`](Self::root_of_minus_one). A quarter of them do.
    pub(crate) fn has_root_of_minus_one(self) -> bool {
        self.modulus % 8 == 5
    }

    /// Modulo such a prime `p`, 2 is no square. So by Euler's criterion, `2^((p - 1) / 2)` is -1.
    pub(crate) fn root_of_minus_one(self) -> u64 {
        debug_assert!(self.has_root_of_minus_one());
        self.power(2, self.modulus / 4)
    }

    fn power(self, number: u64, mut exponent: u64) -> u64 {
        let mut power = 1;
        let mut square = number;
        while exponent > 0 {
            if exponent % 2 == 1 {
                power = self.times(power, square);
            }
            square = self.times(square, square);
            exponent /= 2;
        }
        power
    }

    /// The sum of the products of `pairs`, with one division in all.
    pub(crate) fn dot<'a>(self, pairs: impl Iterator<Item = (&'a u64, &'a u64)>) -> u64 {
        let square = u128::from(self.modulus).pow(2);
        let mut sum = 0;
        for (&one, &other) in pairs {
            sum += u128::from(one) * u128::from(other);
            sum = sum.min(sum.wrapping_sub(square));
        }
        (sum % u128::from(self.modulus)) as u64
    }

    /// Adds `factor` times each of `terms` to `sums`, with at most one division in all.
    pub(crate) fn add_multiples(self, sums: &mut [u64], factor: u64, terms: &[u64]) {
        let pairs = sums.iter_mut().zip(terms);
        match factor {
            0 => {}
            1 => pairs.for_each(|(sum, &term)| *sum = self.plus(*sum, term)),
            _ if factor == self.modulus - 1 => {
                pairs.for_each(|(sum, &term)| *sum = self.plus(*sum, self.modulus - term));
            }
            _ => self.add_any_multiples(sums, factor, terms),
        }
    }

    /// This is Shoup's method. With `ratio` as `factor / modulus` in fixed point, `term * ratio` is
    /// the product's quotient or one less. What is left is below twice the modulus, so it fits a word.
    fn add_any_multiples(self, sums: &mut [u64], factor: u64, terms: &[u64]) {
        let ratio = (u128::from(factor) << u64::BITS) / u128::from(self.modulus);
        let ratio = u128::from(ratio as u64);
        for (sum, &term) in sums.iter_mut().zip(terms) {
            let quotient = ((u128::from(term) * ratio) >> u64::BITS) as u64;
            let left = term.wrapping_mul(factor).wrapping_sub(quotient.wrapping_mul(self.modulus));
            *sum = self.plus(*sum, self.plus(left, 0));
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;

    #[test]
    fn agrees_with_plain_arithmetic_at_the_edges() {
        for modulus in [1, 2, 1_000_000_007, (1 << 63) - 25, 1 << 63] {
            let ring = Ring { modulus };
            let edges = [0, 1 % modulus, modulus / 2, modulus - 1];
            for (sum, factor, term) in iproduct!(edges, edges, edges) {
                let expected = (BigInt::from(factor) * term + sum) % modulus;
                let mut sums = [sum];
                ring.add_multiples(&mut sums, factor, &[term]);
                assert_eq!(BigInt::from(sums[0]), expected);
                let products = ring.dot([(&factor, &term); 9].into_iter());
                assert_eq!(BigInt::from(products), BigInt::from(factor) * term * 9 % modulus);
                assert_eq!(ring.negated(sum), ring.reduce(&-BigInt::from(sum)));
            }
        }
    }

    #[test]
    fn the_first_prime_is_the_largest_below_2_to_the_62() {
        let ring = primes().next().unwrap();
        assert_eq!(ring.modulus, (1 << 62) - 57);
        assert_eq!(ring.times(ring.inverse(12345), 12345), 1);
    }
}
