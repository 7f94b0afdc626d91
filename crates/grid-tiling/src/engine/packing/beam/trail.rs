//! Remembers the placements of every state, as a tree in which states share their past.

use itertools::Itertools;

use crate::puzzle::Id;
use crate::runtime::{bytes_of, Claim, Memory, OutOfMemory};

const NONE: Id = Id::MAX;
/// A smaller tree is not worth pruning.
const SMALL: usize = 1 << 12;

/// The placements up to a node of the tree, and perhaps one more.
#[derive(Clone, Copy)]
pub(super) struct Link {
    node: Id,
    placement: Id,
}

impl Link {
    /// No placements.
    pub(super) const START: Self = Self { node: NONE, placement: NONE };

    /// One more placement. The link must be [recorded](Trail::record).
    pub(super) fn then(self, placement: Id) -> Self {
        debug_assert_eq!(self.placement, NONE);
        Self { placement, ..self }
    }
}

pub(super) struct Trail {
    /// Each node comes after its parent.
    nodes: Vec<Link>,
    prune_at: usize,
    claim: Claim,
}

impl Trail {
    pub(super) fn new(memory: &Memory) -> Self {
        Self { nodes: Vec::new(), prune_at: SMALL, claim: Claim::new(memory) }
    }

    /// The same placements, all in the tree. A state that is cut never needs this.
    pub(super) fn record(&mut self, link: Link) -> Result<Link, OutOfMemory> {
        if link.placement == NONE {
            return Ok(link);
        }
        let node = self.nodes.len();
        if node == NONE as usize {
            return Err(OutOfMemory);
        }
        if node == self.nodes.capacity() {
            let added = node / 2 + SMALL;
            self.claim.add(bytes_of::<Link>(added))?;
            self.nodes.try_reserve_exact(added).map_err(|_| OutOfMemory)?;
        }
        self.nodes.push(link);
        Ok(Link { node: node as Id, placement: NONE })
    }

    pub(super) fn placements(&self, link: Link) -> Vec<Id> {
        let parent = |link: &Link| self.nodes.get(link.node as usize).copied();
        let placements = std::iter::successors(Some(link), parent).map(|link| link.placement);
        placements.filter(|&placement| placement != NONE).collect()
    }

    pub(super) fn is_overgrown(&self) -> bool {
        self.nodes.len() >= self.prune_at
    }

    /// Drops the nodes that none of the `links` leads to, and renumbers the rest.
    pub(super) fn prune<'l>(
        &mut self,
        links: impl Iterator<Item = &'l mut Link>,
    ) -> Result<(), OutOfMemory> {
        let _claim = self.claim.memory().reserve(bytes_of::<Id>(self.nodes.len()))?;
        let mut links = links.collect_vec();
        let mut numbers = vec![NONE; self.nodes.len()];
        for link in &links {
            let mut node = link.node;
            while node != NONE && numbers[node as usize] == NONE {
                numbers[node as usize] = node;
                node = self.nodes[node as usize].node;
            }
        }
        let renumbered =
            |node: Id, numbers: &[Id]| numbers.get(node as usize).copied().unwrap_or(NONE);
        let mut kept = 0;
        for old in 0..numbers.len() {
            if numbers[old] != NONE {
                let link = self.nodes[old];
                self.nodes[kept] = Link { node: renumbered(link.node, &numbers), ..link };
                numbers[old] = kept as Id;
                kept += 1;
            }
        }
        self.nodes.truncate(kept);
        self.prune_at = 2 * (kept + links.len()) + SMALL;
        for link in &mut links {
            link.node = renumbered(link.node, &numbers);
        }
        Ok(())
    }
}
