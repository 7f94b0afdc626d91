//! `boardcover count`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use boardcover::{BigUint, Modulus};
use grid_core::program::Failure;

use super::board_argument::{self, Boards};
use super::meter::Meter;
use super::{limit_reached, Resources, Rules, DEFAULT_TILES};

/// Count the tilings of a board, exactly
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  boardcover count 18x18
  boardcover count room.txt --tiles L3,I1:1
  boardcover count 6x10 --tiles pentominoes:1 --distinct
  boardcover count 4x1..200 --tiles tetrominoes --modulo 1000000007

The tiles are L3 unless given. A supply follows a colon: T4:2 is exactly two, I1:0-1 at most one.")]
pub(super) struct Args {
    /// ROWSxCOLUMNS, a sequence such as 4x1..200, or a file of `.` and `#` (`-` is standard input)
    board: PathBuf,

    #[command(flatten)]
    rules: Rules,

    /// Print the remainder modulo M, from 1 to 2^63
    #[arg(long, value_name = "M", value_parser = modulus)]
    modulo: Option<Modulus>,
}

#[derive(serde::Serialize)]
struct Line {
    #[serde(skip_serializing_if = "Option::is_none")]
    n: Option<usize>,
    count: String,
}

pub(super) fn run(args: &Args, resources: &Resources) -> Result<(), Failure> {
    let tiles = args.rules.tiles.load(DEFAULT_TILES)?;
    let boards = board_argument::load(&args.board)?;
    let meter = Meter::new();
    let on_progress = |progress| meter.show(progress);
    let tiler = args.rules.apply(resources.tiler(&tiles, &on_progress));
    let count = |board| match args.modulo {
        Some(modulus) => tiler.count_modulo(board, modulus).map(BigUint::from),
        None => tiler.count(board),
    };
    let (counts, mut lengths) = match &boards {
        Boards::Listed(boards) => (boards.iter().map(count).collect(), None),
        Boards::Sequence(strips) => (tiler.sequence(strips, args.modulo), Some(strips.lengths())),
    };
    meter.clear();

    let mut out = BufWriter::new(io::stdout().lock());
    for count in counts.map_err(limit_reached)? {
        let line = Line { n: lengths.as_mut().and_then(Iterator::next), count: count.to_string() };
        match line.n {
            _ if args.rules.json => {
                serde_json::to_writer(&mut out, &line).map_err(io::Error::from)?;
            }
            Some(length) => write!(out, "{length} {}", line.count)?,
            None => write!(out, "{}", line.count)?,
        }
        writeln!(out)?;
    }
    Ok(out.flush()?)
}

fn modulus(text: &str) -> Result<Modulus, &'static str> {
    text.parse()
        .ok()
        .and_then(Modulus::new)
        .ok_or("expected an integer from 1 to 2^63 = 9223372036854775808")
}
