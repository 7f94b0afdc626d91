//! Cuts a count into independent subtrees, and shares them among the threads.
//!
//! When a checkpoint wants a pause, each thread hands back what it has not visited as new subtrees.
//! So no work is lost, however large a subtree is.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use num_bigint::BigUint;

use super::branching::Branching;
use super::{saved, Plan, Root, Search, REPORT_INTERVAL};
use crate::engine::search::table::Bitboard;
use crate::runtime::{bytes_of, Claim, Pass, Result};

/// A subtree should have about so many partial tilings, to pay for setting it up.
const NODES_PER_SUBTREE: f64 = 20_000.0;
/// Enough subtrees to keep all threads busy to the end, and to make progress move.
pub(super) const MOST_SUBTREES: usize = 8192;
/// The fewest partial tilings between two pauses.
const SHORTEST_INTERVAL: u64 = 1 << 18;

/// The number of tilings, in a tree of about so many `nodes`.
pub(super) fn count<const WORDS: usize>(
    search: &Search<'_>,
    plan: &Plan,
    nodes: f64,
    pass: &Pass<'_>,
) -> Result<BigUint> {
    let (run, branching) = (search.run, plan.branching);
    let mut claim = Claim::new(&run.memory);
    let (mut found, mut roots) = match pass.saved_search() {
        Some((found, layer)) => {
            claim.raise_to(bytes_of::<Root<WORDS>>(layer.states()))?;
            (found, saved::load::<WORDS>(search, &layer, pass)?)
        }
        None => (BigUint::ZERO, search.roots(plan)),
    };

    let wanted = ((nodes / NODES_PER_SUBTREE) as usize).min(MOST_SUBTREES);
    let (finished, visited) = (&AtomicUsize::new(0), &AtomicU64::new(0));
    while !roots.is_empty() {
        roots = split(roots, wanted, search, branching)?;
        claim.raise_to(bytes_of::<[Root<WORDS>; 2]>(roots.len()))?;
        pass.pause(&|| saved::save(search, &found, &roots, pass))?;

        let subtrees = finished.load(Relaxed) + roots.len();
        let earliest_pause = visited.load(Relaxed) + SHORTEST_INTERVAL;
        let is_over = AtomicBool::new(false);
        let interval = Interval {
            search,
            branching,
            pass,
            subtrees,
            finished,
            visited,
            earliest_pause,
            is_over,
        };
        // One subtree is over before threads would have started.
        let outcomes =
            run.threads().map_if(wanted > 1, roots.clone(), |root| interval.visit(&root));
        let mut unvisited = Vec::new();
        for (outcome, root) in outcomes.zip(roots) {
            let (tilings, rest) = outcome?;
            found += u128::from(tilings) * u128::from(root.weight);
            unvisited.extend(rest.into_iter().map(|board| Root { board, ..root }));
        }
        roots = unvisited;
    }
    Ok(found)
}

/// Splits the shallowest `roots` until there are as many as are `wanted`. Some may be whole tilings.
fn split<const WORDS: usize>(
    roots: Vec<Root<WORDS>>,
    wanted: usize,
    search: &Search<'_>,
    branching: Branching,
) -> Result<Vec<Root<WORDS>>> {
    let mut tree = search.tree(branching).whole()?;
    let is_whole = |root: &Root<WORDS>| search.table.groups(&root.board).is_none();
    split_shallowest(roots, wanted, is_whole, |root, partial| {
        tree.children(&root.board, |board| partial.push_back(Root { board, ..root }))?;
        Ok(())
    })
}

/// The same for any form of a partial tiling. `add_children` puts those of one at the back.
pub(super) fn split_shallowest<T>(
    roots: Vec<T>,
    wanted: usize,
    is_whole: impl Fn(&T) -> bool,
    mut add_children: impl FnMut(T, &mut VecDeque<T>) -> Result<()>,
) -> Result<Vec<T>> {
    let mut whole = Vec::new();
    let mut partial = VecDeque::from(roots);
    while whole.len() + partial.len() < wanted {
        let Some(root) = partial.pop_front() else { break };
        if is_whole(&root) {
            whole.push(root);
        } else {
            add_children(root, &mut partial)?;
        }
    }
    whole.extend(partial);
    Ok(whole)
}

/// The work between two pauses, on all threads together.
struct Interval<'a> {
    search: &'a Search<'a>,
    branching: Branching,
    pass: &'a Pass<'a>,
    /// The subtrees that have been finished, and those that were left when the interval began.
    subtrees: usize,
    finished: &'a AtomicUsize,
    visited: &'a AtomicU64,
    earliest_pause: u64,
    is_over: AtomicBool,
}

impl Interval<'_> {
    /// The tilings that are found below `root`, and the roots of what is left when the interval ends.
    fn visit<const WORDS: usize>(&self, root: &Root<WORDS>) -> Result<(u64, Vec<Bitboard<WORDS>>)> {
        self.search.run.stop_if_cancelled()?;
        if self.is_over.load(Relaxed) {
            return Ok((0, vec![root.board]));
        }
        let mut subtree = self.search.tree(self.branching).below(root.board)?;
        let mut unreported = 0;
        while let visited @ 1.. = subtree.advance()? {
            unreported += visited as u64;
            if unreported >= REPORT_INTERVAL {
                self.report(std::mem::take(&mut unreported))?;
                if self.is_over.load(Relaxed) {
                    return Ok(subtree.finish());
                }
            }
        }
        self.finished.fetch_add(1, Relaxed);
        self.report(unreported)?;
        Ok(subtree.finish())
    }

    fn report(&self, newly_visited: u64) -> Result<()> {
        let Search { table, run, .. } = self.search;
        let visited = self.visited.fetch_add(newly_visited, Relaxed) + newly_visited;
        let done = table.cells() * self.finished.load(Relaxed) / self.subtrees;
        run.report(done, table.cells(), visited)?;
        if visited >= self.earliest_pause && self.pass.wants_pause() {
            self.is_over.store(true, Relaxed);
        }
        Ok(())
    }
}
