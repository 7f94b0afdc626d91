//! The sweep on puzzles that come from no board, and with values that are not counts.

use std::iter;

use super::evaluate;
use crate::math::arithmetic::{Arithmetic, Exact};
use crate::puzzle::builder::{Builder, Capacity};
use crate::puzzle::parts::Part;
use crate::puzzle::{Id, Puzzle};
use crate::runtime::memory::Memory;
use crate::runtime::run::{Controls, Run};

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

/// The number of tilings with each number of pairs, from 0 to 4.
struct ByPairs<'p>(&'p Puzzle);

impl Arithmetic for ByPairs<'_> {
    type Value = [u64; 5];

    fn zero(&self) -> Self::Value {
        [0; 5]
    }

    fn plus(&self, mut one: Self::Value, other: Self::Value) -> Self::Value {
        self.add(&mut one, &other, None);
        one
    }

    fn times(&self, one: Self::Value, other: Self::Value) -> Self::Value {
        std::array::from_fn(|pairs| (0..=pairs).map(|left| one[left] * other[pairs - left]).sum())
    }

    fn stored_one(&self) -> Vec<u64> {
        vec![1, 0, 0, 0, 0]
    }

    fn read(&self, stored: &[u64]) -> Self::Value {
        stored.try_into().unwrap()
    }

    fn add(&self, sum: &mut [u64], term: &[u64], placement: Option<Id>) {
        let is_pair = placement.is_some_and(|placement| self.0.tiles(placement) == [PAIR]);
        for (sum, term) in sum[usize::from(is_pair)..].iter_mut().zip(term) {
            *sum += term;
        }
    }
}

#[test]
fn a_value_may_be_a_count_for_each_number_of_copies() {
    let controls = Controls::default();
    let run = Run::new(&controls, 0, 0);
    let puzzle = complete_graph(8, true, &run.memory);
    let counts = evaluate(&puzzle, &Part::whole(&puzzle), &ByPairs(&puzzle), &run).unwrap();
    // Choose 2k of the 8 cells, and pair them up in (2k - 1)!! ways.
    assert_eq!(counts, [1, 28, 70 * 3, 28 * 15, 105]);
}

/// The greatest total distance between the cells of each pair. It is stored plus 1, and none as 0.
struct Longest<'p>(&'p Puzzle);

impl Arithmetic for Longest<'_> {
    type Value = Option<u64>;

    fn zero(&self) -> Self::Value {
        None
    }

    fn plus(&self, one: Self::Value, other: Self::Value) -> Self::Value {
        one.max(other)
    }

    fn times(&self, one: Self::Value, other: Self::Value) -> Self::Value {
        Some(one? + other?)
    }

    fn stored_one(&self) -> Vec<u64> {
        vec![1]
    }

    fn read(&self, stored: &[u64]) -> Self::Value {
        stored[0].checked_sub(1)
    }

    fn add(&self, sum: &mut [u64], term: &[u64], placement: Option<Id>) {
        let distance = placement.map_or(0, |it| self.0.last(it) - self.0.cells(it)[0]);
        sum[0] = sum[0].max(term[0] + u64::from(distance));
    }
}

#[test]
fn a_value_may_be_the_best_of_the_tilings() {
    let controls = Controls::default();
    let run = Run::new(&controls, 0, 0);
    // At best the upper half of the cells is added and the lower half is taken away: 6 times 6.
    for (cells, longest) in [(12, Some(36)), (11, None)] {
        let puzzle = complete_graph(cells, false, &run.memory);
        let value = evaluate(&puzzle, &Part::whole(&puzzle), &Longest(&puzzle), &run).unwrap();
        assert_eq!(value, longest);
    }
}
