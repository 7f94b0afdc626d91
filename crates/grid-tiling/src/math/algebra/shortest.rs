//! The shortest linear recurrence that fits a sequence modulo a prime: Berlekamp and Massey's method.
//!
//! A recurrence of order `L` is held as a polynomial `c` with `c[0] = 1`, such that
//! `c[0] a(n) + c[1] a(n-1) + … + c[L] a(n-L) = 0` for each `n` from `L` on. When a new term breaks
//! it, the error is cancelled with a multiple of an earlier recurrence, shifted so that its own
//! error falls on that term. Each term costs O(L). If the whole sequence has a recurrence of order
//! `L`, the first `2L` terms determine it.

use super::prime::Ring;

pub(crate) struct Shortest {
    ring: Ring,
    terms: Vec<u64>,
    /// Its length is the order plus 1, even if it ends in zeros.
    current: Vec<u64>,
    /// The recurrence before the order last grew, and the inverse of its error then.
    earlier: Vec<u64>,
    earlier_inverse: u64,
    /// The terms since then.
    shift: usize,
}

impl Shortest {
    pub(crate) fn new(ring: Ring) -> Self {
        let one = vec![1];
        Self {
            ring,
            terms: Vec::new(),
            current: one.clone(),
            earlier: one,
            earlier_inverse: 1,
            shift: 0,
        }
    }

    pub(crate) fn order(&self) -> usize {
        self.current.len() - 1
    }

    /// The terms beyond the `2L` that any recurrence of its order could have been made to fit.
    pub(crate) fn spare_terms(&self) -> usize {
        self.terms.len().saturating_sub(2 * self.order())
    }

    pub(crate) fn push(&mut self, term: u64) {
        let ring = self.ring;
        self.terms.push(term);
        self.shift += 1;
        let error = ring.dot(self.current.iter().zip(self.terms.iter().rev()));
        if error == 0 {
            return;
        }
        let needed_length = self.shift + self.earlier.len();
        let mut outgrown = None;
        if needed_length > self.current.len() {
            outgrown = Some(self.current.clone());
            self.current.resize(needed_length, 0);
        }
        let factor = ring.negated(ring.times(error, self.earlier_inverse));
        ring.add_multiples(&mut self.current[self.shift..], factor, &self.earlier);
        if let Some(outgrown) = outgrown {
            self.earlier = outgrown;
            self.earlier_inverse = ring.inverse(error);
            self.shift = 0;
        }
    }

    pub(crate) fn into_polynomial(self) -> Vec<u64> {
        self.current
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_recurrences_that_start_late_or_end() {
        let ring = Ring { modulus: 101 };
        let shortest = |terms: &[u64]| {
            let mut shortest = Shortest::new(ring);
            terms.iter().for_each(|&term| shortest.push(term));
            shortest.into_polynomial()
        };
        assert_eq!(shortest(&[1, 1, 2, 3, 5, 8]), [1, 100, 100]);
        assert_eq!(shortest(&[1, 0, 0, 1, 0, 0, 1]), [1, 0, 0, 100]);
        assert_eq!(shortest(&[7, 1, 2, 4, 8, 16]), [1, 99, 0]);
        assert_eq!(shortest(&[1, 0, 0, 0]), [1, 0]);
    }
}
