//! Counts the perfect matchings of a planar graph as a determinant, after Kasteleyn.
//!
//! Take a matrix with a row for each black cell and a column for each white one, and an entry for
//! each placement. Its determinant has a term for each tiling, with some sign. On a flat board the
//! entries can be given signs such that all the terms agree, and then it is the count or its negative:
//!
//! ```text
//! A b       | A-b  A-c |   |  1  1 |
//! c D       | D-b  D-c | = | -1  1 | = 2
//! ```
//!
//! The determinant is found modulo enough primes, on as many threads as there are. For `n` cells
//! and a width of `w`, that is about `n / 120` primes, each at a cost of O(n * w²).

use itertools::Itertools;
use num_bigint::BigUint;

use crate::math::algebra::band::{SparseRow, UnitEntry};
use crate::math::algebra::lift::Lift;
use crate::math::algebra::prime::PRIME_BITS;
use crate::math::algebra::{band, prime};
use crate::math::sort;
use crate::puzzle::pairs::Pairs;
use crate::puzzle::Id;
use crate::runtime::checkpoint::hash;
use crate::runtime::checkpoint::index::Numbers;
use crate::runtime::{bytes_of, OutOfMemory, Result, Run, RunError, Subproblem};

/// About how many primes a puzzle of so many cells takes.
pub(crate) fn primes_for(cells: usize) -> usize {
    cells / 2 / PRIME_BITS as usize + 1
}

/// The number of tilings. `is_negative` must give each placement its sign by Kasteleyn's rule.
pub(crate) fn count(
    pairs: &Pairs,
    is_negative: &dyn Fn(Id) -> bool,
    run: &Run<'_>,
) -> Result<BigUint> {
    let area = pairs.all_cells().len();
    let entries: usize = pairs.all_cells().map(|cell| pairs.covering(cell).len()).sum();
    let matrix_bytes = bytes_of::<(SparseRow, usize)>(area) + bytes_of::<UnitEntry>(entries / 2);
    let _matrix_claim = run.memory.reserve(matrix_bytes)?;
    let Some(rows) = matrix(pairs, is_negative) else { return Ok(BigUint::ZERO) };
    let threads = run.threads();
    let band_bytes = bytes_of::<u64>(band::most_values(&rows));
    let _band_claim = run.memory.reserve(band_bytes.saturating_mul(threads.count()))?;

    let primes = prime::primes().take(bits_in_determinant(&rows).div_ceil(PRIME_BITS) as usize);
    let primes = primes.collect_vec();
    let mut lift = Lift::new(1);
    let mut lifted = primes.iter();
    let mut record = |remainder: BigUint| {
        if let Some(&ring) = lifted.next() {
            lift.add(ring, &[ring.reduce(&remainder.into())]);
        }
        Ok(())
    };
    subproblem(&rows, run)?.pass(Numbers::Exact, &mut record, |pass| {
        for batch in primes[pass.recorded().min(primes.len())..].chunks(threads.count()) {
            run.report(area * pass.recorded() / primes.len(), area, 0)?;
            // The remainders are all that there is to save.
            pass.pause(&|| Ok(()))?;
            for remainder in threads.map(batch.to_vec(), |ring| band::determinant(&rows, ring)) {
                pass.record(pass.recorded(), remainder.into())?;
            }
        }
        Ok::<_, RunError>(())
    })?;
    Ok(lift.numbers[0].magnitude().clone())
}

/// The subproblem whose counts are the determinant's remainders. Their sign depends on the order
/// of the rows, so a checkpoint knows them by the matrix and not by the puzzle.
fn subproblem<'a>(rows: &[SparseRow], run: &'a Run<'a>) -> Result<Subproblem<'a>, OutOfMemory> {
    let Some(store) = run.store else { return Ok(Subproblem::unsaved(run)) };
    let word = |entry: &UnitEntry| 2 * entry.column as u64 + u64::from(entry.is_negative);
    let rows = rows.iter().map(|row| hash(row.iter().map(word)));
    Subproblem::saved(run, store, hash(rows), Vec::new())
}

/// The matrix, unless it is not square or has an empty row, in which case there is no tiling.
fn matrix(pairs: &Pairs, is_negative: &dyn Fn(Id) -> bool) -> Option<Vec<SparseRow>> {
    let mut column_of = vec![0; pairs.all_cells().len()];
    let mut columns = 0;
    for white in pairs.all_cells().filter(|&cell| !pairs.is_black(cell)) {
        column_of[white as usize] = columns;
        columns += 1;
    }
    let mut rows = Vec::with_capacity(columns);
    for black in pairs.all_cells().filter(|&cell| pairs.is_black(cell)) {
        let entry = |&placement: &Id| UnitEntry {
            column: column_of[pairs.other(placement, black) as usize],
            is_negative: is_negative(placement),
        };
        let mut row: SparseRow = pairs.covering(black).iter().map(entry).collect();
        sort::by_key(&mut row, |entry| entry.column);
        rows.push(row);
    }
    if rows.len() != columns || rows.iter().any(Vec::is_empty) {
        return None;
    }
    // The order of the rows changes only the sign, and it is the same for every prime.
    sort::by_key(&mut rows, |row| row[0].column);
    Some(rows)
}

/// Enough bits for the determinant and its sign. By Hadamard's bound, its size is at most the
/// product of the rows' lengths as vectors.
fn bits_in_determinant(rows: &[SparseRow]) -> u64 {
    let bits: f64 = rows.iter().map(|row| (row.len() as f64).log2() / 2.0).sum();
    bits as u64 + 3
}
