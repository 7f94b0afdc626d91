//! `boardcover [FILE]`: the judge's format.

use std::path::PathBuf;

use boardcover::{backtrack, window, Boards, Step};
use grid_core::board::BoardReader;
use grid_core::cli::refuse;
use grid_core::program::{self, Failure};
use grid_core::space::Geometry;
use grid_core::tiles::TileSet;
use grid_core::Turns;

use super::board_file::{BoardFile, Contents};
use super::meter::Meter;
use super::{failure_of, Cli, Resources, DEFAULT_TILES};

#[derive(clap::Args)]
#[group(id = "judge")]
pub(super) struct Args {
    /// The input; standard input if it is missing or `-`
    file: Option<PathBuf>,

    /// How to count [default: sweep, or backtrack with --trace]
    #[arg(long)]
    method: Option<Method>,

    /// Draw each step of a textbook method on stderr
    #[arg(long)]
    trace: bool,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Method {
    /// The frontier sweep, for boards of any size
    Sweep,
    /// Textbook: cover the first open cell in each way
    Backtrack,
    /// Textbook: slide a 2x2 window
    Window,
}

impl Args {
    pub(super) fn is_given(&self) -> bool {
        self.file.is_some() || self.method.is_some() || self.trace
    }
}

pub(super) fn run(args: &Args, resources: &Resources) -> Result<(), Failure> {
    let method = match (args.method, args.trace) {
        (Some(Method::Sweep), true) => {
            refuse::<Cli>("--trace draws a textbook method: backtrack or window")
        }
        (Some(method), _) => method,
        (None, true) => Method::Backtrack,
        (None, false) => Method::Sweep,
    };
    let path = args.file.as_deref().unwrap_or("-".as_ref());
    if Boards::parse(&path.to_string_lossy(), Geometry::default()).is_some() && !path.exists() {
        refuse::<Cli>(&format!("a size goes with a command: boardcover count {}", path.display()));
    }
    let mut boards = BoardReader::default();
    let mut file = BoardFile::open(path, resources.max_memory)?;
    let tiles = TileSet::parse(DEFAULT_TILES, Turns::Free).map_err(Failure::new)?;
    let meter = Meter::new();
    let on_progress = |progress| meter.show(progress);
    let tiler = resources.tiler(tiles, &on_progress);
    let trace = |step: Step<'_>| {
        if args.trace {
            program::trace(step);
        }
    };

    let first = file.next_board(&mut boards)?;
    let mut contents = file.read_through(first, |file| file.next_board(&mut boards))?;
    let mut boards = BoardReader::default();
    for number in 1u64.. {
        let board = match &mut contents {
            Contents::AtMostOne(only) => only.take(),
            Contents::Several(_) => file.next_board(&mut boards)?,
        };
        let Some(board) = &board else { break };
        if args.trace {
            program::trace(format_args!("board {number}\n{board}"));
        }
        log::debug!("board {number}, by the method {method:?}");
        let count = match method {
            Method::Sweep => tiler.count(board).map_err(failure_of)?.to_string(),
            Method::Backtrack => backtrack::count_traced(board, trace).to_string(),
            Method::Window => window::count_traced(board, trace).to_string(),
        };
        meter.clear();
        program::print(&(count + "\n"))?;
    }
    Ok(())
}
