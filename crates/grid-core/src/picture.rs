//! Pictures of tiles on a grid, for a terminal or as SVG.
//!
//! ```
//! use grid_core::picture::{Ink, Picture};
//! use grid_core::{Cell, Size};
//!
//! let mut picture = Picture::new(Size::new(2, 2));
//! picture.add_tile(&[Cell::new(0, 0), Cell::new(1, 0), Cell::new(1, 1)], 0);
//! picture.block(Cell::new(0, 1));
//! assert_eq!(picture.text(Ink::Plain), "\
//! ┌───┐
//! │   │░░░
//! │   └───┐
//! │       │
//! └───────┘
//! ");
//! ```

mod label;
mod svg;
mod terminal;

use std::collections::{BTreeMap, VecDeque};
use std::io;

use crate::board::{Board, Square};
use crate::grid::{Cell, Grid, Size};
use crate::values::Number;
use label::Label;
pub use svg::svg;
#[cfg(feature = "cli")]
pub(crate) use svg::{draw_panel, Page};

/// Soft colours that dark outlines and digits stand out on.
#[rustfmt::skip]
const PALETTE: [[u8; 3]; 12] = [
    [0xF4, 0xB8, 0x60], [0x7F, 0xB7, 0xDE], [0x93, 0xCF, 0x9B], [0xEE, 0x8F, 0x86],
    [0xBC, 0xA3, 0xDE], [0xF3, 0xE1, 0x7C], [0x76, 0xD0, 0xC9], [0xF2, 0xAE, 0xCE],
    [0xC9, 0xA8, 0x88], [0xC2, 0xD9, 0x6F], [0x9A, 0xA6, 0xEA], [0xC5, 0xCC, 0xD3],
];

/// Whether text for a terminal may use colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ink {
    /// Outlines only.
    Plain,
    /// Outlines, and tiles filled through ANSI escape codes.
    Colour,
}

/// A grid with tiles, blocked cells and numbers on it. Its methods panic on a cell outside.
#[derive(Clone, Debug)]
pub struct Picture {
    patches: Grid<Patch>,
    /// The colour of each tile, as an index into the palette.
    colours: Vec<u8>,
    /// The labels, by the first cell of their place in a row.
    labels: BTreeMap<Cell, Label>,
    numbers: Option<Grid<Option<Number>>>,
    origin: Option<Cell>,
    caption: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Patch {
    /// Nothing is drawn here.
    Blank,
    /// A cell of a board with no tile on it.
    Empty,
    /// A cell of a board, in a colour of the palette.
    Painted(u8),
    Blocked,
    Tile(u32),
}

impl Picture {
    /// The most pictures that belong in one SVG.
    pub const MAX_IN_SVG: usize = 100;

    /// A blank grid.
    pub fn new(size: Size) -> Self {
        Self {
            patches: Grid::filled(size, Patch::Blank),
            colours: Vec::new(),
            labels: BTreeMap::new(),
            numbers: None,
            origin: None,
            caption: String::new(),
        }
    }

    /// A board with no tile on it yet. Its open cells have a dot and its holes are shaded. Blocked
    /// cells that are joined to the edge are its outside, and are left blank.
    ///
    /// ```
    /// use grid_core::picture::{Ink, Picture};
    /// use grid_core::{board, Cell, Reader};
    ///
    /// let board = &board::read_all(&mut Reader::new("in", "..#\n.#.\n...".as_bytes()))?[0];
    /// let mut picture = Picture::of_board(board);
    /// picture.add_labelled_tile(&[Cell::new(0, 0), Cell::new(0, 1)], 0, "red");
    /// picture.paint(Cell::new(2, 2), 1, "-1");
    /// assert_eq!(picture.text(Ink::Plain), "\
    /// ┌───────┐
    /// │  red  │
    /// ├───┬───┼───┐
    /// │ · │░░░│ · │
    /// │   └───┘   │
    /// │ ·   ·  -1 │
    /// └───────────┘
    /// ");
    /// # Ok::<(), grid_core::InputError>(())
    /// ```
    pub fn of_board(board: &Board) -> Self {
        let mut patches = board.map(|square| match square {
            Square::Open => Patch::Empty,
            Square::Blocked => Patch::Blocked,
        });
        clear_outside(&mut patches);
        Self { patches, ..Self::new(Size::default()) }
    }

    /// A crop of a grid of numbers, in which `None` is blocked. Its rows and columns are numbered
    /// from `origin`, and an SVG shades it as a heat map. Decimals are shown to six digits.
    pub fn of_numbers(numbers: Grid<Option<Number>>, origin: Cell) -> Self {
        let patches = numbers.map(|number| number.map_or(Patch::Blocked, |_| Patch::Blank));
        Self { patches, numbers: Some(numbers), origin: Some(origin), ..Self::new(Size::default()) }
    }

    /// Marks a cell as blocked.
    pub fn block(&mut self, cell: Cell) {
        self.patches[cell] = Patch::Blocked;
    }

    /// Outlines `cells` as one tile. Tiles with the same `colour` look alike; there are twelve.
    pub fn add_tile(&mut self, cells: &[Cell], colour: usize) {
        for &cell in cells {
            self.patches[cell] = Patch::Tile(self.colours.len() as u32);
        }
        self.colours.push((colour % PALETTE.len()) as u8);
    }

    /// Like [`add_tile`](Self::add_tile), with a `label` on the tile.
    ///
    /// An SVG makes a long label smaller. Text widens its cells, or else puts it in a footnote.
    pub fn add_labelled_tile(&mut self, cells: &[Cell], colour: usize, label: &str) {
        self.add_tile(cells, colour);
        self.add_label(cells, label);
    }

    /// Gives one cell of a board a `colour` and a short `label`, and no outline of its own.
    pub fn paint(&mut self, cell: Cell, colour: usize, label: &str) {
        self.patches[cell] = Patch::Painted((colour % PALETTE.len()) as u8);
        self.add_label(&[cell], label);
    }

    /// Sets a line of text to stand above the picture in an SVG.
    pub fn set_caption(&mut self, caption: &str) {
        self.caption = label::as_text(caption);
    }

    /// Draws the picture with box-drawing characters.
    pub fn text(&self, ink: Ink) -> String {
        in_memory(|bytes| self.write_text(ink, bytes))
    }

    /// Writes the [`text`](Self::text) a piece at a time, so that it is never all in memory.
    pub fn write_text(&self, ink: Ink, out: &mut dyn io::Write) -> io::Result<()> {
        terminal::draw(self, ink, out)
    }

    fn number(&self, cell: Cell) -> Option<Number> {
        self.numbers.as_ref()?[cell]
    }

    fn add_label(&mut self, cells: &[Cell], text: &str) {
        if let Some(label) = Label::new(cells, text) {
            self.labels.insert(label.across.start, label);
        }
    }

    /// The colour of a tile or of a painted cell.
    fn colour(&self, patch: Patch) -> Option<[u8; 3]> {
        match patch {
            Patch::Tile(tile) => Some(PALETTE[usize::from(self.colours[tile as usize])]),
            Patch::Painted(colour) => Some(PALETTE[usize::from(colour)]),
            Patch::Blank | Patch::Empty | Patch::Blocked => None,
        }
    }

    /// The four cells that meet at the top left corner of `cell`, which may lie just outside the
    /// grid.
    fn corner(&self, cell: Cell) -> Corner {
        let region = |up: usize, left: usize| {
            let cell = Cell::new(cell.row.wrapping_sub(up), cell.column.wrapping_sub(left));
            match self.patches.get(cell) {
                Some(&tile @ Patch::Tile(_)) => tile,
                Some(Patch::Empty | Patch::Painted(_)) => Patch::Empty,
                Some(Patch::Blank | Patch::Blocked) | None => Patch::Blank,
            }
        };
        Corner {
            north_west: region(1, 1),
            north_east: region(1, 0),
            south_west: region(0, 1),
            south_east: region(0, 0),
        }
    }
}

/// Floods the blocked cells from the edge. Those that it does not reach are holes.
fn clear_outside(patches: &mut Grid<Patch>) {
    let size = patches.size();
    let mut clear = |cell: &Cell| {
        let is_blocked = patches[*cell] == Patch::Blocked;
        if is_blocked {
            patches[*cell] = Patch::Blank;
        }
        is_blocked
    };
    let is_on_edge = |&Cell { row, column }: &Cell| {
        row == 0 || column == 0 || row + 1 == size.rows || column + 1 == size.columns
    };
    let mut queue = VecDeque::new();
    for start in size.cells().filter(is_on_edge) {
        if clear(&start) {
            queue.push_back(start);
        }
        while let Some(cell) = queue.pop_front() {
            queue.extend(size.neighbours(cell).filter(&mut clear));
        }
    }
}

/// A number as it stands in a cell.
fn shown(number: Number) -> String {
    format!("{number:.6}")
}

/// The text that `write` writes.
fn in_memory(write: impl FnOnce(&mut dyn io::Write) -> io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).expect("writing to memory cannot fail");
    String::from_utf8(bytes).expect("only text is written")
}

/// A point of the grid. A line leaves it wherever it has different regions on either side. A region
/// is a tile, the `Empty` rest of a board, or the `Blank` that is no part of the board.
struct Corner {
    north_west: Patch,
    north_east: Patch,
    south_west: Patch,
    south_east: Patch,
}

impl Corner {
    fn up(&self) -> bool {
        self.north_west != self.north_east
    }

    fn down(&self) -> bool {
        self.south_west != self.south_east
    }

    fn left(&self) -> bool {
        self.north_west != self.south_west
    }

    fn right(&self) -> bool {
        self.north_east != self.south_east
    }
}
