//! `boardcover tiles`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use grid_core::burrtools;
use grid_core::cli::{refuse, SvgFile, TileArgs};
use grid_core::picture::Picture;
use grid_core::program::Failure;
use grid_core::space::Lattice;
use grid_core::tiles::{Tile, TileSet};

use super::burr_file::ProblemArg;
use super::space_args::LatticeArg;
use super::{Cli, Resources};

/// Draw a list of tiles
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  boardcover tiles --tiles pentominoes
  boardcover tiles --tiles tetrominoes --turns rotate
  boardcover tiles --tiles heptominoes,2x4 --without 1x7
  boardcover tiles --tiles-file pieces.txt --svg pieces.svg
  boardcover tiles --tiles tetrahexes --lattice hex
  boardcover tiles burr.xmpuzzle --problem 2")]
pub(super) struct Args {
    /// Draw the pieces of this file of BurrTools
    #[arg(value_name = "FILE.xmpuzzle")]
    puzzle: Option<PathBuf>,

    #[command(flatten)]
    problem: ProblemArg,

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
    let tiles = load(args, resources)?;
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

fn load(args: &Args, resources: &Resources) -> Result<TileSet, Failure> {
    let lattice = args.lattice.lattice;
    let Some(path) = &args.puzzle else {
        args.problem.refuse_if_given();
        return resources.tiles(&args.tiles, lattice);
    };
    if !burrtools::is_file(path) {
        refuse::<Cli>(
            "only an .xmpuzzle file stands alone; other tiles go after --tiles or --tiles-file",
        );
    }
    let unwanted = [args.tiles.first_given(), (lattice != Lattice::Square).then_some("--lattice")];
    Ok(args.problem.read(path, &unwanted, resources)?.tiles)
}

fn draw(tile: &Tile, colour: usize) -> Picture {
    let mut picture = Picture::of_shape(tile.shape(), colour);
    picture.set_caption(&tile.to_string());
    picture
}
