//! `gridwork._native`: the libraries, for the Python package in `python/gridwork`.
//!
//! That package checks the types of its arguments, and makes objects of the plain data from here.

mod grids;
mod job;
mod numbers;
mod puzzle;
mod questions;
mod tiling;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::grids::{best, heat_map};
    #[pymodule_export]
    use crate::puzzle::Puzzle;
    #[pymodule_export]
    use crate::questions::{
        challenge, count, estimate, explain, pack, pack_weighted, recurrence, tilings, Listing,
        Recurrence,
    };
    #[pymodule_export]
    use crate::tiling::Tiling;
}
