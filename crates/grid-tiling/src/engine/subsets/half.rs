//! One of the two sweeps. It works out the lists of a layer from those at the other ends of its edges,
//! and frees a list when the last edge that needs it has been passed.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use itertools::Itertools;

use super::graph::Graph;
use super::sums::{Adder, Adders, Pieces, Sum, OVERFLOW};
use crate::puzzle::Id;
use crate::runtime::threads::lock;
use crate::runtime::{bytes_of, Claim, Memory, OutOfMemory, Result};

/// The nodes that a thread takes at a time.
const BATCH: usize = 64;
/// A layer that reads fewer sets than this is over before threads would have started.
const WORTH_THREADS: usize = 100_000;
/// What the allocator adds to a list.
const LIST_OVERHEAD: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Forward,
    Backward,
}

/// Which lists a sweep keeps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keeping {
    Needed,
    All,
}

/// The list of each node.
pub(super) struct Lists {
    pub(super) of_nodes: Vec<Box<[Sum]>>,
    _claim: Claim,
}

impl Lists {
    pub(super) fn empty(memory: &Memory) -> Self {
        Self { of_nodes: Vec::new(), _claim: Claim::new(memory) }
    }
}

pub(super) struct Half<'a> {
    graph: &'a Graph,
    direction: Direction,
    keeping: Keeping,
    adders: &'a Adders<'a>,
    /// The layer that was worked out last.
    cell: usize,
    lists: Vec<Box<[Sum]>>,
    /// For each node, its edges onward that have not been passed.
    uses: Vec<Id>,
    /// The sums in all the lists.
    held: AtomicUsize,
    claim: Mutex<Claim>,
    /// The sets that have been taken along an edge.
    pub(super) work: f64,
}

impl<'a> Half<'a> {
    /// It starts with each subset of the `optional` pieces.
    pub(super) fn new(
        graph: &'a Graph,
        direction: Direction,
        optional: Pieces,
        keeping: Keeping,
        adders: &'a Adders<'a>,
    ) -> Result<Self> {
        let (cell, onward) = match direction {
            Direction::Forward => (0, &graph.outgoing),
            Direction::Backward => (graph.cells(), &graph.incoming),
        };
        let claim = Mutex::new(Claim::new(&adders.run.memory));
        let (lists, uses, held) = (Vec::new(), Vec::new(), AtomicUsize::new(0));
        let mut half =
            Self { graph, direction, keeping, adders, cell, lists, uses, held, claim, work: 0.0 };
        half.hold(1 << optional.count_ones())?;
        half.uses = (0..graph.nodes() as Id).map(|node| onward.get(node).len() as Id).collect();
        half.lists.resize(graph.nodes(), Box::default());
        let next_lower = |&set: &Pieces| Some(set.checked_sub(1)? & optional);
        let subsets = std::iter::successors(Some(optional), next_lower);
        half.lists[graph.layer(cell).start as usize] =
            subsets.map(|pieces| Sum { pieces, ways: 1 }).collect();
        Ok(half)
    }

    pub(super) fn into_lists(self) -> Lists {
        let _claim = self.claim.into_inner().unwrap_or_else(PoisonError::into_inner);
        Lists { of_nodes: self.lists, _claim }
    }

    /// The sums that it holds.
    pub(super) fn sets(&self) -> usize {
        self.held.load(Relaxed)
    }

    /// Works out the next layer. Gives `false` if a count has overflowed.
    pub(super) fn advance(&mut self) -> Result<bool> {
        self.cell = match self.direction {
            Direction::Forward => self.cell + 1,
            Direction::Backward => self.cell - 1,
        };
        let layer = self.graph.layer(self.cell);
        let memory = &self.adders.run.memory;
        let (batches, work) = self.in_batches(layer.clone(), &|adder, node| {
            let sums = adder.add(self.inputs(node), memory)?;
            self.hold(sums.len())?;
            let largest = sums.iter().map(|sum| sum.ways).max();
            Ok((largest != Some(OVERFLOW)).then(|| Box::from(sums)))
        })?;
        self.work += work as f64;

        for (node, list) in layer.zip(batches) {
            let Some(list) = list else { return Ok(false) };
            self.lists[node as usize] = list;
            for Step { source, .. } in sources(self.graph, self.direction, node) {
                self.uses[source] -= 1;
                if self.uses[source] == 0 && self.keeping == Keeping::Needed {
                    *self.held.get_mut() -= std::mem::take(&mut self.lists[source]).len();
                }
            }
        }
        Ok(true)
    }

    /// The tilings, once this sweep has come up to the one that goes `backward`. Each takes exactly
    /// one edge from a node of the one to a node of the other, and is counted there.
    /// `None` if a count has overflowed.
    pub(super) fn join(&self, backward: &Self) -> Result<Option<Vec<u128>>> {
        let Adders { all, run, .. } = self.adders;
        let beyond = self.graph.layer(backward.cell).start..self.graph.nodes() as Id;
        let (tilings, _) =
            self.in_batches(beyond, &|adder, node| match &*backward.lists[node as usize] {
                [] => Ok(Some(0)),
                others => adder.join(self.inputs(node), others, *all, &run.memory),
            })?;
        Ok(tilings.into_iter().collect())
    }

    /// The lists from which that of `node` is made, each with the pieces of its edge.
    fn inputs(&self, node: Id) -> impl Iterator<Item = (&[Sum], Pieces)> + Clone {
        let sources = sources(self.graph, self.direction, node);
        sources.map(|step| (&*self.lists[step.source], step.pieces))
    }

    /// The `work` on each of the `nodes`, and the sets in all their inputs.
    fn in_batches<T: Send>(
        &self,
        nodes: Range<Id>,
        work: &(dyn Fn(&mut Adder, Id) -> Result<T, OutOfMemory> + Sync),
    ) -> Result<(Vec<T>, usize)> {
        let run = self.adders.run;
        let _claim = run.memory.reserve(2 * bytes_of::<T>(nodes.len()))?;
        let inputs = nodes.clone().flat_map(|node| self.inputs(node));
        let sets = inputs.map(|(list, _)| list.len()).sum();
        let starts = nodes.clone().step_by(BATCH).collect_vec();
        let batches = run.threads().map_if(sets >= WORTH_THREADS, starts, |start| -> Result<_> {
            run.stop_if_cancelled()?;
            let batch = (start..nodes.end).take(BATCH);
            let values = |adder: &mut Adder| batch.map(|node| work(adder, node)).collect();
            Ok(self.adders.with::<Vec<T>>(values)?)
        });
        Ok((batches.flatten_ok().try_collect()?, sets))
    }

    /// Claims the memory for a list of so many more `sums`.
    fn hold(&self, sums: usize) -> Result<(), OutOfMemory> {
        let held = self.held.fetch_add(sums, Relaxed) + sums;
        let nodes = self.graph.nodes();
        let for_nodes = bytes_of::<Box<[Sum]>>(nodes) + bytes_of::<Id>(nodes);
        lock(&self.claim).raise_to(for_nodes + bytes_of::<Sum>(held + LIST_OVERHEAD * nodes))
    }
}

/// An edge, as a sweep passes it.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) source: usize,
    pub(super) placement: Id,
    pub(super) pieces: Pieces,
}

/// The edges that lead to `node` in a `direction`.
pub(super) fn sources(
    graph: &Graph,
    direction: Direction,
    node: Id,
) -> impl Iterator<Item = Step> + Clone + '_ {
    let is_forward = direction == Direction::Forward;
    let edges = if is_forward { &graph.incoming } else { &graph.outgoing };
    edges.get(node).iter().map(move |&edge| {
        let edge = graph.edges[edge as usize];
        let source = if is_forward { edge.from } else { edge.to };
        let pieces = graph.pieces[edge.placement as usize];
        Step { source: source as usize, placement: edge.placement, pieces }
    })
}
