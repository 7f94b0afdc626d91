//! Counts the tilings by a set of different pieces, with a sweep from each end of the board.
//!
//! A sweep's state is a frontier and the set of pieces used. The same few frontiers come back with
//! thousands of sets, so the two are kept apart. The [`graph`] of the frontiers is built once, with
//! no regard to supplies, and is cut down to those that lie on a way from the start to the end.
//! A tiling is then a path that has no piece twice. Each frontier gets a list of [`sums`]: the sets of
//! pieces with which it can be reached, and in how many ways.
//!
//! ```text
//! start --> --> -->  |  <-- <-- <-- end
//!           {F,I}: 3 | {L,P,T}: 2            these make 6 tilings, if there are no other pieces
//! ```
//!
//! The graph can be walked backwards as well. Lists grow with every piece, so two sweeps that meet
//! cost far less than one that goes on. The cost is a few nanoseconds for each edge and each set on
//! it, and 8 bytes for each set near the meeting. With all the lists kept, [`draws`] are uniform.

mod draws;
mod graph;
mod half;
mod sums;

use num_bigint::BigUint;

use crate::puzzle::{Id, Limit, Puzzle};
use crate::runtime::{Result, Run};
pub(crate) use draws::Draws;
use graph::Graph;
use half::{Direction, Half, Keeping, Lists};
use sums::{Adders, Pieces};

/// Each thread has a counter for every set of pieces.
const MOST_PIECES: usize = 22;

/// What the time of a count follows.
#[derive(Clone, Copy)]
pub(crate) struct Work {
    /// The placements that fit a frontier.
    pub(crate) edges: f64,
    /// The sets of pieces that are taken along an edge.
    pub(crate) sets: f64,
}

/// Whether no limited tile has a second copy, there are not too many, and a frontier fits a word.
pub(crate) fn takes(puzzle: &Puzzle) -> bool {
    puzzle.area() > 0
        && puzzle.limits.len() <= MOST_PIECES
        && puzzle.limits.iter().all(|limit| limit.most == 1 && limit.least <= 1)
        && puzzle.reach() < u64::BITS
}

/// The two sweeps, once they have met.
struct Meeting {
    graph: Graph,
    all: Pieces,
    forward: Lists,
    backward: Lists,
    /// The tilings that enter the backward sweep's part at each of the graph's last so many nodes.
    tilings: Vec<u128>,
}

/// The number of tilings. `None` once the work `is_too_much`, or if a count outgrows its word.
pub(crate) fn count(
    puzzle: &Puzzle,
    is_too_much: &dyn Fn(Work) -> bool,
    run: &Run<'_>,
) -> Result<Option<BigUint>> {
    let meeting = meet(puzzle, Keeping::Needed, is_too_much, run)?;
    Ok(meeting.map(|meeting| meeting.tilings.into_iter().sum()))
}

fn meet(
    puzzle: &Puzzle,
    keeping: Keeping,
    is_too_much: &dyn Fn(Work) -> bool,
    run: &Run<'_>,
) -> Result<Option<Meeting>> {
    let Some(graph) = Graph::new(puzzle, is_too_much, run)? else { return Ok(None) };
    log::debug!("{} frontiers lie on a way through the board", graph.nodes());
    let all = (1 << puzzle.limits.len()) - 1;
    if graph.nodes() == 0 {
        let (forward, backward) = (Lists::empty(&run.memory), Lists::empty(&run.memory));
        return Ok(Some(Meeting { graph, all, forward, backward, tilings: Vec::new() }));
    }
    let adders = &Adders::new(all, run);
    // The pieces that a tiling leaves over are counted as used at the end.
    let optional = pieces(puzzle, |limit| limit.least == 0);
    let mut forward = Half::new(&graph, Direction::Forward, 0, keeping, adders)?;
    let mut backward = Half::new(&graph, Direction::Backward, optional, keeping, adders)?;

    let cells = puzzle.area();
    for done in 1..cells {
        let half = if forward.work <= backward.work { &mut forward } else { &mut backward };
        if !half.advance()? || is_too_much(Work { edges: 0.0, sets: 2.0 * half.work }) {
            return Ok(None);
        }
        run.report(done, cells, (forward.sets() + backward.sets()) as u64)?;
    }
    let Some(tilings) = forward.join(&backward)? else { return Ok(None) };
    let (forward, backward) = (forward.into_lists(), backward.into_lists());
    Ok(Some(Meeting { graph, all, forward, backward, tilings }))
}

/// The limited tiles that are `wanted`.
fn pieces(puzzle: &Puzzle, wanted: impl Fn(&Limit) -> bool) -> Pieces {
    puzzle.limits.iter().enumerate().map(|(bit, limit)| Pieces::from(wanted(limit)) << bit).sum()
}

/// The limited tiles of a placement, unless it has one twice.
fn pieces_of(puzzle: &Puzzle, placement: Id) -> Option<Pieces> {
    let copies = |limit: &Limit| puzzle.copies(placement, limit);
    let is_possible = puzzle.limits.iter().all(|limit| copies(limit) <= 1);
    is_possible.then(|| pieces(puzzle, |limit| copies(limit) == 1))
}
