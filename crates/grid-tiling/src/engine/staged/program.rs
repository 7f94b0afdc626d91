//! Follows the local states of one class through a stage's [`StageGraph`], and writes down the additions.
//!
//! Each count will lie in a *slot*. A node that is reached for the first time shares the slot of
//! the node that it comes from, at no cost. Only a node that is reached again needs an addition:
//!
//! ```text
//! edge      slots of the nodes       program
//!           p: 0   q: 1
//! p -> x    x: 0
//! p -> y    x: 0   y: 0
//! q -> x    x: 2   y: 0              slot 2 = slot 0 + slot 1     y still needs slot 0
//! q -> y    x: 2   y: 0              slot 0 = slot 0 + slot 1
//! ```
//!
//! A slot is used again as soon as no node holds it, so that a program's slots stay in the cache.
//! The cost is a few nanoseconds for each edge that the class reaches.

use super::graph::{Node, StageGraph, DEAD_END};
use super::StagedError;
use crate::runtime::{bytes_of, Buffer, Claim, Memory};

pub(super) type Slot = u16;

/// `slots[sum] = slots[terms[0]] + slots[terms[1]]`.
#[derive(Clone, Copy)]
pub(super) struct Addition {
    pub(super) sum: Slot,
    pub(super) terms: [Slot; 2],
}

/// Takes the counts of a class's local states, in the first slots, to those after the stage.
pub(super) struct Program {
    pub(super) additions: Vec<Addition>,
    pub(super) slots: usize,
    pub(super) claim: Claim,
}

/// The outputs that a class reaches, in rising order, and the slot of each.
pub(super) struct Outputs {
    pub(super) nodes: Vec<Node>,
    pub(super) slots: Vec<Slot>,
    _claim: Claim,
}

/// One thread's tables.
#[derive(Default)]
pub(super) struct Compiler {
    /// A bit for each node that has a count and has not passed it on. All are 0 between classes.
    pending: Buffer<u64>,
    /// The slot of each pending node.
    slot_of: Buffer<Slot>,
    /// For each slot, the number of pending nodes that hold it.
    holders: Vec<u32>,
    free: Vec<Slot>,
    additions: Vec<Addition>,
    /// The outputs, from the last to the first.
    reached: Vec<Node>,
}

impl Compiler {
    /// After an error, the compiler must not be used again.
    pub(super) fn compile<'a>(
        &mut self,
        inputs: impl Iterator<Item = &'a [Node]>,
        graph: &StageGraph,
        memory: &Memory,
    ) -> Result<(Program, Outputs), StagedError> {
        self.pending.fit(graph.len().div_ceil(64), 0, memory)?;
        self.slot_of.fit(graph.len(), 0, memory)?;
        self.holders.clear();
        self.free.clear();
        self.additions.clear();
        self.reached.clear();
        for &node in inputs.flatten() {
            let slot = self.new_slot()?;
            match node {
                DEAD_END => self.free.push(slot),
                node => self.hold(node as usize, slot),
            }
        }

        for word in (0..self.pending.len()).rev() {
            while let Some(bit) = self.pending[word].checked_ilog2() {
                self.pending[word] ^= 1 << bit;
                let node = 64 * word + bit as usize;
                if node < graph.outputs.len() {
                    self.reached.push(node as Node);
                } else {
                    self.pass_on(self.slot_of[node], graph.targets(node))?;
                }
            }
        }

        let claim = memory.reserve(bytes_of::<Addition>(self.additions.len()))?;
        let program =
            Program { additions: self.additions.clone(), slots: self.holders.len(), claim };
        let reached = &self.reached;
        let _claim =
            memory.reserve(bytes_of::<Node>(reached.len()) + bytes_of::<Slot>(reached.len()))?;
        let nodes: Vec<_> = reached.iter().rev().copied().collect();
        let slots = nodes.iter().map(|&node| self.slot_of[node as usize]).collect();
        Ok((program, Outputs { nodes, slots, _claim }))
    }

    /// Adds the count in `slot` to each of the `targets`, and lets go of it.
    #[inline(always)]
    fn pass_on(&mut self, slot: Slot, targets: &[Node]) -> Result<(), StagedError> {
        for &target in targets {
            let target = target as usize;
            let mut sum = slot;
            if self.pending[target / 64] & (1 << (target % 64)) != 0 {
                let earlier = self.slot_of[target];
                self.release(earlier);
                sum = self.free.pop().map_or_else(|| self.new_slot(), Ok)?;
                self.additions.push(Addition { sum, terms: [earlier, slot] });
            }
            self.hold(target, sum);
        }
        self.release(slot);
        Ok(())
    }

    fn hold(&mut self, node: usize, slot: Slot) {
        self.pending[node / 64] |= 1 << (node % 64);
        self.slot_of[node] = slot;
        self.holders[usize::from(slot)] += 1;
    }

    fn release(&mut self, slot: Slot) {
        self.holders[usize::from(slot)] -= 1;
        if self.holders[usize::from(slot)] == 0 {
            self.free.push(slot);
        }
    }

    fn new_slot(&mut self) -> Result<Slot, StagedError> {
        let slot = Slot::try_from(self.holders.len()).map_err(|_| StagedError::StageTooLong)?;
        self.holders.push(0);
        Ok(slot)
    }
}
