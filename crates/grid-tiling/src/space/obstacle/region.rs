//! The open cells of a board, or of one of its rooms, as runs along the rows.

use std::ops::Range;

use grid_core::board::{Board, Square};
use grid_core::{Cell, Size};

use crate::runtime::memory::bytes_of;
use crate::space::Bounds;

/// Cells that no tile can leave.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Region {
    /// In reading order.
    runs: Vec<Run>,
}

/// Open cells side by side, with none before or after.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Run {
    pub(super) row: usize,
    pub(super) columns: Range<usize>,
}

impl Region {
    /// The most memory that the region of `board`, its rooms and a copy of one take.
    pub(super) fn most_bytes(board: &Board) -> usize {
        let count = runs(board).count();
        bytes_of::<Run>(6 * count) + bytes_of::<Self>(2 * count)
    }

    pub(super) fn whole(board: &Board) -> Self {
        Self { runs: runs(board).collect() }
    }

    pub(super) fn runs(&self) -> &[Run] {
        &self.runs
    }

    pub(super) fn area(&self) -> usize {
        self.runs.iter().map(|run| run.columns.len()).sum()
    }

    /// In reading order.
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.runs
            .iter()
            .flat_map(|run| run.columns.clone().map(|column| Cell::new(run.row, column)))
    }

    pub(super) fn contains(&self, cell: Cell) -> bool {
        !self.meeting(cell.row, &(cell.column..cell.column + 1)).is_empty()
    }

    /// The top left cell and the size of the smallest rectangle around the region.
    pub(super) fn bounds(&self) -> (Cell, Size) {
        let ends = |run: &Run| {
            [run.columns.start, run.columns.end - 1].map(|column| Cell::new(run.row, column))
        };
        let Bounds { corner, size } = Bounds::around(self.runs.iter().flat_map(ends));
        (corner, size)
    }

    /// The groups of cells that are joined side to side.
    pub(super) fn rooms(&self) -> Vec<Self> {
        let mut is_seen = vec![false; self.runs.len()];
        let mut rooms = Vec::new();
        for first in 0..self.runs.len() {
            let mut runs = Vec::new();
            let mut waiting = vec![first];
            while let Some(index) = waiting.pop() {
                if is_seen[index] {
                    continue;
                }
                is_seen[index] = true;
                let run = &self.runs[index];
                waiting.extend(self.meeting(run.row + 1, &run.columns));
                if let Some(above) = run.row.checked_sub(1) {
                    waiting.extend(self.meeting(above, &run.columns));
                }
                runs.push(run.clone());
            }
            if !runs.is_empty() {
                runs.sort_unstable_by_key(|run| (run.row, run.columns.start));
                rooms.push(Self { runs });
            }
        }
        rooms
    }

    /// The indices of the runs in `row` that have any of the `columns`.
    fn meeting(&self, row: usize, columns: &Range<usize>) -> Range<usize> {
        let runs = &self.runs;
        let start = runs.partition_point(|run| (run.row, run.columns.end) <= (row, columns.start));
        let end = runs.partition_point(|run| (run.row, run.columns.start) < (row, columns.end));
        start..end
    }
}

fn runs(board: &Board) -> impl Iterator<Item = Run> + '_ {
    board.rows().enumerate().flat_map(|(row, squares)| {
        let mut end = 0;
        squares.chunk_by(PartialEq::eq).filter_map(move |alike| {
            let start = end;
            end += alike.len();
            (alike[0] == Square::Open).then_some(Run { row, columns: start..end })
        })
    })
}
