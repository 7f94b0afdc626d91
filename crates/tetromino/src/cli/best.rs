//! `tetromino best`.

use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use grid_core::cli::{positive, HeldOutput, SvgFile, TileArgs};
use grid_core::picture::{Ink, Picture};
use grid_core::program::{self, Failure};
use grid_core::quoted;
use grid_core::tiles::Supply;
use grid_core::values::{Dialect, Number};
use itertools::Itertools;
use tetromino::{Finder, Placement};

use super::{find, Ranking, DEFAULT_TILES};

/// The cells on each side of a tile in the terminal.
const MARGIN: u8 = 2;
/// The side of a heat map.
const SVG_SIDE: u8 = 24;
/// Each placement keeps 20 KiB for its heat map, so those of a longer ranking are cropped closely.
const MOST_WITH_WIDE_MAPS: usize = 1000;

/// Show the best placements of any tiles on a grid
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tetromino best sheet.csv
  tetromino best grid.txt --tiles L3,'###/#.#' --turns rotate
  tetromino best grid.txt --min --top 10 --json
  tetromino best pandas.csv --no-data '' --no-data -9999
  tetromino best years.csv --header --row-labels
  tetromino best puzzle.txt --digits --tiles 3x3
  tetromino best raster.asc --tiles 10x10 --top 5 --disjoint --svg best.svg

The tiles are the tetrominoes unless given. No tile covers `#`, NA, N/A, #N/A, nan or null.")]
pub(super) struct Args {
    /// Rows of numbers, as text, CSV or an ESRI ASCII grid (`-` is standard input)
    grid: PathBuf,

    /// A number or a word for a cell that no tile may cover; '' is an empty cell. May be repeated
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    no_data: Vec<String>,

    /// The first row names the columns
    #[arg(long)]
    header: bool,

    /// The first column names the rows
    #[arg(long)]
    row_labels: bool,

    /// Each character is a cell, as in Advent of Code
    #[arg(long, conflicts_with = "row_labels")]
    digits: bool,

    /// Guess nothing: every field is a value, apart from what the flags above name
    #[arg(long)]
    plain: bool,

    #[command(flatten)]
    tiles: TileArgs,

    /// Rank the best K placements, which may overlap unless --disjoint is given
    #[arg(long, value_name = "K", default_value = "1", value_parser = positive::<NonZeroUsize>)]
    top: NonZeroUsize,

    /// Rank no placement that overlaps a better one (greedy: each is the best that is left)
    #[arg(long)]
    disjoint: bool,

    /// Seek the smallest sum
    #[arg(long)]
    min: bool,

    /// Also draw the first 100 placements over heat maps, in an SVG file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,

    /// Print a JSON object per line
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args, threads: Option<NonZeroUsize>) -> Result<(), Failure> {
    let svg = args.svg.as_deref().map(SvgFile::new).transpose()?;
    let tiles = args.tiles.load_shapes(DEFAULT_TILES)?;
    if let Some(tile) = tiles.tiles().iter().find(|tile| tile.supply() != Supply::UNLIMITED) {
        let item = quoted(&tile.to_string());
        return Err(Failure::new(format_args!("{item} has a supply, but `best` places one tile")));
    }
    let margin = match args.svg {
        Some(_) if args.top.get() <= MOST_WITH_WIDE_MAPS => SVG_SIDE,
        None if args.json => 0,
        _ => MARGIN,
    };
    let dialect = Dialect::default().header(args.header).digits(args.digits).plain(args.plain);
    let mut finder = Finder::new(&tiles).top(args.top.get()).lowest(args.min).margin(margin);
    finder = finder.disjoint(args.disjoint).dialect(dialect).row_labels(args.row_labels);
    for value in &args.no_data {
        finder = finder.no_data(value);
    }

    // A ranking waits for the next, which shows that there are several grids. The last is printed
    // directly, and the others are held in case a later grid is bad.
    let mut report = Report { args, svg, ink: grid_core::cli::ink(), grids: 0, placements: 0 };
    let mut held = HeldOutput::default();
    let mut last = None;
    find(finder, &args.grid, threads, |ranking| {
        report.draw(&ranking)?;
        if let Some(previous) = last.replace(ranking) {
            report.write(&previous, true, &mut held)?;
        }
        Ok(())
    })?;
    report.finish_svg()?;
    held.print()?;
    let mut out = BufWriter::new(io::stdout().lock());
    report.write(&last.unwrap_or_default(), report.grids > 0, &mut out)?;
    Ok(out.flush()?)
}

struct Report<'a> {
    args: &'a Args,
    svg: Option<SvgFile>,
    ink: Ink,
    /// The grids that have been written, and the placements that have been offered to the SVG.
    grids: usize,
    placements: usize,
}

impl Report<'_> {
    fn draw(&mut self, ranking: &Ranking<'_>) -> Result<(), Failure> {
        let Some(svg) = &mut self.svg else { return Ok(()) };
        for placement in ranking {
            if !svg.is_full() {
                svg.add(&placement.wide_picture(SVG_SIDE.into()))?;
            }
        }
        self.placements += ranking.len();
        Ok(())
    }

    fn finish_svg(&mut self) -> Result<(), Failure> {
        let Some(svg) = self.svg.take() else { return Ok(()) };
        svg.finish()?;
        if self.placements > Picture::MAX_IN_SVG {
            program::note(format_args!(
                "the SVG holds only the first {} placements",
                Picture::MAX_IN_SVG
            ));
        }
        Ok(())
    }

    fn write(
        &mut self,
        ranking: &Ranking<'_>,
        is_one_of_several: bool,
        out: &mut impl Write,
    ) -> io::Result<()> {
        // With one placement for each grid, their order already says which grid each is from.
        let grid = (is_one_of_several && self.args.top.get() > 1).then_some(self.grids);
        for (index, placement) in ranking.iter().enumerate() {
            if self.args.json {
                write_json(placement, grid, out)?;
            } else {
                if self.grids > 0 || index > 0 {
                    writeln!(out)?;
                }
                write_text(placement, grid, self.ink, out)?;
            }
        }
        self.grids += 1;
        Ok(())
    }
}

fn write_text(
    placement: &Placement<'_, Number>,
    grid: Option<usize>,
    ink: Ink,
    out: &mut impl Write,
) -> io::Result<()> {
    let Placement { sum, tile, cells, .. } = placement;
    let grid = grid.map_or(String::new(), |grid| format!(" of grid {}", grid + 1));
    let listed = cells.iter().map(|cell| format!("({}, {})", cell.row + 1, cell.column + 1));
    writeln!(out, "{sum}\n{} at {}{grid}: {}", tile.name(), cells[0], listed.format(" "))?;
    writeln!(out, "{}", placement.picture(MARGIN.into()).text(ink).trim_end())
}

fn write_json(
    placement: &Placement<'_, Number>,
    grid: Option<usize>,
    out: &mut impl Write,
) -> io::Result<()> {
    #[derive(serde::Serialize)]
    struct Line<'a> {
        sum: serde_json::Number,
        name: &'a str,
        cells: Vec<[usize; 2]>,
        #[serde(skip_serializing_if = "Option::is_none")]
        grid: Option<usize>,
    }
    let cells = placement.cells.iter().map(|cell| [cell.row, cell.column]).collect();
    let sum = match placement.sum {
        Number::Integer(integer) => integer.into(),
        // As in the text, it is rounded to 12 digits.
        decimal => decimal.to_string().parse()?,
    };
    let line = Line { sum, name: placement.tile.name(), cells, grid };
    serde_json::to_writer(&mut *out, &line)?;
    writeln!(out)
}
