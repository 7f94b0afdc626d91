//! Adds the values of successors that are the same state.

use std::hint::select_unpredictable;

use super::batch::Segment;
use super::layout::INDEX_BITS;
use crate::math::arithmetic::Arithmetic;
use crate::math::bits::{Bits, U1024, U256, U4096};
use crate::puzzle::Id;

/// An [`Arithmetic`] as a sweep with keys of type `K` uses it.
///
/// The sweep calls it through a trait object, a batch at a time. So a new arithmetic compiles the
/// loops in this file again, and nothing else.
pub(crate) trait Adder<K>: Arithmetic {
    /// Writes each different key of the `terms` to `keys`, and its sum to `values`.
    fn add_up(&self, terms: &Terms<'_, K>, keys: &mut [K], values: &mut [u64]) -> Sums;
}

/// An [`Adder`] for keys of every width.
pub(crate) trait AnyAdder:
    Adder<u64> + Adder<u128> + Adder<U256> + Adder<U1024> + Adder<U4096>
{
}

impl<A: Arithmetic> AnyAdder for A {}

impl<K: Bits, A: Arithmetic> Adder<K> for A {
    fn add_up(&self, terms: &Terms<'_, K>, keys: &mut [K], values: &mut [u64]) -> Sums {
        // The test in `const` keeps the compiler from building loops that could never run.
        if const { K::WIDTH > WIDEST_KEY_IN_REGISTERS } {
            return terms.in_memory(self, keys, values);
        }
        match (terms.words, self.most_words_in_registers()) {
            (1, 1..) => terms.in_registers::<1>(self, keys, values),
            (2, 2..) => terms.in_registers::<2>(self, keys, values),
            (3, 3..) => terms.in_registers::<3>(self, keys, values),
            (4, 4..) => terms.in_registers::<4>(self, keys, values),
            _ => terms.in_memory(self, keys, values),
        }
    }
}

/// Storing a wider key after every term would cost more than the branch that it saves.
const WIDEST_KEY_IN_REGISTERS: usize = 256;

/// Sorted successors, and the segments that hold their values.
pub(crate) struct Terms<'a, K> {
    pub(super) successors: &'a [K],
    pub(super) segments: &'a [Segment<'a, K>],
    pub(super) origin_bits: K,
    /// The words in each value. No sum may need more.
    pub(super) words: usize,
}

pub(crate) struct Sums {
    pub(super) states: usize,
    /// The union of the arithmetic's high bits of all the sums.
    pub(super) high_bits: u64,
}

/// The value of the state that a successor came from, and the placement that led on from it.
struct Term<'a> {
    value: &'a [u64],
    placement: Option<Id>,
}

impl<K: Bits> Terms<'_, K> {
    /// Where a key ends is as good as random, so this does not branch on it. It stores the running
    /// sum after every term, and the last store to each place is the one that stays:
    ///
    /// ```text
    /// key     A  A  B  C  C
    /// term    1  2  5  3  4
    /// sum     1  3  5  3  7     starts again from 0 at a new key
    /// index   0  0  1  2  2     moves on at a new key
    /// ```
    #[inline(never)]
    fn in_registers<const WORDS: usize>(
        &self,
        arithmetic: &impl Arithmetic,
        keys: &mut [K],
        values: &mut [u64],
    ) -> Sums {
        // With slices of one length, one bounds check serves for both.
        let (values, _) = values.as_chunks_mut::<WORDS>();
        let room = keys.len().min(values.len());
        let keys = &mut keys[..room];
        let values = &mut values[..room];

        // No key has its origin bits set, so the first is new, and the index wraps round to 0.
        let mut previous = !K::NONE;
        let mut index = usize::MAX;
        let mut sum = [0; WORDS];
        let mut high_bits = 0;
        for &successor in self.successors {
            let key = successor & !self.origin_bits;
            let is_new = key != previous;
            previous = key;
            index = index.wrapping_add(usize::from(is_new));
            for word in &mut sum {
                *word = select_unpredictable(is_new, 0, *word);
            }
            let term = self.term(successor, WORDS);
            arithmetic.add(&mut sum, term.value, term.placement);
            keys[index] = key;
            values[index] = sum;
            high_bits |= arithmetic.high_bits(&sum);
        }
        Sums { states: index.wrapping_add(1), high_bits }
    }

    fn in_memory(&self, arithmetic: &impl Arithmetic, keys: &mut [K], values: &mut [u64]) -> Sums {
        let mut sums = Sums { states: 0, high_bits: 0 };
        let differ_only_in_origin = |&one: &K, &other: &K| one ^ other <= self.origin_bits;
        for successors in self.successors.chunk_by(differ_only_in_origin) {
            let sum = &mut values[sums.states * self.words..][..self.words];
            let first = self.term(successors[0], self.words);
            arithmetic.assign(sum, first.value, first.placement);
            for &successor in &successors[1..] {
                let term = self.term(successor, self.words);
                arithmetic.add(sum, term.value, term.placement);
            }
            keys[sums.states] = successors[0] & !self.origin_bits;
            sums.states += 1;
            sums.high_bits |= arithmetic.high_bits(sum);
        }
        sums
    }

    /// Follows a successor's origin. `words` is passed in so that it can be a constant.
    #[inline(always)]
    fn term(&self, successor: K, words: usize) -> Term<'_> {
        let origin = (successor.word_at(0) & self.origin_bits.word_at(0)) as usize;
        let segment = &self.segments[origin >> INDEX_BITS];
        let index = origin % (1 << INDEX_BITS);
        Term {
            value: &segment.states.values[index * words..(index + 1) * words],
            placement: segment.transition.placement,
        }
    }
}
