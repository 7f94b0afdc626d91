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
//! The cost is a try of each placement for each local state, and a look-up for each state of the
//! different panels. Classes share most of those, so that is little beside their
//! [programs](super::program).

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::key::{self, Key};
use super::shape::{Class, Shape};
use super::stage::Stage;
use crate::runtime::{bytes_of, Claim, Memory, OutOfMemory};

pub(super) type Node = u32;
/// In place of a node: a local state that leads to no viable output.
pub(super) const DEAD_END: Node = Node::MAX;

/// What a local state takes in the tables, and while it is sorted.
const BYTES_PER_STATE: usize = 80;

pub(super) struct StageGraph {
    /// The key of each output in the next stage. They are sorted by their leaving cells, and then
    /// by their staying cells.
    pub(super) outputs: Vec<Key>,
    /// The most paths from the inputs to any one node.
    pub(super) gain: u64,
    /// For an entering pattern and a list of staying patterns, where their nodes are in `inputs`.
    panels: FxHashMap<(Key, u32), Range<usize>>,
    inputs: Vec<Node>,
    /// The edges of node `n` go to `targets[starts[n]..starts[n + 1]]`.
    starts: Vec<u32>,
    targets: Vec<Node>,
    claim: Claim,
}

/// The local states that have been reached, dead ends too, numbered as they came.
struct Reached {
    numbers: FxHashMap<Key, u32>,
    /// Each state and its number, by its first open cell. The outputs come last.
    levels: Vec<Vec<(Key, u32)>>,
    /// For each state, where its successors are.
    edges: Vec<Range<u32>>,
    successors: Vec<u32>,
    claim: Claim,
}

impl Reached {
    fn new(stage: &Stage, memory: &Memory) -> Self {
        Self {
            numbers: FxHashMap::default(),
            levels: vec![Vec::new(); stage.steps.len() + 1],
            edges: Vec::new(),
            successors: Vec::new(),
            claim: Claim::new(memory),
        }
    }

    #[inline(always)]
    fn number(&mut self, key: Key) -> Result<u32, OutOfMemory> {
        match self.numbers.get(&key) {
            Some(&number) => Ok(number),
            None => self.add(key),
        }
    }

    fn add(&mut self, key: Key) -> Result<u32, OutOfMemory> {
        self.claim.add(BYTES_PER_STATE)?;
        let number = index(self.edges.len())?;
        let level = (self.levels.len() - 1).min(key.trailing_ones() as usize);
        self.numbers.insert(key, number);
        self.levels[level].push((key, number));
        self.edges.push(0..0);
        Ok(number)
    }

    /// Adds all that the states lead to, and sorts each level.
    fn follow(&mut self, stage: &Stage) -> Result<(), OutOfMemory> {
        for (cell, placements) in stage.steps.iter().enumerate() {
            let mut level = std::mem::take(&mut self.levels[cell]);
            key::sort_by_bits(&mut level, Key::MAX);
            for &(key, number) in &level {
                let start = self.successors.len();
                for cells in placements.iter().filter(|&cells| key & cells == 0) {
                    let successor = self.number(key | cells)?;
                    self.successors.push(successor);
                }
                self.claim.add(2 * bytes_of::<u32>(self.successors.len() - start))?;
                self.edges[number as usize] = index(start)?..index(self.successors.len())?;
            }
            self.levels[cell] = level;
        }
        Ok(())
    }

    fn successors_of(&self, number: u32) -> &[u32] {
        let Range { start, end } = self.edges[number as usize];
        &self.successors[start as usize..end as usize]
    }
}

fn index(position: usize) -> Result<u32, OutOfMemory> {
    u32::try_from(position).map_err(|_| OutOfMemory)
}

impl StageGraph {
    pub(super) fn new(shape: &Shape, stage: &Stage, memory: &Memory) -> Result<Self, OutOfMemory> {
        let mut graph = Self {
            outputs: Vec::new(),
            gain: 1,
            panels: FxHashMap::default(),
            inputs: Vec::new(),
            starts: vec![0],
            targets: Vec::new(),
            claim: Claim::new(memory),
        };
        let mut reached = Reached::new(stage, memory);
        graph.add_inputs(shape, &mut reached)?;
        let different_inputs = reached.edges.len();
        reached.follow(stage)?;

        graph.claim.add(bytes_of::<(Key, u32)>(reached.edges.len()))?;
        graph.claim.add(bytes_of::<Node>(reached.successors.len()))?;
        graph.targets.reserve_exact(reached.successors.len());
        let mut nodes = vec![DEAD_END; reached.edges.len()];
        let outputs = reached.levels.pop().expect("the outputs are a level");
        graph.add_outputs(outputs, stage, &mut nodes);
        for &(_, number) in reached.levels.iter().rev().flatten() {
            let targets = reached.successors_of(number).iter().map(|&it| nodes[it as usize]);
            nodes[number as usize] = graph.add_inner(targets);
        }
        for input in &mut graph.inputs {
            *input = nodes[*input as usize];
        }
        graph.gain = graph.most_paths(&nodes[..different_inputs]);
        Ok(graph)
    }

    /// The number of nodes.
    pub(super) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The nodes of the local states of `class`, in the order in which the stage reads them.
    pub(super) fn inputs<'a>(
        &'a self,
        shape: &'a Shape,
        class: &'a Class,
    ) -> impl Iterator<Item = &'a [Node]> {
        shape.panels_of(class).map(|panel| &self.inputs[self.panels[&panel].clone()])
    }

    pub(super) fn targets(&self, node: usize) -> &[Node] {
        &self.targets[self.starts[node] as usize..self.starts[node + 1] as usize]
    }

    /// Until there are nodes, an input is the number under which it was `reached`.
    fn add_inputs(&mut self, shape: &Shape, reached: &mut Reached) -> Result<(), OutOfMemory> {
        let mut length = 0;
        let mut different = Vec::new();
        for panel @ (_, rows) in shape.classes.iter().flat_map(|class| shape.panels_of(class)) {
            if !self.panels.contains_key(&panel) {
                let height = shape.rows[rows as usize].len();
                self.claim.add(BYTES_PER_STATE + bytes_of::<Node>(height))?;
                self.panels.insert(panel, length..length + height);
                different.push(panel);
                length += height;
            }
        }
        self.inputs.reserve_exact(length);
        for (entering, rows) in different {
            for staying in &shape.rows[rows as usize] {
                self.inputs.push(reached.number(entering | staying)?);
            }
        }
        Ok(())
    }

    fn add_outputs(&mut self, mut outputs: Vec<(Key, u32)>, stage: &Stage, nodes: &mut [Node]) {
        let cells = stage.steps.len();
        outputs.retain(|&(key, _)| stage.is_viable(key));
        key::sort_by_bits(&mut outputs, Key::MAX);
        key::sort_by_bits(&mut outputs, !stage.next_local.unbounded_shl(cells as u32));
        for (key, number) in outputs {
            self.outputs.push(key::slide(key, cells));
            nodes[number as usize] = self.add_node();
        }
    }

    /// The node for a state with these successors, unless they are all dead ends.
    fn add_inner(&mut self, targets: impl Iterator<Item = Node>) -> Node {
        let start = self.targets.len();
        self.targets.extend(targets.filter(|&target| target != DEAD_END));
        if self.targets.len() > start {
            self.add_node()
        } else {
            DEAD_END
        }
    }

    /// The next node. Its edges are those that no node has yet.
    fn add_node(&mut self) -> Node {
        self.starts.push(self.targets.len() as u32);
        self.len() as Node - 1
    }

    fn most_paths(&self, inputs: &[Node]) -> u64 {
        let mut paths = vec![0u64; self.len()];
        for &node in inputs.iter().filter(|&&node| node != DEAD_END) {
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
