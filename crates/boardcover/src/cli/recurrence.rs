//! `boardcover recurrence`.

use std::io::{self, Write};

use boardcover::{BigInt, BigUint, Boards, Recurrence};
use grid_core::cli::TileArgs;
use grid_core::program::Failure;

use super::meter::Meter;
use super::space_args::SpaceArgs;
use super::{failure_of, Resources};

/// At least so many terms are shown, and always enough to start the recurrence.
const FEWEST_TERMS: usize = 10;

/// Find and prove the shortest recurrence of a strip's counts, and their generating function
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  boardcover recurrence 4x3n
  boardcover recurrence 3x2n --tiles dominoes
  boardcover recurrence 4xn --tiles L3,I1:1
  boardcover recurrence 2x2x2n+1 --tiles dominoes
  boardcover recurrence 3xn --wrap cylinder
  boardcover recurrence 4xn --tiles tetrominoes --json

The tiles are L3 unless given.")]
pub(super) struct Args {
    /// A rectangle or a box with n in one side, such as 4xn, 4x3n+1 or 2x2xn
    pattern: String,

    #[command(flatten)]
    tiles: TileArgs,

    #[command(flatten)]
    space: SpaceArgs,

    /// Print a JSON object
    #[arg(long)]
    json: bool,
}

/// The generating function, in lowest terms, with the constant terms first.
#[derive(serde::Serialize)]
struct Json {
    numerator: Vec<String>,
    denominator: Vec<String>,
    proved: bool,
}

pub(super) fn run(args: &Args, resources: &Resources) -> Result<(), Failure> {
    let boards =
        Boards::parse(&args.pattern, args.space.geometry()).transpose().map_err(failure_of)?;
    let Some(Boards::Pattern(pattern)) = boards else {
        return Err(Failure::new("`recurrence` takes a board with n in it, such as 4xn or 4x3n"));
    };
    let tiles = resources.tiles(&args.tiles, pattern.lattice().map_err(failure_of)?)?;
    let meter = Meter::new();
    let on_progress = |progress| meter.show(progress);
    let recurrence = resources.tiler(tiles, &on_progress).recurrence(pattern);
    meter.clear();
    let recurrence = recurrence.map_err(failure_of)?;

    let mut out = io::stdout().lock();
    if args.json {
        let strings = |all: &[BigInt]| all.iter().map(BigInt::to_string).collect();
        let json = Json {
            numerator: strings(recurrence.numerator()),
            denominator: strings(recurrence.denominator()),
            proved: true,
        };
        serde_json::to_writer(&mut out, &json).map_err(io::Error::from)?;
        writeln!(out)?;
    } else {
        write_text(&recurrence, &mut out)?;
    }
    Ok(())
}

fn write_text(recurrence: &Recurrence, out: &mut impl Write) -> io::Result<()> {
    let coefficients = recurrence.coefficients();
    let earlier_terms = sum(&coefficients, |index| format!("a(n-{})", index + 1));
    writeln!(out, "a(n) = {earlier_terms} for n >= {}", recurrence.holds_from())?;
    let terms = recurrence.terms(recurrence.holds_from().max(FEWEST_TERMS));
    let terms: Vec<String> = terms.iter().map(BigUint::to_string).collect();
    writeln!(out, "terms from a(0): {}", terms.join(", "))?;
    let numerator = sum(recurrence.numerator(), power_of_x);
    let denominator = sum(recurrence.denominator(), power_of_x);
    writeln!(out, "generating function: ({numerator})/({denominator})")?;
    writeln!(out, "order {}, proved for all n", coefficients.len())
}

fn power_of_x(exponent: usize) -> String {
    match exponent {
        0 => String::new(),
        1 => "x".to_owned(),
        _ => format!("x^{exponent}"),
    }
}

/// Each coefficient times the `symbol` for its index, as PARI and Sage read it: `1 - 6*x + x^2`.
fn sum(coefficients: &[BigInt], symbol: impl Fn(usize) -> String) -> String {
    let term =
        |(index, coefficient): (usize, &BigInt)| match (coefficient.to_string(), symbol(index)) {
            (number, _) if number == "0" => None,
            (number, symbol) if symbol.is_empty() => Some(number),
            (number, symbol) if number == "1" => Some(symbol),
            (number, symbol) if number == "-1" => Some(format!("-{symbol}")),
            (number, symbol) => Some(format!("{number}*{symbol}")),
        };
    let terms: Vec<String> = coefficients.iter().enumerate().filter_map(term).collect();
    if terms.is_empty() {
        return "0".to_owned();
    }
    terms.join(" + ").replace("+ -", "- ")
}
