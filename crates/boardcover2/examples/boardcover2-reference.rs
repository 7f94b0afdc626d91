//! Answers BOARDCOVER2 by a frontier sweep, sharing no code with the solver.
//!
//! Visit the white cells in reading order. A state is the set of cells ahead that are already
//! covered, and keeps the most copies that reach it. Nothing is pruned, so it is plainly right.

use std::collections::HashMap;
use std::error::Error;
use std::io;

/// A row and a column.
type Cell = (i32, i32);

fn main() -> Result<(), Box<dyn Error>> {
    let input = io::read_to_string(io::stdin())?;
    let mut words = input.split_whitespace();
    let mut word = || words.next().ok_or("the input ends early");
    for _ in 0..word()?.parse()? {
        let [height, _, block_height, _] = [word()?, word()?, word()?, word()?];
        let mut marked = |rows: &str, mark| -> Result<Vec<Cell>, Box<dyn Error>> {
            let mut cells = Vec::new();
            for row in 0..rows.parse()? {
                cells.extend(word()?.match_indices(mark).map(|(column, _)| (row, column as i32)));
            }
            Ok(cells)
        };
        let (white, block) = (marked(height, '.')?, marked(block_height, '#')?);
        println!("{}", sweep(&placements(&white, block), white.len()));
    }
    Ok(())
}

/// Each way to lay the block, as a set of indices into `white`.
fn placements(white: &[Cell], mut block: Vec<Cell>) -> Vec<u128> {
    let mut placements = Vec::new();
    for _ in 0..4 {
        block = block.iter().map(|&(row, column)| (column, -row)).collect();
        for &(top, left) in white {
            let bit = |&(row, column): &Cell| {
                let cell = (top + row - block[0].0, left + column - block[0].1);
                white.iter().position(|&white| white == cell).map(|index| 1 << index)
            };
            placements.extend(block.iter().map(bit).sum::<Option<u128>>());
        }
    }
    placements
}

fn sweep(placements: &[u128], cells: usize) -> u32 {
    let mut states = HashMap::from([(0u128, 0)]);
    for cell in 0..cells as u32 {
        let starting: Vec<_> = placements.iter().filter(|p| p.trailing_zeros() == cell).collect();
        let mut next = HashMap::new();
        for (covered, copies) in states {
            let laid = starting.iter().filter(|&&placement| placement & covered == 0);
            let laid = laid.map(|&placement| (covered | placement, copies + 1));
            for (covered, copies) in laid.chain([(covered, copies)]) {
                let best = next.entry(covered & !(1 << cell)).or_insert(0);
                *best = copies.max(*best);
            }
        }
        states = next;
    }
    states[&0]
}
