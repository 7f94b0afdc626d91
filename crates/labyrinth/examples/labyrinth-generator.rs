//! Makes labyrinths: at random, or with `--kind open` or `--kind snake` for the hardest.

use grid_core::kit::generator::{self, Choices, Parameter};
use grid_core::{Cell, Grid, Size};

const PARAMETERS: [Parameter; 4] = [
    Parameter::new("kind", "random, open or snake"),
    Parameter::new("rows", "the height [default: up to 40]"),
    Parameter::new("columns", "the width [default: up to 40]"),
    Parameter::new("walls", "the percentage of walls in a random labyrinth"),
];

#[derive(Clone)]
enum Kind {
    Random,
    /// No walls, and so a great many shortest paths.
    Open,
    /// One corridor through half of the cells.
    Snake,
}

fn main() -> std::process::ExitCode {
    generator::main(&PARAMETERS, |choices, arguments, output| {
        let kinds = [("random", Kind::Random), ("open", Kind::Open), ("snake", Kind::Snake)];
        // Small maps find most faults sooner than those at the statement's limit.
        let most = if arguments.has("largest") { 1000 } else { 40 };
        let rows = arguments.get("rows")?.unwrap_or_else(|| choices.count(1..=most));
        let fewest = if rows == 1 { 2 } else { 1 };
        let columns = arguments.get("columns")?.unwrap_or_else(|| choices.count(fewest..=most));
        let size = Size::new(rows, columns);
        if size.area() < 2 {
            return Err("A and B need two cells".into());
        }
        let map = match arguments.one_of("kind", &kinds)? {
            Kind::Random => random(size, arguments.get("walls")?, choices),
            Kind::Open => with_ends(Grid::filled(size, '.'), 0, size.area() - 1),
            Kind::Snake => with_ends(snake(size), 0, size.area() - 1),
        };
        Ok(write!(output, "{rows} {columns}\n{map}")?)
    })
}

fn random(size: Size, walls: Option<i64>, choices: &mut Choices) -> Grid<char> {
    let walls = walls.unwrap_or_else(|| choices.integer(0..=45));
    let map =
        Grid::from_fn(size, |_| if choices.integer(0..=99) < 100 - walls { '.' } else { '#' });
    let last = size.area() as i64 - 1;
    let start = choices.integer(0..=last) as usize;
    let goal = (start + choices.integer(1..=last) as usize) % size.area();
    with_ends(map, start, goal)
}

fn snake(size: Size) -> Grid<char> {
    Grid::from_fn(size, |Cell { row, column }| {
        let gap = if row % 4 == 1 { size.columns - 1 } else { 0 };
        if row % 2 == 0 || column == gap {
            '.'
        } else {
            '#'
        }
    })
}

/// Puts A and B at these places in reading order.
fn with_ends(mut map: Grid<char>, start: usize, goal: usize) -> Grid<char> {
    let columns = map.size().columns;
    for (place, letter) in [(start, 'A'), (goal, 'B')] {
        map[Cell::new(place / columns, place % columns)] = letter;
    }
    map
}
