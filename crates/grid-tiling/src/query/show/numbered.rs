//! Visits the tilings that have given numbers.

use itertools::Itertools;
use num_bigint::BigUint;

use crate::engine::sweep::rank::Numbering;
use crate::engine::Visitor;
use crate::puzzle::{Id, Puzzle};
use crate::runtime::memory::bytes_of;
use crate::runtime::run::{Run, RunError};

/// The most cells in one batch of tilings.
const BATCH_CELLS: usize = 1 << 18;
/// A tiling's number and the head of its list take about as much memory as so many cells do.
const OVERHEAD_CELLS: usize = 16;
/// A tiling has at most a placement per cell, and a growing list may be half empty.
const IDS_PER_CELL: usize = 2;
/// Each batch costs a sweep, so batches grow. They start small for those who want only one tiling.
const FIRST_BATCH: usize = 128;
const GROWTH: usize = 8;

pub(super) fn visit_numbered(
    numbering: &Numbering,
    numbers: &mut dyn Iterator<Item = BigUint>,
    puzzle: &Puzzle,
    run: &Run<'_>,
    visit: Visitor<'_>,
) -> Result<(), RunError> {
    let cells_per_tiling = puzzle.area() + OVERHEAD_CELLS;
    let largest = (BATCH_CELLS / cells_per_tiling).max(1);
    let mut size = largest.min(FIRST_BATCH);
    loop {
        let batch = numbers.take(size).collect_vec();
        if batch.is_empty() {
            return Ok(());
        }
        let ids = IDS_PER_CELL * cells_per_tiling * batch.len();
        let _claim = run.memory.reserve(bytes_of::<Id>(ids))?;
        for placements in numbering.tilings(batch, puzzle, run)? {
            if visit(&placements).is_break() {
                return Ok(());
            }
        }
        size = largest.min(GROWTH * size);
    }
}
