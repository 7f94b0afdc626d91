//! Pictures of tiles in any space, for a terminal or as SVG.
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
mod lines;
mod outside;
mod palette;
mod svg;
mod terminal;

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::ops::Range;

use crate::board::{Board, Square};
use crate::grid::{Cell, Grid, Size};
use crate::space::{Lattice, Layout, Point, Polyform, Region};
use crate::values::Number;
use label::Label;
use lines::Edge;
use palette::Paint;
pub use svg::svg;
#[cfg(feature = "cli")]
pub(crate) use svg::{draw_panel, Page};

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
///
/// A solid is drawn by layers, each seen from above, and the first is at the bottom.
#[derive(Clone, Debug)]
pub struct Picture {
    layout: Layout,
    patches: Grid<Patch>,
    /// Where a tile that crosses a join is open at the rim, or touches itself and is not joined.
    exceptions: BTreeSet<Edge>,
    /// The colour of each tile.
    colours: Vec<Paint>,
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
    /// A cell of a board that has a colour.
    Painted(Paint),
    Blocked,
    Tile(u32),
}

impl Picture {
    /// The most pictures that belong in one SVG.
    pub const MAX_IN_SVG: usize = 100;

    /// The red, green and blue of a tile that has this `colour`.
    pub fn rgb(colour: usize) -> [u8; 3] {
        Paint::new(colour).rgb()
    }

    /// A blank grid.
    pub fn new(size: Size) -> Self {
        Self {
            layout: Layout::Flat,
            patches: Grid::filled(size, Patch::Blank),
            exceptions: BTreeSet::new(),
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
        Self::of_sites(Layout::Flat, board)
    }

    /// The same in any space. Joined edges get arrows, and have no outside beyond them. Nor has a
    /// solid any, so that its layers line up.
    ///
    /// ```
    /// use grid_core::picture::{Ink, Picture};
    /// use grid_core::space::{Geometry, Lattice, Outline};
    /// use grid_core::Cell;
    ///
    /// let hexagons = Geometry { lattice: Lattice::Hex, ..Geometry::default() };
    /// let mut picture = Picture::of_region(&Outline::Hexagon(2).region(hexagons)?);
    /// picture.add_labelled_tile(&[Cell::new(1, 0), Cell::new(1, 2), Cell::new(2, 1)], 0, "red");
    /// assert_eq!(picture.text(Ink::Plain).lines().nth(3), Some("│  red  │ · │"));
    /// # Ok::<(), grid_core::space::SpaceError>(())
    /// ```
    pub fn of_region(region: &Region) -> Self {
        Self::of_sites(region.layout(), region.sites())
    }

    /// One tile on its own. One of cubes lies in a box, so that its layers line up.
    pub fn of_shape(shape: &Polyform, colour: usize) -> Self {
        let mut picture = match shape.layout() {
            layout @ Layout::Solid { .. } => {
                Self::of_sites(layout, &Board::filled(shape.size(), Square::Open))
            }
            layout => Self { layout, ..Self::new(shape.size()) },
        };
        picture.add_tile(shape.cells(), colour);
        picture
    }

    /// Like [`of_region`](Self::of_region), for the two parts of a region that show.
    pub fn of_sites(layout: Layout, sites: &Board) -> Self {
        let mut patches = Grid::from_fn(sites.size(), |cell| match sites[cell] {
            _ if !layout.is_site(cell) => Patch::Blank,
            Square::Open => Patch::Empty,
            Square::Blocked => Patch::Blocked,
        });
        if layout.lattice() != Lattice::Cube {
            outside::clear(&mut patches, layout);
        }
        Self { layout, patches, ..Self::new(Size::default()) }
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

    /// Outlines `cells` as one tile. Tiles with the same `colour` look alike; there are 36.
    pub fn add_tile(&mut self, cells: &[Cell], colour: usize) {
        for &cell in cells {
            self.patches[cell] = Patch::Tile(self.colours.len() as u32);
        }
        self.colours.push(Paint::new(colour));
    }

    /// Like [`add_tile`](Self::add_tile), with a [`label`](Self::label) on the tile.
    pub fn add_labelled_tile(&mut self, cells: &[Cell], colour: usize, label: &str) {
        self.add_tile(cells, colour);
        self.label(cells, label);
    }

    /// Writes `text` on the tile that has these `cells`. Where layers or joins cut the tile into
    /// parts, each part gets it.
    ///
    /// An SVG makes a long label smaller. Text widens its cells, or else puts it in a footnote.
    pub fn label(&mut self, cells: &[Cell], text: &str) {
        match self.layout {
            Layout::Solid { .. } | Layout::Wrapped(_) => {
                self.parts(cells).iter().for_each(|part| self.add_label(part, text));
            }
            _ => self.add_label(cells, text),
        }
    }

    /// Says how a tile that has been added crosses the joins of a wrapped board. Its points are
    /// `unwrapped`: they go on past the edges, as on a plane that repeats the board.
    pub fn cross_joins(&mut self, unwrapped: &[Point]) {
        self.exceptions.extend(lines::exceptions(unwrapped, self.layout, self.patches.size()));
    }

    /// Gives one cell of a board a `colour` and a short `label`, and no outline of its own.
    pub fn paint(&mut self, cell: Cell, colour: usize, label: &str) {
        self.patches[cell] = Patch::Painted(Paint::new(colour));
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
        if let Some(label) = Label::new(cells, text, self.layout.lattice()) {
            self.labels.insert(label.across.start, label);
        }
    }

    /// The colour of a tile or of a painted cell.
    fn colour(&self, patch: Patch) -> Option<[u8; 3]> {
        match patch {
            Patch::Tile(tile) => Some(self.colours[tile as usize].rgb()),
            Patch::Painted(colour) => Some(colour.rgb()),
            Patch::Blank | Patch::Empty | Patch::Blocked => None,
        }
    }

    /// The columns of each layer. Only a solid has more than one.
    fn layers(&self) -> Vec<Range<usize>> {
        let all = self.patches.size().columns;
        let width = if let Layout::Solid { columns } = self.layout { columns } else { all };
        (0..=all - width).step_by(width + 1).map(|first| first..first + width).collect()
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
