//! The Pfaffian of a sparse skew-symmetric matrix modulo a prime, by frontal elimination.
//!
//! The Pfaffian has a term for each way to pair off the indices, and its square is the determinant:
//!
//! ```text
//! a[0][1] a[2][3] - a[0][2] a[1][3] + a[0][3] a[1][2]
//! ```
//!
//! Indices are cleared in pairs. Clearing `u` and `v` gives the factor `a[u][v]`, and adds
//! `(a[v][i] a[u][j] - a[u][i] a[v][j]) / a[u][v]` to each other `a[i][j]`. Only the neighbours of
//! cleared indices are changed, and they are the *front*. If it has `w` of them, a pair costs O(w²).

use super::prime::Ring;
use super::sparse::{is_odd, Row};
use crate::runtime::{bytes_of, Claim, Result, Run};

pub(crate) fn pfaffian<T: Copy>(
    rows: &[Row<T>],
    value: impl Fn(T) -> u64,
    ring: Ring,
    run: &Run<'_>,
) -> Result<u64> {
    let entries = |row: usize| rows[row].iter().map(|entry| (entry.column, value(entry.weight)));
    let _order_claim = run.memory.reserve(bytes_of::<usize>(rows.len()) + rows.len())?;
    let mut front_claim = Claim::new(&run.memory);
    let is_cleared = vec![false; rows.len()];
    let mut front = Front { indices: Vec::new(), triangle: Vec::new(), is_cleared, ring };
    let mut order = Vec::with_capacity(rows.len());
    let mut product = 1;
    for first in 0..rows.len() {
        if front.is_cleared[first] {
            continue;
        }
        run.stop_if_cancelled()?;
        let mut first_row = front.clear(first, entries(first));
        // The earliest partner brings the fewest new indices to the front.
        let partners = (0..first_row.len()).filter(|&slot| first_row[slot] != 0);
        let Some(slot) = partners.min_by_key(|&slot| front.indices[slot]) else { return Ok(0) };
        let second = front.indices[slot];
        let second_row = front.clear(second, entries(second));
        let pivot = first_row.remove(slot);
        first_row.resize(second_row.len(), 0);
        front_claim.raise_to(bytes_of::<u64>(second_row.len().pow(2)))?;
        order.extend([first, second]);
        product = ring.times(product, pivot);

        let scale = ring.inverse(pivot);
        for (slot, row) in front.triangle.iter_mut().enumerate() {
            ring.add_multiples(row, ring.times(second_row[slot], scale), &first_row);
            ring.add_multiples(row, ring.negated(ring.times(first_row[slot], scale)), &second_row);
        }
    }
    Ok(if is_odd(order) { ring.negated(product) } else { product })
}

/// What clearing has added to the matrix.
struct Front {
    /// The index in each *slot*.
    indices: Vec<usize>,
    /// The row of each slot, as far as the slots before it.
    triangle: Vec<Vec<u64>>,
    is_cleared: Vec<bool>,
    ring: Ring,
}

impl Front {
    /// The slot of `index`. A new one comes last.
    fn slot(&mut self, index: usize) -> usize {
        self.indices.iter().position(|&other| other == index).unwrap_or_else(|| {
            self.triangle.push(vec![0; self.indices.len()]);
            self.indices.push(index);
            self.indices.len() - 1
        })
    }

    /// Takes `index` out, and gives its row for the slots that are left, with its own `entries`.
    fn clear(&mut self, index: usize, entries: impl Iterator<Item = (usize, u64)>) -> Vec<u64> {
        let slot = self.slot(index);
        self.is_cleared[index] = true;
        self.indices.remove(slot);
        let mut row = self.triangle.remove(slot);
        for later in &mut self.triangle[slot..] {
            row.push(self.ring.negated(later.remove(slot)));
        }
        for (column, value) in entries {
            if !self.is_cleared[column] {
                let slot = self.slot(column);
                row.resize(self.indices.len(), 0);
                row[slot] = self.ring.plus(row[slot], value);
            }
        }
        row
    }
}
