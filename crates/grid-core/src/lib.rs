//! Gridwork's library for grid problems.
//!
//! | To | Use |
//! |---|---|
//! | write a solution's `main`, and read its input | [`contest`], [`Scanner`] |
//! | hold, search, turn and crop a rectangle of values | [`Grid`] |
//! | move about in it | [`Size`], [`Cell`], [`Direction`] |
//! | find distances, paths and connected groups | [`ShortestPaths`], [`components`] |
//! | add up rectangles | [`PrefixSums`] |
//! | turn a shape, and list its placements | [`Polyomino`] |
//! | count modulo a number | [`Modular`] |
//! | write a generator, a validator, a checker or an interactor | [`kit`] |
//! | read boards and tables in the many forms that people save | [`Reader`], [`board`], [`values`] |
//! | hold boards and shapes of cubes, hexagons or triangles | [`space`] |
//!
//! ```
//! use grid_core::{board, Polyomino, Reader, Turns};
//!
//! let mut reader = Reader::new("room.txt", "2 3\r\n. . X\r\n. . .\r\n".as_bytes());
//! let room = &board::read_all(&mut reader)?[0];
//! assert_eq!(room.to_string(), "..#\n...\n");
//!
//! let tromino: Polyomino = "#./##".parse()?;
//! assert_eq!(tromino.orientations(Turns::Free).len(), 4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Apart from [`kit`] and its features, the crate needs only the standard library and Rust
//! 1.75, so that it can be bundled into a submission.

pub mod board;
pub mod contest;
mod direction;
mod error;
mod grid;
pub mod kit;
mod modular;
mod placements;
mod polyomino;
mod prefix_sums;
pub mod program;
mod reader;
mod reshape;
mod scanner;
mod search;
mod symmetry;
pub mod values;

#[cfg(feature = "burrtools")]
pub mod burrtools;
#[cfg(feature = "sizes")]
mod byte_size;
#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "pictures")]
pub mod picture;
#[cfg(feature = "workers")]
mod room;
#[cfg(feature = "tiles")]
pub mod space;
#[cfg(feature = "tiles")]
pub mod tiles;
#[cfg(feature = "workers")]
mod workers;

#[cfg(feature = "sizes")]
pub use byte_size::ByteSize;
pub use direction::Direction;
pub use error::{printable, quoted, InputError, Note};
pub use grid::{Cell, Grid, Offset, Size};
pub use modular::Modular;
pub use placements::Placement;
pub use polyomino::{Polyomino, ShapeError};
pub use prefix_sums::PrefixSums;
pub use reader::Reader;
pub use scanner::Scanner;
pub use search::{components, ShortestPaths};
pub use symmetry::{Symmetry, Turns};
#[cfg(feature = "workers")]
pub use {room::room_for, workers::Workers};
