//! Makes inputs for BOARDCOVER2: mostly white boards, so that many copies compete for room.

use std::process::ExitCode;

use grid_core::kit::generator::{self, Choices, Parameter};
use grid_core::{Cell, Grid, Polyomino, Size};

const SIDE: usize = 10;
const MAX_WHITE_CELLS: usize = 50;

fn main() -> ExitCode {
    let parameters = [Parameter::new("cases", "how many boards, each with its block")];
    generator::main(&parameters, |choices, arguments, output| {
        let counts = arguments.get("cases")?.map_or(1..=100, |count| count..=count);
        let cases = choices.list(counts, |choices| (board(choices), block(choices)));
        writeln!(output, "{}", cases.len())?;
        for (board, block) in cases {
            let (height, width, Size { rows, columns }) =
                (board.len(), board[0].len(), block.size());
            writeln!(output, "{height} {width} {rows} {columns}")?;
            for row in board {
                writeln!(output, "{}", String::from_iter(row))?;
            }
            write!(output, "{block}")?;
        }
        Ok(())
    })
}

fn board(choices: &mut Choices) -> Vec<Vec<char>> {
    let black = choices.pick(&[1, 0, 4]);
    let marks = [(black, '#'), (10, '.')];
    let mut board = choices.grid(1..=SIDE, 1..=SIDE, |choices| choices.weighted(&marks));
    // The limit takes its toll from the top or from the bottom.
    let mut white: Vec<_> = board.iter_mut().flatten().filter(|mark| **mark == '.').collect();
    if choices.pick(&[false, true]) {
        white.reverse();
    }
    white.into_iter().skip(MAX_WHITE_CELLS).for_each(|mark| *mark = '#');
    board
}

/// Grows a block a cell at a time, and draws it with margins.
fn block(choices: &mut Choices) -> Grid<char> {
    let room = Size::new(2 * SIDE, 2 * SIDE);
    let mut cells = vec![Cell::new(SIDE, SIDE)];
    choices.list(2..=9, |choices| {
        let around = cells.iter().flat_map(|&cell| room.neighbours(cell));
        let around: Vec<_> = around.filter(|cell| !cells.contains(cell)).collect();
        cells.push(choices.pick(&around));
    });
    let block = Polyomino::from_cells(cells).expect("each cell touches an earlier one");

    let mut margins = |side: usize| {
        let before = choices.count(0..=SIDE - side);
        (before, before + side + choices.count(0..=SIDE - side - before))
    };
    let ((top, rows), (left, columns)) =
        (margins(block.size().rows), margins(block.size().columns));
    let mut drawing = Grid::from_fn(Size::new(rows, columns), |_| '.');
    for cell in block.cells() {
        drawing[Cell::new(top + cell.row, left + cell.column)] = '#';
    }
    drawing
}
