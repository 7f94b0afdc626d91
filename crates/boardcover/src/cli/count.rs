//! `boardcover count`.

mod estimate;

use std::io::{self, Write};
use std::ops::{ControlFlow, RangeInclusive};
use std::path::PathBuf;

use boardcover::{BigUint, Error, Modulus, Pattern, Position, Progress, Side, Tiler};
use grid_core::board::Board;
use grid_core::cli::HeldOutput;
use grid_core::program::Failure;
use grid_core::quoted;
use grid_core::tiles::TileSet;

use super::board_argument::{self, Boards, Listed, Placed};
use super::meter::Meter;
use super::{limit_reached, Resources, Rules};

/// Count the tilings of a board, exactly
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  boardcover count 18x18
  boardcover count room.txt --tiles L3,I1:1
  boardcover count 6x10 --tiles pentominoes:1 --distinct
  boardcover count 4x4 --tiles tetrominoes,2x3 --without T4
  boardcover count 4x1..200 --tiles tetrominoes --modulo 1000000007
  boardcover count 2nx2n --terms 0..20 --tiles dominoes
  boardcover count 4x1000000000000000000 --tiles dominoes --modulo 998244353
  boardcover count 6x6 --tiles I1,I2 --by I2
  boardcover count half-played.txt --tiles pentominoes:1 --placed
  boardcover count 27x27 --estimate

The tiles are L3 unless given. A supply follows a colon: T4:2 is exactly two, I1:0-1 at most one.")]
pub(super) struct Args {
    /// ROWSxCOLUMNS, a sequence such as 4x1..200, a pattern such as 4x3n, or a file of `.` and `#` (`-` is standard input)
    board: PathBuf,

    #[command(flatten)]
    rules: Rules,

    /// Print the remainder modulo M, from 1 to 2^63
    #[arg(long, value_name = "M", value_parser = modulus)]
    modulo: Option<Modulus>,

    /// The values of n in a pattern, with both ends included
    #[arg(long, value_name = "A..B", value_parser = board_argument::terms)]
    terms: Option<RangeInclusive<u64>>,

    /// Count the tilings for each number of copies of this tile
    #[arg(long, value_name = "TILE", conflicts_with = "terms")]
    by: Option<String>,

    #[command(flatten)]
    placed: Placed,

    /// Do not count, but say within ten seconds how much time and memory that would take
    #[arg(long, conflicts_with_all = ["terms", "by"])]
    estimate: bool,
}

/// A line of output. `n` numbers a term, and `k` is a number of copies.
#[derive(Default, serde::Serialize)]
struct Line {
    #[serde(skip_serializing_if = "Option::is_none")]
    n: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    k: Option<u64>,
    count: String,
}

/// A run of the command.
struct Counter<'a> {
    args: &'a Args,
    resources: &'a Resources,
    tiles: &'a TileSet,
    on_progress: &'a (dyn Fn(Progress) + Sync),
    meter: &'a Meter,
}

pub(super) fn run(args: &Args, resources: &Resources) -> Result<(), Failure> {
    let tiles = resources.tiles(&args.rules.tiles)?;
    let boards = board_argument::load(&args.board, resources)?;
    let meter = Meter::new();
    let on_progress = |progress| meter.show(progress);
    let counter =
        Counter { args, resources, tiles: &tiles, on_progress: &on_progress, meter: &meter };
    if args.estimate {
        return counter.print_estimates(boards);
    }

    match (boards, &args.terms, &args.by) {
        (Boards::Pattern(pattern), Some(terms), None) => {
            counter.print_terms(pattern, terms.clone())
        }
        (Boards::Pattern(_), None, None) => {
            Err(Failure::new("a board with n in it needs a range for n, such as --terms 0..12"))
        }
        (_, Some(_), _) => {
            Err(Failure::new("--terms needs a board with n in it, such as 4xn or nxn"))
        }
        (Boards::Sequence(pattern, terms), _, None) => counter.print_terms(pattern, terms),
        (Boards::Rectangle { rows, columns }, _, None) if args.modulo.is_some() => {
            counter.print_rectangle(rows, columns)
        }
        (boards, _, by) => match (boards.listed(resources)?, by) {
            (Some(boards), None) => counter.print_counts(boards),
            (Some(boards), Some(tile)) => {
                let position = boards.only_position("--by", args.placed, &tiles)?;
                counter.print_table(&position, &counted(&tiles, tile)?)
            }
            (None, _) => Err(Failure::new("`--by` takes one board, not a sequence")),
        },
    }
}

/// The tiles that `--by` names.
fn counted(tiles: &TileSet, item: &str) -> Result<Vec<usize>, Failure> {
    let found = tiles.find(item).map_err(|error| Failure::new(format_args!("--by: {error}")))?;
    if found.is_empty() {
        return Err(Failure::new(format_args!("--by: {} is not among the tiles", quoted(item))));
    }
    Ok(found)
}

impl Counter<'_> {
    /// A tiler of `tiles`, with the settings of the command.
    fn tiler<'t>(&'t self, tiles: &'t TileSet) -> Tiler<'t> {
        self.args.rules.apply(self.resources.tiler(tiles, self.on_progress))
    }

    /// Prints a line or more for each board, but nothing unless all are done.
    fn print_for_each(
        &self,
        mut boards: Listed,
        text: impl Fn(&Tiler<'_>, &Board) -> Result<String, Error>,
    ) -> Result<(), Failure> {
        let mut out = HeldOutput::default();
        // Boards with no pieces on them share a tiler, and so its threads.
        let shared = self.tiler(self.tiles);
        while let Some(position) = boards.next_position(self.args.placed, self.tiles)? {
            let text = if position.pieces().is_empty() {
                text(&shared, position.cells_left())
            } else {
                text(&self.tiler(position.tiles_left()), position.cells_left())
            };
            out.write_all(text.map_err(limit_reached)?.as_bytes())?;
        }
        self.meter.clear();
        out.print()
    }

    fn print_counts(&self, boards: Listed) -> Result<(), Failure> {
        self.print_for_each(boards, |tiler, board| {
            let count = match self.args.modulo {
                Some(modulus) => tiler.count_modulo(board, modulus)?.into(),
                None => tiler.count(board)?,
            };
            Ok(Line { count: count.to_string(), ..Line::default() }.text(self.args.rules.json))
        })
    }

    /// A rectangle is a term of the strip along its longer side, which may be too long to be a board.
    fn print_rectangle(&self, rows: u64, columns: u64) -> Result<(), Failure> {
        let (pattern, length) = if rows > columns {
            (Pattern { rows: Side::Times(1), columns: Side::Fixed(columns) }, rows)
        } else {
            (Pattern { rows: Side::Fixed(rows), columns: Side::Times(1) }, columns)
        };
        self.print_each(pattern, length..=length, |_| None)
    }

    fn print_terms(&self, pattern: Pattern, terms: RangeInclusive<u64>) -> Result<(), Failure> {
        self.print_each(pattern, terms, Some)
    }

    /// Prints each term as it is found, so that an interrupted run keeps those.
    fn print_each(
        &self,
        pattern: Pattern,
        terms: RangeInclusive<u64>,
        label: fn(u64) -> Option<u64>,
    ) -> Result<(), Failure> {
        let (is_json, meter) = (self.args.rules.json, self.meter);
        let flow = self.tiler(self.tiles).terms(pattern, terms, self.args.modulo, |n, count| {
            meter.clear();
            let line = Line { n: label(n), k: None, count: count.to_string() };
            // One write for the whole line, so that a run which is killed leaves no part of a number.
            match io::stdout().write_all(line.text(is_json).as_bytes()) {
                Ok(()) => ControlFlow::Continue(()),
                Err(error) => ControlFlow::Break(error),
            }
        });
        self.meter.clear();
        match flow {
            Ok(ControlFlow::Continue(())) => Ok(()),
            Ok(ControlFlow::Break(error)) => Err(error.into()),
            Err(error @ Error::NoRecurrence(_)) => Err(Failure::new(format_args!(
                "a board this long is counted by its recurrence, but {error}"
            ))),
            Err(error) => Err(limit_reached(error)),
        }
    }

    fn print_table(&self, position: &Position<'_>, counted: &[usize]) -> Result<(), Failure> {
        let tiler = self.tiler(position.tiles_left());
        let mut table = tiler.count_by(position.cells_left(), counted).map_err(limit_reached)?;
        self.meter.clear();
        // No tiling has fewer copies than lie there already, and there is always a line for 0.
        let zeros = if table.is_empty() { 1 } else { position.copies(counted) };
        table.splice(..0, vec![BigUint::ZERO; zeros]);
        let mut out = HeldOutput::default();
        for (mut count, k) in table.into_iter().zip(0..) {
            if let Some(modulus) = self.args.modulo {
                count %= modulus.get();
            }
            let line = Line { n: None, k: Some(k), count: count.to_string() };
            out.write_all(line.text(self.args.rules.json).as_bytes())?;
        }
        out.print()
    }
}

impl Line {
    fn text(&self, is_json: bool) -> String {
        match self.n.or(self.k) {
            _ if is_json => serde_json::to_string(self).expect("a line is plain data") + "\n",
            Some(number) => format!("{number} {}\n", self.count),
            None => format!("{}\n", self.count),
        }
    }
}

fn modulus(text: &str) -> Result<Modulus, &'static str> {
    text.parse()
        .ok()
        .and_then(Modulus::new)
        .ok_or("expected an integer from 1 to 2^63 = 9223372036854775808")
}
