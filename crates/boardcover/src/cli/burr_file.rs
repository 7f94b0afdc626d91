//! A file of BurrTools, which gives both the board and the tiles.

use std::num::NonZeroUsize;
use std::path::Path;

use grid_core::burrtools::{self, Puzzle};
use grid_core::cli::{positive, refuse, ByteSize};
use grid_core::program::{self, Failure};

use super::{Cli, Resources};

#[derive(Clone, Copy, clap::Args)]
pub(super) struct ProblemArg {
    /// Which problem of an .xmpuzzle file to take [default: 1]
    #[arg(long, value_name = "N", value_parser = positive::<NonZeroUsize>)]
    problem: Option<NonZeroUsize>,
}

impl ProblemArg {
    /// Reads the problem, unless one of the `unwanted` flags is given.
    pub(super) fn read(
        self,
        path: &Path,
        unwanted: &[Option<&str>],
        resources: &Resources,
    ) -> Result<Puzzle, Failure> {
        if let Some(flag) = unwanted.iter().flatten().next() {
            refuse::<Cli>(&format!(
                "{flag} does not go with an .xmpuzzle file, which gives the board and the pieces"
            ));
        }
        let memory = resources.max_memory.map_or(usize::MAX, ByteSize::to_usize);
        let number = self.problem.map_or(1, NonZeroUsize::get);
        let puzzle = burrtools::open(path, number, memory)?;
        let (problems, pieces) = (puzzle.problems, puzzle.tiles.tiles().len());
        log::debug!("BurrTools' problem {number} of {problems}, with {pieces} different pieces");
        if self.problem.is_none() && problems > 1 {
            program::note(format_args!("this is problem 1 of {problems}; --problem picks another"));
        }
        Ok(puzzle)
    }

    /// For any other kind of board.
    pub(super) fn refuse_if_given(self) {
        if self.problem.is_some() {
            refuse::<Cli>("--problem needs a file of BurrTools, whose name ends in .xmpuzzle");
        }
    }
}
