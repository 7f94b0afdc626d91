//! [`Bits`] that are wider than any primitive integer.
//!
//! The engines never shift a whole number: they read or write one word of it. With only those
//! operations, the code for each width stays small and compiles quickly.

use std::cmp::Ordering;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::Bits;

const WORD: usize = u64::BITS as usize;

/// An integer of so many 64-bit words, the lowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Wide<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Wide<WORDS> {
    fn combine(mut self, other: Self, mut operation: impl FnMut(u64, u64) -> u64) -> Self {
        for index in 0..WORDS {
            self.0[index] = operation(self.0[index], other.0[index]);
        }
        self
    }

    /// Adds or subtracts word by word. `operation` also says whether it carried, or borrowed.
    fn ripple(self, other: Self, operation: impl Fn(u64, u64) -> (u64, bool)) -> Self {
        let mut carry = false;
        self.combine(other, |one, other| {
            let (partial, first_carry) = operation(one, other);
            let (result, second_carry) = operation(partial, carry.into());
            carry = first_carry | second_carry;
            result
        })
    }
}

impl<const WORDS: usize> Bits for Wide<WORDS> {
    const WIDTH: usize = WORDS * WORD;
    const NONE: Self = Self([0; WORDS]);

    fn from_word_at(word: u64, index: usize) -> Self {
        let pair = u128::from(word) << (index % WORD);
        let mut words = [0; WORDS];
        words[index / WORD] = pair as u64;
        if let Some(high) = words.get_mut(index / WORD + 1) {
            *high = (pair >> WORD) as u64;
        }
        Self(words)
    }

    fn word_at(self, index: usize) -> u64 {
        let low = self.0[index / WORD];
        let high = self.0.get(index / WORD + 1).copied().unwrap_or(0);
        let pair = u128::from(high) << WORD | u128::from(low);
        (pair >> (index % WORD)) as u64
    }

    fn plus(self, other: Self) -> Self {
        self.ripple(other, u64::overflowing_add)
    }

    fn minus(self, other: Self) -> Self {
        self.ripple(other, u64::overflowing_sub)
    }

    fn halved(self) -> Self {
        let mut words = self.0.map(|word| word >> 1);
        for (word, above) in words.iter_mut().zip(&self.0[1..]) {
            *word |= above << (WORD - 1);
        }
        Self(words)
    }
}

impl<const WORDS: usize> Default for Wide<WORDS> {
    fn default() -> Self {
        Self::NONE
    }
}

impl<const WORDS: usize> Ord for Wide<WORDS> {
    fn cmp(&self, other: &Self) -> Ordering {
        for index in (0..WORDS).rev() {
            if self.0[index] != other.0[index] {
                return self.0[index].cmp(&other.0[index]);
            }
        }
        Ordering::Equal
    }
}

impl<const WORDS: usize> PartialOrd for Wide<WORDS> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

macro_rules! word_by_word {
    ($($operator:ident::$method:ident),*) => {$(
        impl<const WORDS: usize> $operator for Wide<WORDS> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                self.combine(other, u64::$method)
            }
        }
    )*};
}

word_by_word!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl<const WORDS: usize> Not for Wide<WORDS> {
    type Output = Self;

    fn not(self) -> Self {
        self ^ Self([u64::MAX; WORDS])
    }
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;

    fn wide(number: u128) -> Wide<2> {
        Wide([number as u64, (number >> WORD) as u64])
    }

    #[test]
    fn two_words_behave_as_a_u128_does() {
        let patterned = 0x0123_4567_89ab_cdef_fedc_ba98_7654_3217;
        let numbers = [0, 1, u64::MAX.into(), 1 << 64, (1 << 70) - 1, 1 << 127, !0, patterned];
        for (one, other) in iproduct!(numbers, numbers) {
            assert_eq!(wide(one).plus(wide(other)), wide(one.wrapping_add(other)));
            assert_eq!(wide(one).minus(wide(other)), wide(one.wrapping_sub(other)));
            assert_eq!(wide(one) & wide(other), wide(one & other));
            assert_eq!(wide(one) | wide(other), wide(one | other));
            assert_eq!(wide(one) ^ !wide(other), wide(one ^ !other));
            assert_eq!(wide(one).cmp(&wide(other)), one.cmp(&other));
            assert_eq!(wide(one).halved(), wide(one >> 1));
        }
        for (number, index) in iproduct!(numbers, 0..128) {
            let word = number as u64;
            assert_eq!(wide(number).word_at(index), (number >> index) as u64);
            assert_eq!(Wide::from_word_at(word, index), wide(u128::from(word) << index));
            assert_eq!(Wide::below(index), wide((1 << index) - 1));
        }
    }
}
