//! An isometric view of a solid, with its pieces pulled apart.
//!
//! ```text
//!      layer            The eye looks down the diagonal, so a cube is a hexagon of three
//!        |              faces, and a cube hides another only if its coordinates have
//!       / \             a larger sum.
//!    row   column
//! ```
//!
//! No piece is turned. Each moves straight away from the middle of the picture, the nearest first,
//! until the hexagon around it is clear of those around the earlier ones. So every piece is seen
//! whole. That takes time in proportion to the square of their number.

use std::collections::HashSet;
use std::io::{self, Write};

use itertools::Itertools;

use super::{fill, lettering, INK};

/// A cube's row, column and layer.
pub(super) type Cube = [i32; 3];

/// The length of a cube's edge, in cells of the layers beside it.
const EDGE: f64 = 0.8;
/// The space between two pieces, in edges.
const GAP: f64 = 0.5;
/// Every piece is moved at least this many times as far out as it was.
const SPREAD: f64 = 1.5;

/// The faces that show, by the axis that points out of each: its corners, and how light it is.
const FACES: [([Cube; 4], f64); 3] = [
    ([[1, 0, 0], [1, 1, 0], [1, 1, 1], [1, 0, 1]], 0.88),
    ([[0, 1, 0], [0, 1, 1], [1, 1, 1], [1, 1, 0]], 0.72),
    ([[0, 0, 1], [1, 0, 1], [1, 1, 1], [0, 1, 1]], 1.0),
];

pub(super) struct Piece<'p> {
    pub(super) cubes: Vec<Cube>,
    pub(super) colour: [u8; 3],
    pub(super) label: Option<&'p str>,
}

/// A place in the picture, as row − column, column − layer and layer − row. Each is constant along
/// two sides of a cube's hexagon.
type Place = [f64; 3];

fn place([row, column, layer]: Cube) -> Place {
    [row - column, column - layer, layer - row].map(f64::from)
}

fn on_page([across, second, third]: Place) -> (f64, f64) {
    (-across * EDGE * 0.75f64.sqrt(), (second - third) * EDGE / 2.0)
}

/// The least and the most of each coordinate of a [`Place`].
#[derive(Clone, Copy)]
struct Hexagon([(f64, f64); 3]);

impl Hexagon {
    fn around(cubes: &[Cube]) -> Self {
        Self(std::array::from_fn(|axis| {
            let values = cubes.iter().map(|&cube| place(cube)[axis]);
            let (least, most) = values.minmax().into_option().unwrap_or_default();
            (least - 1.0, most + 1.0)
        }))
    }

    fn moved(self, shift: Place) -> Self {
        Self(std::array::from_fn(|at| (self.0[at].0 + shift[at], self.0[at].1 + shift[at])))
    }

    /// The first and last multiple of `step` that bring it too near the `other`, if any does.
    fn clash(self, step: Place, other: Self) -> Option<(f64, f64)> {
        let (mut first, mut last) = (f64::NEG_INFINITY, f64::INFINITY);
        for ((ours, theirs), step) in self.0.into_iter().zip(other.0).zip(step) {
            // A step of 0 gives infinities, which say that it always clashes, or never.
            let (one, two) = ((theirs.0 - GAP - ours.1) / step, (theirs.1 + GAP - ours.0) / step);
            first = first.max(one.min(two));
            last = last.min(one.max(two));
        }
        (first < last).then_some((first, last))
    }
}

/// Pieces, and where each has gone.
pub(super) struct Exploded<'p> {
    pieces: Vec<(Piece<'p>, Place)>,
    /// The top left corner of all that is drawn.
    corner: (f64, f64),
    pub(super) width: f64,
    pub(super) height: f64,
}

impl<'p> Exploded<'p> {
    pub(super) fn new(mut pieces: Vec<Piece<'p>>) -> Self {
        let middle = mean(pieces.iter().flat_map(|piece| &piece.cubes));
        let outwards = |piece: &Piece<'_>| -> Place {
            let centre = mean(piece.cubes.iter());
            std::array::from_fn(|axis| centre[axis] - middle[axis])
        };
        let distance = |place: Place| place.iter().map(|part| part * part).sum::<f64>().sqrt();
        pieces.sort_by_cached_key(|piece| (1000.0 * distance(outwards(piece))) as u64);

        let mut taken = Vec::new();
        let mut moved = Vec::new();
        for (index, piece) in pieces.into_iter().enumerate() {
            let hexagon = Hexagon::around(&piece.cubes);
            let (step, least) = match outwards(&piece) {
                // Pieces in the very middle leave it by each of six ways in turn.
                step if distance(step) < 0.01 => (way_out(index), 0.0),
                step => (step, SPREAD - 1.0),
            };
            let steps = first_clear(hexagon, step, least, &taken);
            let shift = step.map(|part| part * steps);
            taken.push(hexagon.moved(shift));
            moved.push((piece, shift));
        }

        let centres = moved
            .iter()
            .flat_map(|(piece, shift)| piece.cubes.iter().map(|&cube| shifted(cube, *shift)));
        let (left, right) = span(centres.clone().map(|(x, _)| x));
        let (top, bottom) = span(centres.map(|(_, y)| y));
        Self { pieces: moved, corner: (left, top), width: right - left, height: bottom - top }
    }

    /// Draws it with its top left corner at `(left, top)`.
    pub(super) fn write(&self, (left, top): (f64, f64), out: &mut dyn Write) -> io::Result<()> {
        for (piece, shift) in &self.pieces {
            let point = |cube: Cube| {
                let (x, y) = shifted(cube, *shift);
                (x - self.corner.0 + left, y - self.corner.1 + top)
            };
            piece.write(&point, out)?;
        }
        Ok(())
    }
}

impl Piece<'_> {
    /// Draws the faces that are not inside it, from the back to the front.
    fn write(&self, point: &dyn Fn(Cube) -> (f64, f64), out: &mut dyn Write) -> io::Result<()> {
        let cubes: HashSet<Cube> = self.cubes.iter().copied().collect();
        let by_depth = self.cubes.iter().sorted_by_key(|cube| cube.iter().sum::<i32>());
        let mut faces = Vec::new();
        for &cube in by_depth.clone() {
            for (axis, (corners, light)) in FACES.into_iter().enumerate() {
                let mut next = cube;
                next[axis] += 1;
                if !cubes.contains(&next) {
                    let corners = corners.map(|corner| point(plus(cube, corner)));
                    let corners = corners.iter().map(|(x, y)| format!("{x:.2} {y:.2}")).join(" ");
                    faces.push((format!("M{corners}z"), light));
                }
            }
        }

        writeln!(out, r#"<g stroke="{INK}" stroke-width=".025" stroke-linejoin="round">"#)?;
        // The faces then cover all of this thick line but the piece's outline.
        let all = faces.iter().map(|(path, _)| path).format("");
        writeln!(out, r#"<path stroke-width=".14" d="{all}"/>"#)?;
        for (path, light) in faces {
            fill(path, self.colour.map(|level| (f64::from(level) * light) as u8), out)?;
        }
        writeln!(out, "</g>")?;

        // Nothing hides the top of the nearest cube.
        let (Some(label), Some(&nearest)) = (self.label, by_depth.last()) else { return Ok(()) };
        let (x, y) = point(nearest);
        lettering::write_fitted(label, (x, y - EDGE / 2.0), (EDGE, 0.6 * EDGE), out)
    }
}

/// The least multiple of `step`, from `least` on, that moves `hexagon` clear of all that are `taken`.
fn first_clear(hexagon: Hexagon, step: Place, least: f64, taken: &[Hexagon]) -> f64 {
    let clashes = taken.iter().filter_map(|&other| hexagon.clash(step, other));
    let mut steps = least;
    for (first, last) in clashes.sorted_by(|one, other| one.0.total_cmp(&other.0)) {
        if first < steps {
            steps = steps.max(last);
        }
    }
    steps
}

fn way_out(index: usize) -> Place {
    let mut step = [0; 3];
    step[(index / 2 + 2) % 3] = if index.is_multiple_of(2) { -1 } else { 1 };
    place(step)
}

fn mean<'c>(cubes: impl Iterator<Item = &'c Cube> + Clone) -> Place {
    let count = cubes.clone().count() as f64;
    std::array::from_fn(|axis| cubes.clone().map(|&cube| place(cube)[axis]).sum::<f64>() / count)
}

fn plus(cube: Cube, step: Cube) -> Cube {
    std::array::from_fn(|axis| cube[axis] + step[axis])
}

fn shifted(cube: Cube, shift: Place) -> (f64, f64) {
    let place = place(cube);
    on_page(std::array::from_fn(|axis| place[axis] + shift[axis]))
}

/// From before the least of some `centres` of cubes to past the most.
fn span(centres: impl Iterator<Item = f64>) -> (f64, f64) {
    let (least, most) = centres.minmax().into_option().unwrap_or_default();
    (least - EDGE, most + EDGE)
}
