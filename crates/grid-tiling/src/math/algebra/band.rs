//! The determinant of a sparse matrix modulo a prime, by Gaussian elimination within its band.
//!
//! Columns are cleared from the left. A row takes part from its first entry until it is chosen as
//! a pivot, and it is stored only from that entry to its last. If the entries lie within `b` of
//! the diagonal, `n` rows cost O(n * b²) time and O(b²) memory.

use super::prime::Ring;

/// A row's entries, each 1 or -1, in rising order of column. There is at least one.
pub(crate) type SparseRow = Vec<UnitEntry>;

#[derive(Clone, Copy)]
pub(crate) struct UnitEntry {
    pub(crate) column: usize,
    pub(crate) is_negative: bool,
}

/// A row that takes part.
struct ActiveRow {
    /// The column of the first value.
    start: usize,
    values: Vec<u64>,
}

/// The determinant of a square matrix whose `rows` are in the order of their first columns.
pub(crate) fn determinant(rows: &[SparseRow], ring: Ring) -> u64 {
    debug_assert!(rows.is_sorted_by_key(|row| row[0].column));
    let mut waiting = rows.iter().peekable();
    let mut active: Vec<ActiveRow> = Vec::new();
    let mut determinant = 1;
    for column in 0..rows.len() {
        while let Some(row) = waiting.next_if(|row| row[0].column == column) {
            active.push(ActiveRow::new(row, ring));
        }
        // The pivot that ends soonest widens the other rows least.
        let candidates = (0..active.len()).filter(|&index| active[index].at(column) != 0);
        let Some(index) = candidates.min_by_key(|&index| active[index].end()) else { return 0 };
        let pivot = active.remove(index);
        determinant = ring.times(determinant, pivot.at(column));
        // Moving the pivot to the top passes `index` rows, and each pass changes the sign.
        if index % 2 == 1 {
            determinant = ring.negated(determinant);
        }

        let scale = ring.negated(ring.inverse(pivot.at(column)));
        let rest_of_pivot = &pivot.values[column + 1 - pivot.start..];
        for row in active.iter_mut().filter(|row| row.at(column) != 0) {
            debug_assert!(row.end() >= pivot.end());
            let factor = ring.times(row.at(column), scale);
            ring.add_multiples(&mut row.values[column + 1 - row.start..], factor, rest_of_pivot);
        }
    }
    determinant
}

/// The most values that [`determinant`] holds at once.
pub(crate) fn most_values(rows: &[SparseRow]) -> usize {
    let mut most_active = 0;
    let mut longest = 0;
    for (index, row) in rows.iter().enumerate() {
        // Each column before this row's first has taken one row away.
        most_active = most_active.max((index + 1).saturating_sub(row[0].column));
        longest = longest.max(row[row.len() - 1].column + 1 - row[0].column);
    }
    most_active.saturating_mul(longest)
}

impl ActiveRow {
    fn new(entries: &[UnitEntry], ring: Ring) -> Self {
        let start = entries[0].column;
        let mut values = vec![0; entries[entries.len() - 1].column + 1 - start];
        for entry in entries {
            values[entry.column - start] = if entry.is_negative { ring.negated(1) } else { 1 };
        }
        Self { start, values }
    }

    fn at(&self, column: usize) -> u64 {
        self.values.get(column - self.start).copied().unwrap_or(0)
    }

    fn end(&self) -> usize {
        self.start + self.values.len()
    }
}
