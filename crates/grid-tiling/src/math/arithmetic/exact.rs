//! Exact counts, in as many limbs as they need.

use super::{limbs, Arithmetic};

pub(crate) struct Exact;

impl Arithmetic for Exact {
    fn most_words_in_registers(&self) -> usize {
        4
    }

    fn stored_one(&self) -> Vec<u64> {
        vec![1]
    }

    #[inline(always)]
    fn add(&self, sum: &mut [u64], term: &[u64], _: Option<u32>) {
        limbs::add(sum, term);
    }

    #[inline(always)]
    fn assign(&self, sum: &mut [u64], term: &[u64], _: Option<u32>) {
        sum.copy_from_slice(term);
    }

    #[inline(always)]
    fn high_bits(&self, stored: &[u64]) -> u64 {
        stored[stored.len() - 1]
    }

    /// No term's highest limb is above `high_bits`, so that of the sum, with its carries, is below
    /// `terms * (high_bits + 1)`.
    fn words_for_sum(&self, words: usize, high_bits: u64, terms: usize) -> usize {
        if high_bits < u64::MAX / terms as u64 {
            words
        } else {
            words + 1
        }
    }
}
