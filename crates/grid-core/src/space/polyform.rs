//! Shapes on any lattice.

use std::collections::BTreeSet;
use std::fmt;

use itertools::Itertools;

use super::lattice::{Lattice, Point, Turn};
use super::layout::Layout;
use super::sketch::{Sketch, Subject};
use crate::board::MAX_CELLS;
use crate::grid::{Cell, Offset, Size};
use crate::polyomino::{Polyomino, ShapeError};
use crate::symmetry::Turns;

/// From 1 to 256 connected cells of a lattice, in one orientation.
///
/// It displays as a drawing in which `/` ends a row and `|` parts the layers. `#` is a square, a
/// cube or a hexagon, and `^` and `v` are triangles.
///
/// ```
/// use grid_core::space::{Lattice, Polyform};
/// use grid_core::Turns;
///
/// let lozenge = Polyform::parse(Lattice::Triangle, "^v")?;
/// let forms = lozenge.orientations(Turns::Free);
/// assert_eq!(Vec::from_iter(forms.iter().map(Polyform::to_string)), ["^v", "v^", "^/v"]);
/// # Ok::<(), grid_core::space::DrawingError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Polyform {
    /// In its own drawing, against the top and left edges.
    cells: Vec<Cell>,
    layout: Layout,
    /// One for each cell, or none if all are 0.
    colours: Vec<u8>,
}

impl Polyform {
    /// The shape that `points` form, wherever they lie and in any order.
    pub fn new(
        lattice: Lattice,
        points: impl IntoIterator<Item = Point>,
    ) -> Result<Self, ShapeError> {
        Self::coloured(lattice, points.into_iter().map(|point| (point, 0)))
    }

    /// The same, with a [colour](super::Colours) for each point.
    pub fn coloured(
        lattice: Lattice,
        points: impl IntoIterator<Item = (Point, u8)>,
    ) -> Result<Self, ShapeError> {
        let distinct = points.into_iter().unique_by(|&(point, _)| point);
        let points = distinct.take(Polyomino::MAX_CELLS + 1).collect_vec();
        if points.len() > Polyomino::MAX_CELLS {
            return Err(ShapeError::TooLarge);
        }
        let mut unseen: BTreeSet<Point> = points.iter().map(|&(point, _)| point).collect();
        let first = unseen.pop_first().ok_or(ShapeError::Empty)?;
        let mut reached = vec![first];
        while let Some(point) = reached.pop() {
            reached.extend(lattice.neighbours(point).filter(|next| unseen.remove(next)));
        }
        let is_off_lattice = match lattice {
            Lattice::Cube => false,
            Lattice::Hex => first.layer != 0 || !first.is_even(),
            Lattice::Square | Lattice::Triangle => first.layer != 0,
        };
        if !unseen.is_empty() || is_off_lattice {
            return Err(ShapeError::NotConnected);
        }
        Ok(Self::normalised(lattice, points))
    }

    /// A rectangle of squares, unless it is empty or larger than any board. It may be past the limit
    /// of other shapes, and is then only for finding the best sum on a grid.
    pub fn rectangle(size: Size) -> Option<Self> {
        let cells = (1..=MAX_CELLS).contains(&size.area()).then(|| size.cells().collect())?;
        Some(Self { cells, layout: Layout::Flat, colours: Vec::new() })
    }

    /// The shape that some `cells` of a drawing form, if no join is crossed.
    pub fn from_cells(
        layout: Layout,
        cells: impl IntoIterator<Item = Cell>,
    ) -> Result<Self, ShapeError> {
        Self::new(layout.lattice(), cells.into_iter().map(|cell| layout.point(cell)))
    }

    /// Reads a drawing. Rows and layers may leave out their trailing dots.
    pub fn parse(lattice: Lattice, drawing: &str) -> Result<Self, DrawingError> {
        if lattice.is_staggered() {
            let mut sketch = Sketch::new(lattice, Subject::Tile);
            for (row, marks) in (1..).zip(drawing.split('/')) {
                sketch.push_row(marks).map_err(|cause| DrawingError::Row(row, cause))?;
            }
            return Ok(Self::from_sketch(sketch)?);
        }
        let mut points = Vec::new();
        for (row, marks) in (0..).zip(drawing.split('/')) {
            let mut point = Point::new(row, 0, 0);
            for mark in marks.chars() {
                match mark {
                    '#' => points.push(point),
                    '.' => {}
                    '|' if lattice == Lattice::Cube => point = Point::new(row, -1, point.layer + 1),
                    _ => return Err(ShapeError::UnknownCharacter(mark).into()),
                }
                point.column += 1;
            }
        }
        Ok(Self::new(lattice, points)?)
    }

    pub(crate) fn from_sketch(sketch: Sketch) -> Result<Self, ShapeError> {
        let (layout, marks) = sketch.finish();
        Self::from_cells(layout, marks.into_iter().map(|(cell, _)| cell))
    }

    /// What its own drawing means.
    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// The cells of that drawing, in reading order.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The point of each of those cells.
    pub fn points(&self) -> impl ExactSizeIterator<Item = Point> + Clone + '_ {
        self.cells.iter().map(|&cell| self.layout.point(cell))
    }

    /// The colour of each of those cells, or none if it has no colour.
    pub fn colours(&self) -> &[u8] {
        &self.colours
    }

    /// Each point with its colour.
    pub fn coloured_points(&self) -> impl Iterator<Item = (Point, u8)> + Clone + '_ {
        self.points().zip(self.colours.iter().copied().chain(std::iter::repeat(0)))
    }

    /// The steps in its drawing from the first cell to every cell, itself included.
    pub fn offsets(&self) -> Vec<Offset> {
        self.cells.iter().map(|cell| cell.offset_from(self.cells[0])).collect()
    }

    /// The size of its drawing. That of a solid has whole layers.
    pub fn size(&self) -> Size {
        let rows = self.cells[self.cells.len() - 1].row + 1;
        let used = self.cells.iter().map(|cell| cell.column + 1).max().unwrap_or(0);
        match self.layout {
            Layout::Solid { columns } => Size::new(rows, used.next_multiple_of(columns + 1) - 1),
            _ => Size::new(rows, used),
        }
    }

    /// The shape after a `turn` of its lattice.
    pub fn moved(&self, turn: Turn) -> Self {
        let lattice = self.layout.lattice();
        let image = |(point, colour)| {
            let point = lattice.point(turn.apply(lattice.vector(point)));
            (point.expect("a turn keeps its lattice"), colour)
        };
        Self::normalised(lattice, self.coloured_points().map(image).collect())
    }

    /// The different shapes that `turns` makes of this one, sorted.
    pub fn orientations(&self, turns: Turns) -> Vec<Self> {
        let mut shapes = if self.cells.len() > Polyomino::MAX_CELLS {
            // Only a rectangle is so large, and turning it cell by cell would be slow.
            let Size { rows, columns } = self.size();
            let turned =
                (turns != Turns::Fixed && rows != columns).then(|| Size::new(columns, rows));
            turned.and_then(Self::rectangle).into_iter().chain([self.clone()]).collect()
        } else {
            self.layout.lattice().turns(turns).iter().map(|&turn| self.moved(turn)).collect_vec()
        };
        shapes.sort();
        shapes.dedup();
        shapes
    }

    /// The shape with one more cell, in every way.
    pub(crate) fn grown(&self) -> impl Iterator<Item = Self> + '_ {
        let lattice = self.layout.lattice();
        let beside = self.points().flat_map(move |point| lattice.neighbours(point));
        beside.filter(|point| !self.points().contains(point)).map(move |added| {
            Self::normalised(lattice, self.coloured_points().chain([(added, 0)]).collect())
        })
    }

    /// The same shape in cubes, if it is of squares and `lattice` is of cubes.
    pub(crate) fn on(self, lattice: Lattice) -> Self {
        match (self.layout, lattice) {
            (Layout::Flat, Lattice::Cube) => {
                Self { layout: Layout::Solid { columns: self.size().columns }, ..self }
            }
            _ => self,
        }
    }

    fn normalised(lattice: Lattice, mut points: Vec<(Point, u8)>) -> Self {
        points.sort_unstable();
        let least = |of: fn(&Point) -> i32| points.iter().map(|(point, _)| of(point)).min();
        let corner = Point::new(
            points[0].0.row,
            least(|point| point.column).unwrap_or(0),
            least(|point| point.layer).unwrap_or(0),
        );
        let widths = points.iter().map(|(point, _)| point.column - corner.column + 1);
        let columns = widths.max().unwrap_or(0) as usize;
        let cell = |&(point, _): &(Point, u8)| {
            let Point { row, column, layer } = point - corner;
            Cell::new(row as usize, layer as usize * (columns + 1) + column as usize)
        };
        let colours = points.iter().map(|&(_, colour)| colour);
        let is_coloured = colours.clone().any(|colour| colour != 0);
        Self {
            cells: points.iter().map(cell).collect(),
            layout: Layout::of(lattice, columns, !corner.is_even()),
            colours: if is_coloured { colours.collect() } else { Vec::new() },
        }
    }
}

impl From<Polyomino> for Polyform {
    fn from(shape: Polyomino) -> Self {
        Self { cells: shape.cells().to_vec(), layout: Layout::Flat, colours: Vec::new() }
    }
}

impl fmt::Display for Polyform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_solid = self.layout.lattice() == Lattice::Cube;
        for cell in self.size().cells() {
            if cell.column == 0 && cell.row > 0 {
                f.write_str("/")?;
            }
            let mark = match self.cells.binary_search(&cell) {
                Ok(_) => self.layout.triangle(cell).unwrap_or('#'),
                Err(_) if is_solid && !self.layout.is_site(cell) => '|',
                Err(_) => '.',
            };
            write!(f, "{mark}")?;
        }
        Ok(())
    }
}

/// Why a drawing is no [`Polyform`]. Displays as the end of a sentence about the drawing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DrawingError {
    /// Its cells are no shape.
    Shape(ShapeError),
    /// This row, counted from 1, does not fit the lattice, for this reason.
    Row(usize, String),
}

impl From<ShapeError> for DrawingError {
    fn from(cause: ShapeError) -> Self {
        Self::Shape(cause)
    }
}

impl fmt::Display for DrawingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Shape(cause) => cause.fmt(f),
            Self::Row(row, cause) => write!(f, "is wrong in row {row}: {cause}"),
        }
    }
}

impl std::error::Error for DrawingError {}
