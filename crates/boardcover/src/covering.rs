//! The board that a textbook method lays L-trominoes on and takes them back from.

use std::fmt;
use std::ops::ControlFlow;

use grid_core::board::{Board, Square};
use grid_core::{Cell, Offset, Polyomino, Size, Turns};

/// The textbook methods make a nested call for each tile, and a stack has room for only so many.
pub const MAX_TILES: usize = 500;

/// The cells of one placed L-tromino.
pub type Tromino = [Cell; 3];

/// For each of the four orientations, its cells if it may be laid.
pub type Fits = [Option<Tromino>; 4];

/// The four orientations of the L-tromino.
pub fn orientations() -> [Polyomino; 4] {
    let tromino: Polyomino = "#./##".parse().expect("the drawing is a polyomino");
    tromino.orientations(Turns::Free).try_into().expect("it has four orientations")
}

/// Why a textbook method has no count to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unfinished {
    /// A tiling would have more than [`MAX_TILES`].
    TooDeep,
    /// The plain sweep has no room for the board's width or its count.
    TooLarge,
    /// The trace has asked it to stop.
    Stopped,
}

impl fmt::Display for Unfinished {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooDeep => write!(
                f,
                "the board is too deep for a textbook method, which recurses once for each tile: \
                 the limit is {MAX_TILES} tiles"
            ),
            Self::TooLarge => {
                write!(f, "the plain sweep takes up to 189 open cells, in up to 62 columns")
            }
            Self::Stopped => write!(f, "the trace has stopped the count"),
        }
    }
}

impl std::error::Error for Unfinished {}

/// What a method has just done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// It has seen that the open cells are no multiple of 3.
    WrongArea,
    /// It has found the tiles that fit at the cell.
    Looked(Fits),
    /// No tile fits at the cell, which must be covered now.
    DeadEnd,
    /// No tile fits the window, and none has to.
    Passed,
    /// It has laid the last of the choices.
    Placed,
    /// It has taken this choice back.
    TookBack(Choice),
    /// No cell is open.
    Found,
    /// The last window is done, and a cell is still open.
    LeftOpen,
    /// It has tried everything.
    Finished,
}

/// A tile that one call of a method has laid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    /// The first open cell, or the top left cell of the window.
    pub at: Cell,
    /// Which of the [`orientations`] it has.
    pub shape: usize,
    /// Where it lies.
    pub cells: Tromino,
}

/// One step of a textbook method.
pub struct Step<'a> {
    /// What has happened.
    pub event: Event,
    /// The top left of the cells that the method is looking at, and their size.
    pub focus: Option<(Cell, Size)>,
    /// The tiles on the board, one for each call on the stack.
    pub choices: &'a [Choice],
    /// The tilings that have been found so far.
    pub tilings: u64,
    /// The board without the tiles.
    pub board: &'a Board,
}

/// Sees each step, and may stop the method.
pub type Trace<'t> = &'t mut dyn FnMut(Step<'_>) -> ControlFlow<()>;

/// A board with some tiles on it. Every change is shown to a trace.
pub(crate) struct Covering<'a> {
    board: &'a Board,
    /// The board with the tiles blocked.
    left: Board,
    open: usize,
    choices: Vec<Choice>,
    tilings: u64,
    focus_size: Size,
    trace: Trace<'a>,
}

impl<'a> Covering<'a> {
    /// The count that `search` gives, which looks at `focus_size` cells at a time.
    #[allow(clippy::manual_is_multiple_of)] // Judges have Rust 1.75, which lacks it.
    pub(crate) fn count(
        board: &'a Board,
        focus_size: Size,
        trace: Trace<'a>,
        search: impl FnOnce(&mut Self) -> Result<u64, Unfinished>,
    ) -> Result<u64, Unfinished> {
        let open = board.cells_with(Square::Open).count();
        if open % 3 == 0 && open / 3 > MAX_TILES {
            return Err(Unfinished::TooDeep);
        }
        let (left, choices) = (board.clone(), Vec::new());
        let mut covering = Self { board, left, open, choices, tilings: 0, focus_size, trace };
        if open % 3 != 0 {
            covering.show(Event::WrongArea, None)?;
            return Ok(0);
        }
        let tilings = search(&mut covering)?;
        covering.show(Event::Finished, None)?;
        Ok(tilings)
    }

    pub(crate) fn size(&self) -> Size {
        self.left.size()
    }

    pub(crate) fn is_open(&self, cell: Cell) -> bool {
        self.left[cell] == Square::Open
    }

    pub(crate) fn is_full(&self) -> bool {
        self.open == 0
    }

    /// The cells at `offsets` from `origin`, if all are on the board and open.
    pub(crate) fn fit(&self, origin: Cell, offsets: &[Offset]) -> Option<Tromino> {
        let open = |offset| self.size().step(origin, offset).filter(|&cell| self.is_open(cell));
        Some([open(offsets[0])?, open(offsets[1])?, open(offsets[2])?])
    }

    /// The choices that the tiles which fit `at` a cell give.
    pub(crate) fn choices(
        &mut self,
        at: Cell,
        fits: Fits,
    ) -> Result<impl Iterator<Item = Choice>, Unfinished> {
        let event = match fits {
            [None, None, None, None] if self.is_open(at) => Event::DeadEnd,
            [None, None, None, None] => Event::Passed,
            _ => Event::Looked(fits),
        };
        self.show(event, Some(at))?;
        Ok((0..fits.len()).filter_map(move |shape| Some(Choice { at, shape, cells: fits[shape]? })))
    }

    pub(crate) fn place(&mut self, choice: Choice) -> Result<(), Unfinished> {
        for cell in choice.cells {
            self.left[cell] = Square::Blocked;
        }
        self.open -= choice.cells.len();
        self.choices.push(choice);
        self.show(Event::Placed, Some(choice.at))
    }

    pub(crate) fn take_back(&mut self, choice: Choice) -> Result<(), Unfinished> {
        for cell in choice.cells {
            self.left[cell] = Square::Open;
        }
        self.open += choice.cells.len();
        self.choices.pop();
        self.show(Event::TookBack(choice), Some(choice.at))
    }

    /// The tilings that the board is, once no choice is left: 1 or 0.
    pub(crate) fn conclude(&mut self) -> Result<u64, Unfinished> {
        let tilings = u64::from(self.is_full());
        self.tilings += tilings;
        self.show(if self.is_full() { Event::Found } else { Event::LeftOpen }, None)?;
        Ok(tilings)
    }

    fn show(&mut self, event: Event, at: Option<Cell>) -> Result<(), Unfinished> {
        let focus = at.map(|at| (at, self.focus_size));
        let (choices, tilings, board) = (&self.choices[..], self.tilings, self.board);
        match (self.trace)(Step { event, focus, choices, tilings, board }) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Unfinished::Stopped),
        }
    }
}
