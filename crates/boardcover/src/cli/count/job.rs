//! `--mpi`, in a build that has it.

use std::num::NonZeroUsize;

use boardcover::{MpiJob, Tiler};
use grid_core::program::Failure;

pub(super) struct Job(MpiJob);

impl Job {
    /// Does `work` as one rank of the job that started this process.
    pub(super) fn run(work: impl FnOnce(&Self) -> Result<(), Failure>) -> Result<(), Failure> {
        crate::cli::heap::relax();
        let Some(job) = MpiJob::start().map(Self) else {
            return Err(Failure::new("--mpi: this MPI library lacks MPI_THREAD_SERIALIZED"));
        };
        match work(&job) {
            // The launcher kills the job when any rank ends with an error. So only the rank that has
            // the message does.
            Err(failure) if job.0.fail() => Err(failure),
            _ => Ok(()),
        }
    }

    pub(super) fn rank(&self) -> usize {
        self.0.rank()
    }

    /// A job usually has a rank for each core, so a rank takes one thread unless `threads` is given.
    pub(super) fn apply<'a>(
        &'a self,
        tiler: Tiler<'a>,
        threads: Option<NonZeroUsize>,
    ) -> Tiler<'a> {
        tiler.threads(threads.unwrap_or(NonZeroUsize::MIN)).spread_over(&self.0)
    }
}
