//! A bitboard is an array of words, of one of a few lengths. Here is what is done with one.

pub(super) const BYTE: usize = u8::BITS as usize;
pub(in super::super) const WORD: usize = u64::BITS as usize;

/// The lowest word first.
pub(in super::super) type Bitboard<const WORDS: usize> = [u64; WORDS];

/// The first open cell, or the number of cells if all are covered.
#[inline(always)]
pub(in super::super) fn first_open<const WORDS: usize>(board: &Bitboard<WORDS>) -> usize {
    let mut index = 0;
    while board[index] == u64::MAX && index + 1 < WORDS {
        index += 1;
    }
    index * WORD + board[index].trailing_ones() as usize
}

/// A word of the bits from `start` on. Those past the end of the bitboard mean nothing.
#[inline(always)]
pub(super) fn word_at<const WORDS: usize>(board: &Bitboard<WORDS>, start: usize) -> u64 {
    let low = board[start / WORD % WORDS];
    let high = board[(start / WORD + 1) % WORDS];
    // In two shifts, since one of 64 bits is not allowed.
    low >> (start % WORD) | high << 1 << (WORD - 1 - start % WORD)
}

/// The lowest bit in which two different bitboards differ.
pub(in super::super) fn first_difference(one: &[u64], other: &[u64]) -> usize {
    let word = one.iter().zip(other).position(|(one, other)| one != other).expect("they differ");
    word * WORD + (one[word] ^ other[word]).trailing_zeros() as usize
}
