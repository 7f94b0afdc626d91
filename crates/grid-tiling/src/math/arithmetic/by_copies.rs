//! Counts by the number of copies of a tile, as a polynomial that is packed into one integer.
//!
//! The tilings with `k` copies are the coefficient of `x^k`. If `x` is a power of 2 above every
//! coefficient of the result, those can be read off the digits of the polynomial's value. With 1000
//! for `x`, `1 + 12x + 44x²` is `44 012 001`, and one more copy shifts it by three digits.
//!
//! Modulo `m`, each coefficient is one limb and none carries. It is held as a number from 1 to `m`, or
//! as 0 if there is no such tiling, so that the table ends where the exact one does.

use num_bigint::BigUint;

use super::{limbs, Arithmetic, Modulus};

pub(crate) struct ByCopies {
    /// For each placement, the limbs by which it shifts a value.
    shifts: Vec<u32>,
    /// The limbs at the top of a stored value that must be 0 before a step: for the greatest shift,
    /// and one for carries.
    headroom: usize,
    modulus: Option<Modulus>,
}

impl ByCopies {
    /// Each placement in turn has so many `copies` that count, and `x` is so many `limbs`.
    pub(crate) fn new(copies: impl Iterator<Item = usize>, limbs: usize) -> Self {
        let shifts: Vec<u32> = copies.map(|copies| (copies * limbs) as u32).collect();
        let headroom = shifts.iter().max().map_or(0, |&shift| shift as usize) + 1;
        Self { shifts, headroom, modulus: None }
    }

    /// The same, with `x` as one limb, for coefficients that need only have the right remainders.
    pub(crate) fn modulo(copies: impl Iterator<Item = usize>, modulus: Modulus) -> Self {
        Self { modulus: Some(modulus), ..Self::new(copies, 1) }
    }

    /// The limbs of an `x` that is above every coefficient of so many `bits`.
    pub(crate) fn limbs_for(bits: u64) -> usize {
        bits.div_ceil(u64::BITS.into()).max(1) as usize
    }

    /// The value with these `coefficients`.
    pub(crate) fn pack(coefficients: &[u64], limbs: usize) -> BigUint {
        let shift = limbs * u64::BITS as usize;
        coefficients.iter().rev().fold(BigUint::ZERO, |higher, &count| (higher << shift) + count)
    }

    /// The coefficients in a value, up to the last that is not 0.
    pub(crate) fn unpack(value: &BigUint, limbs: usize) -> Vec<BigUint> {
        value.to_u64_digits().chunks(limbs).map(limbs::number).collect()
    }

    fn shift(&self, placement: Option<u32>) -> usize {
        placement.map_or(0, |placement| self.shifts[placement as usize] as usize)
    }
}

impl Arithmetic for ByCopies {
    fn most_words_in_registers(&self) -> usize {
        0
    }

    fn stored_one(&self) -> Vec<u64> {
        let mut stored = vec![0; 1 + self.headroom];
        stored[0] = 1;
        stored
    }

    fn add(&self, sum: &mut [u64], term: &[u64], placement: Option<u32>) {
        let shift = self.shift(placement);
        let (sum, term) = (&mut sum[shift..], &term[..term.len() - shift]);
        let Some(modulus) = self.modulus else { return limbs::add(sum, term) };
        for (sum, &term) in sum.iter_mut().zip(term) {
            let room = modulus.get() - term;
            *sum = if *sum > room { *sum - room } else { *sum + term };
        }
    }

    fn assign(&self, sum: &mut [u64], term: &[u64], placement: Option<u32>) {
        let shift = self.shift(placement);
        sum[..shift].fill(0);
        sum[shift..].copy_from_slice(&term[..term.len() - shift]);
    }

    fn high_bits(&self, stored: &[u64]) -> u64 {
        stored[stored.len() - self.headroom..].iter().fold(0, |bits, limb| bits | limb)
    }

    fn words_for_sum(&self, words: usize, high_bits: u64, _terms: usize) -> usize {
        if high_bits == 0 {
            words
        } else {
            words + self.headroom
        }
    }
}
