//! Makes boards for boardcover.
//!
//! A board of random cells rarely has a tiling, and an answer of 0 tests little. So the white cells
//! come from laying tiles on a black board, and only some boards get stray ones as well. When
//! `stress` shrinks a board, its tiles go whole, and the board keeps a tiling.
//!
//! With `--rows` and `--columns` it makes open rectangles instead, of any size, or grids of numbers for
//! `pack --weighted`.

use std::io::Write;
use std::num::NonZeroU32;
use std::process::ExitCode;

use grid_core::board::{Board, Square, MAX_CELLS};
use grid_core::kit::generator::{self, Arguments, Choices, Parameter};
use grid_core::kit::Result;
use grid_core::{Cell, Offset, Polyomino, Size, Turns};

const MAX_SIDE: usize = 20;
const MAX_WHITE_CELLS: usize = 50;

const PARAMETERS: [Parameter; 6] = [
    Parameter::new("boards", "how many boards"),
    Parameter::new("rows", "the height of open boards, which needs --columns"),
    Parameter::new("columns", "their width"),
    Parameter::new("opening", "ROWSxCOLUMNS: only so much of each is open, in a random place"),
    Parameter::new("numbers", "a grid of numbers instead: random, signed, decimals or hills"),
    Parameter::new("missing", "write NA for one of those in so many, at random"),
];

fn main() -> ExitCode {
    generator::main(&PARAMETERS, |choices, arguments, output| {
        let count: Option<usize> = arguments.get("boards")?;
        let boards = match (arguments.get("rows")?, arguments.get("columns")?) {
            (Some(rows), Some(columns)) => {
                let size = Size { rows, columns };
                if !(1..=MAX_CELLS).contains(&size.area()) {
                    return Err(format!("a board has from 1 to {MAX_CELLS} cells").into());
                }
                if arguments.has("numbers") {
                    return write_numbers(size, choices, arguments, output);
                }
                let opening = opening(arguments, size)?;
                (0..count.unwrap_or(1)).map(|_| open(size, opening, choices)).collect()
            }
            (None, None)
                if !["opening", "numbers", "missing"].iter().any(|it| arguments.has(it)) =>
            {
                let tiles = "#./##".parse::<Polyomino>()?.orientations(Turns::Free);
                let tiles: Vec<_> = tiles.iter().map(Polyomino::offsets).collect();
                choices.list(count.map_or(1..=30, |count| count..=count), |choices| {
                    let patch = tiled_patch(&tiles, choices);
                    framed(&patch, choices)
                })
            }
            _ => return Err("these options need both --rows and --columns".into()),
        };
        writeln!(output, "{}", boards.len())?;
        for board in boards {
            write!(output, "{} {}\n{board}", board.size().rows, board.size().columns)?;
        }
        Ok(())
    })
}

/// What happens at a cell that no earlier tile has covered.
#[derive(Clone, Copy)]
enum Step {
    StayBlack,
    /// A tile starts here: this orientation, or else the next one that fits.
    Lay(usize),
    Stray,
}

fn tiled_patch(tiles: &[Vec<Offset>], choices: &mut Choices) -> Board {
    let (black, stray) = choices.pick(&[(2, 0), (0, 0), (8, 0), (2, 1)]);
    let mut odds = vec![(black, Step::StayBlack)];
    odds.extend((0..tiles.len()).map(|tile| (2, Step::Lay(tile))));
    odds.push((stray, Step::Stray));
    let steps = choices.grid(1..=MAX_SIDE, 1..=MAX_SIDE, |choices| choices.weighted(&odds));

    let size = Size::new(steps.len(), steps[0].len());
    let mut patch = Board::from_fn(size, |_| Square::Blocked);
    let mut white = 0;
    for (cell, step) in size.cells().zip(steps.concat()) {
        let black_at = |offset| size.step(cell, offset).filter(|&at| patch[at] == Square::Blocked);
        let place =
            |offsets: &[Offset]| offsets.iter().copied().map(black_at).collect::<Option<Vec<_>>>();
        let cells = match step {
            Step::StayBlack => None,
            Step::Lay(first) => {
                tiles.iter().cycle().skip(first).take(tiles.len()).find_map(|tile| place(tile))
            }
            Step::Stray => place(&[Offset::default()]),
        };
        for cell in cells.filter(|cells| white + cells.len() <= MAX_WHITE_CELLS).unwrap_or_default()
        {
            patch[cell] = Square::Open;
            white += 1;
        }
    }
    patch
}

/// Puts black margins on some sides, so that a patch may lie anywhere, or against any edge.
fn framed(patch: &Board, choices: &mut Choices) -> Board {
    let mut margin = |room: usize| choices.count(0..=room) * choices.pick(&[0, 1]);
    let Size { rows, columns } = patch.size();
    let corner = Cell::new(margin(MAX_SIDE - rows), margin(MAX_SIDE - columns));
    let (rows, columns) = (corner.row + rows, corner.column + columns);
    let size = Size::new(rows + margin(MAX_SIDE - rows), columns + margin(MAX_SIDE - columns));
    on_black(size, corner, patch)
}

fn opening(arguments: &Arguments, board: Size) -> Result<Size> {
    let Some(text) = arguments.get::<String>("opening")? else { return Ok(board) };
    let sides = text.split_once('x');
    let size = sides
        .and_then(|(rows, columns)| Some(Size::new(rows.parse().ok()?, columns.parse().ok()?)));
    let size = size.filter(|size| size.rows <= board.rows && size.columns <= board.columns);
    size.ok_or_else(|| format!("--opening: expected ROWSxCOLUMNS, at most {board}").into())
}

fn open(size: Size, opening: Size, choices: &mut Choices) -> Board {
    let top = choices.count(0..=size.rows - opening.rows);
    let left = choices.count(0..=size.columns - opening.columns);
    on_black(size, Cell::new(top, left), &Board::from_fn(opening, |_| Square::Open))
}

fn on_black(size: Size, corner: Cell, patch: &Board) -> Board {
    let mut board = Board::from_fn(size, |_| Square::Blocked);
    for (cell, &square) in patch.iter() {
        board[Cell::new(corner.row + cell.row, corner.column + cell.column)] = square;
    }
    board
}

#[derive(Clone, Copy)]
enum Numbers {
    Random,
    Signed,
    Decimals,
    /// A few round hills, with a little noise.
    Hills,
}

fn write_numbers(
    size: Size,
    choices: &mut Choices,
    arguments: &Arguments,
    output: &mut dyn Write,
) -> Result {
    let kinds = [
        ("random", Numbers::Random),
        ("signed", Numbers::Signed),
        ("decimals", Numbers::Decimals),
        ("hills", Numbers::Hills),
    ];
    let numbers = arguments.one_of("numbers", &kinds)?;
    let missing: Option<NonZeroU32> = arguments.get("missing")?;
    let peaks =
        [(); 5].map(|()| Cell::new(choices.count(0..=size.rows), choices.count(0..=size.columns)));
    let height = |cell: Cell, peak: &Cell| {
        let squared = cell.row.abs_diff(peak.row).pow(2) + cell.column.abs_diff(peak.column).pow(2);
        (500 * size.area() / (size.area() + 60 * squared)) as i64
    };
    writeln!(output, "{} {}", size.rows, size.columns)?;
    for cell in size.cells() {
        let is_missing = missing.is_some_and(|every| choices.integer(1..=every.get().into()) == 1);
        let value = match numbers {
            _ if is_missing => "NA".to_owned(),
            Numbers::Random => choices.integer(1..=1000).to_string(),
            Numbers::Signed => choices.integer(-100..=100).to_string(),
            Numbers::Decimals => format!("{:.3}", choices.integer(-2000..=8000) as f64 / 1000.0),
            Numbers::Hills => {
                let hills: i64 = peaks.iter().map(|peak| height(cell, peak)).sum();
                (hills + choices.integer(0..=20)).to_string()
            }
        };
        write!(output, "{value}{}", if cell.column + 1 == size.columns { '\n' } else { ' ' })?;
    }
    Ok(())
}
