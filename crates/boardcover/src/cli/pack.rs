//! `boardcover pack`.

mod weighted;

use std::fmt::Display;
use std::num::{IntErrorKind, NonZeroU32, NonZeroUsize};
use std::time::{Duration, Instant};

use boardcover::{Error, Packer, Tiling};
use grid_core::cli::{positive, refuse, GridArgs, TileArgs};
use grid_core::program::{self, Failure};
use grid_core::space::Lattice;
use grid_core::tiles::TileSet;

use super::board_argument::OneBoard;
use super::gallery::{Format, Gallery, PictureArgs};
use super::meter::Meter;
use super::{failure_of, Cli, Resources};
use weighted::Sheet;

/// About how long it takes to draw a cell of the board, as text and in an SVG.
const TEXT_PER_CELL: Duration = Duration::from_nanos(200);
const SVG_PER_CELL: Duration = Duration::from_nanos(600);
/// A picture that takes no longer is drawn under any time limit.
const NEGLIGIBLE: Duration = Duration::from_millis(50);

/// Find the most valuable tiles that fit on a board, or that cover the most of a grid of numbers
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  boardcover pack 10x10 --tiles T4
  boardcover pack 4x5 --tiles 2x3:2,T4:1,I3:2 --value T4=9 --value 2x3=7 --labels
  boardcover pack bag.txt --placed --tiles-file items.txt --value sword=12 --json
  boardcover pack 60x60 --tiles S4 --time-limit 10s --svg packing.svg
  boardcover pack hill.csv --weighted --tiles 4x4 --copies 4 --svg heat.svg

The tiles are L3 unless given. A supply follows a colon, and is only an upper limit: T4:2 is at most two.")]
#[command(mut_group("GridArgs", |group| group.requires("weighted")))]
pub(super) struct Args {
    #[command(flatten)]
    board: OneBoard,

    #[command(flatten)]
    tiles: TileArgs,

    /// What each copy of a tile, or of a family, is worth [default: its area]
    #[arg(long = "value", value_name = "TILE=N", value_parser = value)]
    values: Vec<(String, NonZeroU32)>,

    /// BOARD is a grid of numbers, as text, CSV or an ESRI ASCII grid, and a tile is worth the cells
    /// that it covers
    #[arg(long, conflicts_with_all = ["values", "placed", "labels", "lattice", "wrap", "problem"])]
    weighted: bool,

    /// Lay exactly K tiles on the grid of numbers
    #[arg(long, value_name = "K", requires = "weighted", value_parser = positive::<NonZeroUsize>)]
    copies: Option<NonZeroUsize>,

    #[command(flatten)]
    reading: GridArgs,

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
    let started = Instant::now();
    let gallery = Gallery::new(&args.pictures, Format::json_if(args.json))?;
    if args.board.flags.space.geometry().gaps {
        refuse::<Cli>("--gaps does not go with `pack`, which leaves cells empty in any case");
    }
    let pack = Pack { args, resources, started, meter: Meter::new() };
    if args.weighted {
        return pack.grid(gallery);
    }
    pack.board(gallery)
}

struct Pack<'a> {
    args: &'a Args,
    resources: &'a Resources,
    started: Instant,
    meter: Meter,
}

impl Pack<'_> {
    fn grid(&self, gallery: Gallery) -> Result<(), Failure> {
        let args = self.args;
        let tiles = self.resources.tiles(&args.tiles, Lattice::Square)?;
        let sheet = Sheet::read(&args.board.board, &args.reading.dialect())?;
        let packing = self.search(&tiles, Duration::ZERO, |packer| {
            packer.pack_weighted(&sheet.grid, args.copies)
        })?;
        if let Some(svg) = gallery.into_svg() {
            sheet.draw(&packing, svg)?;
        }
        if args.json {
            return Ok(sheet.print_json(&packing)?);
        }
        let heading = heading(packing.tiling(), &tiles, packing.value(), packing.bound());
        Ok(sheet.print_text(&packing, &heading)?)
    }

    fn board(&self, mut gallery: Gallery) -> Result<(), Failure> {
        let args = self.args;
        let (position, tiles) = args.board.read("pack", &args.tiles, self.resources)?;
        let cells = position.cells_left().size().area() as u32;
        let for_text = if args.json { Duration::ZERO } else { TEXT_PER_CELL * cells };
        let for_svg = if gallery.has_svg() { SVG_PER_CELL * cells } else { Duration::ZERO };
        let is_too_slow = |limit: Duration| for_text > (limit / 2).max(NEGLIGIBLE);
        let skips_picture = !gallery.has_svg() && args.time_limit.is_some_and(is_too_slow);
        let for_pictures = if skips_picture { Duration::ZERO } else { for_text + for_svg };
        let packing = self.search(&tiles, for_pictures, |packer| packer.pack(&position))?;

        let heading = heading(packing.tiling(), &tiles, packing.value(), packing.bound());
        if skips_picture {
            program::note("the picture would pass the time limit; --json lists the tiles in time");
            return program::print(&heading);
        }
        let optimal = packing.is_optimal();
        let bound = (!optimal).then_some(packing.bound());
        let facts = Facts { value: packing.value(), optimal, bound };
        gallery.add(packing.tiling(), (&position).into(), &heading, facts)?;
        gallery.finish()
    }

    /// Lets `pack` work for what is left of the time limit, less up to half of it `for_pictures`.
    fn search<T>(
        &self,
        tiles: &TileSet,
        for_pictures: Duration,
        pack: impl FnOnce(Packer<'_, '_>) -> Result<T, Error>,
    ) -> Result<T, Failure> {
        let meter = &self.meter;
        let on_progress = |progress| meter.show(progress);
        let tiler = self.resources.tiler(tiles.clone(), &on_progress);
        let mut packer = Packer::new(&tiler);
        for (item, value) in &self.args.values {
            packer = packer.value_of(item, *value).map_err(failure_of)?;
        }
        if let Some(limit) = self.args.time_limit {
            let spoken_for = self.started.elapsed() + for_pictures.min(limit / 2);
            packer = packer.time_limit(limit.saturating_sub(spoken_for));
        }

        let outcome = pack(packer);
        meter.clear();
        let has_searched =
            matches!(outcome, Err(Error::OutOfMemory { progress, .. }) if progress.states > 0);
        if has_searched && self.args.time_limit.is_none() {
            program::note("with --time-limit, `pack` gives the best packing that it has found");
        }
        outcome.map_err(failure_of)
    }
}

/// The total, the tiles that are used as a list with supplies, and the bound if it is higher.
fn heading<T: Display + Eq>(tiling: &Tiling, tiles: &TileSet, value: T, bound: T) -> String {
    let mut copies = vec![0; tiles.tiles().len()];
    for placed in tiling.tiles() {
        copies[placed.tile] += 1;
    }
    let used = tiles.tiles().iter().zip(copies).filter(|&(_, copies)| copies > 0);
    let used: Vec<_> = used.map(|(tile, copies)| format!("{}:{copies}", tile.name())).collect();
    let list = if used.is_empty() { "no tiles".to_owned() } else { used.join(",") };
    let mut heading = format!("{value}\n{list}\n");
    if value != bound {
        heading += &format!("not proved best; no packing is worth more than {bound}\n");
    }
    heading
}
