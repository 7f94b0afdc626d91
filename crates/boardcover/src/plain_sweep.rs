//! The sweep in its plainest form, to learn from.
//!
//! It covers the first open cell as [`backtrack`](crate::backtrack) does, but for all partial tilings
//! at once. How one of them can go on depends only on which of the cells ahead it covers. So those
//! that cover the same cells *merge* into one state, and their numbers add up:
//!
//! ```text
//! a a b *       a b b *       # # # *
//! a b b .   +   a a b .   =   # # # .   2 ways
//! ```
//!
//! A board of width `w` has at most 2^(w+1) states at a cell, however many tilings there are.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use grid_core::board::{Board, Square};
use grid_core::{Cell, Offset, Size};

use crate::covering::{orientations, Unfinished};

/// There are at most 4 choices for each tile, so that no count passes 2^126.
const MOST_OPEN_CELLS: usize = 189;
const MOST_COLUMNS: usize = 62;

/// The covered cells: bit `i` stands for the cell that is `i` after the sweep's, in reading order.
pub type State = u64;
/// The number of partial tilings in each state.
pub type Layer = BTreeMap<State, u128>;

/// What the sweep has just done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// It has added the ways of one state to a state of the next layer.
    Moved {
        /// The state of this layer.
        from: State,
        /// The state of the next.
        to: State,
        /// The cells of the tile that was laid, as a state. 0 if the cell was covered already.
        tile: State,
        /// Whether the next layer had that state already.
        has_merged: bool,
    },
    /// No tile fits this state.
    DeadEnd(State),
    /// It has passed the last cell, with so many tilings.
    Finished(u128),
}

/// One step of the sweep. The states of both layers are counted from `cell`.
pub struct Step<'a> {
    /// What has happened.
    pub event: Event,
    /// The cell that the sweep is at.
    pub cell: Cell,
    /// The states before that cell.
    pub layer: &'a Layer,
    /// Those after it, so far.
    pub next: &'a Layer,
    /// The board.
    pub board: &'a Board,
}

impl Step<'_> {
    /// The cells that the bits of `state` stand for.
    pub fn cells(&self, state: State) -> impl Iterator<Item = Cell> {
        let columns = self.board.size().columns;
        let first = self.cell.row * columns + self.cell.column;
        let bits = (0..State::BITS as usize).filter(move |bit| state >> bit & 1 == 1);
        bits.map(move |bit| Cell::new((first + bit) / columns, (first + bit) % columns))
    }
}

/// The number of ways to cover the open cells with L-trominoes. Shows each step to `trace`.
///
/// ```
/// use grid_core::board::{Board, Square};
///
/// let board = Board::from_fn(grid_core::Size::new(6, 6), |_| Square::Open);
/// let mut trace = |_: boardcover::plain_sweep::Step<'_>| std::ops::ControlFlow::Continue(());
/// assert_eq!(boardcover::plain_sweep::count_traced(&board, &mut trace), Ok(162));
/// ```
pub fn count_traced(
    board: &Board,
    trace: &mut dyn FnMut(Step<'_>) -> ControlFlow<()>,
) -> Result<u128, Unfinished> {
    let Size { columns, .. } = board.size();
    if board.cells_with(Square::Open).count() > MOST_OPEN_CELLS || columns > MOST_COLUMNS {
        return Err(Unfinished::TooLarge);
    }
    let shapes = orientations().map(|shape| shape.offsets());
    let mut show = |event, cell, layer: &Layer, next: &Layer| {
        let flow = trace(Step { event, cell, layer, next, board });
        flow.continue_value().ok_or(Unfinished::Stopped)
    };

    let mut layer = Layer::from([(0, 1)]);
    for (cell, &square) in board.iter() {
        if square == Square::Open {
            let tiles = Vec::from_iter(shapes.iter().filter_map(|it| fit(board, cell, it)));
            let mut next = Layer::new();
            for (&from, &ways) in &layer {
                let choices = choices(from, &tiles);
                if choices.is_empty() {
                    show(Event::DeadEnd(from), cell, &layer, &next)?;
                }
                for tile in choices {
                    let to = from | tile;
                    let has_merged = next.contains_key(&to);
                    *next.entry(to).or_default() += ways;
                    show(Event::Moved { from, to, tile, has_merged }, cell, &layer, &next)?;
                }
            }
            layer = next;
        }
        layer = layer.into_iter().map(|(state, ways)| (state >> 1, ways)).collect();
    }
    let tilings = layer.get(&0).copied().unwrap_or(0);
    show(Event::Finished(tilings), Cell::default(), &Layer::new(), &Layer::new())?;
    Ok(tilings)
}

/// The cells at `offsets` from `cell` as a state, if all are on the board and open.
fn fit(board: &Board, cell: Cell, offsets: &[Offset]) -> Option<State> {
    let mut state = 0;
    for &offset in offsets {
        board.size().step(cell, offset).filter(|&other| board[other] == Square::Open)?;
        state |= 1 << (offset.down * board.size().columns as isize + offset.right);
    }
    Some(state)
}

/// The `tiles` that may be laid in `state`, or only the empty one if its cell is covered.
fn choices(state: State, tiles: &[State]) -> Vec<State> {
    if state & 1 == 1 {
        return vec![0];
    }
    tiles.iter().copied().filter(|tile| tile & state == 0).collect()
}
