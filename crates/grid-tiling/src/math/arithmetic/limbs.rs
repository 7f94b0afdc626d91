//! Long numbers in place, as slices of *limbs*: their digits in base 2^64, the least first.

use std::iter;

use num_bigint::BigUint;

/// Adds `term` to `sum`, which has the same length and must have room for the result.
#[inline(always)]
pub(crate) fn add(sum: &mut [u64], term: &[u64]) {
    let mut carry = false;
    for (limb, &other) in sum.iter_mut().zip(term) {
        let (partial, first_carry) = limb.overflowing_add(other);
        let (total, second_carry) = partial.overflowing_add(carry.into());
        *limb = total;
        carry = first_carry | second_carry;
    }
    debug_assert!(!carry, "a sum has outgrown its limbs");
}

/// Adds `one * other` to `sum`, which must have room for the result.
pub(crate) fn add_product(sum: &mut [u64], one: &[u64], other: &[u64]) {
    for (shift, &factor) in one.iter().enumerate() {
        let digits = other.iter().chain(iter::repeat(&0));
        let mut carry = 0;
        for (limb, &digit) in sum[shift..].iter_mut().zip(digits) {
            let total = u128::from(factor) * u128::from(digit) + u128::from(*limb) + carry;
            *limb = total as u64;
            carry = total >> u64::BITS;
        }
        debug_assert_eq!(carry, 0, "a product has outgrown its limbs");
    }
}

/// The number that `limbs` stand for.
pub(crate) fn number(limbs: &[u64]) -> BigUint {
    let halves = |&limb: &u64| [limb as u32, (limb >> u32::BITS) as u32];
    BigUint::new(limbs.iter().flat_map(halves).collect())
}
