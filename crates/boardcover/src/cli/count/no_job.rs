//! `--mpi`, in a build without it.

use std::num::NonZeroUsize;

use boardcover::Tiler;
use grid_core::program::Failure;

/// No value of this type exists.
pub(super) enum Job {}

impl Job {
    pub(super) fn run(_: impl FnOnce(&Self) -> Result<(), Failure>) -> Result<(), Failure> {
        Err(Failure::new(
            "--mpi needs a build with the feature `mpi`. Install an MPI library and libclang \
             (on Debian: libopenmpi-dev and libclang-dev), and add `--features mpi` to `cargo install`",
        ))
    }

    pub(super) fn rank(&self) -> usize {
        match *self {}
    }

    pub(super) fn apply<'a>(&'a self, _: Tiler<'a>, _: Option<NonZeroUsize>) -> Tiler<'a> {
        match *self {}
    }
}
