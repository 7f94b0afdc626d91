//! `boardcover show`.

use std::io::{self, BufWriter, Write};
use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::path::PathBuf;

use boardcover::Tiling;
use grid_core::board::Board;
use grid_core::cli::{positive, HeldOutput, SvgFile};
use grid_core::picture::Picture;
use grid_core::program::{self, Failure};
use serde::Serializer;

use super::meter::Meter;
use super::{board_argument, limit_reached, no_tiling, Resources, Rules};

/// Draw one tiling of a board, or several
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  boardcover show 60x60
  boardcover show 4x4 --tiles tetrominoes --distinct --all
  boardcover show 3x20 --tiles pentominoes:1 --all --json
  boardcover show 12x12 --random --seed 7 --svg tiling.svg

The tiles are L3 unless given. A supply follows a colon: T4:2 is exactly two, I1:0-1 at most one.")]
pub(super) struct Args {
    /// ROWSxCOLUMNS, or a file of `.` and `#` (`-` is standard input)
    board: PathBuf,

    #[command(flatten)]
    rules: Rules,

    /// Draw up to N tilings
    #[arg(long, value_name = "N", default_value = "1", value_parser = positive::<NonZeroU64>)]
    limit: NonZeroU64,

    /// Draw every tiling
    #[arg(long, conflicts_with_all = ["limit", "random"])]
    all: bool,

    /// Choose each tiling uniformly at random
    #[arg(long)]
    random: bool,

    /// Make --random repeatable
    #[arg(long, value_name = "S", requires = "random")]
    seed: Option<u64>,

    /// Also write the first 100 tilings to an SVG file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub(super) fn run(args: &Args, resources: &Resources) -> Result<(), Failure> {
    let inputs = args.rules.tiles.file().into_iter().chain([args.board.as_path()]);
    let svg = args.svg.as_ref().map(|path| SvgFile::new(path, inputs)).transpose()?;
    let tiles = resources.tiles(&args.rules.tiles)?;
    let Some(boards) = board_argument::load(&args.board, resources)?.listed(resources)? else {
        return Err(Failure::new("`show` takes one board, not a sequence"));
    };
    let board = boards.only_board("show")?;
    let meter = Meter::new();
    let on_progress = |progress| meter.show(progress);
    let tiler = args.rules.apply(resources.tiler(&tiles, &on_progress));
    let is_drawn = svg.is_some() || !args.rules.json;
    let picture_bytes = if is_drawn { Picture::BYTES_PER_CELL * board.size().area() } else { 0 };
    let tiler = tiler.set_aside(picture_bytes);

    let held = svg.map(|svg| (svg, HeldOutput::default()));
    let mut gallery = Gallery { board: &board, is_json: args.rules.json, shown: 0, held };
    let visit = |tiling| {
        meter.clear();
        match gallery.add(&tiling) {
            Ok(()) if args.all || gallery.shown < args.limit.get() => ControlFlow::Continue(()),
            outcome => ControlFlow::Break(outcome),
        }
    };
    let flow = if args.random {
        tiler.random_tilings(&board, args.seed.unwrap_or_else(fresh_seed), visit)
    } else {
        tiler.tilings(&board, visit)
    };
    meter.clear();
    if let ControlFlow::Break(Err(failure)) = flow.map_err(limit_reached)? {
        return Err(failure);
    }
    if gallery.shown > 0 {
        return gallery.write_held();
    }
    Err(no_tiling::explain(&tiler, &board, resources))
}

fn fresh_seed() -> u64 {
    let seed = rand::random::<u32>();
    program::note(format_args!("--seed {seed} repeats this draw"));
    seed.into()
}

/// Prints tilings as they come. Those for an SVG are held until it is written, so that a failure
/// leaves stdout empty and a closed pipe does not cost the file.
struct Gallery<'a> {
    board: &'a Board,
    is_json: bool,
    shown: u64,
    /// The SVG until it is written, and the text that waits for it.
    held: Option<(SvgFile, HeldOutput)>,
}

impl Gallery<'_> {
    fn add(&mut self, tiling: &Tiling<'_>) -> Result<(), Failure> {
        if self.held.as_ref().is_some_and(|(svg, _)| svg.is_full()) {
            program::note(format_args!("the SVG holds only the first {} tilings", self.shown));
            self.write_held()?;
        }
        self.shown += 1;
        let mut stdout = BufWriter::new(io::stdout().lock());
        let out: &mut dyn Write = match &mut self.held {
            Some((svg, text)) => {
                svg.add(&tiling.picture(self.board))?;
                text
            }
            None => &mut stdout,
        };
        if self.is_json {
            write_json(tiling, out)?;
        } else {
            if self.shown > 1 {
                writeln!(out)?;
            }
            tiling.picture(self.board).write_text(grid_core::cli::ink(), out)?;
        }
        Ok(stdout.flush()?)
    }

    fn write_held(&mut self) -> Result<(), Failure> {
        let Some((svg, text)) = self.held.take() else { return Ok(()) };
        svg.finish()?;
        text.print()
    }
}

/// Writes `{"tiles":[…]}` a tile at a time, so that no copy of the tiling is made.
fn write_json(tiling: &Tiling<'_>, out: &mut dyn Write) -> io::Result<()> {
    #[derive(serde::Serialize)]
    struct Tile<'a> {
        name: &'a str,
        cells: Vec<[usize; 2]>,
    }
    let tiles = tiling.tiles().iter().map(|placed| Tile {
        name: placed.tile.name(),
        cells: placed.cells.iter().map(|cell| [cell.row, cell.column]).collect(),
    });
    write!(out, r#"{{"tiles":"#)?;
    serde_json::Serializer::new(&mut *out).collect_seq(tiles)?;
    writeln!(out, "}}")
}
