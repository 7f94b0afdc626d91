//! Grids, polyominoes, input and errors, shared by the problem crates.
