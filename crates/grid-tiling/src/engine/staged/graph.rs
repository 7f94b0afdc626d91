//! Every way through a stage, for all the classes of a layer at once.
//!
//! A node is a local state. Its edges are the placements that fit its first open cell, and a state
//! with no open cell in the stage is an *output*. For dominoes, on a stage of the cells `a` and `b`
//! with `c` and `d` below them:
//!
//! ```text
//! abcd
//! 0000 --ab--------------------> 1100
//!   `---ac--> 1010 --bd--------> 1111
//!             1000 --bd--------> 1101
//! ```
//!
//! Nodes that lead to no viable output are left out. The rest are numbered from the outputs back,
//! so that every edge goes to a lower number.
//!
//! The cost is two tries of each placement for each local state. Classes share most of their local
//! states, so that is little beside the cost of their [programs](super::program).

use rustc_hash::{FxHashMap, FxHashSet};

use super::key::{self, Key};
use super::stage::Stage;
use crate::runtime::{bytes_of, Claim, Memory, OutOfMemory};

pub(super) type Node = u32;

/// What a node takes in the tables, and while it is sorted.
const BYTES_PER_NODE: usize = 64;

pub(super) struct StageGraph {
    /// The key of each output in the next stage. They are sorted by their leaving cells, and then
    /// by their staying cells.
    pub(super) outputs: Vec<Key>,
    /// The most paths from the inputs to any one node.
    pub(super) gain: u64,
    nodes: FxHashMap<Key, Node>,
    /// The edges of node `n` go to `targets[starts[n]..starts[n + 1]]`.
    starts: Vec<usize>,
    targets: Vec<Node>,
    claim: Claim,
}

impl StageGraph {
    pub(super) fn new(
        inputs: &FxHashSet<Key>,
        stage: &Stage,
        memory: &Memory,
    ) -> Result<Self, OutOfMemory> {
        let mut graph = Self {
            outputs: Vec::new(),
            gain: 1,
            nodes: FxHashMap::default(),
            starts: vec![0],
            targets: Vec::new(),
            claim: Claim::new(memory),
        };
        let mut levels = graph.reach(inputs, stage)?;
        graph.add_outputs(levels.pop().expect("the outputs are a level"), stage);
        for (level, placements) in levels.into_iter().zip(&stage.steps).rev() {
            for (key, _) in key::sorted(level) {
                graph.add_node(key, placements)?;
            }
        }
        graph.gain = graph.most_paths(inputs);
        Ok(graph)
    }

    /// The number of nodes.
    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    /// The node of a local state, unless it is a dead end.
    pub(super) fn node(&self, key: Key) -> Option<Node> {
        self.nodes.get(&key).copied()
    }

    pub(super) fn targets(&self, node: usize) -> &[Node] {
        &self.targets[self.starts[node]..self.starts[node + 1]]
    }

    /// The states that the inputs lead to, by their first open cell. The outputs come last.
    fn reach(
        &mut self,
        inputs: &FxHashSet<Key>,
        stage: &Stage,
    ) -> Result<Vec<FxHashSet<Key>>, OutOfMemory> {
        let cells = stage.steps.len();
        let mut levels = vec![FxHashSet::default(); cells + 1];
        let level_of = |key: Key| cells.min(key.trailing_ones() as usize);
        self.claim.add(inputs.len() * BYTES_PER_NODE)?;
        for &key in inputs {
            levels[level_of(key)].insert(key);
        }
        for (cell, placements) in stage.steps.iter().enumerate() {
            let level = std::mem::take(&mut levels[cell]);
            for successor in level.iter().flat_map(|&key| successors(key, placements)) {
                if levels[level_of(successor)].insert(successor) {
                    self.claim.add(BYTES_PER_NODE)?;
                }
            }
            levels[cell] = level;
        }
        Ok(levels)
    }

    fn add_outputs(&mut self, level: FxHashSet<Key>, stage: &Stage) {
        let cells = stage.steps.len();
        let mut outputs = key::sorted(level);
        outputs.retain(|&(key, _)| stage.is_viable(key));
        key::sort_by_bits(&mut outputs, !stage.next_local.unbounded_shl(cells as u32));
        for (key, _) in outputs {
            self.outputs.push(key::slide(key, cells));
            self.number(key);
        }
    }

    fn add_node(&mut self, key: Key, placements: &[Key]) -> Result<(), OutOfMemory> {
        let start = self.targets.len();
        for successor in successors(key, placements) {
            self.targets.extend(self.node(successor));
        }
        if self.targets.len() > start {
            self.claim.add(2 * bytes_of::<Node>(self.targets.len() - start))?;
            self.number(key);
        }
        Ok(())
    }

    /// Makes `key` the next node. Its edges are those that no node has yet.
    fn number(&mut self, key: Key) {
        self.nodes.insert(key, self.len() as Node);
        self.starts.push(self.targets.len());
    }

    fn most_paths(&self, inputs: &FxHashSet<Key>) -> u64 {
        let mut paths = vec![0u64; self.len()];
        for node in inputs.iter().filter_map(|&key| self.node(key)) {
            paths[node as usize] = 1;
        }
        for node in (0..self.len()).rev() {
            for &target in self.targets(node) {
                paths[target as usize] = paths[target as usize].saturating_add(paths[node]);
            }
        }
        paths.into_iter().max().unwrap_or(1)
    }
}

fn successors(key: Key, placements: &[Key]) -> impl Iterator<Item = Key> + '_ {
    placements.iter().filter(move |&cells| key & cells == 0).map(move |cells| key | cells)
}
