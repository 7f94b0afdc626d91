//! `boardcover show`.

use std::num::NonZeroU64;

use grid_core::cli::positive;
use grid_core::program::{self, Failure};

use super::board_argument::OneBoard;
use super::gallery::{Gallery, PictureArgs};
use super::meter::Meter;
use super::{failure_of, no_tiling, Resources, RuleArgs};

/// Draw one tiling of a board, or several
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  boardcover show 60x60
  boardcover show 4x4 --tiles tetrominoes --distinct --all
  boardcover show 3x20 --tiles pentominoes:1 --all --json
  boardcover show 12x12 --random --seed 7 --svg tiling.svg
  boardcover show 5x6 --tiles dominoes --fault-free
  boardcover show game.txt --placed --tiles pentominoes:1 --labels

The tiles are L3 unless given. A supply follows a colon: T4:2 is exactly two, I1:0-1 at most one.")]
pub(super) struct Args {
    #[command(flatten)]
    board: OneBoard,

    #[command(flatten)]
    rules: RuleArgs,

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
    let mut gallery = Gallery::new(&args.pictures, rules.json)?;
    let (position, tiles) = args.board.read("show", &rules.tiles, resources)?;
    let meter = Meter::new();
    let on_progress = |progress| meter.show(progress);
    let plain_tiler = resources.tiler(tiles, &on_progress);
    let tiler = rules.apply(plain_tiler.clone());

    let tilings = if args.random {
        tiler.random_tilings(&position, args.seed.unwrap_or_else(fresh_seed))
    } else {
        tiler.tilings(&position)
    };
    let most = if args.all { u64::MAX } else { args.limit.get() };
    for (_, tiling) in (0..most).zip(tilings.map_err(failure_of)?) {
        meter.clear();
        gallery.add(&tiling.map_err(failure_of)?, position.cells_left(), "", ())?;
    }
    meter.clear();
    if gallery.shown() > 0 {
        return gallery.finish();
    }
    if rules.fault_free && plain_tiler.tilings(&position).map_err(failure_of)?.next().is_some() {
        return Err(Failure::new(
            "no fault-free tiling: every tiling has an inner grid line that no tile crosses",
        ));
    }
    Err(no_tiling::explain(gallery.into_svg(), &plain_tiler, &position))
}

fn fresh_seed() -> u64 {
    let seed = rand::random::<u32>();
    program::note(format_args!("--seed {seed} repeats this draw"));
    seed.into()
}
