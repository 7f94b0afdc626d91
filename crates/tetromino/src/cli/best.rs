//! `tetromino best`.

use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use grid_core::cli::{positive, GridArgs, HeldOutput, SvgFile, TileArgs};
use grid_core::picture::{Ink, Picture};
use grid_core::program::{self, Failure};
use grid_core::tiles::Tile;
use grid_core::values::Number;
use grid_core::{Cell, Polyomino};
use itertools::Itertools;
use tetromino::{Finder, Placement};

use super::{find, Ranking};

/// The cells on each side of a tile in the terminal.
const MARGIN: u8 = 2;
/// The side of a heat map.
const SVG_SIDE: u8 = 24;
/// The most cells of a tile in a heat map.
const LARGEST_IN_SVG: usize = 200 * 200;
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
  tetromino best raster.asc --tiles 100x250 --turns fixed
  tetromino best raster.asc --tiles 10x10 --top 5 --disjoint --svg best.svg

The tiles are the tetrominoes unless given. No tile covers `#`, NA, N/A, #N/A, nan or null.")]
pub(super) struct Args {
    /// Rows of numbers, as text, CSV or an ESRI ASCII grid (`-` is standard input)
    grid: PathBuf,

    #[command(flatten)]
    reading: GridArgs,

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
    let tiles = args.tiles.load_shapes(Finder::DEFAULT_TILES)?;
    let largest = tiles.tiles().iter().map(Tile::area).max().unwrap_or(0);
    if svg.is_some() && largest > LARGEST_IN_SVG {
        return Err(Failure::new(format_args!(
            "--svg draws tiles of up to {LARGEST_IN_SVG} cells"
        )));
    }
    let margin = match args.svg {
        Some(_) if args.top.get() <= MOST_WITH_WIDE_MAPS => SVG_SIDE,
        None if args.json => 0,
        _ => MARGIN,
    };
    let finder = Finder::new(&tiles).top(args.top.get()).lowest(args.min).margin(margin);
    let finder = finder.disjoint(args.disjoint).dialect(args.reading.dialect());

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
    out.flush()?;
    if args.disjoint && args.top.get() > 1 && !args.min && largest <= Polyomino::MAX_CELLS {
        program::note(format_args!(
            "--disjoint is greedy; for the largest total, use `boardcover pack GRID --weighted \
             --copies {} --tiles LIST`",
            args.top
        ));
    }
    Ok(())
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
    let Placement { sum, tile, cells, extent, .. } = placement;
    let grid = grid.map_or(String::new(), |grid| format!(" of grid {}", grid + 1));
    let shown = |cell: &Cell| format!("({}, {})", cell.row + 1, cell.column + 1);
    let is_large = cells.len() > Polyomino::MAX_CELLS;
    let listed = match is_large {
        true => format!("{} to {}", shown(&cells[0]), shown(&cells[cells.len() - 1])),
        false => cells.iter().map(shown).join(" "),
    };
    writeln!(out, "{sum}\n{} at {}{grid}: {listed}", tile.name(), cells[0])?;
    if let Some(extent) = extent {
        writeln!(out, "on the map: {extent}")?;
    }
    if !is_large {
        writeln!(out, "{}", placement.picture(MARGIN.into()).text(ink).trim_end())?;
    }
    Ok(())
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
        bbox: Option<[f64; 4]>,
        #[serde(skip_serializing_if = "Option::is_none")]
        grid: Option<usize>,
    }
    let cells = placement.cells.iter().map(|cell| [cell.row, cell.column]).collect();
    let sum = match placement.sum {
        Number::Integer(integer) => integer.into(),
        // As in the text, it is rounded to 12 digits.
        decimal => decimal.to_string().parse()?,
    };
    let bbox = placement.extent.map(|extent| extent.bbox);
    let line = Line { sum, name: placement.tile.name(), cells, bbox, grid };
    serde_json::to_writer(&mut *out, &line)?;
    writeln!(out)
}
