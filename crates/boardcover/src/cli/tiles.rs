//! `boardcover tiles`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use grid_core::cli::{SvgFile, TileArgs};
use grid_core::picture::Picture;
use grid_core::program::Failure;
use grid_core::tiles::Tile;

use super::space_args::LatticeArg;
use super::Resources;

/// Draw a list of tiles
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  boardcover tiles --tiles pentominoes
  boardcover tiles --tiles tetrominoes --turns rotate
  boardcover tiles --tiles heptominoes,2x4 --without 1x7
  boardcover tiles --tiles-file pieces.txt --svg pieces.svg")]
pub(super) struct Args {
    #[command(flatten)]
    tiles: TileArgs,

    #[command(flatten)]
    lattice: LatticeArg,

    /// Also write the tiles to an SVG file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub(super) fn run(args: &Args, resources: &Resources) -> Result<(), Failure> {
    let svg = args.svg.as_deref().map(SvgFile::new).transpose()?;
    let tiles = resources.tiles(&args.tiles, args.lattice.lattice)?;
    if let Some(mut svg) = svg {
        for (index, tile) in tiles.tiles().iter().enumerate() {
            svg.add(&draw(tile, index))?;
        }
        svg.finish()?;
    }
    let mut out = BufWriter::new(io::stdout().lock());
    for (index, tile) in tiles.tiles().iter().enumerate() {
        let gap = if index == 0 { "" } else { "\n" };
        let orientations = tile.orientations().len();
        let plural = if orientations == 1 { "" } else { "s" };
        writeln!(out, "{gap}{tile}, {orientations} orientation{plural}")?;
        draw(tile, index).write_text(grid_core::cli::ink(), &mut out)?;
    }
    Ok(out.flush()?)
}

fn draw(tile: &Tile, colour: usize) -> Picture {
    let mut picture = Picture::new(tile.shape().size());
    picture.add_tile(tile.shape().cells(), colour);
    picture.set_caption(&tile.to_string());
    picture
}
