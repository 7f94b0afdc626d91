//! Tests of the public interface, in one program so that they link once.

mod burrtools;
mod everyday;
mod forms;
mod lettered;
mod messages;
mod pictures;
mod pictures_of_spaces;
mod read;
mod robustness;
mod spaces;
mod tables;
mod tiles;
mod words;
