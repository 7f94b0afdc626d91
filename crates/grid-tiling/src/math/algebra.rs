//! Exact answers from arithmetic modulo primes.
//!
//! Working with fractions or long integers is slow, and their size is hard to foresee. So a
//! question is answered modulo several [`prime`]s, a word each, and the answers are then [`lift`]ed
//! to integers.
//!
//! - [`determinant`] and [`pfaffian`] find those of a [`sparse`] matrix.
//! - [`shortest`] finds the shortest recurrence that fits a sequence.
//! - [`series`] works with a fraction of polynomials, as the power series that it stands for.

pub(crate) mod determinant;
pub(crate) mod lift;
pub(crate) mod pfaffian;
pub(crate) mod prime;
pub(crate) mod series;
pub(crate) mod shortest;
pub(crate) mod sparse;
