//! A *demand* is a set of placements, of which a tiling must use at least one.
//!
//! A sweep needs two bits of a state to remember whether a demand is met, and each such demand may
//! double the states. But one that holds just the placements that straddle some point of the order
//! is a *cut*. It needs no bits, since the states that fail it are those that cover nothing ahead.

use std::collections::BTreeSet;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Id, Puzzle};
use crate::runtime::{bytes_of, OutOfMemory};

/// Its placements, in rising order.
pub(crate) type Demand = Vec<Id>;

/// How a sweep holds a puzzle to its demands.
#[derive(Default)]
pub(crate) struct Watch {
    /// Some placement must begin before each of these cells, and end at it or later.
    pub(crate) cuts: BTreeSet<Id>,
    /// The indices of the other demands.
    pub(crate) remembered: Vec<usize>,
}

impl Puzzle {
    /// Only the merging sweep and the searches that list tilings may take such a puzzle.
    pub(crate) fn set_demands(&mut self, demands: Vec<Demand>) -> Result<(), OutOfMemory> {
        let placements = demands.iter().map(Vec::capacity).sum();
        self.claim.add(bytes_of::<Id>(placements) + bytes_of::<Demand>(demands.len()))?;
        self.demands = demands;
        Ok(())
    }

    pub(crate) fn demands(&self) -> &[Demand] {
        &self.demands
    }

    pub(crate) fn has_demands(&self) -> bool {
        !self.demands.is_empty()
    }

    pub(crate) fn meets_demands(&self, tiling: &[Id]) -> bool {
        let is_met = |demand: &Demand| tiling.iter().any(|it| demand.binary_search(it).is_ok());
        self.demands.iter().all(is_met)
    }

    /// Sorts the demands into cuts and others. A cut may lie only after a multiple of `period` cells.
    pub(crate) fn watch(&self, period: usize) -> Watch {
        let mut watch = Watch::default();
        if !self.has_demands() {
            return watch;
        }
        let straddling = self.straddling();
        let mut free: BTreeSet<Id> = self.all_cells().step_by(period).skip(1).collect();
        for (index, demand) in self.demands.iter().enumerate() {
            // All of its placements straddle these cells.
            let from = demand.iter().map(|&it| self.cells(it)[0] + 1).max().unwrap_or(0);
            let to = demand.iter().map(|&it| self.last(it)).min().unwrap_or(Id::MAX);
            let mut cells = free.range(from..).copied().take_while(|&cell| cell <= to);
            match cells.find(|&cell| straddling[cell as usize] == demand.len()) {
                Some(cell) => {
                    free.remove(&cell);
                    watch.cuts.insert(cell);
                }
                None => watch.remembered.push(index),
            }
        }
        watch
    }

    /// For each cell, how many placements begin before it, and end at it or later.
    fn straddling(&self) -> Vec<usize> {
        let mut ending = vec![0; self.area()];
        for placement in self.placements() {
            ending[self.last(placement) as usize] += 1;
        }
        let mut straddling = Vec::with_capacity(self.area());
        let mut under_way = 0;
        for cell in self.all_cells() {
            straddling.push(under_way);
            under_way += self.starting_at(cell).len();
            under_way -= ending[cell as usize];
        }
        straddling
    }
}

/// The `demands` of a puzzle whose placement `i` was placement `sources[i]`.
pub(super) fn renumbered(demands: &[Demand], sources: &[Id]) -> Vec<Demand> {
    if demands.is_empty() {
        return Vec::new();
    }
    let numbers: FxHashMap<Id, Id> = sources.iter().copied().zip(0..).collect();
    let renumber = |demand: &Demand| {
        demand.iter().filter_map(|old| numbers.get(old).copied()).sorted_unstable().collect()
    };
    demands.iter().map(renumber).collect()
}
