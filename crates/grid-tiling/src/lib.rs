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

pub use error::{CheckpointFault, Error, NoRecurrence, NotSpread};
pub use math::arithmetic::Modulus;
pub use num_bigint::{BigInt, BigUint};
pub use progress::Progress;
pub use query::estimate::Estimate;
pub use query::pack::{Packer, Packing};
pub use query::pattern::{Pattern, Side};
pub use query::position::{BadPiece, PieceFault, Position};
pub use query::recurrence::Recurrence;
pub use query::sequence::Strips;
pub use query::tiler::{Engine, Tiler};
pub use query::tiling::{PlacedTile, Tiling};
pub use runtime::checkpoint::Checkpoint;
pub use runtime::memory::default_memory_limit;
#[cfg(feature = "mpi")]
pub use runtime::ranks::mpi::MpiJob;
pub use space::obstacle::{Colouring, Cover, Obstacle, Totals};
