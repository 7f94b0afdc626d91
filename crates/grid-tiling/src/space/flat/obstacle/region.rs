//! The open cells of a board, or of one of its rooms, as segments along the rows.

use std::ops::Range;

use grid_core::board::{Board, Square};
use grid_core::Cell;

use crate::math::sort;
use crate::runtime::bytes_of;
use crate::space::Bounds;

/// Cells that no tile can leave.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Region {
    /// In reading order.
    segments: Vec<RowSegment>,
}

/// Open cells side by side, with none before or after.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct RowSegment {
    pub(super) row: usize,
    pub(super) columns: Range<usize>,
}

impl Region {
    /// The most memory that the region of `board`, its rooms and a copy of one take.
    pub(super) fn most_bytes(board: &Board) -> usize {
        let count = segments(board).count();
        bytes_of::<RowSegment>(6 * count) + bytes_of::<Self>(2 * count)
    }

    pub(super) fn whole(board: &Board) -> Self {
        Self { segments: segments(board).collect() }
    }

    pub(super) fn segments(&self) -> &[RowSegment] {
        &self.segments
    }

    pub(super) fn area(&self) -> usize {
        self.segments.iter().map(|segment| segment.columns.len()).sum()
    }

    /// In reading order.
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.segments.iter().flat_map(|segment| {
            segment.columns.clone().map(|column| Cell::new(segment.row, column))
        })
    }

    pub(super) fn contains(&self, cell: Cell) -> bool {
        !self.meeting(cell.row, &(cell.column..cell.column + 1)).is_empty()
    }

    pub(super) fn bounds(&self) -> Bounds {
        let ends = |segment: &RowSegment| {
            [segment.columns.start, segment.columns.end - 1]
                .map(|column| Cell::new(segment.row, column))
        };
        Bounds::around(self.segments.iter().flat_map(ends))
    }

    /// The groups of cells that are joined side to side.
    pub(super) fn rooms(&self) -> Vec<Self> {
        let mut is_seen = vec![false; self.segments.len()];
        let mut rooms = Vec::new();
        for first in 0..self.segments.len() {
            let mut segments = Vec::new();
            let mut waiting = vec![first];
            while let Some(index) = waiting.pop() {
                if is_seen[index] {
                    continue;
                }
                is_seen[index] = true;
                let segment = &self.segments[index];
                waiting.extend(self.meeting(segment.row + 1, &segment.columns));
                if let Some(above) = segment.row.checked_sub(1) {
                    waiting.extend(self.meeting(above, &segment.columns));
                }
                segments.push(segment.clone());
            }
            if !segments.is_empty() {
                sort::by_key(&mut segments, |segment| (segment.row, segment.columns.start));
                rooms.push(Self { segments });
            }
        }
        rooms
    }

    /// The indices of the segments in `row` that have any of the `columns`.
    fn meeting(&self, row: usize, columns: &Range<usize>) -> Range<usize> {
        let segments = &self.segments;
        let start = segments
            .partition_point(|segment| (segment.row, segment.columns.end) <= (row, columns.start));
        let end = segments
            .partition_point(|segment| (segment.row, segment.columns.start) < (row, columns.end));
        start..end
    }
}

fn segments(board: &Board) -> impl Iterator<Item = RowSegment> + '_ {
    board.rows().enumerate().flat_map(|(row, squares)| {
        let mut end = 0;
        squares.chunk_by(PartialEq::eq).filter_map(move |alike| {
            let start = end;
            end += alike.len();
            (alike[0] == Square::Open).then_some(RowSegment { row, columns: start..end })
        })
    })
}
