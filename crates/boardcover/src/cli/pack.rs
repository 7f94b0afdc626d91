//! `boardcover pack`.

use std::num::{IntErrorKind, NonZeroU32};
use std::time::Duration;

use boardcover::{Error, Packer, Packing};
use grid_core::cli::{refuse, TileArgs};
use grid_core::program::{self, Failure};
use grid_core::tiles::TileSet;

use super::board_argument::OneBoard;
use super::gallery::{Format, Gallery, PictureArgs};
use super::meter::Meter;
use super::{failure_of, Cli, Resources};

/// Find the most valuable tiles that fit on a board, leaving gaps if need be
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  boardcover pack 10x10 --tiles T4
  boardcover pack 4x5 --tiles 2x3:2,T4:1,I3:2 --value T4=9 --value 2x3=7 --labels
  boardcover pack bag.txt --placed --tiles-file items.txt --value sword=12 --json
  boardcover pack 60x60 --tiles S4 --time-limit 10s --svg packing.svg

The tiles are L3 unless given. A supply follows a colon, and is only an upper limit: T4:2 is at most two.")]
pub(super) struct Args {
    #[command(flatten)]
    board: OneBoard,

    #[command(flatten)]
    tiles: TileArgs,

    /// What each copy of a tile, or of a family, is worth [default: its area]
    #[arg(long = "value", value_name = "TILE=N", value_parser = value)]
    values: Vec<(String, NonZeroU32)>,

    /// Stop after this long, such as 10s or 2m, with the best packing so far and a bound
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    time_limit: Option<Duration>,

    /// Print a JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    pictures: PictureArgs,
}

fn value(text: &str) -> Result<(String, NonZeroU32), String> {
    let Some((item, number)) = text.rsplit_once('=') else {
        return Err("expected a tile and its value, such as T4=5".to_owned());
    };
    match number.trim().parse() {
        Ok(value) => Ok((item.trim().to_owned(), value)),
        Err(cause) if *cause.kind() == IntErrorKind::Zero => {
            Err("a value is at least 1; to leave a tile out, use --without".to_owned())
        }
        Err(_) => Err(format!("a value is a whole number from 1 to {}", NonZeroU32::MAX)),
    }
}

/// What the JSON has before its tiles.
#[derive(serde::Serialize)]
struct Facts {
    value: u64,
    optimal: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    bound: Option<u64>,
}

pub(super) fn run(args: &Args, resources: &Resources) -> Result<(), Failure> {
    let mut gallery = Gallery::new(&args.pictures, Format::json_if(args.json))?;
    if args.board.flags.space.geometry().gaps {
        refuse::<Cli>("--gaps does not go with `pack`, which leaves cells empty in any case");
    }
    let (position, tiles) = args.board.read("pack", &args.tiles, resources)?;
    let meter = Meter::new();
    let on_progress = |progress| meter.show(progress);
    let tiler = resources.tiler(tiles, &on_progress);
    let mut packer = Packer::new(&tiler);
    for (item, value) in &args.values {
        packer = packer.value_of(item, *value).map_err(failure_of)?;
    }
    if let Some(limit) = args.time_limit {
        packer = packer.time_limit(limit);
    }
    let outcome = packer.pack(&position);
    meter.clear();
    if matches!(outcome, Err(Error::OutOfMemory { progress, .. }) if progress.states > 0) {
        program::note("with --time-limit, `pack` gives the best packing that it has found");
    }
    let packing = outcome.map_err(failure_of)?;

    let optimal = packing.is_optimal();
    let bound = (!optimal).then_some(packing.bound());
    let facts = Facts { value: packing.value(), optimal, bound };
    let heading = if args.json { String::new() } else { heading(&packing, tiler.tiles()) };
    gallery.add(packing.tiling(), (&position).into(), &heading, facts)?;
    gallery.finish()
}

/// The total, the tiles that are used as a list with supplies, and the bound if it is higher.
fn heading(packing: &Packing, tiles: &TileSet) -> String {
    let mut copies = vec![0; tiles.tiles().len()];
    for placed in packing.tiling().tiles() {
        copies[placed.tile] += 1;
    }
    let used = tiles.tiles().iter().zip(copies).filter(|&(_, copies)| copies > 0);
    let used: Vec<_> = used.map(|(tile, copies)| format!("{}:{copies}", tile.name())).collect();
    let list = if used.is_empty() { "no tiles".to_owned() } else { used.join(",") };
    let mut heading = format!("{}\n{list}\n", packing.value());
    if !packing.is_optimal() {
        heading += &format!("not proved best; no packing is worth more than {}\n", packing.bound());
    }
    heading
}
