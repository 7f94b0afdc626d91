//! Sets of bits, algebra modulo primes, and the arithmetics in which tilings are counted.

pub(crate) mod algebra;
pub(crate) mod arithmetic;
pub(crate) mod bits;
pub(crate) mod sort;
