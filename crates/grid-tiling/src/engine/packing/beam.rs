//! Packs cell by cell, and keeps only the most hopeful partial packings: a beam search.
//!
//! At its first undecided cell `?`, a partial packing either lays a tile or leaves the cell empty.
//!
//! ```text
//! a a a . b b
//! c a d d d b      `.` was left empty. What can still be added depends only on
//! c c ? d _ b      the undecided cells, and on the copies that are left.
//! c _ _ _ _ _
//! ```
//!
//! Those that agree on both are one *state*, and only the most valuable is kept. A state's *hope*
//! is its value plus a bound on what can be added: the lesser of the fractional knapsack and the
//! prices of what is left. A state whose hope is below the value that is wanted is dropped.
//!
//! If more states than the *width* wait at a cell, the least hopeful are cut. No packing that was
//! lost in that way is worth more than the greatest hope that was cut, so even a narrow sweep
//! gives a true bound, and one that cuts nothing is exact. It costs O(width × placements).
//!
//! Of tiles with one shape, the most valuable is used up first.

mod counters;
mod expander;
mod queue;
mod trail;

use std::collections::BTreeMap;

use itertools::Itertools;

use super::clock::Clock;
use super::prices::Prices;
use super::{Findings, Instance, Score};
use crate::puzzle::Id;
use crate::runtime::Result;
use expander::Expander;
use queue::Queue;
use trail::{Link, Trail};

/// A thread takes so many states at a time, if there are at least a few such chunks.
const CHUNK: usize = 256;
const FEWEST_CHUNKS: usize = 4;
/// The successors of so many chunks are held before they join their queues.
const CHUNKS_PER_WAVE: usize = 32;

/// What one sweep looks for, and how hard.
#[derive(Clone, Copy)]
pub(crate) struct Beam<'p> {
    /// The least score that is of interest.
    pub(crate) wanted: Score,
    /// The most states that go on from one cell.
    pub(crate) width: usize,
    /// Decides among states of equal rank.
    pub(crate) seed: u64,
    /// An instance with weights needs these.
    pub(crate) prices: Option<&'p Prices>,
}

/// A partial packing, but for its key: the cells ahead that are decided, and the copies left.
#[derive(Clone, Copy)]
struct State {
    score: Score,
    /// The total of the prices, less the losses of its placements and the prices of its empty cells.
    priced: Score,
    undecided: u32,
    /// By how many sides the outline of the undecided cells has grown. A ragged outline hides
    /// losses that the hope does not show yet.
    outline: i32,
    link: Link,
}

pub(crate) fn pack(instance: Instance<'_>, beam: Beam<'_>, clock: &mut Clock) -> Result<Findings> {
    debug_assert!(instance.weights.is_none() || beam.prices.is_some());
    let puzzle = instance.puzzle;
    clock.spend(puzzle.placements().len() + puzzle.area())?;
    let mut expander = Expander::new(instance, beam)?;
    let mut trail = Trail::new(puzzle.memory());
    let mut greatest_cut = Score::MIN;
    let mut last_cell = 0;
    while let Some((cell, mut queue)) = expander.queues.pop_first() {
        queue.thin();
        greatest_cut = greatest_cut.max(queue.greatest_cut());
        clock.report(cell as usize, puzzle.area(), queue.len())?;
        for link in queue.links() {
            *link = trail.record(*link)?;
        }
        expander.advance(last_cell, cell);
        last_cell = cell;
        if queue.len() < FEWEST_CHUNKS * CHUNK {
            expander.expand_all(&queue, 0..queue.len(), cell, clock)?;
        } else {
            expand_on_threads(&mut expander, &queue, cell, clock)?;
        }
        if trail.is_overgrown() {
            let waiting = expander.queues.values_mut().flat_map(Queue::links);
            trail.prune(waiting.chain(expander.best.as_mut().map(|best| &mut best.link)))?;
        }
    }
    let found = expander.best.map_or(beam.wanted - 1, |best| best.score);
    Ok(Findings {
        packing: expander.best.map(|best| trail.placements(best.link)),
        bound: instance.rounded_down(found.max(greatest_cut)),
    })
}

/// Each chunk of states fills queues of its own, and those are then joined in order.
fn expand_on_threads(
    expander: &mut Expander<'_>,
    queue: &Queue,
    cell: Id,
    clock: &mut Clock,
) -> Result<()> {
    let chunks = (0..queue.len()).step_by(CHUNK).map(|start| start..queue.len().min(start + CHUNK));
    for wave in chunks.collect_vec().chunks(CHUNKS_PER_WAVE) {
        let forks = clock.map(wave.to_vec(), |chunk, clock| {
            let mut fork = expander.fork();
            fork.expand_all(queue, chunk, cell, clock)?;
            Ok(fork)
        })?;
        let mut by_cell: BTreeMap<Id, Vec<Queue>> = BTreeMap::new();
        for fork in forks {
            fork.best.into_iter().for_each(|best| expander.finish(best));
            for (cell, queue) in fork.queues {
                let older = || expander.queues.remove(&cell).into_iter().collect();
                by_cell.entry(cell).or_insert_with(older).push(queue);
            }
        }
        let joined = clock.map(by_cell.into_iter().collect(), |(cell, mut queues), _| {
            let mut first = queues.remove(0);
            queues.iter().try_for_each(|other| first.absorb(other))?;
            Ok((cell, first))
        })?;
        expander.queues.extend(joined);
    }
    Ok(())
}
