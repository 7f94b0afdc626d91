//! Parses a plain row of integers with vector instructions, and declines any other.
//!
//! Parsing a byte at a time mispredicts a branch on most numbers. Instead:
//!
//! 1. Classify 64 bytes at once into bit masks. Shifts of the masks check the syntax and find where
//!    each number ends.
//! 2. Copy out the *word* of 4 bytes that ends with each number; 8 or 16 if the row has longer ones.
//! 3. Turn all words into values with the same arithmetic, which the compiler does several at once.
//!
//! ```text
//! row      7 _ 1 2 _ - 3 0 5 _
//! ends     . 1 . . 1 . . . . 1
//! words    "___7"  "7_12"  "-305"      all up to the last non-digit is masked off
//! ```
//!
//! A declined row goes to `grid_core`'s reader, which alone defines the syntax and the messages.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x64, Level};
use grid_core::values::Value;

/// The bytes that are classified at once.
const BLOCK: usize = 64;
/// The widest word, and so the spaces that go before a row.
const LEAD: usize = 16;
/// Words are copied in groups, whether there are so many or not: the number of groups in a block
/// varies less than the number of words, and is easier to predict.
const GROUP: usize = 6;
const MOST_WORDS: usize = (BLOCK / 2).next_multiple_of(GROUP);

/// The numbers of a row. The least integer of the type stands for a blocked cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Row<'a> {
    Short(&'a [i32]),
    Long(&'a [i64]),
}

/// The buffers for parsing.
#[derive(Default)]
pub(crate) struct Parser {
    padded: Vec<u8>,
    short: Vec<i32>,
    long: Vec<i64>,
    words4: Vec<u32>,
    words8: Vec<u64>,
    words16: Vec<u128>,
}

impl Parser {
    /// The row in `line`, if that is exactly `columns` plain cells.
    pub(crate) fn parse(&mut self, level: Level, line: &[u8], columns: usize) -> Option<Row<'_>> {
        // The length of the line bounds the buffers, whatever a header has promised.
        if columns > line.len().div_ceil(2) {
            return None;
        }
        let separator =
            line.iter().take(2 * LEAD).copied().find(|byte| b",;\t".contains(byte)).unwrap_or(b',');
        let length = LEAD + (line.len() + 1).next_multiple_of(BLOCK);
        self.padded.clear();
        self.padded.try_reserve(length).ok()?;
        self.padded.extend([b' '; LEAD]);
        self.padded.extend_from_slice(line);
        self.padded.resize(length, b' ');
        let is_trailing = line.iter().rfind(|&&byte| byte != b' ') == Some(&separator);
        let text = Text {
            padded: &self.padded,
            separator,
            separators: columns + usize::from(is_trailing),
            columns,
        };

        if text.read(level, &mut self.words4, &mut self.short)? == Fit::Fits {
            return Some(Row::Short(&self.short));
        }
        let fits = text.read(level, &mut self.words8, &mut self.long)? == Fit::Fits
            || (text.read(level, &mut self.words16, &mut self.long)? == Fit::Fits
                && self
                    .long
                    .iter()
                    .all(|&number| number == i64::MIN || Value::new(number).is_some()));
        fits.then_some(Row::Long(&self.long))
    }

    /// The row that the general reader has parsed.
    pub(crate) fn adopt(&mut self, values: &[Value]) -> Option<Row<'_>> {
        self.long.clear();
        self.long.try_reserve(values.len()).ok()?;
        self.long.extend(values.iter().map(|value| value.get().unwrap_or(i64::MIN)));
        Some(Row::Long(&self.long))
    }
}

/// Whether every number of a row fits a word.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fit {
    Fits,
    TooLong,
}

/// A line between spaces, in whole blocks.
struct Text<'a> {
    padded: &'a [u8],
    separator: u8,
    /// One more than the separators that it must have, if it has any.
    separators: usize,
    columns: usize,
}

impl Text<'_> {
    fn read<W: Word>(
        &self,
        level: Level,
        words: &mut Vec<W>,
        numbers: &mut Vec<W::Number>,
    ) -> Option<Fit> {
        set_length(words, self.columns + MOST_WORDS)?;
        if dispatch!(level, simd => self.gather(simd, words))? == Fit::TooLong {
            return Some(Fit::TooLong);
        }
        set_length(numbers, self.columns)?;
        dispatch!(level, _ => convert(words, numbers));
        Some(Fit::Fits)
    }

    #[inline(always)]
    fn gather<S: Simd, W: Word>(&self, simd: S, words: &mut [W]) -> Option<Fit> {
        let (mut count, mut separators, mut faults) = (0, 0, 0);
        let (mut last_tokens, mut last_minus, mut last_hash) = (0, 0, 0);
        let mut rest = self.padded;
        while let Some(window) = rest.first_chunk::<{ LEAD + BLOCK }>() {
            rest = &rest[BLOCK..];
            let bytes = u8x64::from_slice(simd, &window[LEAD..]);
            let digit = (bytes - b'0').simd_le(9).to_bitmask();
            let minus = bytes.simd_eq(b'-').to_bitmask();
            let hash = bytes.simd_eq(b'#').to_bitmask();
            let space = bytes.simd_eq(b' ').to_bitmask();
            let separator = bytes.simd_eq(self.separator).to_bitmask();

            let after = |this: u64, last: u64| this << 1 | last >> 63;
            let tokens = digit | minus | hash;
            let after_token = after(tokens, last_tokens);
            let mut ends = after_token & !tokens;
            faults |= !(tokens | space | separator)
                | ((minus | hash) & after_token)
                | (after(minus, last_minus) & !digit)
                | (after(hash, last_hash) & tokens)
                | (separator & !ends);
            if has_long_run::<W>(tokens, last_tokens) {
                return Some(Fit::TooLong);
            }
            (last_tokens, last_minus, last_hash) = (tokens, minus, hash);
            separators += separator.count_ones() as usize;

            let slots = words.get_mut(count..)?.first_chunk_mut::<MOST_WORDS>()?;
            count += ends.count_ones() as usize;
            for group in slots.chunks_exact_mut(GROUP) {
                for slot in group {
                    *slot = W::ending(&window[..LEAD + ends.trailing_zeros() as usize]);
                    ends &= ends.wrapping_sub(1);
                }
                if ends == 0 {
                    break;
                }
            }
        }
        let is_plain = faults == 0
            && count == self.columns
            && (separators == 0 || separators + 1 == self.separators);
        is_plain.then_some(Fit::Fits)
    }
}

/// Whether a run of set bits that is longer than a word reaches into `this` block from anywhere.
#[inline(always)]
fn has_long_run<W>(this: u64, last: u64) -> bool {
    let both = u128::from(this) << 64 | u128::from(last);
    let doubled = (0..size_of::<W>().ilog2()).fold(both, |runs, level| runs & runs << (1 << level));
    (doubled & doubled << 1) >> 64 != 0
}

#[inline(always)]
fn convert<W: Word>(words: &[W], numbers: &mut [W::Number]) {
    for (number, word) in numbers.iter_mut().zip(words) {
        *number = word.number();
    }
}

fn set_length<T: Copy + Default>(buffer: &mut Vec<T>, length: usize) -> Option<()> {
    buffer.try_reserve(length.saturating_sub(buffer.len())).ok()?;
    buffer.resize(length, T::default());
    Some(())
}

/// Bytes of text that end with a cell, the last in the highest byte.
trait Word: Copy + Default {
    type Number: Copy + Default;

    fn ending(text: &[u8]) -> Self;
    fn number(self) -> Self::Number;
}

macro_rules! word {
    ($word:ty => $number:ty) => {
        impl Word for $word {
            type Number = $number;

            #[inline(always)]
            fn ending(text: &[u8]) -> Self {
                Self::from_le_bytes(*text.last_chunk().expect("spaces lead the row"))
            }

            #[inline(always)]
            fn number(self) -> $number {
                let each = |byte: u8| Self::MAX / 0xFF * Self::from(byte);
                let doublings = (0..size_of::<Self>().ilog2()).map(|level| 8 << level);

                // Flag the bytes that are not digits, then all bytes below the highest of them.
                let digits = self ^ each(b'0');
                let flags = (digits + each(0x80 - 10)) & each(0x80);
                let flags = doublings.clone().fold(flags, |flags, bits| flags | flags >> bits);
                let outside = (flags << 1).wrapping_sub(flags >> 7);
                let just_before = outside & !(outside >> 8);

                // Join neighbouring digits into pairs, pairs into fours, and so on.
                let magnitude = doublings.fold(digits & !outside, |groups, bits: u32| {
                    let low_halves = Self::MAX / ((1 << bits) + 1);
                    (groups & low_halves) * Self::pow(10, bits / 8) + (groups >> bits & low_halves)
                }) as $number;
                let is_negative = (outside != 0) & ((self ^ each(b'-')) & just_before == 0);
                let number = if is_negative { -magnitude } else { magnitude };
                if (self >> (Self::BITS - 8)) as u8 == b'#' {
                    <$number>::MIN
                } else {
                    number
                }
            }
        }
    };
}

word!(u32 => i32);
word!(u64 => i64);
word!(u128 => i64);
