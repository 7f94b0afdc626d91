//! Numbers a puzzle part by part, each part in the order that is cheapest to sweep.
//!
//! A sweep's cost is exponential in its frontier, and the order decides the frontier. Rows suit a
//! tall board, diagonals suit dominoes, and a flood follows a frame or a maze. Each part takes the
//! order with the fewest states, as estimated in [`cost`](crate::puzzle::cost).

use std::sync::Arc;

use itertools::Itertools;

use super::order::Order;
use super::BoardPuzzle;
use crate::math::sort;
use crate::puzzle::parts::{self, Split};
use crate::puzzle::{Id, Part, Puzzle};
use crate::runtime::OutOfMemory;

/// With fewer states per cell than this, a sweep is quicker than the search for a better order.
const NARROW: f64 = 1024.0;

/// A puzzle that is ready for an engine.
pub(crate) struct Arranged {
    pub(crate) on_board: Arc<BoardPuzzle>,
    pub(crate) parts: Vec<Part>,
}

impl Arranged {
    /// Finds the parts of a puzzle and their best orders.
    pub(crate) fn best(on_board: BoardPuzzle) -> Result<Self, OutOfMemory> {
        // Demands tie the parts together, and in another order they might not be cuts.
        if on_board.puzzle.has_demands() {
            return Ok(Self::as_numbered(on_board));
        }
        let Split { cells: mut best_order, bounds } = parts::split(&on_board.puzzle);

        // First try the plainest order. A puzzle of one part is taken as it is numbered.
        let mut regrouped = None;
        let has_several_parts = bounds.len() > 2;
        if has_several_parts {
            sort_each_part(&on_board, Order::Across, &bounds, &mut best_order);
            regrouped = Some(on_board.renumbered(&best_order)?);
        }
        let mut parts = Part::between(&bounds, &regrouped.as_ref().unwrap_or(&on_board).puzzle);
        if parts.iter().all(|part| part.cost.states() < NARROW * part.cells.len() as f64) {
            log_order(&parts, Order::Across);
            return Ok(Self { on_board: regrouped.unwrap_or(on_board).into(), parts });
        }
        drop(regrouped);

        let mut last_winner = Order::Across;
        for &order in Order::candidates(on_board.layout()) {
            let mut cells = best_order.clone();
            sort_each_part(&on_board, order, &bounds, &mut cells);
            let rivals = Part::between(&bounds, &on_board.puzzle.renumbered(&cells)?);
            for (best, rival) in parts.iter_mut().zip(rivals) {
                if rival.cost.is_well_below(best.cost) {
                    let range = rival.cells.start as usize..rival.cells.end as usize;
                    best_order[range.clone()].copy_from_slice(&cells[range]);
                    *best = rival;
                    last_winner = order;
                }
            }
        }
        log_order(&parts, last_winner);
        Ok(Self { on_board: on_board.renumbered(&best_order)?.into(), parts })
    }

    /// A puzzle as one part, in the order that it has.
    pub(crate) fn as_numbered(on_board: BoardPuzzle) -> Self {
        let parts = vec![Part::whole(&on_board.puzzle)];
        Self { on_board: on_board.into(), parts }
    }

    pub(crate) fn puzzle(&self) -> &Puzzle {
        &self.on_board.puzzle
    }

    pub(crate) fn cheapest_first(&self) -> Vec<&Part> {
        let mut parts = self.parts.iter().collect_vec();
        sort::by(&mut parts, |one, other| one.cost.states().total_cmp(&other.cost.states()));
        parts
    }

    /// The estimated states of a sweep of all the parts, supplies aside.
    pub(crate) fn states(&self) -> f64 {
        self.parts.iter().map(|part| part.cost.states()).sum()
    }

    /// All parts as one, for when supplies tie them together.
    pub(crate) fn joined(&self) -> Part {
        Part::joined(&self.parts, self.puzzle())
    }
}

fn log_order(parts: &[Part], order: Order) {
    match parts {
        [part] => {
            log::debug!("order: by {order}, for an estimated {:.1e} states", part.cost.states());
        }
        _ => log::debug!("order: the cheapest for each of {} parts", parts.len()),
    }
}

fn sort_each_part(on_board: &BoardPuzzle, order: Order, bounds: &[Id], cells: &mut [Id]) {
    for pair in bounds.windows(2) {
        order.sort(on_board, &mut cells[pair[0] as usize..pair[1] as usize]);
    }
}
