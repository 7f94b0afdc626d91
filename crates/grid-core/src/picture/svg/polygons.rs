//! Regular hexagons and triangles, each of about the area of a square.
//!
//! Corners are pairs of integers, which are scaled last. So cells that share a corner agree on it.

use std::io::{self, Write};

use itertools::Itertools;

use super::lettering;
use crate::grid::{Cell, Size};
use crate::picture::label::{Label, Run};
use crate::picture::{Patch, Picture};
use crate::space::{Lattice, Layout, Point};

const ROOT_OF_3: f64 = 1.732_050_807_568_877;

/// How the cells of one lattice are drawn.
struct Form {
    /// The corners of a cell whose point is even, and of one whose point is odd.
    corners: [&'static [(i32, i32)]; 2],
    /// A column is one unit across, and a row so many down.
    row: i32,
    /// The lengths of those units.
    unit: (f64, f64),
}

const HEXAGON: Form = Form {
    corners: [&[(1, 0), (2, 1), (2, 3), (1, 4), (0, 3), (0, 1)], &[]],
    row: 3,
    unit: (0.55, 0.55 / ROOT_OF_3),
};
const TRIANGLE: Form = Form {
    corners: [&[(1, 0), (2, 1), (0, 1)], &[(0, 0), (2, 0), (1, 1)]],
    row: 1,
    unit: (0.75, 0.75 * ROOT_OF_3),
};

#[derive(Clone, Copy)]
pub(super) struct Polygons {
    layout: Layout,
    form: &'static Form,
}

impl Polygons {
    /// `None` for squares and cubes.
    pub(super) fn new(layout: Layout) -> Option<Self> {
        match layout.lattice() {
            Lattice::Hex => Some(Self { layout, form: &HEXAGON }),
            Lattice::Triangle => Some(Self { layout, form: &TRIANGLE }),
            Lattice::Square | Lattice::Cube => None,
        }
    }

    /// The room that a drawing of `size` takes.
    pub(super) fn extent(self, size: Size) -> Size {
        let last = Cell::new(size.rows.saturating_sub(1), size.columns);
        let lowest = self.form.corners[0].iter().map(|&(_, down)| down).max().unwrap_or(0);
        let (x, y) =
            self.scaled((last.column as i32 + 1, last.row as i32 * self.form.row + lowest));
        Size::new(y.ceil() as usize, x.ceil() as usize)
    }

    /// The path around `cell`.
    pub(super) fn path(self, cell: Cell) -> String {
        self.through(self.corners(self.layout.point(cell))) + "z"
    }

    pub(super) fn centre(self, cell: Cell) -> (f64, f64) {
        let corners = self.corners(self.layout.point(cell));
        let count = corners.len() as f64;
        let (x, y) = self.scaled(corners.fold((0, 0), |sum, it| (sum.0 + it.0, sum.1 + it.1)));
        (x / count, y / count)
    }

    /// The sides of `cell` that part it from other regions, but for those of earlier cells.
    pub(super) fn lines_around(self, cell: Cell, picture: &Picture) -> Vec<String> {
        let (point, region) = (self.layout.point(cell), picture.region(cell));
        if region == Patch::Blank {
            return Vec::new();
        }
        let has_line = |&next: &Point| {
            let cell = self.layout.cell(next, picture.patches.size());
            let beyond = cell.map_or(Patch::Blank, |cell| picture.region(cell));
            beyond == Patch::Blank || (beyond != region && next > point)
        };
        let line = |next: Point| {
            self.through(self.corners(point).filter(|corner| self.corners(next).contains(corner)))
        };
        self.layout.lattice().neighbours(point).filter(has_line).map(line).collect()
    }

    pub(super) fn write_label(self, label: &Label, out: &mut dyn Write) -> io::Result<()> {
        let Run { start, length } = label.across;
        let step = if self.layout.lattice() == Lattice::Hex { 2 } else { 1 };
        let last = Cell::new(start.row, start.column + step * (length - 1));
        let ((left, first_y), (right, _)) = (self.centre(start), self.centre(last));
        // Several triangles have the most room half way down their row.
        let is_lane = step == 1 && length > 1;
        let y = if is_lane { (start.row as f64 + 0.5) * self.form.unit.1 } else { first_y };
        let room = (right - left + if step == 2 { 0.85 } else { 0.5 }, 0.6);
        lettering::write_fitted(&label.text, ((left + right) / 2.0, y), room, out)
    }

    fn corners(self, point: Point) -> impl ExactSizeIterator<Item = (i32, i32)> {
        let Point { row, column, .. } = point - self.layout.point(Cell::default());
        let corners = self.form.corners[usize::from(!point.is_even())].iter();
        corners.map(move |(across, down)| (column + across, row * self.form.row + down))
    }

    fn through(self, corners: impl Iterator<Item = (i32, i32)>) -> String {
        let points = corners.map(|corner| self.scaled(corner));
        format!("M{}", points.map(|(x, y)| format!("{x:.2} {y:.2}")).format(" "))
    }

    fn scaled(self, (across, down): (i32, i32)) -> (f64, f64) {
        (f64::from(across) * self.form.unit.0, f64::from(down) * self.form.unit.1)
    }
}
