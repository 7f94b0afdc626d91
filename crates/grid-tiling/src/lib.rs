#![doc = include_str!("../README.md")]

// Each module imports only from those above it.
mod error;
mod progress;

mod runtime;

mod math;

mod puzzle;

mod engine;

mod space;

mod strategy;

mod query;

mod tiler;

pub use error::{CheckpointFault, Error, NoRecurrence};
pub use math::arithmetic::Modulus;
pub use num_bigint::{BigInt, BigUint};
pub use progress::Progress;
pub use query::challenge::Challenge;
pub use query::estimate::Estimate;
pub use query::listing::Tilings;
pub use query::pack::weighted::WeightedPacking;
pub use query::pack::Packing;
pub use query::recurrence::Recurrence;
pub use runtime::checkpoint::Checkpoint;
pub use runtime::memory::default_memory_limit;
#[cfg(feature = "mpi")]
pub use runtime::ranks::mpi::MpiJob;
pub use space::flat::obstacle::{Colouring, Cover, Obstacle, Totals};
pub use space::{BadPiece, Pattern, PieceFault, PlacedTile, Position, Side, Start, Tiling};
pub use strategy::Engine;
pub use tiler::answers::NoTiling;
pub use tiler::boards::Boards;
pub use tiler::packer::Packer;
pub use tiler::question::{Answer, Options, Question};
pub use tiler::setup::{Document, Setup, Written};
pub use tiler::Tiler;
