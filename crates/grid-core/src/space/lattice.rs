//! The four lattices: their points, their neighbours and their turns.
//!
//! Each point has a [`Vector`] of three integers. For squares and cubes those are its coordinates.
//! Hexagons and triangles lie in lanes that run in three directions, and the vector numbers the
//! three lanes that cross in the cell. Every turn of every lattice then just permutes a vector and
//! changes its signs.

use std::fmt;
use std::ops::{Add, Sub};
use std::sync::LazyLock;

use itertools::{iproduct, Itertools};

use crate::symmetry::Turns;

/// What boards and tiles are made of. Displays as `squares`, `cubes` and so on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Lattice {
    /// Squares, with four neighbours each.
    #[default]
    Square,
    /// Cubes, with six.
    Cube,
    /// Hexagons, with six. They are the points whose row and column have an even sum.
    Hex,
    /// Triangles, with three. One points up if its row and column have an even sum.
    Triangle,
}

/// A cell of an endless lattice, or a step between two. Points compare as a drawing is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// From the top.
    pub row: i32,
    /// It is 0 outside a solid.
    pub layer: i32,
    /// From the left.
    pub column: i32,
}

/// The three numbers of a point that a [`Turn`] acts on. The first follows its row.
pub type Vector = [i32; 3];

impl Point {
    /// The point at `row`, `column` and `layer`.
    pub const fn new(row: i32, column: i32, layer: i32) -> Self {
        Self { row, column, layer }
    }

    /// Whether its row and column have an even sum.
    pub fn is_even(self) -> bool {
        (self.row + self.column) % 2 == 0
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, step: Self) -> Self {
        Self::new(self.row + step.row, self.column + step.column, self.layer + step.layer)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, origin: Self) -> Self {
        Self::new(self.row - origin.row, self.column - origin.column, self.layer - origin.layer)
    }
}

const fn flat(row: i32, column: i32) -> Point {
    Point::new(row, column, 0)
}

const SQUARE_STEPS: [Point; 4] = [flat(-1, 0), flat(0, -1), flat(0, 1), flat(1, 0)];
const CUBE_STEPS: [Point; 6] =
    [flat(-1, 0), Point::new(0, 0, -1), flat(0, -1), flat(0, 1), Point::new(0, 0, 1), flat(1, 0)];
const HEX_STEPS: [Point; 6] =
    [flat(-1, -1), flat(-1, 1), flat(0, -2), flat(0, 2), flat(1, -1), flat(1, 1)];

impl Lattice {
    /// The points that share a side with `point`, in reading order.
    pub fn neighbours(self, point: Point) -> impl Iterator<Item = Point> {
        let steps: &[Point] = match self {
            Self::Square => &SQUARE_STEPS,
            Self::Cube => &CUBE_STEPS,
            Self::Hex => &HEX_STEPS,
            Self::Triangle if point.is_even() => &SQUARE_STEPS[1..],
            Self::Triangle => &SQUARE_STEPS[..3],
        };
        steps.iter().map(move |&step| point + step)
    }

    /// Whether it is drawn with each row shifted against the next, so that the position decides.
    pub fn is_staggered(self) -> bool {
        matches!(self, Self::Hex | Self::Triangle)
    }

    /// Whether the lattice looks the same after this `step`.
    pub fn repeats_after(self, step: Point) -> bool {
        !self.is_staggered() || step.is_even()
    }

    /// How tiles move unless something else is asked for: as real pieces can.
    pub fn usual_turns(self) -> Turns {
        match self {
            Self::Cube => Turns::Rotate,
            _ => Turns::Free,
        }
    }

    /// The turns that `turns` allows, the identity first.
    pub fn turns(self, turns: Turns) -> &'static [Turn] {
        static OF_SQUARES: LazyLock<Vec<Turn>> = LazyLock::new(|| Lattice::Square.list_turns());
        static OF_CUBES: LazyLock<Vec<Turn>> = LazyLock::new(|| Lattice::Cube.list_turns());
        static OF_LANES: LazyLock<Vec<Turn>> = LazyLock::new(|| Lattice::Hex.list_turns());
        let all = match self {
            Self::Square => &OF_SQUARES,
            Self::Cube => &OF_CUBES,
            Self::Hex | Self::Triangle => &OF_LANES,
        };
        match turns {
            Turns::Free => all,
            Turns::Rotate => &all[..all.len() / 2],
            Turns::Fixed => &all[..1],
        }
    }

    /// The rotations, and then the mirror images.
    fn list_turns(self) -> Vec<Turn> {
        let mut rotations = Vec::new();
        let mut mirrors = Vec::new();
        let even = [[0, 1, 2], [1, 2, 0], [2, 0, 1]];
        let odd = [[1, 0, 2], [0, 2, 1], [2, 1, 0]];
        for axes in even.into_iter().chain(odd) {
            let is_odd = odd.contains(&axes);
            for signs in iproduct!([1, -1], [1, -1], [1, -1]).map(Vector::from) {
                let (is_turn, is_mirror) = match self {
                    Self::Hex | Self::Triangle => (signs.iter().all_equal(), is_odd),
                    Self::Square | Self::Cube => {
                        let keeps_layer = axes[2] == 2 && signs[2] == 1;
                        let reverses = signs.iter().product::<i32>() < 0;
                        (self == Self::Cube || keeps_layer, is_odd != reverses)
                    }
                };
                if is_turn {
                    let list = if is_mirror { &mut mirrors } else { &mut rotations };
                    list.push(Turn { axes, signs });
                }
            }
        }
        rotations.append(&mut mirrors);
        rotations
    }

    /// The vector of `point`. On a parallelogram, its second number follows the slanted columns.
    pub fn vector(self, Point { row, column, layer }: Point) -> Vector {
        match self {
            Self::Square | Self::Cube => [row, column, layer],
            Self::Hex => [row, (column - row) / 2, -(column + row) / 2],
            // Lanes get odd numbers, so that a half turn about a corner only changes their signs.
            Self::Triangle => {
                let falling = (column - row + 1).div_euclid(2);
                let rising = (column + row).div_euclid(2);
                [2 * row + 1, 2 * falling - 1, -2 * rising - 1]
            }
        }
    }

    /// The point of `vector`, if its lanes meet in one.
    pub fn point(self, vector: Vector) -> Option<Point> {
        let [first, second, third] = vector;
        let point = match self {
            Self::Square | Self::Cube => return Some(Point::new(first, second, third)),
            Self::Hex => flat(first, second - third),
            Self::Triangle => flat(first.div_euclid(2), (second - third) / 2),
        };
        (self.vector(point) == vector).then_some(point)
    }
}

impl fmt::Display for Lattice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Square => "squares",
            Self::Cube => "cubes",
            Self::Hex => "hexagons",
            Self::Triangle => "triangles",
        })
    }
}

/// A rotation or a mirror image of a lattice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turn {
    /// Where each number of the new vector comes from.
    axes: [u8; 3],
    signs: Vector,
}

impl Turn {
    /// The mirror of squares that swaps the top and the bottom.
    pub const UPSIDE_DOWN: Self = Self { axes: [0, 1, 2], signs: [-1, 1, 1] };

    /// What becomes of `vector`.
    pub fn apply(self, vector: Vector) -> Vector {
        std::array::from_fn(|axis| self.signs[axis] * vector[usize::from(self.axes[axis])])
    }

    /// Whether rows stay rows.
    pub fn keeps_rows(self) -> bool {
        self.axes[0] == 0
    }
}
