//! A fraction of two polynomials, as a power series. The constant term comes first, and that of
//! the denominator is 1, so nothing is ever divided and any modulus will do.

use num_bigint::BigInt;

use super::prime::Ring;

/// The first `count` coefficients of `numerator / denominator`.
pub(crate) fn expand(numerator: &[BigInt], denominator: &[BigInt], count: usize) -> Vec<BigInt> {
    let mut terms: Vec<BigInt> = Vec::with_capacity(count);
    for index in 0..count {
        let mut term = numerator.get(index).cloned().unwrap_or_default();
        for (factor, earlier) in denominator[1..].iter().zip(terms.iter().rev()) {
            term -= factor * earlier;
        }
        terms.push(term);
    }
    terms
}

/// The product of two polynomials, without zeros at its end.
pub(crate) fn product(one: &[BigInt], other: &[BigInt]) -> Vec<BigInt> {
    let mut product = vec![BigInt::ZERO; one.len() + other.len()];
    for (shift, factor) in one.iter().enumerate() {
        for (sum, term) in product[shift..].iter_mut().zip(other) {
            *sum += factor * term;
        }
    }
    trimmed(product)
}

pub(crate) fn trimmed(mut polynomial: Vec<BigInt>) -> Vec<BigInt> {
    while polynomial.last() == Some(&BigInt::ZERO) {
        polynomial.pop();
    }
    polynomial
}

/// A fraction whose coefficients are remainders.
pub(crate) struct Fraction {
    ring: Ring,
    numerator: Vec<u64>,
    denominator: Vec<u64>,
}

impl Fraction {
    pub(crate) fn new(numerator: &[BigInt], denominator: &[BigInt], ring: Ring) -> Self {
        let reduced = |all: &[BigInt]| all.iter().map(|number| ring.reduce(number)).collect();
        Self { ring, numerator: reduced(numerator), denominator: reduced(denominator) }
    }

    /// The first `count` coefficients, in O(count * order).
    pub(crate) fn expand(&self, count: usize) -> Vec<u64> {
        let ring = self.ring;
        let mut terms = Vec::with_capacity(count);
        for index in 0..count {
            let earlier = ring.dot(self.denominator[1..].iter().zip(terms.iter().rev()));
            let own = self.numerator.get(index).copied().unwrap_or(0);
            terms.push(ring.plus(own, ring.negated(earlier)));
        }
        terms
    }

    /// The coefficient of `x^index`, in O(order² * log(index)), by Bostan and Mori's method.
    ///
    /// Multiplying above and below by `Q(-x)` leaves only even powers in the denominator `Q`. Then
    /// only the numerator's powers of the index's parity matter, and the index can be halved:
    ///
    /// ```text
    /// 1 / (1 - x - x²) = (1 + x - x²) / (1 - 3x² + x⁴)
    /// so x⁵ there has the coefficient of x² in 1 / (1 - 3x + x²), which is 8.
    /// ```
    pub(crate) fn term(mut self, mut index: u64) -> u64 {
        while index > 0 {
            let mut mirrored = self.denominator.clone();
            for odd in mirrored.iter_mut().skip(1).step_by(2) {
                *odd = self.ring.negated(*odd);
            }
            self.numerator = self.half_product(&self.numerator, &mirrored, (index % 2) as usize);
            self.denominator = self.half_product(&self.denominator, &mirrored, 0);
            index /= 2;
        }
        self.numerator.first().copied().unwrap_or(0)
    }

    /// Every second coefficient of a product, from that of `x^first` on.
    fn half_product(&self, one: &[u64], other: &[u64], first: usize) -> Vec<u64> {
        let mut half = Vec::new();
        for power in (first..one.len() + other.len() - 1).step_by(2) {
            let highest = power.min(other.len() - 1);
            let pairs = one[power - highest..].iter().zip(other[..=highest].iter().rev());
            half.push(self.ring.dot(pairs));
        }
        half
    }
}
