//! Tells the outside of a board from its holes.

use std::collections::VecDeque;

use super::Patch;
use crate::grid::{Cell, Grid};
use crate::space::Layout;

/// Floods the blocked cells from the edges that are not joined. Those that it does not reach are
/// holes.
pub(super) fn clear(patches: &mut Grid<Patch>, layout: Layout) {
    let size = patches.size();
    let mut clear = |cell: &Cell| {
        let is_blocked = patches[*cell] == Patch::Blocked;
        if is_blocked {
            patches[*cell] = Patch::Blank;
        }
        is_blocked
    };
    let is_near_edge = |&Cell { row, column }: &Cell| {
        row == 0 || column <= 1 || row + 1 == size.rows || column + 2 >= size.columns
    };
    let is_on_edge = |&cell: &Cell| {
        let mut around = layout.lattice().neighbours(layout.point(cell));
        around.any(|point| layout.cell(point, size).is_none())
    };
    let mut queue = VecDeque::new();
    for start in size.cells().filter(is_near_edge).filter(is_on_edge) {
        if clear(&start) {
            queue.push_back(start);
        }
        while let Some(cell) = queue.pop_front() {
            queue.extend(layout.neighbours(cell, size).filter(&mut clear));
        }
    }
}
