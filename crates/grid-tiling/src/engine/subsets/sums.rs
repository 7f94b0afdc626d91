//! Adds up lists of sets of pieces, with a counter for every possible set.
//!
//! No loop here has a branch that depends on a set: each writes regardless, and moves its index by
//! the outcome.

use crate::engine::spares::Spares;
use crate::runtime::{Buffer, Memory, OutOfMemory, Run};

/// A bit for each limited tile.
pub(super) type Pieces = u32;

/// The partial tilings that have used such `pieces`. There is at least one.
#[derive(Clone, Copy, Default)]
pub(super) struct Sum {
    pub(super) pieces: Pieces,
    /// It stops at [`OVERFLOW`].
    pub(super) ways: u32,
}

pub(super) const OVERFLOW: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Adder {
    /// For each set of pieces. They are 0 between two uses.
    ways: Buffer<u32>,
    sums: Buffer<Sum>,
}

impl Adder {
    /// Adds each list's pieces to those of its sets that have none of them, and merges equal sets.
    pub(super) fn add<'a>(
        &mut self,
        lists: impl Iterator<Item = (&'a [Sum], Pieces)> + Clone,
        memory: &Memory,
    ) -> Result<&[Sum], OutOfMemory> {
        let length = self.scatter(lists, memory)?;
        let (ways, sums) = (&mut *self.ways, &mut self.sums[..length]);
        for sum in sums.iter_mut() {
            sum.ways = std::mem::take(&mut ways[sum.pieces as usize]);
        }
        Ok(sums)
    }

    /// The ways to complete what [`add`](Self::add) gives by one of the `others`, so that each piece
    /// of `all` is used once. `None` if a count has overflowed.
    pub(super) fn join<'a>(
        &mut self,
        lists: impl Iterator<Item = (&'a [Sum], Pieces)> + Clone,
        others: &[Sum],
        all: Pieces,
        memory: &Memory,
    ) -> Result<Option<u128>, OutOfMemory> {
        let length = self.scatter(lists, memory)?;
        let product = |other: &Sum| {
            u128::from(self.ways[(all ^ other.pieces) as usize]) * u128::from(other.ways)
        };
        let tilings = others.iter().map(product).sum();
        let mut is_exact = true;
        for sum in &self.sums[..length] {
            is_exact &= std::mem::take(&mut self.ways[sum.pieces as usize]) != OVERFLOW;
        }
        Ok(is_exact.then_some(tilings))
    }

    /// Adds the lists to `ways`. The sets that have any are the first so many of `sums`.
    fn scatter<'a>(
        &mut self,
        lists: impl Iterator<Item = (&'a [Sum], Pieces)> + Clone,
        memory: &Memory,
    ) -> Result<usize, OutOfMemory> {
        let room: usize = lists.clone().map(|(list, _)| list.len()).sum();
        self.sums.fit(room.next_power_of_two(), 0, memory)?;
        let (ways, sums) = (&mut *self.ways, &mut *self.sums);
        let mut length = 0;
        for (list, added) in lists {
            for sum in list {
                sums[length] = Sum { pieces: sum.pieces | added, ways: sum.ways };
                length += usize::from(sum.pieces & added == 0);
            }
        }
        // Afterwards each holds what came before it, which is 0 for the first of its set.
        for sum in &mut sums[..length] {
            let total = &mut ways[sum.pieces as usize];
            (*total, sum.ways) = (total.saturating_add(sum.ways), *total);
        }
        let mut distinct = 0;
        for index in 0..length {
            let sum = sums[index];
            sums[distinct] = sum;
            distinct += usize::from(sum.ways == 0);
        }
        Ok(distinct)
    }
}

/// An adder for each thread that is at work.
pub(super) struct Adders<'a> {
    pub(super) all: Pieces,
    pub(super) run: &'a Run<'a>,
    spares: Spares<Adder>,
}

impl<'a> Adders<'a> {
    pub(super) fn new(all: Pieces, run: &'a Run<'a>) -> Self {
        Self { all, run, spares: Spares::default() }
    }

    pub(super) fn with<T>(
        &self,
        work: impl FnOnce(&mut Adder) -> Result<T, OutOfMemory>,
    ) -> Result<T, OutOfMemory> {
        let mut adder = self.spares.take();
        adder.ways.fit(self.all as usize + 1, 0, &self.run.memory)?;
        let value = work(&mut adder)?;
        self.spares.give([adder]);
        Ok(value)
    }
}
