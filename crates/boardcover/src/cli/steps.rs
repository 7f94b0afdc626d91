//! Draws the steps of the textbook methods.

use boardcover::covering::{Event, Step};
use boardcover::plain_sweep;
use grid_core::board::{Board, Square};
use grid_core::{Cell, Grid, Size};

/// A line on what has happened, and the board with brackets round the cells that are looked at.
pub(super) fn of_search(step: &Step<'_>) -> String {
    let place = match step.focus {
        Some((corner, Size { rows: 2, .. })) => format!("in the window at {corner}"),
        Some((cell, _)) => format!("at {cell}"),
        None => String::new(),
    };
    let heading = match step.event {
        Event::WrongArea => "the open cells are no multiple of 3".to_owned(),
        Event::Looked(fits) => {
            format!("{} of the 4 tiles fit {place}", fits.iter().flatten().count())
        }
        Event::DeadEnd => format!("dead end {place}"),
        Event::Passed => format!("nothing to do {place}"),
        Event::Placed => format!("place a tile {place}"),
        Event::TookBack(_) => format!("take back the tile {place}"),
        Event::Found => format!("tiling {}", step.tilings),
        Event::LeftOpen => "no window is left, but a cell is open".to_owned(),
        Event::Finished => return format!("tilings in all: {}\n", step.tilings),
    };
    let mut marks = marks(step.board);
    for (choice, letter) in step.choices.iter().zip(('a'..='z').cycle()) {
        choice.cells.iter().for_each(|&cell| marks[cell] = letter);
    }
    format!("{heading}\n{}", drawing(&marks, step.focus))
}

/// The same for a state of the sweep, with `x` on what it covers and `a` on the new tile.
pub(super) fn of_sweep(step: &plain_sweep::Step<'_>) -> String {
    use plain_sweep::Event::{DeadEnd, Finished, Moved};

    let cell = step.cell;
    let (heading, state, tile) = match step.event {
        Moved { from, to, tile, has_merged } => {
            let (ways, total) = (step.layer[&from], step.next[&to]);
            let action = if tile == 0 { "pass the covered cell" } else { "place a tile" };
            let outcome = match has_merged {
                true => format!("it merges; ways: {} + {ways} = {total}", total - ways),
                false => format!("a new state; ways: {ways}"),
            };
            (format!("{action} at {cell}: {outcome}"), from, tile)
        }
        DeadEnd(state) => (format!("dead end at {cell}"), state, 0),
        Finished(tilings) => return format!("tilings in all: {tilings}\n"),
    };
    let mut marks = marks(step.board);
    let passed = step.board.cells_with(Square::Open).take_while(|&other| other < cell);
    passed.chain(step.cells(state)).for_each(|cell| marks[cell] = 'x');
    step.cells(tile).for_each(|cell| marks[cell] = 'a');
    format!("{heading}\n{}", drawing(&marks, Some((cell, Size::new(1, 1)))))
}

fn marks(board: &Board) -> Grid<char> {
    board.map(|&square| if square == Square::Open { '.' } else { '#' })
}

fn drawing(marks: &Grid<char>, focus: Option<(Cell, Size)>) -> String {
    let mut text = String::new();
    for (row, marks) in marks.rows().enumerate() {
        let mut line = Vec::from_iter(marks.iter().flat_map(|&mark| [' ', mark]).chain([' ']));
        let spans_row =
            |(corner, size): &(Cell, Size)| (corner.row..corner.row + size.rows).contains(&row);
        if let Some((corner, size)) = focus.filter(spans_row) {
            line[2 * corner.column] = '[';
            line[2 * (corner.column + size.columns)] = ']';
        }
        text += String::from_iter(line).trim_end();
        text.push('\n');
    }
    text
}
