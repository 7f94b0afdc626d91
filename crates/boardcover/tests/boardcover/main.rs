//! Tests of the library and the command, in one program so that they link once.

mod boards;
mod burrtools;
mod checkpoints;
mod command;
mod designing;
mod dominoes;
mod engines;
mod faults;
mod flags;
mod large;
#[cfg(target_os = "linux")]
mod memory;
#[cfg(feature = "mpi")]
mod mpi;
mod naive;
mod packing;
mod patterns;
mod positions;
mod properties;
mod published;
mod random;
mod reasons;
mod settings;
mod spaces;
mod weighted;
