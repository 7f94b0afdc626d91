#![doc = include_str!("../README.md")]

// A module imports only from its own group and from the groups above it.

// What every layer may use.
mod bits;
mod checkpoint;
mod error;
mod memory;
mod progress;
mod ranks;
mod run;
mod stop;
mod task;
mod threads;

// Numbered cells, and sets of them.
mod puzzle;

// What is worked out about the tilings of a puzzle, and the mathematics for it.
mod algebra;
mod arithmetic;

// Two layers that know nothing of each other: one makes puzzles, and the other solves them.
mod engine;
mod geometry;

// The caller's settings and results.
mod pattern;
mod position;
mod question;
mod sweeping;
mod tiler;
mod tiling;

// A module for each question.
mod by_copies;
mod count;
mod estimate;
mod pack;
mod reason;
mod recurrence;
mod sequence;
mod show;
mod terms;

pub use arithmetic::Modulus;
pub use checkpoint::Checkpoint;
pub use error::{CheckpointFault, Error, NoRecurrence, NotSpread};
pub use estimate::Estimate;
pub use geometry::obstacle::{Colouring, Cover, Obstacle, Totals};
pub use num_bigint::{BigInt, BigUint};
pub use pack::{Packer, Packing};
pub use pattern::{Pattern, Side};
pub use position::{BadPiece, PieceFault, Position};
pub use progress::Progress;
#[cfg(feature = "mpi")]
pub use ranks::mpi::MpiJob;
pub use recurrence::Recurrence;
pub use sequence::Strips;
pub use tiler::{Engine, Tiler};
pub use tiling::{PlacedTile, Tiling};
