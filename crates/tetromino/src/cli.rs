//! The command line: a module per command.

mod best;
mod judge;
mod steps;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::Path;

use clap::{Parser, Subcommand};
use grid_core::cli::{positive, refuse};
use grid_core::program::{self, Failure};
use grid_core::values::Number;
use tetromino::{Error, Finder, Placement};

/// Finds the best placement of a tile on a grid.
///
/// With no command, reads grids in the format of Baekjoon 14500 and prints the largest sum that a
/// tetromino covers on each.
#[derive(Parser)]
#[command(
    version,
    after_help = "\
Examples:
  tetromino < input.txt
  tetromino input.txt --method dfs --trace
  tetromino best sheet.csv
  tetromino best raster.asc --tiles 10x10 --top 5 --disjoint --svg best.svg"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    judge: judge::Args,

    /// Threads for a large file [default: one per core]
    #[arg(long, global = true, value_name = "N", value_parser = positive::<NonZeroUsize>)]
    threads: Option<NonZeroUsize>,

    /// Log on stderr how the file is read, and how long each phase takes
    #[arg(long, global = true)]
    verbose: bool,
}

#[derive(Subcommand)]
enum Command {
    Best(best::Args),
    Completions(grid_core::cli::Completions),
}

pub(crate) fn run() -> Result<(), Failure> {
    let Cli { command, judge, threads, verbose } = grid_core::cli::parse();
    grid_core::cli::start_log(verbose);
    match command {
        None => judge::run(&judge, threads),
        Some(_) if judge.is_given() => {
            refuse::<Cli>("FILE, --method and --trace do not go with a command")
        }
        Some(Command::Completions(completions)) => Ok(completions.print::<Cli>()?),
        Some(Command::Best(args)) => best::run(&args, threads),
    }
}

/// The placements on one grid, best first.
type Ranking<'a> = Vec<Placement<'a, Number>>;

/// Shows `visit` the ranking for each grid of a file.
fn find<'a>(
    mut finder: Finder<'a>,
    path: &Path,
    threads: Option<NonZeroUsize>,
    mut visit: impl FnMut(Ranking<'a>) -> Result<(), Failure>,
) -> Result<(), Failure> {
    if let Some(threads) = threads {
        finder = finder.threads(threads);
    }
    let visit = |ranking| visit(ranking).map_or_else(ControlFlow::Break, ControlFlow::Continue);
    match finder.each_in_file(path, |note| program::note(note), visit) {
        Ok(ControlFlow::Continue(())) => Ok(()),
        Ok(ControlFlow::Break(failure)) => Err(failure),
        Err(Error::Input(error)) => Err(error.into()),
        Err(error) => Err(Failure::new(error)),
    }
}
