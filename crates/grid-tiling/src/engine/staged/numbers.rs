//! The three kinds of number that fit a vector lane, and how each is added.

pub(super) use crate::runtime::checkpoint::index::Numbers;

/// The word for a count of 1. For exact counts, a word is one digit.
pub(super) fn one(numbers: Numbers) -> u64 {
    match numbers {
        Numbers::Exact => 1,
        Numbers::Modulo(modulus) => 1 % modulus,
        Numbers::Rounded => 1f64.to_bits(),
    }
}

/// A modulus is at most 2^63, so the sign of `one + other - modulus` says whether to keep it.
/// Vectors can choose by a sign where they cannot compare unsigned words.
#[inline(always)]
pub(super) fn plus_modulo(one: u64, other: u64, modulus: u64) -> u64 {
    let sum = one.wrapping_add(other);
    let excess = sum.wrapping_sub(modulus);
    if excess.cast_signed() < 0 {
        sum
    } else {
        excess
    }
}

#[inline(always)]
pub(super) fn plus_rounded(one: u64, other: u64) -> u64 {
    (f64::from_bits(one) + f64::from_bits(other)).to_bits()
}
