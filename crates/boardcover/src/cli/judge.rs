//! `boardcover [FILE]`: the judge's format.

use std::ops::ControlFlow;
use std::path::PathBuf;

use boardcover::covering::{Event, Step};
use boardcover::{backtrack, plain_sweep, window, Boards, Setup};
use grid_core::board::{Board, BoardReader};
use grid_core::cli::{refuse, TraceArgs, Tracer};
use grid_core::program::{self, Failure};
use grid_core::space::Geometry;
use grid_core::tiles::TileSet;
use grid_core::Turns;

use super::board_file::{BoardFile, Contents};
use super::meter::Meter;
use super::{failure_of, steps, Cli, Resources};

#[derive(clap::Args)]
#[group(id = "judge")]
pub(super) struct Args {
    /// The input; standard input if it is missing or `-`
    file: Option<PathBuf>,

    /// How to count [default: sweep, or backtrack with --trace]
    #[arg(long)]
    method: Option<Method>,

    #[command(flatten)]
    trace: TraceArgs,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Method {
    /// The frontier sweep, for boards of any size; with --trace, its plain form
    Sweep,
    /// Textbook: cover the first open cell in each way
    Backtrack,
    /// Textbook: slide a 2x2 window
    Window,
}

impl Args {
    pub(super) fn is_given(&self) -> bool {
        self.file.is_some() || self.method.is_some() || self.trace.is_on()
    }
}

pub(super) fn run(args: &Args, resources: &Resources) -> Result<(), Failure> {
    let is_traced = args.trace.is_on();
    let method = args.method.unwrap_or(if is_traced { Method::Backtrack } else { Method::Sweep });
    let path = args.file.as_deref().unwrap_or("-".as_ref());
    if Boards::parse(&path.to_string_lossy(), Geometry::default()).is_some() && !path.exists() {
        refuse::<Cli>(&format!("a size goes with a command: boardcover count {}", path.display()));
    }
    let mut boards = BoardReader::default();
    let mut file = BoardFile::open(path, resources.max_memory)?;
    let tiles = TileSet::parse(Setup::DEFAULT_TILES, Turns::Free).map_err(Failure::new)?;
    let meter = Meter::new();
    let on_progress = |progress| meter.show(progress);
    let tiler = resources.tiler(tiles, &on_progress);

    let first = file.next_board(&mut boards)?;
    let mut contents = file.read_through(first, |file| file.next_board(&mut boards))?;
    let mut boards = BoardReader::default();
    for number in 1u64.. {
        let board = match &mut contents {
            Contents::AtMostOne(only) => only.take(),
            Contents::Several(_) => file.next_board(&mut boards)?,
        };
        let Some(board) = &board else { break };
        if is_traced {
            program::trace(format_args!("board {number}\n{board}"));
        }
        log::debug!("board {number}, by the method {method:?}");
        let count = match method {
            Method::Sweep if !is_traced => tiler.count(board).map_err(failure_of)?.to_string(),
            _ => by_textbook(method, board, args.trace.tracer())?.to_string(),
        };
        meter.clear();
        program::print(&(count + "\n"))?;
    }
    Ok(())
}

fn by_textbook(method: Method, board: &Board, mut tracer: Tracer) -> Result<u128, Failure> {
    let mut of_search = |step: Step<'_>| {
        tracer.step(step.event == Event::Finished, || steps::of_search(&step));
        ControlFlow::Continue(())
    };
    let count = match method {
        Method::Backtrack => backtrack::count_traced(board, &mut of_search).map(u128::from),
        Method::Window => window::count_traced(board, &mut of_search).map(u128::from),
        Method::Sweep => plain_sweep::count_traced(board, &mut |step| {
            let is_last = matches!(step.event, plain_sweep::Event::Finished(_));
            tracer.step(is_last, || steps::of_sweep(&step));
            ControlFlow::Continue(())
        }),
    };
    count.map_err(|cause| Failure::new(format_args!("{cause}; the default method takes any board")))
}
