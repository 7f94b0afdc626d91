//! Unsigned integers of several widths, used as sets of bits. The engines are generic over them.

mod wide;

use std::ops::{BitAnd, BitOr, BitXor, Not};

pub(crate) type U256 = wide::Wide<4>;
pub(crate) type U1024 = wide::Wide<16>;
pub(crate) type U4096 = wide::Wide<64>;

/// An unsigned integer. Bit 0 is the lowest, and every index must be below [`WIDTH`](Self::WIDTH).
pub(crate) trait Bits:
    Copy
    + Default
    + Ord
    + Send
    + Sync
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    const WIDTH: usize;
    const NONE: Self;

    /// `word << index`.
    fn from_word_at(word: u64, index: usize) -> Self;

    /// The low 64 bits of `self >> index`.
    fn word_at(self, index: usize) -> u64;

    /// The sum, wrapping round at the width.
    fn plus(self, other: Self) -> Self;

    /// The difference, wrapping round at the width.
    fn minus(self, other: Self) -> Self;

    /// `self >> 1`.
    fn halved(self) -> Self;

    fn single(index: usize) -> Self {
        Self::from_word_at(1, index)
    }

    /// Every bit below `index`.
    fn below(index: usize) -> Self {
        Self::single(index).minus(Self::single(0))
    }

    /// The highest bit alone.
    fn top() -> Self {
        Self::single(Self::WIDTH - 1)
    }

    /// Whether the two have a bit in common.
    fn meets(self, other: Self) -> bool {
        self & other != Self::NONE
    }
}

macro_rules! primitive_bits {
    ($($integer:ty),*) => {$(
        impl Bits for $integer {
            const WIDTH: usize = Self::BITS as usize;
            const NONE: Self = 0;

            fn from_word_at(word: u64, index: usize) -> Self {
                Self::from(word) << index
            }

            fn word_at(self, index: usize) -> u64 {
                (self >> index) as u64
            }

            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }

            fn halved(self) -> Self {
                self >> 1
            }
        }
    )*};
}

primitive_bits!(u64, u128);

/// The number of bits that `number` takes.
pub(crate) fn width_of(number: u64) -> usize {
    (u64::BITS - number.leading_zeros()) as usize
}
