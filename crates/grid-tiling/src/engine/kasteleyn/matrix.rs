//! The matrix of a drawing's arrows.

use itertools::Itertools;

use super::{Arrow, Drawing, Seam};
use crate::math::algebra::determinant::determinant;
use crate::math::algebra::pfaffian::pfaffian;
use crate::math::algebra::prime::Ring;
use crate::math::algebra::sparse::{Entry, Row};
use crate::math::sort;
use crate::puzzle::Puzzle;
use crate::runtime::checkpoint::hash;
use crate::runtime::{bytes_of, Claim, OutOfMemory, Result, Run};

pub(super) struct Matrix {
    rows: Vec<Row<Weight>>,
    /// Whether each cell has a row and a column. If not, black cells have rows, and white ones columns.
    is_skew: bool,
    _claim: Claim,
}

#[derive(Clone, Copy)]
struct Weight {
    /// The placements on its two cells. Tiles of one shape have one each.
    copies: u32,
    is_negative: bool,
    seam: Option<Seam>,
}

impl Matrix {
    /// `None` if it is not square or has an empty row, in which case there is no tiling.
    pub(super) fn new(puzzle: &Puzzle, drawing: &Drawing) -> Result<Option<Self>, OutOfMemory> {
        let is_black = drawing.is_black.as_deref();
        let has_row = |cell: usize| is_black.is_none_or(|is_black| is_black[cell]);
        let has_column = |cell: usize| is_black.is_none_or(|is_black| !is_black[cell]);
        let bytes = bytes_of::<(Row<Weight>, usize)>(puzzle.area())
            + bytes_of::<Entry<Weight>>(3 * puzzle.placements().len());
        let _claim = puzzle.memory().reserve(bytes)?;

        let mut columns = 0;
        let mut column_of = Vec::with_capacity(puzzle.area());
        for cell in 0..puzzle.area() {
            column_of.push(columns);
            columns += usize::from(has_column(cell));
        }
        let mut rows = vec![Row::new(); puzzle.area()];
        for (placement, &Arrow { is_backward, seam }) in puzzle.placements().zip(&drawing.arrows) {
            let [first, last] = [0, 1].map(|index| puzzle.cells(placement)[index] as usize);
            for (from, to, is_negative) in [(first, last, is_backward), (last, first, !is_backward)]
            {
                if has_row(from) {
                    add(&mut rows[from], column_of[to], Weight { copies: 1, is_negative, seam });
                }
            }
        }
        let cells = rows.into_iter().enumerate();
        let mut rows = cells.filter_map(|(cell, row)| has_row(cell).then_some(row)).collect_vec();
        if rows.len() != columns || rows.iter().any(Vec::is_empty) {
            return Ok(None);
        }
        let is_skew = is_black.is_none();
        if !is_skew {
            // The order of the rows changes only the sign, and does so for all primes and weights.
            sort::by_key(&mut rows, |row| row[0].column);
        }
        Ok(Some(Self { rows, is_skew, _claim }))
    }

    /// A bound on the bits of its Pfaffian, with any weights of size 1 on the seams. By Hadamard's
    /// bound, a determinant is at most the product of its rows' lengths as vectors.
    pub(super) fn bits(&self) -> f64 {
        let square = |entry: &Entry<Weight>| f64::from(entry.weight.copies).powi(2);
        let bits_of = |row: &Row<Weight>| row.iter().map(square).sum::<f64>().log2() / 2.0;
        let bits: f64 = self.rows.iter().map(bits_of).sum();
        if self.is_skew {
            bits / 2.0
        } else {
            bits
        }
    }

    /// Its Pfaffian or the negative of that, with these weights on the seams.
    pub(super) fn pfaffian(&self, sides: u64, ends: u64, ring: Ring, run: &Run<'_>) -> Result<u64> {
        let value = |Weight { copies, is_negative, seam }| {
            let size = match seam {
                None => copies.into(),
                Some(Seam::Sides) => ring.times(copies.into(), sides),
                Some(Seam::Ends) => ring.times(copies.into(), ends),
            };
            if is_negative {
                ring.negated(size)
            } else {
                size
            }
        };
        if self.is_skew {
            pfaffian(&self.rows, value, ring, run)
        } else {
            determinant(&self.rows, value, ring, run)
        }
    }

    /// Checkpoints store this, so it must never change.
    pub(super) fn hash(&self) -> u64 {
        let word = |&Entry { column, weight }: &Entry<Weight>| {
            let seam = weight.seam.map_or(0, |seam| 1 + seam as u64);
            let kind = u64::from(weight.copies - 1) << 3 | seam << 1 | u64::from(self.is_skew);
            kind << 32 | (column as u64) << 1 | u64::from(weight.is_negative)
        };
        hash(self.rows.iter().map(|row| hash(row.iter().map(word))))
    }
}

fn add(row: &mut Row<Weight>, column: usize, weight: Weight) {
    match row.binary_search_by_key(&column, |entry| entry.column) {
        Ok(index) => row[index].weight.copies += 1,
        Err(index) => row.insert(index, Entry { column, weight }),
    }
}
