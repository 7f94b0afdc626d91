//! What is worked out about a set of tilings: their number, its remainder, or something else.
//!
//! An engine never looks inside a *value*. It only says that two sets of tilings are alternatives,
//! or that they lie side by side, or that each tiling of a set gains a placement. An [`Arithmetic`]
//! says what that does to their values, which form a semiring:
//!
//! | Value | Alternatives | Side by side | Gaining a placement |
//! |---|---|---|---|
//! | The number of tilings | `a + b` | `a * b` | `a` |
//! | A polynomial, with `x^k` for `k` copies of a tile | `a + b` | `a * b` | `a * x` for that tile |
//! | The greatest worth of a tiling | `max(a, b)` | `a + b` | `a` plus the tile's worth |
//!
//! A sweep holds millions of values, so it *stores* each as a few 64-bit words in one long array.
//! All values of one layer have the same number of words, which may grow from layer to layer.

mod by_copies;
mod exact;
pub(crate) mod limbs;
mod modular;

use num_bigint::BigUint;

use crate::puzzle::Id;
use crate::runtime::checkpoint::index::Numbers;
pub(crate) use by_copies::ByCopies;
pub(crate) use exact::Exact;
pub use modular::Modulus;

/// The values of sets of tilings, and the way they are stored in words.
///
/// Words that are all 0 must store [`zero`](Self::zero), and more words of 0 at the end of a
/// stored value must not change it.
pub(crate) trait Arithmetic: Sync {
    type Value: PartialEq + Send;

    /// The words in every stored value, if that is known at compile time.
    const FIXED_WORDS: Option<usize> = None;

    /// The value of no tiling at all.
    fn zero(&self) -> Self::Value;

    /// The value of the empty tiling alone.
    fn one(&self) -> Self::Value {
        self.read(&self.stored_one())
    }

    /// The value of the tilings that are in either of two sets.
    fn plus(&self, one: Self::Value, other: Self::Value) -> Self::Value;

    /// The value of the tilings that are made of one from each of two sets.
    fn times(&self, one: Self::Value, other: Self::Value) -> Self::Value;

    /// [`one`](Self::one) as it is stored. Its length is the number of words that a sweep starts with.
    fn stored_one(&self) -> Vec<u64>;

    fn read(&self, stored: &[u64]) -> Self::Value;

    /// Adds to `sum` the tilings of `term`, each with `placement` as well if there is one.
    /// This is the sweep's inner loop. Both slices have the same length.
    fn add(&self, sum: &mut [u64], term: &[u64], placement: Option<Id>);

    /// Like [`add`](Self::add) for the first term of a sum: it overwrites what `sum` held.
    fn assign(&self, sum: &mut [u64], term: &[u64], placement: Option<Id>) {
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

/// An arithmetic in which every tiling counts as 1, and a value is stored as its [`limbs`].
///
/// Some shortcuts need this, such as counting one of two symmetric tilings twice.
pub(crate) trait Counting: Arithmetic<Value = BigUint> {
    /// The number that the values are remainders of, unless they are exact.
    fn modulus(&self) -> Option<Modulus>;

    fn numbers(&self) -> Numbers {
        self.modulus().map_or(Numbers::Exact, |modulus| Numbers::Modulo(modulus.get()))
    }

    /// The value of so many tilings.
    fn reduce(&self, tilings: BigUint) -> BigUint;
}
