//! The sweep on puzzles that come from no board.

use std::iter;

use super::evaluate;
use crate::math::arithmetic::{ByCopies, Exact};
use crate::puzzle::builder::{Builder, Capacity};
use crate::puzzle::{Id, Part, Puzzle};
use crate::runtime::{Controls, Memory, Run};

const SINGLE: usize = 0;
const PAIR: usize = 1;

/// Every cell is a neighbour of every other. A tile is any two cells, or with `singles` also one.
fn complete_graph(cells: Id, singles: bool, memory: &Memory) -> Puzzle {
    let area = cells as usize;
    let most = area * area;
    let capacity = Capacity { cells: area, neighbours: most, placements: most, placed_cells: most };
    let mut builder = Builder::new(&capacity, 2, memory).unwrap();
    for cell in 0..cells {
        builder.add_cell((0..cells).filter(|&other| other != cell));
        if singles {
            builder.add_placement(SINGLE, iter::once(cell));
        }
        for other in cell + 1..cells {
            builder.add_placement(PAIR, [cell, other].into_iter());
        }
    }
    builder.finish(Vec::new())
}

#[test]
fn a_cell_may_have_any_number_of_neighbours() {
    let controls = Controls::default();
    let run = Run::new(&controls, 0, 0);
    let puzzle = complete_graph(16, false, &run.memory);
    let count = evaluate(&puzzle, &Part::whole(&puzzle), &Exact, &run).unwrap();
    // The first cell has 15 partners, the next that is left has 13, and so on.
    assert_eq!(count, (15 * 13 * 11 * 9 * 7 * 5 * 3u32).into());
}

#[test]
fn a_value_may_be_a_count_for_each_number_of_copies() {
    let run = Run::new(&Controls::default(), 0, 0);
    let puzzle = complete_graph(8, true, &run.memory);
    let by_pairs = ByCopies::new(puzzle.copies_of(&[PAIR]), 1);
    let packed = evaluate(&puzzle, &Part::whole(&puzzle), &by_pairs, &run).unwrap();
    // Choose 2k of the 8 cells, and pair them up in (2k - 1)!! ways.
    assert_eq!(ByCopies::unpack(&packed, 1), [1u32, 28, 70 * 3, 28 * 15, 105].map(Into::into));
}
