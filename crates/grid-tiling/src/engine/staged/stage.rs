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

use super::front::Front;
use super::key::{self, Key};
use super::spans::Span;
use crate::puzzle::Id;

#[derive(PartialEq)]
pub(super) struct Stage {
    /// For each cell, the placements that begin at it.
    pub(super) steps: Vec<Vec<Key>>,
    /// The next stage's local cells, in that stage's keys.
    pub(super) next_local: Key,
    needs: Vec<Need>,
    /// The bits that are 0 for a cell that is covered.
    marks: Key,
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
    pub(super) fn new(front: Front<'_>, span: &Span, next_local: Key, spared_from: Id) -> Self {
        let (puzzle, done) = (front.puzzle, span.cells.end);
        let steps = span.cells.clone().map(|cell| front.steps(cell)).collect();
        let marks = front.marks(done);
        let local_part = |cells: &[Id]| front.key_after(cells, done) & span.local;

        let mut needs = Vec::new();
        let mut add_need = |cell: Key, ways: &[Key]| {
            if cell & span.local != 0 {
                let ways = least_sets(ways.iter().copied().filter(|way| way & cell != 0));
                if ways != [cell] {
                    needs.push(Need { cell, ways });
                }
            }
        };
        let mut ways: Vec<_> = front.passed_over(done).map(local_part).collect();
        for bit in 0..Key::BITS {
            add_need(marks & 1 << bit, &ways);
        }
        let local_end = front.first + Key::BITS - span.local.leading_zeros();
        for cell in done..spared_from.min(local_end).min(front.end()) {
            let starting = puzzle.starting_at(cell).map(|it| local_part(puzzle.cells(it)));
            ways.extend(starting.filter(|&way| way != 0));
            add_need(key::of(&[cell], front.first), &ways);
        }
        Self { steps, next_local, needs, marks }
    }

    /// Whether each open cell of a local state, after the stage, can still be covered.
    pub(super) fn is_viable(&self, key: Key) -> bool {
        let key = key ^ self.marks;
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
