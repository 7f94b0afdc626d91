//! `tetromino [FILE]`: the judge's format.

use std::io::Write;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;

use grid_core::cli::{refuse, HeldOutput, TraceArgs};
use grid_core::program::{self, Failure};
use grid_core::tiles::TileSet;
use grid_core::values::{Dialect, GridReader};
use grid_core::{Reader, Turns};
use tetromino::{dfs, Finder};

use super::{find, steps, Cli};

#[derive(clap::Args)]
#[group(id = "judge")]
pub(super) struct Args {
    /// The input; standard input if it is missing or `-`
    file: Option<PathBuf>,

    /// How to search [default: scan, or dfs with --trace]
    #[arg(long)]
    method: Option<Method>,

    #[command(flatten)]
    trace: TraceArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Method {
    /// Stream the rows through vector instructions
    Scan,
    /// Textbook: walk every path of four cells
    Dfs,
}

impl Args {
    pub(super) fn is_given(&self) -> bool {
        self.file.is_some() || self.method.is_some() || self.trace.is_on()
    }
}

pub(super) fn run(args: &Args, threads: Option<NonZeroUsize>) -> Result<(), Failure> {
    let path = args.file.as_deref().unwrap_or("-".as_ref());
    let mut answers = HeldOutput::default();
    match (args.method, args.trace.is_on()) {
        (Some(Method::Scan), true) => refuse::<Cli>("--trace draws the textbook method, dfs"),
        (Some(Method::Dfs), _) | (None, true) => {
            program::read(path, |reader| answer_by_dfs(reader, &args.trace, &mut answers))?;
        }
        (_, false) => {
            let tiles = TileSet::parse(Finder::DEFAULT_TILES, Turns::Free).map_err(Failure::new)?;
            let finder = Finder::new(&tiles).dialect(Dialect::judge());
            find(finder, path, threads, |ranking| Ok(writeln!(answers, "{}", ranking[0].sum)?))?;
        }
    }
    answers.print()
}

fn answer_by_dfs(
    reader: &mut Reader<'_>,
    trace: &TraceArgs,
    answers: &mut HeldOutput,
) -> Result<(), Failure> {
    let dialect = Dialect::judge();
    let mut grids = GridReader::new(reader, &dialect);
    while let Some(layout) = grids.next_grid()? {
        log::debug!("reading for the textbook method: {layout}");
        let grid = grids.collect_rows()?;
        let mut tracer = trace.tracer();
        let best = dfs::best_sum_traced(&grid, |step| {
            tracer.step(step.event == dfs::Event::Finished, || steps::text(&step, &grid));
            ControlFlow::Continue(())
        });
        writeln!(answers, "{}", best.ok_or_else(|| grids.no_fit(grid.size()))?)?;
    }
    Ok(())
}
