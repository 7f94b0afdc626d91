//! `boardcover count`.

mod counter;
mod estimate;
#[cfg(feature = "mpi")]
mod job;
#[cfg(not(feature = "mpi"))]
mod no_job;
mod saving;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use boardcover::Modulus;
use grid_core::program::Failure;
use grid_core::quoted;
use grid_core::tiles::TileSet;

use super::board_argument::{self, Boards, Placed};
use super::meter::Meter;
use super::{Resources, Rules};
use counter::Counter;
#[cfg(feature = "mpi")]
use job::Job;
#[cfg(not(feature = "mpi"))]
use no_job::Job;
use saving::Saving;

/// Count the tilings of a board, exactly
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  boardcover count 18x18
  boardcover count room.txt --tiles L3,I1:1
  boardcover count 6x10 --tiles pentominoes:1 --distinct
  boardcover count 4x4 --tiles tetrominoes,2x3 --without T4
  boardcover count 4x1..200 --tiles tetrominoes --modulo 1000000007
  boardcover count 2nx2n --terms 0..20 --tiles dominoes
  boardcover count 4x1000000000000000000 --tiles dominoes --modulo 998244353
  boardcover count 6x6 --tiles I1,I2 --by I2
  boardcover count half-played.txt --tiles pentominoes:1 --placed
  boardcover count 27x27 --estimate
  boardcover count 30x30 --checkpoint run-30
  mpirun -n 4 boardcover count 27x27 --mpi

The tiles are L3 unless given. A supply follows a colon: T4:2 is exactly two, I1:0-1 at most one.")]
pub(super) struct Args {
    /// ROWSxCOLUMNS, a sequence such as 4x1..200, a pattern such as 4x3n, or a file of `.` and `#` (`-` is standard input)
    board: PathBuf,

    #[command(flatten)]
    rules: Rules,

    /// Print the remainder modulo M, from 1 to 2^63
    #[arg(long, value_name = "M", value_parser = modulus)]
    modulo: Option<Modulus>,

    /// The values of n in a pattern, with both ends included
    #[arg(long, value_name = "A..B", value_parser = board_argument::terms)]
    terms: Option<RangeInclusive<u64>>,

    /// Count the tilings for each number of copies of this tile
    #[arg(long, value_name = "TILE", conflicts_with = "terms")]
    by: Option<String>,

    #[command(flatten)]
    placed: Placed,

    /// Do not count, but say within ten seconds how much time and memory that would take
    #[arg(long, conflicts_with_all = ["terms", "by"])]
    estimate: bool,

    #[command(flatten)]
    saving: saving::Args,

    /// Share the states of the sweep among the ranks of an MPI job
    #[arg(long, conflicts_with_all = ["by", "estimate"])]
    mpi: bool,
}

pub(super) fn run(args: &Args, resources: &Resources) -> Result<(), Failure> {
    let saving = Saving::new(&args.saving);
    let saving = saving.as_ref();
    if args.mpi {
        return Job::run(|job| count(args, resources, saving, Some(job)));
    }
    match (count(args, resources, saving, None), saving) {
        (Err(failure), Some(saving)) => Err(saving.pass_signal_on(failure)),
        (outcome, _) => outcome,
    }
}

fn count(
    args: &Args,
    resources: &Resources,
    saving: Option<&Saving>,
    job: Option<&Job>,
) -> Result<(), Failure> {
    let mut inputs = args.rules.tiles.file().into_iter().chain([args.board.as_path()]);
    if job.is_some() && inputs.any(|input| input == Path::new("-")) {
        return Err(Failure::new("--mpi needs files, since standard input reaches only one rank"));
    }
    let tiles = &resources.tiles(&args.rules.tiles)?;
    let boards = board_argument::load(&args.board, resources)?;
    let meter = &job.map_or_else(Meter::new, |job| Meter::of_rank(job.rank()));
    let on_progress = &|progress| {
        if let Some(saving) = saving {
            saving.announce(meter);
        }
        meter.show(progress);
    };
    let counter = Counter { args, resources, tiles, on_progress, meter, saving, job };
    if args.estimate {
        return counter.print_estimates(boards);
    }

    match (boards, &args.terms, &args.by) {
        (Boards::Pattern(pattern), Some(terms), None) => {
            counter.print_terms(pattern, terms.clone())
        }
        (Boards::Pattern(_), None, None) => {
            Err(Failure::new("a board with n in it needs a range for n, such as --terms 0..12"))
        }
        (_, Some(_), _) => {
            Err(Failure::new("--terms needs a board with n in it, such as 4xn or nxn"))
        }
        (Boards::Sequence(pattern, terms), _, None) => counter.print_terms(pattern, terms),
        (Boards::Rectangle { rows, columns }, _, None) if args.modulo.is_some() => {
            counter.print_rectangle(rows, columns)
        }
        (boards, _, by) => match (boards.listed(resources)?, by) {
            (Some(boards), None) if saving.is_some() => {
                counter.print_count(&boards.only_position("--checkpoint", args.placed, tiles)?)
            }
            (Some(boards), None) => counter.print_counts(boards),
            (Some(boards), Some(tile)) => {
                let position = boards.only_position("--by", args.placed, tiles)?;
                counter.print_table(&position, &counted(tiles, tile)?)
            }
            (None, _) => Err(Failure::new("`--by` takes one board, not a sequence")),
        },
    }
}

/// The tiles that `--by` names.
fn counted(tiles: &TileSet, item: &str) -> Result<Vec<usize>, Failure> {
    let found = tiles.find(item).map_err(|error| Failure::new(format_args!("--by: {error}")))?;
    if found.is_empty() {
        return Err(Failure::new(format_args!("--by: {} is not among the tiles", quoted(item))));
    }
    Ok(found)
}

fn modulus(text: &str) -> Result<Modulus, &'static str> {
    text.parse()
        .ok()
        .and_then(Modulus::new)
        .ok_or("expected an integer from 1 to 2^63 = 9223372036854775808")
}
