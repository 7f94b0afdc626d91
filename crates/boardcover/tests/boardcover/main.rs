//! Tests of the library and the command, in one program so that they link once.

mod boards;
mod command;
mod dominoes;
mod engines;
mod large;
mod naive;
mod packing;
mod patterns;
mod positions;
mod properties;
mod published;
mod published_values;
mod random;
mod reasons;
mod released;
