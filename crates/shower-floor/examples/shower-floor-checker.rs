//! Accepts any tiling of the shower floor, and says what is wrong with anything else.

use std::collections::BTreeMap;
use std::process::ExitCode;

use grid_core::kit::checker::{self, Verdict};
use grid_core::kit::Result;
use grid_core::{quoted, Cell, Polyomino, Reader, Size};

const MAX_NUMBER: usize = 19_000;

fn main() -> ExitCode {
    checker::main(|case| check(&case.input, &case.output))
}

fn check(input: &str, output: &str) -> Result<Verdict> {
    let mut input = Reader::new("input", input.as_bytes());
    let side: usize = 1 << input.integer("K", 1..=15)?;
    let (x, y) = (input.integer("x", 1..=side)?, input.integer("y", 1..=side)?);
    let drain = Cell::new(side - y, x - 1);
    let judged =
        read_tiles(output, side, drain).and_then(|tiles| tiles.iter().try_for_each(check_tile));
    Ok(judged.map_or_else(Verdict::Rejected, |()| Verdict::Accepted))
}

/// An error is what is wrong with the output.
type Judged<T> = std::result::Result<T, String>;

/// The cells that bear each number.
fn read_tiles(output: &str, side: usize, drain: Cell) -> Judged<BTreeMap<usize, Vec<Cell>>> {
    // A floor beyond the statement's has more tiles than the statement has numbers.
    let numbers = 1..=MAX_NUMBER.max(side * side / 3);
    let rows = output.trim_end().lines();
    if rows.clone().count() != side {
        return Err(format!("expected {side} rows, found {}", rows.count()));
    }
    let mut tiles = BTreeMap::<_, Vec<_>>::new();
    for (row, line) in rows.enumerate() {
        let words = line.split_ascii_whitespace();
        if words.clone().count() != side {
            return Err(format!(
                "expected {side} numbers in row {}, found {}",
                row + 1,
                words.count()
            ));
        }
        for (column, word) in words.enumerate() {
            let (cell, found) = (Cell { row, column }, quoted(word));
            let is_plain = !word.starts_with(['+', '0']);
            match word.parse().ok().filter(|number| is_plain && numbers.contains(number)) {
                _ if cell == drain && word == "-1" => {}
                _ if cell == drain => {
                    return Err(format!("the drain is at {cell}, but found {found}"))
                }
                Some(number) => tiles.entry(number).or_default().push(cell),
                None => {
                    return Err(format!("expected 1 to {} at {cell}, found {found}", numbers.end()))
                }
            }
        }
    }
    Ok(tiles)
}

fn check_tile((number, cells): (&usize, &Vec<Cell>)) -> Judged<()> {
    let place = cells[0];
    if cells.len() != 3 {
        return Err(format!("tile {number}, at {place}, must have 3 cells, not {}", cells.len()));
    }
    match Polyomino::from_cells(cells.iter().copied()) {
        Ok(shape) if shape.size() == Size::new(2, 2) => Ok(()),
        _ => Err(format!("tile {number}, at {place}, is not an L")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const INPUT: &str = "2\n3 2\n";
    const RIGHT: &str = "4 4 5 5\n4 3 3 5\n1 3 -1 2\n1 1 2 2\n";

    #[track_caller]
    fn rejects(input: &str, output: &str, reason: &str) {
        assert_eq!(check(input, output).unwrap(), Verdict::Rejected(reason.into()));
    }

    #[test]
    fn accepts_any_numbering_and_line_ends() {
        for output in
            [RIGHT, &RIGHT.replace('5', "19000"), &RIGHT.replace('\n', " \r\n"), RIGHT.trim()]
        {
            assert_eq!(check(INPUT, output).unwrap(), Verdict::Accepted, "{output}");
        }
    }

    #[test]
    fn rejects_tiles_that_are_no_ells() {
        let shared_number = RIGHT.replace('5', "4");
        rejects(INPUT, &shared_number, "tile 4, at row 1, column 1, must have 3 cells, not 6");
        let loose_cell = RIGHT.replacen('4', "9", 1);
        rejects(INPUT, &loose_cell, "tile 4, at row 1, column 2, must have 3 cells, not 2");
        let straight = "4 4 4 5\n3 3 3 5\n1 1 -1 5\n1 2 2 2\n";
        rejects(INPUT, straight, "tile 2, at row 4, column 2, is not an L");
        let scattered = "5 4 5 4\n4 3 3 5\n1 3 -1 2\n1 1 2 2\n";
        rejects(INPUT, scattered, "tile 4, at row 1, column 2, is not an L");
    }

    #[test]
    fn rejects_a_drain_in_the_wrong_place() {
        // The rows counted from the top, then x and y swapped.
        rejects("1\n1 1\n", "-1 1\n1 1\n", "expected 1 to 19000 at row 1, column 1, found `-1`");
        rejects("1\n1 2\n", "1 1\n1 -1\n", "the drain is at row 1, column 1, but found `1`");
        rejects("1\n1 2\n", "-1 1\n1 -1\n", "expected 1 to 19000 at row 2, column 2, found `-1`");
    }

    #[test]
    fn rejects_numbers_out_of_range() {
        for word in ["0", "19001", "-4", "04", "+4", "4.0", "x", "18446744073709551620"] {
            let reason = format!("expected 1 to 19000 at row 1, column 1, found `{word}`");
            rejects(INPUT, &RIGHT.replace('4', word), &reason);
        }
    }

    #[test]
    fn rejects_a_floor_of_another_shape() {
        rejects(INPUT, "", "expected 4 rows, found 0");
        rejects(INPUT, "-1\n", "expected 4 rows, found 1");
        rejects(INPUT, &RIGHT.replace('\n', " "), "expected 4 rows, found 1");
        rejects(INPUT, &format!("{RIGHT}6\n"), "expected 4 rows, found 5");
        rejects(INPUT, &RIGHT.replacen("5 5", "5", 1), "expected 4 numbers in row 1, found 3");
    }

    #[test]
    fn bad_input_is_not_held_against_the_solver() {
        assert!(check("2\n5 1\n", RIGHT).is_err());
    }
}
