//! The order of water poured in at one end of a part.
//!
//! Cells go by their distance from that end. Where the water divides and never meets again, one
//! branch is finished before the next is begun, the smallest first. So a tree of corridors keeps
//! only a logarithmic number of them on the frontier, where a plain flood would keep them all.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::sets::DisjointSets;
use super::{inverse, Id, Puzzle};
use crate::math::sort;

/// Sorts the cells of one connected part.
pub(crate) fn sort(puzzle: &Puzzle, cells: &mut [Id]) {
    let mut members = cells.to_vec();
    members.sort_unstable();
    let graph = Subgraph { puzzle, members };
    // The member that is farthest from any one member is at an end.
    let far_end = *graph.flood(0).order.last().expect("a part has a cell");
    let flood = graph.flood(far_end);
    for (cell, &time) in cells.iter_mut().zip(branch_by_branch(&graph, &flood).iter()) {
        *cell = graph.members[flood.order[time as usize] as usize];
    }
}

/// One part of a puzzle. A *member* is a cell, known by its index in `members`.
struct Subgraph<'p> {
    puzzle: &'p Puzzle,
    members: Vec<Id>,
}

/// A breadth-first search. A member's *time* is its index in `order`.
struct Flood {
    order: Vec<Id>,
    /// The members at distance `d` have the times `levels[d]..levels[d + 1]`.
    levels: Vec<Id>,
}

impl Subgraph<'_> {
    fn neighbours(&self, member: Id) -> impl Iterator<Item = Id> + '_ {
        let beside = self.puzzle.neighbours(self.members[member as usize]);
        beside.iter().filter_map(|cell| self.members.binary_search(cell).ok()).map(|at| at as Id)
    }

    fn flood(&self, start: Id) -> Flood {
        let mut flood = Flood { order: vec![start], levels: vec![0] };
        let mut is_wet = vec![false; self.members.len()];
        is_wet[start as usize] = true;
        let mut done = 0;
        while done < flood.order.len() {
            let level = done..flood.order.len();
            done = level.end;
            flood.levels.push(done as Id);
            for time in level {
                for other in self.neighbours(flood.order[time]) {
                    if !is_wet[other as usize] {
                        is_wet[other as usize] = true;
                        flood.order.push(other);
                    }
                }
            }
        }
        flood
    }
}

/// The times of a flood, reordered so that each branch is finished before the next is begun.
///
/// Going back from the last level, each connected set of members is a branch. When branches meet,
/// their lists are put end to end. The lists are built backwards, so the largest goes in first.
fn branch_by_branch(graph: &Subgraph<'_>, flood: &Flood) -> Vec<Id> {
    debug_assert_eq!(flood.order.len(), graph.members.len(), "a part is connected");
    let times = inverse(&flood.order);
    let mut branches = DisjointSets::new(times.len());
    // The times in each branch, under the least of them.
    let mut lists: FxHashMap<Id, Vec<Id>> = FxHashMap::default();
    for bounds in flood.levels.windows(2).rev() {
        let level = bounds[0]..bounds[1];
        for time in level.clone() {
            for other in graph.neighbours(flood.order[time as usize]) {
                if times[other as usize] >= level.start {
                    branches.join(&[time, times[other as usize]]);
                }
            }
        }
        let mut older = lists.drain().collect_vec();
        sort::by_key(&mut older, |(least, list)| (Reverse(list.len()), *least));
        for (least, mut list) in older {
            let joined = lists.entry(branches.root(least)).or_default();
            if joined.is_empty() {
                *joined = list;
            } else {
                joined.append(&mut list);
            }
        }
        for time in level.rev() {
            lists.entry(branches.root(time)).or_default().push(time);
        }
    }
    let mut order = lists.remove(&0).expect("every branch has joined that of the start");
    order.reverse();
    order
}
