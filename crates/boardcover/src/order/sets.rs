//! Union-find.

use crate::puzzle::Id;

/// Sets of numbers, each known by its least member.
pub(super) struct DisjointSets {
    parents: Vec<Id>,
}

impl DisjointSets {
    pub(super) fn new(size: usize) -> Self {
        Self { parents: (0..size as Id).collect() }
    }

    pub(super) fn root(&mut self, mut member: Id) -> Id {
        while self.parents[member as usize] != member {
            let grandparent = self.parents[self.parents[member as usize] as usize];
            self.parents[member as usize] = grandparent;
            member = grandparent;
        }
        member
    }

    pub(super) fn join(&mut self, one: Id, other: Id) {
        let (one, other) = (self.root(one), self.root(other));
        self.parents[one.max(other) as usize] = one.min(other);
    }
}
