//! The determinant of a sparse matrix modulo a prime, by frontal elimination.
//!
//! Columns are cleared from the left, and a row joins the dense *front* at its first entry. No
//! pivot is too small for exact arithmetic. So a row that starts in the column is the pivot if there
//! is one: it is still sparse, and never joins the front.
//!
//! ```text
//! * * * * * . .      the front, of `w` rows
//! * * * * * . .
//! 1 . . 1 . 1 .      this pivot changes two columns, where one from the front would change all
//! ```
//!
//! Such a step costs O(w), and any other O(w²). On a grid, only its edges and holes take others.

use rustc_hash::FxHashMap;

use super::prime::Ring;
use super::sparse::{is_odd, Row};
use crate::runtime::{bytes_of, Claim, Result, Run};

/// The determinant of a square matrix whose `rows` are in the order of their first columns.
pub(crate) fn determinant<T: Copy>(
    rows: &[Row<T>],
    value: impl Fn(T) -> u64,
    ring: Ring,
    run: &Run<'_>,
) -> Result<u64> {
    debug_assert!(rows.is_sorted_by_key(|row| row[0].column));
    let entries = |row: usize| rows[row].iter().map(|entry| (entry.column, value(entry.weight)));
    let _order_claim = run.memory.reserve(bytes_of::<usize>(rows.len()))?;
    let mut front_claim = Claim::new(&run.memory);
    let mut front = Front::default();
    let mut waiting = (0..rows.len()).peekable();
    let mut pivot_rows = Vec::with_capacity(rows.len());
    let mut rest_of_pivot = Vec::new();
    let mut product = 1;
    for column in 0..rows.len() {
        run.stop_if_cancelled()?;
        let starts_here = |&row: &usize| rows[row][0].column == column;
        let sparse_row = waiting.next_if(starts_here);
        while let Some(row) = waiting.next_if(starts_here) {
            front.add(row, entries(row));
        }
        front_claim.raise_to(front.bytes())?;

        let mut cleared = front.columns.remove(&column).unwrap_or_default();
        rest_of_pivot.clear();
        let (row, pivot) = if let Some(row) = sparse_row {
            rest_of_pivot.extend(entries(row).skip(1));
            (row, value(rows[row][0].weight))
        } else if let Some(slot) = cleared.iter().position(|&value| value != 0) {
            (front.remove(slot, &mut rest_of_pivot), cleared.swap_remove(slot))
        } else {
            return Ok(0);
        };
        pivot_rows.push(row);
        product = ring.times(product, pivot);

        let scale = ring.negated(ring.inverse(pivot));
        for &(other, value) in &rest_of_pivot {
            ring.add_multiples(front.column(other), ring.times(value, scale), &cleared);
        }
    }
    Ok(if is_odd(pivot_rows) { ring.negated(product) } else { product })
}

/// The rows that have started and have not been pivots, stored by columns.
#[derive(Default)]
struct Front {
    /// The row in each *slot*.
    rows: Vec<usize>,
    /// Each column that has been met and not cleared, with a value for each slot.
    columns: FxHashMap<usize, Vec<u64>>,
}

impl Front {
    /// A list that has grown may be half empty.
    fn bytes(&self) -> usize {
        self.columns.capacity() * size_of::<(usize, Vec<u64>)>()
            + bytes_of::<u64>(2 * self.rows.len() * self.columns.len())
    }

    fn column(&mut self, column: usize) -> &mut [u64] {
        self.columns.entry(column).or_insert_with(|| vec![0; self.rows.len()])
    }

    fn add(&mut self, row: usize, entries: impl Iterator<Item = (usize, u64)>) {
        let slot = self.rows.len();
        self.rows.push(row);
        for values in self.columns.values_mut() {
            values.push(0);
        }
        for (column, value) in entries {
            self.column(column)[slot] = value;
        }
    }

    /// Moves the entries in `slot` to `entries`, and gives their row. The last slot takes its place.
    fn remove(&mut self, slot: usize, entries: &mut Vec<(usize, u64)>) -> usize {
        for (&column, values) in &mut self.columns {
            let value = values.swap_remove(slot);
            if value != 0 {
                entries.push((column, value));
            }
        }
        self.rows.swap_remove(slot)
    }
}
