//! `boardcover count`.

mod estimate;
mod line;
mod saving;

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::ops::{ControlFlow, RangeInclusive};
use std::path::{Path, PathBuf};

use boardcover::{Boards, Error, Modulus, Options, Question, Tiler};
use grid_core::cli::positive;
use grid_core::program::Failure;
use grid_core::tiles::TileSet;

use super::board_argument::{BoardArgument, BoardFlags};
use super::meter::Meter;
use super::{failure_of, with_flag, Resources, RuleArgs};
use saving::Saving;

/// Count the tilings of a board, exactly
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  boardcover count 18x18
  boardcover count room.txt --tiles L3,I1:1
  boardcover count 6x10 --tiles pentominoes:1 --distinct
  boardcover count 4x4 --tiles tetrominoes,2x3 --without T4
  boardcover count 3x3x3 --tiles soma --distinct
  boardcover count hexagon:10 --lattice triangle --tiles any2
  boardcover count 8x8 --wrap torus --tiles dominoes
  boardcover count 4x1..200 --tiles tetrominoes --modulo 1000000007
  boardcover count 2nx2n --terms 0..20 --tiles dominoes
  boardcover count 4x1000000000000000000 --tiles dominoes --modulo 998244353
  boardcover count 6x6 --tiles I1,I2 --by I2
  boardcover count 2xn --terms 0..5 --tiles I1,I2 --by I2
  boardcover count 8x8 --tiles dominoes --fault-free
  boardcover count half-played.txt --tiles pentominoes:1 --placed
  boardcover count designs.txt --tiles pentominoes:1 --distinct --limit 2
  boardcover count burr.xmpuzzle --problem 2 --distinct
  boardcover count 27x27 --estimate
  boardcover count 30x30 --checkpoint run-30
  mpirun -n 4 boardcover count 27x27 --mpi

The tiles are L3 unless given. A supply follows a colon: T4:2 is exactly two, I1:0-1 at most one.")]
pub(super) struct Args {
    /// ROWSxCOLUMNS, ROWSxCOLUMNSxLAYERS, aztec:N, staircase:N, hexagon:N, triangle:N, a sequence such as 4x1..200, a pattern such as 4x3n or nxn+1, FILE.xmpuzzle, or a file of `.` and `#` (`-` is standard input)
    board: PathBuf,

    #[command(flatten)]
    rules: RuleArgs,

    /// Print the remainder modulo M, from 1 to 2^63
    #[arg(long, value_name = "M", value_parser = modulus)]
    modulo: Option<Modulus>,

    /// The values of n in a pattern, with both ends included
    #[arg(long, value_name = "A..B", value_parser = Boards::parse_terms)]
    terms: Option<RangeInclusive<u64>>,

    /// Count the tilings for each number of copies of this tile
    #[arg(long, value_name = "TILE")]
    by: Option<String>,

    #[command(flatten)]
    flags: BoardFlags,

    /// Stop counting at N, so that 2 tells none, one and many apart
    #[arg(long, value_name = "N", value_parser = positive::<NonZeroU64>)]
    #[arg(conflicts_with_all = ["modulo", "by", "estimate", "checkpoint", "mpi"])]
    limit: Option<NonZeroU64>,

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
        return count_as_rank(args, resources, saving);
    }
    match (count(args, resources, saving, None, Tiler::from), saving) {
        (Err(failure), Some(saving)) => Err(saving.pass_signal_on(failure)),
        (outcome, _) => outcome,
    }
}

/// Counts as one rank of the job that started this process.
#[cfg(feature = "mpi")]
fn count_as_rank(
    args: &Args,
    resources: &Resources,
    saving: Option<&Saving>,
) -> Result<(), Failure> {
    super::heap::relax();
    let Some(job) = boardcover::MpiJob::start() else {
        return Err(Failure::new("--mpi: this MPI library lacks MPI_THREAD_SERIALIZED"));
    };
    // A job usually has a rank for each core, so a rank takes one thread unless it is given more.
    let spread = |tiles| Tiler::from(tiles).threads(std::num::NonZeroUsize::MIN).spread_over(&job);
    match count(args, resources, saving, Some(job.rank()), spread) {
        // The launcher kills the job when any rank ends with an error. So only the rank that has
        // the message does.
        Err(failure) if job.fail() => Err(failure),
        _ => Ok(()),
    }
}

#[cfg(not(feature = "mpi"))]
fn count_as_rank(_: &Args, _: &Resources, _: Option<&Saving>) -> Result<(), Failure> {
    Err(Failure::new(
        "--mpi needs a build with the feature `mpi`. Install an MPI library and libclang \
         (on Debian: libopenmpi-dev and libclang-dev), and add `--features mpi` to `cargo install`",
    ))
}

fn count<'job>(
    args: &Args,
    resources: &Resources,
    saving: Option<&Saving>,
    rank: Option<usize>,
    new_tiler: impl FnOnce(TileSet) -> Tiler<'job>,
) -> Result<(), Failure> {
    let mut inputs = args.rules.tiles.file().into_iter().chain([args.board.as_path()]);
    if rank.is_some() && inputs.any(|input| input == Path::new("-")) {
        return Err(Failure::new("--mpi needs files, since standard input reaches only one rank"));
    }
    let meter = &rank.map_or_else(Meter::new, Meter::of_rank);
    let on_progress = &|progress| {
        if let Some(saving) = saving {
            saving.announce(meter);
        }
        meter.show(progress);
    };
    let (mut input, tiles) =
        BoardArgument::open(&args.board, args.flags, &args.rules.tiles, resources)?;
    input.note_mirrors(args.rules.distinct);
    let mut tiler = args.rules.apply(resources.tiler(new_tiler(tiles), on_progress));
    let mut next = match (saving, &args.by) {
        (Some(_), _) => Some(input.only("--checkpoint", tiler.tiles())?),
        (_, Some(_)) => Some(input.only("--by", tiler.tiles())?),
        _ => input.next(tiler.tiles())?,
    };
    if let Some(saving) = saving {
        tiler = saving.apply(tiler);
    }

    // A line is printed at once, so that an interrupted run keeps it, and in one write, so that no
    // part of a number is left.
    let print = |answer| {
        if rank.is_some_and(|rank| rank > 0) {
            return ControlFlow::Continue(());
        }
        meter.clear();
        let written = io::stdout().write_all(line::text(answer, args.rules.json).as_bytes());
        written.map_or_else(ControlFlow::Break, ControlFlow::Continue)
    };
    let (terms, by) = (args.terms.clone(), args.by.clone());
    let options =
        Options { modulo: args.modulo, terms, by, estimate: args.estimate, limit: args.limit };
    while let Some(boards) = next {
        let flow = Question::new(&tiler, boards, &options).and_then(|it| it.answer(print));
        if let ControlFlow::Break(error) = flow.map_err(|error| explain(error, saving, rank))? {
            return Err(error.into());
        }
        next = input.next(tiler.tiles())?;
    }
    meter.clear();
    Ok(())
}

fn explain(error: Error, saving: Option<&Saving>, rank: Option<usize>) -> Failure {
    match (error, saving, rank) {
        (Error::Cancelled { .. }, Some(saving), _) => saving.interrupted(),
        (error @ Error::OutOfMemory { .. }, _, Some(rank)) => {
            Failure::new(format_args!("rank {rank}: {}", with_flag(&error)))
        }
        (error @ Error::NoRecurrence(_), ..) => Failure::new(format_args!(
            "a board this long is counted by its recurrence, but {error}"
        )),
        (error, ..) => failure_of(error),
    }
}

fn modulus(text: &str) -> Result<Modulus, &'static str> {
    text.parse()
        .ok()
        .and_then(Modulus::new)
        .ok_or("expected an integer from 1 to 2^63 = 9223372036854775808")
}
