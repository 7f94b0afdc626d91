//! Parses a plain row of integers with vector instructions.
//!
//! Parsing a byte at a time mispredicts a branch on most numbers. Instead:
//!
//! 1. Classify 64 bytes at once into bit masks. Shifts of the masks check the syntax and find where
//!    each number ends.
//! 2. Copy out the *word* of 8 bytes that ends with each number; 16 if the row has longer ones.
//! 3. Turn all words into values with the same arithmetic, which the compiler does several at once.
//!
//! ```text
//! row      7 _ 1 2 _ - 3 0 5 _
//! ends     . 1 . . 1 . . . . 1
//! words    "_______7"  "____7_12"  "_12_-305"      all up to the last non-digit is masked off
//! ```
//!
//! [`short`](super::short) has a faster way to do the last two steps for cells of up to 4 bytes.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x64, Level};
use grid_core::values::Syntax;

use super::set_length;
use super::word::Word;

/// The bytes that are classified at once.
pub(super) const BLOCK: usize = 64;
/// The widest word, and so the spaces that go before a row.
pub(super) const LEAD: usize = 16;
/// Words are copied in groups, whether there are that many or not: the number of groups in a block
/// varies less than the number of words, and is easier to predict.
const GROUP: usize = 6;
const MOST_WORDS: usize = (BLOCK / 2).next_multiple_of(GROUP);

/// Whether every number of a row fits a word.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fit {
    Fits,
    TooLong,
}

/// A line between spaces, in whole blocks.
pub(super) struct Text<'a> {
    pub(super) padded: &'a [u8],
    pub(super) separator: u8,
    /// The number of separators that it must have, unless spaces separate cells too.
    separators: Option<usize>,
    pub(super) columns: usize,
}

impl<'a> Text<'a> {
    /// Copies `line` into `padded`, unless it is plainly no row of integers.
    pub(super) fn new(
        line: &[u8],
        columns: usize,
        syntax: Syntax<'_>,
        padded: &'a mut Vec<u8>,
    ) -> Option<Self> {
        let start = &line[..line.len().min(2 * LEAD)];
        // The length of the line bounds the buffers, whatever a header has promised.
        if columns > line.len().div_ceil(2) || start.contains(&b'.') {
            return None;
        }
        let (separator, separators) = match syntax.delimiter() {
            Some(delimiter) => {
                let is_trailing = line.iter().rfind(|&&byte| byte != b' ') == Some(&delimiter);
                (delimiter, Some(if is_trailing { columns } else { columns.checked_sub(1)? }))
            }
            None => (b'\t', None),
        };

        let length = LEAD + (line.len() + 1).next_multiple_of(BLOCK);
        padded.clear();
        padded.try_reserve(length).ok()?;
        padded.extend([b' '; LEAD]);
        padded.extend_from_slice(line);
        padded.resize(length, b' ');
        Some(Self { padded, separator, separators, columns })
    }

    /// Fills `numbers`, unless a cell is too long for a `W`. `None` is a row that is not plain.
    pub(super) fn read<W: Word>(
        &self,
        level: Level,
        words: &mut Vec<W>,
        numbers: &mut Vec<i64>,
    ) -> Option<Fit> {
        set_length(words, self.columns + MOST_WORDS)?;
        if dispatch!(level, simd => self.gather(simd, words))? == Fit::TooLong {
            return Some(Fit::TooLong);
        }
        set_length(numbers, self.columns)?;
        dispatch!(level, _ => convert(words, numbers));
        Some(Fit::Fits)
    }

    /// Whether the line is a row, given that `checker` has seen all of it and found `cells`.
    #[inline(always)]
    pub(super) fn is_row(&self, checker: &Checker, cells: usize) -> bool {
        let Checker { faults, separators, .. } = *checker;
        faults == 0 && cells == self.columns && self.separators.is_none_or(|all| all == separators)
    }

    /// Checks the syntax, and copies out the word that ends with each cell.
    #[inline(always)]
    fn gather<S: Simd, W: Word>(&self, simd: S, words: &mut [W]) -> Option<Fit> {
        debug_assert!((self.padded.len() - LEAD).is_multiple_of(BLOCK));
        debug_assert_eq!(self.padded.last(), Some(&b' '), "the last cell needs an end");
        let mut checker = Checker::default();
        let mut count = 0;
        let mut rest = self.padded;
        while let Some(window) = rest.first_chunk::<{ LEAD + BLOCK }>() {
            rest = &rest[BLOCK..];
            let bytes = u8x64::from_slice(simd, &window[LEAD..]);
            let Some(mut ends) = checker.ends::<S, W>(bytes, self.separator) else {
                return Some(Fit::TooLong);
            };

            debug_assert!(ends.count_ones() as usize <= MOST_WORDS);
            let slots = words.get_mut(count..)?.first_chunk_mut::<MOST_WORDS>()?;
            count += ends.count_ones() as usize;
            for group in slots.chunks_exact_mut(GROUP) {
                for slot in group {
                    // Take the lowest end and clear it. Once there is none, this copies a spare word.
                    *slot = W::ending(&window[..LEAD + ends.trailing_zeros() as usize]);
                    ends &= ends.wrapping_sub(1);
                }
                if ends == 0 {
                    break;
                }
            }
        }
        self.is_row(&checker, count).then_some(Fit::Fits)
    }
}

/// Checks the syntax of a line, a block at a time.
///
/// In a mask, bit `i` stands for byte `i` of the block, so a shift to the left moves each flag to
/// the byte after it:
///
/// ```text
/// bytes          7 , - 3 0 , #
/// tokens         1 . 1 1 1 . 1 .     the bytes of cells
/// after_token    . 1 . 1 1 1 . 1
/// ends           . 1 . . . 1 . 1     after a token, and not one
/// ```
#[derive(Default)]
pub(super) struct Checker {
    separators: usize,
    faults: u64,
    /// The masks of the last block.
    tokens: u64,
    minus: u64,
    hash: u64,
    /// Whether the last block, or the one before it, has a `-` or a `#`.
    pub(super) has_marks: bool,
}

impl Checker {
    /// The bytes of the next block that follow a cell, unless a cell is too long for a `W` or is
    /// no integer.
    #[inline(always)]
    pub(super) fn ends<S: Simd, W>(&mut self, bytes: u8x64<S>, separator: u8) -> Option<u64> {
        let after = |this: u64, last: u64| this << 1 | last >> 63;
        let digit = (bytes - b'0').simd_le(9).to_bitmask();
        let space = bytes.simd_eq(b' ').to_bitmask();
        let separator = bytes.simd_eq(separator).to_bitmask();
        let tokens = !(space | separator);
        let after_token = after(tokens, self.tokens);
        let ends = after_token & !tokens;
        let separator_without_cell = separator & !ends;
        self.faults |= separator_without_cell;

        self.has_marks = (tokens & !digit) | self.minus | self.hash != 0;
        if self.has_marks {
            let minus = bytes.simd_eq(b'-').to_bitmask();
            let hash = bytes.simd_eq(b'#').to_bitmask();
            if tokens != digit | minus | hash {
                return None;
            }
            let mark_inside_cell = (minus | hash) & after_token;
            let minus_without_digit = after(minus, self.minus) & !digit;
            let more_after_hash = after(hash, self.hash) & tokens;
            self.faults |= mark_inside_cell | minus_without_digit | more_after_hash;
            self.minus = minus;
            self.hash = hash;
        }
        if has_long_run::<W>(tokens, self.tokens) {
            return None;
        }
        self.tokens = tokens;
        self.separators += separator.count_ones() as usize;
        Some(ends)
    }
}

/// Whether a run of set bits that is longer than a word reaches into `this` block.
///
/// Each step doubles the length of the runs that are left. For a word of 4 bytes:
///
/// ```text
/// bits          1 1 1 . 1 1 1 1 1     the lowest on the left
/// 2 in a row    . 1 1 . . 1 1 1 1     AND with itself, moved by 1
/// 4 in a row    . . . . . . . 1 1     and by 2
/// 5 in a row    . . . . . . . . 1     and by 1 more
/// ```
#[inline(always)]
fn has_long_run<W>(this: u64, last: u64) -> bool {
    let mut runs = u128::from(this) << 64 | u128::from(last);
    for level in 0..size_of::<W>().ilog2() {
        runs &= runs << (1 << level);
    }
    runs &= runs << 1;
    runs >> 64 != 0
}

#[inline(always)]
fn convert<W: Word>(words: &[W], numbers: &mut [i64]) {
    for (number, word) in numbers.iter_mut().zip(words) {
        *number = word.number();
    }
}
