//! A board in any space.

use std::collections::BTreeSet;
use std::fmt;

use super::lattice::Lattice;
use super::layout::{Layout, Wrap};
use crate::board::{Board, Square};
use crate::grid::{Cell, Grid, Size};

/// How a board is to be taken. Each field is the flag with that name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Geometry {
    /// What it is made of. A board of squares that has layers is one of cubes.
    pub lattice: Lattice,
    /// The edges that are joined.
    pub wrap: Option<Wrap>,
    /// Whether every cell may stay empty.
    pub gaps: bool,
}

/// The cells that tiles may cover, in any space. Displays as its drawing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    layout: Layout,
    sites: Board,
    optional: Option<Grid<bool>>,
    colours: Option<Box<Colours>>,
}

/// Colours that say which part of a tile may lie on which cell. Colour 0 goes with any.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Colours {
    /// The colour of each cell of the drawing.
    pub cells: Grid<u8>,
    /// Each colour of a tile, with a colour of the board that it may lie on.
    pub allowed: BTreeSet<(u8, u8)>,
}

impl Colours {
    /// Whether a part of a tile that has `colour` may lie on `cell`.
    pub fn admit(&self, colour: u8, cell: Cell) -> bool {
        let beneath = self.cells[cell];
        colour == 0 || beneath == 0 || self.allowed.contains(&(colour, beneath))
    }
}

/// A flat board of squares.
impl From<Board> for Region {
    fn from(sites: Board) -> Self {
        Self { layout: Layout::Flat, sites, optional: None, colours: None }
    }
}

impl Region {
    /// The open cells of the drawing `sites`. What lies between hexagons or layers is blocked.
    pub fn new(layout: Layout, mut sites: Board) -> Self {
        if layout.lattice() != Lattice::Square {
            for cell in sites.size().cells().filter(|&cell| !layout.is_site(cell)) {
                sites[cell] = Square::Blocked;
            }
        }
        Self { layout, ..sites.into() }
    }

    /// Joins its edges and lets its cells stay empty, if `geometry` says so.
    pub fn with_geometry(mut self, geometry: Geometry) -> Result<Self, SpaceError> {
        if let Some(wrap) = geometry.wrap {
            if self.layout.lattice() != Lattice::Square {
                return Err(SpaceError::CannotWrap(self.layout.lattice()));
            }
            self.layout = Layout::Wrapped(wrap);
        }
        if geometry.gaps {
            self.optional = Some(self.sites.map(|&square| square == Square::Open));
        }
        Ok(self)
    }

    /// A flat board of squares as one layer of cubes. Any other stays as it is.
    pub fn in_cubes(self) -> Self {
        match self.layout {
            Layout::Flat => Self { layout: Layout::Solid { columns: self.size().columns }, ..self },
            _ => self,
        }
    }

    /// Gives its cells colours.
    ///
    /// # Panics
    ///
    /// If their grid is not of the size of the drawing.
    pub fn with_colours(self, colours: Colours) -> Self {
        assert_eq!(colours.cells.size(), self.size(), "each cell has a colour");
        Self { colours: Some(colours.into()), ..self }
    }

    /// Lets an open `cell` stay empty.
    pub fn make_optional(&mut self, cell: Cell) {
        let size = self.size();
        let is_open = self.is_open(cell);
        self.optional.get_or_insert_with(|| Grid::filled(size, false))[cell] = is_open;
    }

    /// Opens or blocks `cell`, which must then be covered or cannot be.
    pub fn set(&mut self, cell: Cell, square: Square) {
        self.sites[cell] = if self.layout.is_site(cell) { square } else { Square::Blocked };
        if let Some(optional) = &mut self.optional {
            optional[cell] = false;
        }
    }

    /// What its drawing means.
    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// Its drawing, in which the cells that may be covered are open.
    pub fn sites(&self) -> &Board {
        &self.sites
    }

    /// The size of its drawing.
    pub fn size(&self) -> Size {
        self.sites.size()
    }

    /// Which cells may stay empty, unless none ever could.
    pub fn optional(&self) -> Option<&Grid<bool>> {
        self.optional.as_ref()
    }

    /// The colours of its cells, if they have any.
    pub fn colours(&self) -> Option<&Colours> {
        self.colours.as_deref()
    }

    /// Whether `cell` is in the drawing, and may be covered.
    pub fn is_open(&self, cell: Cell) -> bool {
        self.sites.get(cell) == Some(&Square::Open)
    }

    /// The character that draws `cell`.
    pub fn mark(&self, cell: Cell) -> char {
        let is_staggered = self.layout.lattice().is_staggered();
        match self.sites[cell] {
            Square::Blocked if is_staggered => ' ',
            Square::Blocked if self.layout.is_site(cell) => '#',
            Square::Blocked => '|',
            Square::Open if self.optional().is_some_and(|optional| optional[cell]) => '+',
            Square::Open => self.layout.triangle(cell).unwrap_or('.'),
        }
    }
}

impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Size { rows, columns } = self.size();
        for row in 0..rows {
            let marks: String =
                (0..columns).map(|column| self.mark(Cell { row, column })).collect();
            writeln!(f, "{}", marks.trim_end())?;
        }
        Ok(())
    }
}

/// Why there is no such board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SpaceError {
    /// A board on this lattice has no edges to join.
    CannotWrap(Lattice),
    /// The outline of this name does not exist on this lattice.
    NoOutline(&'static str, Lattice),
    /// Its drawing has more than [`MAX_CELLS`](crate::board::MAX_CELLS).
    TooLarge,
}

impl fmt::Display for SpaceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CannotWrap(lattice) => {
                write!(f, "--wrap is for flat boards of squares, and does not go with {lattice}")
            }
            Self::NoOutline(name, lattice) if lattice.is_staggered() => {
                write!(f, "{name} is not made of {lattice}; leave out --lattice")
            }
            Self::NoOutline(name, lattice) => {
                write!(
                    f,
                    "{name} is not made of {lattice}; add --lattice hex or --lattice triangle"
                )
            }
            Self::TooLarge => write!(f, "the board is past the limit of 16 million cells"),
        }
    }
}

impl std::error::Error for SpaceError {}
