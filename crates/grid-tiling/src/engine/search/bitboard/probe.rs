//! Estimates the size of a search from a random sample of each level of its tree.
//!
//! Knuth's estimate follows one random path, and multiplies the numbers of branches on the way.
//! This follows many paths together. When a level outgrows the sample, only some of its partial
//! tilings are kept, and each of those stands for that many more:
//!
//! ```text
//! level 1    a       b       c        3 of weight 1
//! level 2    d e     f g h   i        6 of weight 1; a sample of 3 keeps e, g and i
//! level 3      j       k l m          4 of weight 2
//! ```
//!
//! The estimates are unbiased. They are exact if no level outgrows the sample, and may be far too
//! low if the sample dies out early. The cost is the sample's size, times the branches, for each
//! level. The seed is fixed.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::{Plan, Root, Search};
use crate::runtime::{bytes_of, Claim, Result};

/// What a sample says of a search.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Probe {
    /// The partial tilings that the search will visit.
    pub(crate) nodes: f64,
    /// The words that those will read in lists of placements.
    pub(crate) words_read: f64,
    pub(crate) tilings: f64,
    /// Whether it visited them all, or else some of the sample covered most of the cells.
    pub(crate) is_sound: bool,
}

/// A sample that dies out after this share of the cells has seen the bulk of the tree.
const SOUND_SHARE: f64 = 2.0 / 3.0;

pub(super) fn probe<const WORDS: usize>(
    search: &Search<'_>,
    plan: &Plan,
    size: usize,
    is_enough: &dyn Fn(&Probe) -> bool,
) -> Result<Probe> {
    let Search { table, run, .. } = search;
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let mut probe = Probe::default();
    let mut furthest = 0;
    let mut weight = 1.0;
    let mut claim = Claim::new(&run.memory);
    let mut tree = search.tree(plan.branching).whole()?;
    let mut level = search.roots::<WORDS>(plan);
    while !level.is_empty() && !is_enough(&probe) {
        run.stop_if_cancelled()?;
        let mut next = Vec::new();
        for root @ Root { board, .. } in &level {
            furthest = furthest.max(table.covered(board));
            if table.is_tiling(board) {
                probe.tilings += weight * root.weight as f64;
            }
            let earlier = next.len();
            let words = tree.children(board, |board| next.push(Root { board, ..*root }))?;
            let nodes = weight * (next.len() - earlier) as f64;
            probe.nodes += nodes;
            probe.words_read += nodes * words as f64;
            claim.raise_to(bytes_of::<Root<WORDS>>(level.len() + next.capacity()))?;
        }

        // Every `stride`-th from a random start, so that the sample is spread evenly.
        let stride = next.len().div_ceil(size).max(1);
        let start = random.random_range(0..stride as u64) as usize;
        level = next.into_iter().skip(start).step_by(stride).collect();
        weight *= stride as f64;
    }
    probe.is_sound = weight == 1.0 || furthest as f64 >= SOUND_SHARE * table.cells() as f64;
    Ok(probe)
}
