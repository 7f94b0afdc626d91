//! The text on a tile or a cell, and where it has room.

use std::cmp::Reverse;

use crate::grid::Cell;
use crate::space::Lattice;

/// Text, and the two places where it may stand.
#[derive(Clone, Debug)]
pub(super) struct Label {
    pub(super) text: String,
    pub(super) across: Run,
    /// Only among squares.
    pub(super) down: Run,
}

/// Cells side by side in a row, or one above the other in a column.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    pub(super) start: Cell,
    pub(super) length: usize,
}

impl Label {
    /// A label for a tile of these `cells`, unless there are none.
    pub(super) fn new(cells: &[Cell], text: &str, lattice: Lattice) -> Option<Self> {
        let transposed = |cell: Cell| Cell::new(cell.column, cell.row);
        let across = longest_run(cells.to_vec(), if lattice == Lattice::Hex { 2 } else { 1 })?;
        let mut down = longest_run(cells.iter().copied().map(transposed).collect(), 1)?;
        down.start = transposed(down.start);
        Some(Self { text: as_text(text), across, down })
    }
}

/// The longest run in a row, whose cells are a `step` of columns apart. Of several, it is the one
/// nearest the middle of the `cells`.
fn longest_run(mut cells: Vec<Cell>, step: usize) -> Option<Run> {
    cells.sort_unstable();
    let sum_of_rows: usize = cells.iter().map(|cell| cell.row).sum();
    let off_centre = |run: &Run| (run.start.row * cells.len()).abs_diff(sum_of_rows);
    let runs = cells.chunk_by(|cell, next| *next == Cell::new(cell.row, cell.column + step));
    let runs = runs.map(|run| Run { start: run[0], length: run.len() });
    runs.min_by_key(|run| (Reverse(run.length), off_centre(run)))
}

/// Like [`printable`](crate::printable), but it keeps accents and vowel signs that follow a letter.
pub(super) fn as_text(text: &str) -> String {
    const NEEDS_NO_ESCAPE: [char; 3] = ['\\', '\'', '"'];
    let mut shown = String::new();
    for piece in text.split_inclusive(NEEDS_NO_ESCAPE) {
        let start = piece.trim_end_matches(NEEDS_NO_ESCAPE);
        shown.extend(start.escape_debug());
        shown.push_str(&piece[start.len()..]);
    }
    shown
}
