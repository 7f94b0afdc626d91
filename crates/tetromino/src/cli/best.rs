//! `tetromino best`.

use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use grid_core::cli::TileArgs;
use grid_core::picture::Picture;
use grid_core::program::{self, Failure};
use grid_core::quoted;
use grid_core::tiles::Supply;
use itertools::Itertools;
use tetromino::{Finder, Placement};

use super::{find, DEFAULT_TILES};

/// The cells on each side of a tile in the terminal.
const MARGIN: u8 = 2;
/// The side of a heat map.
const SVG_SIDE: u8 = 24;

/// Show the best placements of any tiles on a grid
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tetromino best sheet.csv
  tetromino best grid.txt --tiles L3,'###/#.#' --turns rotate
  tetromino best grid.txt --min --top 10 --json
  tetromino best raster.txt --svg best.svg

The tiles are the tetrominoes unless given.")]
pub(super) struct Args {
    /// A file of integers, with `#` for a cell that no tile may cover (`-` is standard input)
    grid: PathBuf,

    #[command(flatten)]
    tiles: TileArgs,

    /// Rank the best K placements, which may overlap
    #[arg(long, value_name = "K", default_value = "1")]
    top: NonZeroUsize,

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
    let tiles = args.tiles.load(DEFAULT_TILES)?;
    if let Some(tile) = tiles.tiles().iter().find(|tile| tile.supply() != Supply::UNLIMITED) {
        let item = quoted(&tile.to_string());
        return Err(Failure::new(format_args!("{item} has a supply, but `best` places one tile")));
    }
    let margin = if args.svg.is_some() { SVG_SIDE } else { MARGIN };
    let finder = Finder::new(&tiles).top(args.top.get()).lowest(args.min).margin(margin);
    let placements = find(finder, &args.grid, threads)?.concat();

    if let Some(path) = &args.svg {
        let drawn = placements.iter().take(Picture::MAX_IN_SVG);
        grid_core::cli::write_svg(
            path,
            &drawn.map(|placement| placement.wide_picture(SVG_SIDE.into())).collect_vec(),
        )?;
        if placements.len() > Picture::MAX_IN_SVG {
            program::note(format_args!(
                "the SVG holds only the first {} placements",
                Picture::MAX_IN_SVG
            ));
        }
    }
    let ink = grid_core::cli::ink();
    let mut out = BufWriter::new(io::stdout().lock());
    for (index, placement) in placements.iter().enumerate() {
        if args.json {
            write_json(placement, &mut out)?;
            continue;
        }
        let cells = placement
            .cells
            .iter()
            .map(|cell| format!("({}, {})", cell.row + 1, cell.column + 1))
            .join(" ");
        let gap = if index > 0 { "\n" } else { "" };
        writeln!(
            out,
            "{gap}{}\n{} at {}: {cells}",
            placement.sum,
            placement.tile.name(),
            placement.cells[0]
        )?;
        writeln!(out, "{}", placement.picture(MARGIN.into()).text(ink).trim_end())?;
    }
    Ok(out.flush()?)
}

fn write_json(placement: &Placement<'_>, out: &mut impl Write) -> io::Result<()> {
    #[derive(serde::Serialize)]
    struct Line<'a> {
        sum: i64,
        name: &'a str,
        cells: Vec<[usize; 2]>,
    }
    let cells = placement.cells.iter().map(|cell| [cell.row, cell.column]).collect();
    serde_json::to_writer(
        &mut *out,
        &Line { sum: placement.sum, name: placement.tile.name(), cells },
    )?;
    writeln!(out)
}
