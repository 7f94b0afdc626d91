//! How a sweep stores and adds the *value* of a set of tilings: their number, its remainder, or a
//! number for each count of copies.
//!
//! An engine never looks inside a value. It only adds to one set of tilings those of another, each
//! perhaps with one more placement. An [`Arithmetic`] says what that does to their values.
//!
//! A sweep holds millions of values, so it *stores* each as a few 64-bit words in one long array.
//! All values of one layer have the same number of words, which may grow from layer to layer.

mod by_copies;
mod exact;
pub(crate) mod limbs;
mod modular;

pub(crate) use by_copies::ByCopies;
pub(crate) use exact::Exact;
pub use modular::Modulus;

/// The values of sets of tilings. Each is a number, stored as its [`limbs`].
pub(crate) trait Arithmetic: Sync {
    /// Values of up to so many words are worth a loop of their own.
    fn most_words_in_registers(&self) -> usize;

    /// The value of the empty tiling alone. Its length is the number of words that a sweep starts with.
    fn stored_one(&self) -> Vec<u64>;

    /// Adds to `sum` the tilings of `term`, each with `placement` as well if there is one.
    /// This is the sweep's inner loop. Both slices have the same length.
    fn add(&self, sum: &mut [u64], term: &[u64], placement: Option<u32>);

    /// Like [`add`](Self::add) for the first term of a sum: it overwrites what `sum` held.
    fn assign(&self, sum: &mut [u64], term: &[u64], placement: Option<u32>) {
        sum.fill(0);
        self.add(sum, term, placement);
    }

    /// The bits of a stored value that show how near it is to overflowing.
    fn high_bits(&self, _stored: &[u64]) -> u64 {
        0
    }

    /// The words that a sum of so many `terms` needs, if each is stored in `words`.
    /// `high_bits` is the union of the [`high_bits`](Self::high_bits) of all the terms.
    fn words_for_sum(&self, words: usize, _high_bits: u64, _terms: usize) -> usize {
        words
    }
}
