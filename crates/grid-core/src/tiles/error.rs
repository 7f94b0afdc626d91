//! What can be wrong with a tile list.

use std::fmt;

use crate::error::quoted;
use crate::polyomino::ShapeError;
use crate::space::{DrawingError, Lattice};

/// An item of a tile list that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TileError {
    /// The list, or an item of it, is empty.
    Missing,
    /// A name that no tile or family has, and the names most like it.
    Name(String, Vec<&'static str>),
    /// A drawing that is not a shape.
    Drawing(String, DrawingError),
    /// An item that is not on the lattice of the board.
    #[non_exhaustive]
    Lattice {
        /// What was written.
        item: String,
        /// What it is made of.
        own: Lattice,
        /// What the board is made of.
        wanted: Lattice,
    },
    /// An `anyN` with no cells or too many.
    #[non_exhaustive]
    Family {
        /// What was written.
        item: String,
        /// What it would be made of.
        lattice: Lattice,
        /// The greatest `N` there.
        largest: usize,
    },
    /// An item whose supply is not a number or a rising range.
    Supply(String),
    /// A rectangle with no cells or too many.
    Rectangle(String, ShapeError),
    /// A rectangle that is larger than any board.
    Vast(String),
    /// A tile that is listed again to no effect, with what was probably meant.
    Repeat(String),
}

impl fmt::Display for TileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing => write!(f, "the tile list has an empty item; try `L3` or `I2,T4:2`"),
            Self::Name(name, _) if name.contains(' ') => {
                write!(f, "unknown tile {}; tiles are separated by commas", quoted(name))
            }
            Self::Name(name, near) if near.is_empty() => write!(
                f,
                "unknown tile {}; try a name such as L3 or T4, a family such as pentominoes, \
                 a rectangle such as 2x3, or a drawing such as '###/.#.'",
                quoted(name)
            ),
            Self::Repeat(message) => f.write_str(message),
            Self::Name(name, near) => {
                write!(f, "unknown tile {}; the nearest names are {}", quoted(name), near.join(", "))
            }
            Self::Drawing(drawing, cause) => write!(f, "the drawing {} {cause}", quoted(drawing)),
            Self::Lattice { item, own, wanted } => {
                let advice = match (own, wanted) {
                    (Lattice::Hex, _) => "add --lattice hex",
                    (Lattice::Triangle, _) => "add --lattice triangle",
                    (_, Lattice::Hex) => "try --tiles any2, tetrahexes or '# #/ #'",
                    (_, Lattice::Triangle) => "try --tiles any2, hexiamonds or '^v^'",
                    _ => "it needs a board with layers",
                };
                write!(f, "{} is made of {own}, not of {wanted}; {advice}", quoted(item))
            }
            Self::Family { item, lattice, largest } => {
                write!(f, "{} is not among any1 to any{largest}, the limit on {lattice}", quoted(item))
            }
            Self::Rectangle(size, ShapeError::Empty) => {
                write!(f, "the rectangle {} has a side of 0, but a side is at least 1", quoted(size))
            }
            Self::Rectangle(size, cause) => write!(f, "the rectangle {} {cause}", quoted(size)),
            Self::Vast(size) => {
                write!(f, "the rectangle {} is past the limit of 16 million cells", quoted(size))
            }
            Self::Supply(item) => write!(
                f,
                "bad supply in {}: expected a number up to {} or a rising range, as in `T4:2` or `I1:0-1`",
                quoted(item),
                u32::MAX
            ),
        }
    }
}

impl std::error::Error for TileError {}
