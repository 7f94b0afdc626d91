//! Boards and shapes in any space: squares, cubes, hexagons, triangles, and boards whose edges are
//! joined.
//!
//! Every space is drawn on paper, and a cell is known by its [`Cell`](crate::Cell) in that drawing:
//!
//! ```text
//! ..#      ##|#.       . .       ^v^
//! ...      #.|..      . . .      v^v
//!                      . .
//! ```
//!
//! A [`Layout`] says what a drawing means. It turns a cell into a [`Point`] of a [`Lattice`], where
//! there are neighbours and [`Turn`]s. A [`Region`] is a board, and a [`Polyform`] is a shape.
//!
//! ```
//! use grid_core::space::{Geometry, Lattice, Outline, Polyform};
//! use grid_core::Turns;
//!
//! let triangles = Geometry { lattice: Lattice::Triangle, ..Geometry::default() };
//! assert_eq!(Outline::Hexagon(1).region(triangles)?.to_string(), "^v^\nv^v\n");
//!
//! let corner = Polyform::parse(Lattice::Cube, "##|#./#.|..")?;
//! assert_eq!(corner.orientations(Turns::Rotate).len(), 8);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod lattice;
mod layout;
mod names;
mod outline;
mod polyform;
mod read;
mod region;
pub(crate) mod sketch;

pub use lattice::{Lattice, Point, Turn, Vector};
pub use layout::{Layout, Wrap};
pub use names::UnknownName;
pub use outline::Outline;
pub use polyform::{DrawingError, Polyform};
pub use read::{Drawn, Piece, RegionReader};
pub use region::{Colours, Geometry, Region, SpaceError};
