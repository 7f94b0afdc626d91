//! What the cells of a stage do to the keys, in a form that is equal for like rows.
//!
//! Besides the placements, a stage holds a test that rules states out. An open cell is lost if each
//! later placement over it meets a covered cell. For L-trominoes:
//!
//! ```text
//! # # # # #
//! # x # y .      x is lost, since no L fits a shaft. y is not.
//! # . # . .
//! ```
//!
//! The test sees only the local cells, and takes the others to be open. It is run once for each
//! local state of a whole layer, so it can be far more thorough than one that is run on every state.

use super::key::{self, Key};
use super::spans::Span;
use crate::puzzle::{Id, Puzzle};

#[derive(PartialEq)]
pub(super) struct Stage {
    /// For each cell, the placements that begin at it.
    pub(super) steps: Vec<Vec<Key>>,
    /// The next stage's local cells, in that stage's keys.
    pub(super) next_local: Key,
    needs: Vec<Need>,
}

/// A local cell that must be covered after the stage, if it is still open.
#[derive(PartialEq)]
struct Need {
    cell: Key,
    /// The local cells of the placements over it. None of these sets holds another.
    ways: Vec<Key>,
}

impl Stage {
    /// The cells from `spared_from` on may be left with no way to cover them.
    pub(super) fn new(puzzle: &Puzzle, span: &Span, next_local: Key, spared_from: Id) -> Self {
        let first = span.cells.start;
        let placements_at = |cell| {
            puzzle.starting_at(cell).map(|placement| key::of(puzzle.cells(placement), first))
        };
        let steps = span.cells.clone().map(|cell| placements_at(cell).collect()).collect();

        let last_local = first + span.local.ilog2();
        let later_cells = span.cells.end..spared_from.min(last_local + 1);
        let mut ways = Vec::new();
        let mut needs = Vec::new();
        for cell in later_cells {
            ways.extend(placements_at(cell).map(|way| way & span.local).filter(|&way| way != 0));
            let cell = key::of(&[cell], first);
            if cell & span.local != 0 {
                let ways = least_sets(ways.iter().copied().filter(|way| way & cell != 0));
                if ways != [cell] {
                    needs.push(Need { cell, ways });
                }
            }
        }
        Self { steps, next_local, needs }
    }

    /// Whether each open cell of a local state, after the stage, can still be covered.
    pub(super) fn is_viable(&self, key: Key) -> bool {
        let is_met = |need: &Need| need.ways.iter().any(|way| way & key == 0);
        self.needs.iter().all(|need| need.cell & key != 0 || is_met(need))
    }
}

/// Those of the `sets` that hold no other.
fn least_sets(sets: impl Iterator<Item = Key>) -> Vec<Key> {
    let mut least: Vec<Key> = Vec::new();
    for set in sets {
        if least.iter().all(|kept| kept & !set != 0) {
            least.retain(|kept| set & !kept != 0);
            least.push(set);
        }
    }
    least
}
