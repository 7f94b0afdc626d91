//! The command line: a module per command.

mod board_argument;
mod board_file;
mod burr_file;
mod count;
mod gallery;
mod heap;
mod judge;
mod meter;
mod no_tiling;
mod pack;
mod recurrence;
mod show;
mod space_args;
mod steps;
mod tiles;

use std::num::NonZeroUsize;

use boardcover::{Engine, Error, Progress, Setup, Tiler};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Parser, Subcommand};
use grid_core::cli::{positive, refuse, ByteSize, TileArgs};
use grid_core::program::Failure;
use grid_core::space::Lattice;
use grid_core::tiles::TileSet;

/// Counts and shows the tilings of a board.
///
/// With no command, reads boards in the format of Algospot's BOARDCOVER and prints how many ways
/// L-trominoes cover each.
#[derive(Parser)]
#[command(
    version,
    after_help = "\
Examples:
  boardcover < input.txt
  boardcover input.txt --method backtrack --trace
  boardcover count 18x18
  boardcover count 6x10 --tiles pentominoes:1 --distinct
  boardcover show 3x3x3 --tiles soma
  boardcover pack 10x10 --tiles T4
  boardcover recurrence 4xn --tiles dominoes
  boardcover show 12x12 --tiles tetrominoes --random --svg tiling.svg"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    judge: judge::Args,

    #[command(flatten)]
    resources: Resources,
}

#[derive(Subcommand)]
enum Command {
    Count(count::Args),
    Pack(pack::Args),
    Recurrence(recurrence::Args),
    Show(show::Args),
    Tiles(tiles::Args),
    Completions(grid_core::cli::Completions),
}

pub(crate) fn run() -> Result<(), Failure> {
    let Cli { command, judge, mut resources } = grid_core::cli::parse();
    grid_core::cli::start_log(resources.verbose);
    if let Some(limit) = resources.max_memory {
        heap::hold_to(limit);
        if limit < heap::ROOM_FOR_THREADS {
            resources.threads = Some(NonZeroUsize::MIN);
        }
    }
    match command {
        None => judge::run(&judge, &resources),
        Some(_) if judge.is_given() => {
            refuse::<Cli>("FILE, --method and --trace do not go with a command")
        }
        Some(Command::Completions(completions)) => Ok(completions.print::<Cli>()?),
        Some(Command::Count(args)) => count::run(&args, &resources),
        Some(Command::Pack(args)) => pack::run(&args, &resources),
        Some(Command::Recurrence(args)) => recurrence::run(&args, &resources),
        Some(Command::Show(args)) => show::run(&args, &resources),
        Some(Command::Tiles(args)) => tiles::run(&args, &resources),
    }
}

#[derive(clap::Args)]
struct Resources {
    /// The most threads to use [default: one per core]
    #[arg(long, global = true, value_name = "N", value_parser = positive::<NonZeroUsize>)]
    threads: Option<NonZeroUsize>,

    /// Keep the process within about this much memory, such as 256M or 4G [default: half of the machine's]
    #[arg(long, global = true, value_name = "SIZE")]
    max_memory: Option<ByteSize>,

    /// Log on stderr what is chosen and why: the engine, the order of the cells, the time of each phase
    #[arg(long, global = true)]
    verbose: bool,
}

impl Resources {
    fn tiles(&self, args: &TileArgs, lattice: Lattice) -> Result<TileSet, Failure> {
        let tiles = args.load(lattice, Setup::DEFAULT_TILES, self.max_memory)?;
        let orientations =
            || tiles.tiles().iter().map(|tile| tile.orientations().len()).sum::<usize>();
        log::debug!("tiles: {}, orientations: {}", tiles.tiles().len(), orientations());
        Ok(tiles)
    }

    fn tiler<'a>(
        &self,
        tiles: impl Into<Tiler<'a>>,
        on_progress: &'a (dyn Fn(Progress) + Sync),
    ) -> Tiler<'a> {
        let mut tiler = tiles.into().on_progress(on_progress);
        if let Some(threads) = self.threads {
            tiler = tiler.threads(threads);
        }
        if let Some(ByteSize(bytes)) = self.max_memory {
            tiler = tiler.max_memory(bytes);
        }
        tiler
    }
}

/// The flags that `count` and `show` share.
#[derive(clap::Args)]
struct RuleArgs {
    #[command(flatten)]
    tiles: TileArgs,

    /// Treat tilings as the same under the symmetries of the board
    #[arg(long)]
    distinct: bool,

    /// Keep only the tilings of a rectangle in which a tile crosses every inner grid line
    #[arg(long)]
    fault_free: bool,

    /// Override the choice of engine
    #[arg(long, default_value = "auto", value_parser = engines())]
    engine: Engine,

    /// Print a JSON object per line
    #[arg(long)]
    json: bool,
}

impl RuleArgs {
    fn apply<'a>(&self, tiler: Tiler<'a>) -> Tiler<'a> {
        tiler.distinct(self.distinct).fault_free(self.fault_free).engine(self.engine)
    }
}

fn engines() -> impl TypedValueParser<Value = Engine> {
    PossibleValuesParser::new(["auto", "sweep", "search"]).try_map(|name| name.parse::<Engine>())
}

fn failure_of(error: Error) -> Failure {
    Failure::new(with_flag(&error))
}

/// The message of `error`, and the flag that would lift its limit if there is one.
fn with_flag(error: &Error) -> String {
    let is_past_our_limit =
        matches!(error, Error::OutOfMemory { limit, needed, .. } if needed > limit);
    let flag = if is_past_our_limit { " (--max-memory)" } else { "" };
    format!("{error}{flag}")
}
