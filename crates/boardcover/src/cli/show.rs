//! `boardcover show`.

pub(super) mod gallery;

use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::path::PathBuf;

use grid_core::cli::positive;
use grid_core::program::{self, Failure};

use super::board_argument::{self, Placed};
use super::meter::Meter;
use super::{limit_reached, no_tiling, Resources, Rules};
use gallery::{Gallery, PictureArgs};

/// Draw one tiling of a board, or several
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  boardcover show 60x60
  boardcover show 4x4 --tiles tetrominoes --distinct --all
  boardcover show 3x20 --tiles pentominoes:1 --all --json
  boardcover show 12x12 --random --seed 7 --svg tiling.svg
  boardcover show game.txt --placed --tiles pentominoes:1 --labels

The tiles are L3 unless given. A supply follows a colon: T4:2 is exactly two, I1:0-1 at most one.")]
pub(super) struct Args {
    /// ROWSxCOLUMNS, or a file of `.` and `#` (`-` is standard input)
    board: PathBuf,

    #[command(flatten)]
    rules: Rules,

    #[command(flatten)]
    placed: Placed,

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

    #[command(flatten)]
    pictures: PictureArgs,
}

pub(super) fn run(args: &Args, resources: &Resources) -> Result<(), Failure> {
    let rules = &args.rules;
    let mut gallery = Gallery::new(&args.pictures, rules.json, &args.board, &rules.tiles)?;
    let tiles = resources.tiles(&rules.tiles)?;
    let position = board_argument::position("show", &args.board, args.placed, &tiles, resources)?;
    let board = position.cells_left();
    let meter = Meter::new();
    let on_progress = |progress| meter.show(progress);
    let tiler = rules.apply(resources.tiler(position.tiles_left(), &on_progress));
    let tiler = tiler.set_aside(gallery.bytes(&position));

    let visit = |rest| {
        meter.clear();
        match gallery.add(&position.complete(rest), board, "", ()) {
            Ok(()) if args.all || gallery.shown() < args.limit.get() => ControlFlow::Continue(()),
            outcome => ControlFlow::Break(outcome),
        }
    };
    let flow = if args.random {
        tiler.random_tilings(board, args.seed.unwrap_or_else(fresh_seed), visit)
    } else {
        tiler.tilings(board, visit)
    };
    meter.clear();
    if let ControlFlow::Break(Err(failure)) = flow.map_err(limit_reached)? {
        return Err(failure);
    }
    if gallery.shown() > 0 {
        return gallery.finish();
    }
    Err(no_tiling::explain(gallery.into_svg(), &tiler, board, resources))
}

fn fresh_seed() -> u64 {
    let seed = rand::random::<u32>();
    program::note(format_args!("--seed {seed} repeats this draw"));
    seed.into()
}
