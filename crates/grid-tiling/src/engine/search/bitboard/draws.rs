//! Uniform tilings from a search, for about the cost of its count.
//!
//! The tree is cut into subtrees, as for a count, and each keeps its own number of tilings. A draw
//! takes a subtree in proportion to that number. Then it counts below each child of that, takes one
//! in the same way, and so on down to a tiling. So it costs about as much as one subtree does.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use fearless_simd::Level;
use itertools::Itertools;
use rand::distr::weighted::WeightedIndex;
use rand::rngs::ChaCha8Rng;
use rand::RngExt;

use super::branching::{Branching, Subtree, Tree};
use super::subtrees::{split_shallowest, MOST_SUBTREES};
use super::{with_bitboard, Plan, Probe, Search};
use crate::engine::search::table::{self, Bitboard, Table};
use crate::puzzle::{Id, Puzzle};
use crate::runtime::{bytes_of, Claim, Result, Run};

/// A subtree should have about so many partial tilings.
const NODES_PER_SUBTREE: f64 = 10_000.0;

pub(crate) struct Draws {
    table: Table,
    level: Level,
    branching: Branching,
    /// The placements that lead to each subtree.
    paths: Vec<Vec<Id>>,
    chances: WeightedIndex<u128>,
    _claim: Claim,
}

/// A path, whose completions each stand for so many tilings.
type Start = (Vec<Id>, u64);

impl Draws {
    /// Counts the tilings by `plan`. `None` if there is none.
    pub(crate) fn new(
        search: Search<'_>,
        puzzle: &Puzzle,
        plan: &Plan,
        probe: Probe,
    ) -> Result<Option<Self>> {
        let (run, tree) = (search.run, search.tree(plan.branching));
        let wanted = ((probe.nodes / NODES_PER_SUBTREE) as usize).min(MOST_SUBTREES);
        let starts =
            with_bitboard!(tree.table, WORDS => split::<WORDS>(tree, puzzle, plan, wanted))?;
        let bytes = |(path, _): &Start| bytes_of::<[Start; 3]>(1) + bytes_of::<Id>(path.len());
        let _claim = run.memory.reserve(starts.iter().map(bytes).sum())?;

        let (finished, visited) = (AtomicUsize::new(0), AtomicU64::new(0));
        let weigh = |(path, weight): &Start| -> Result<u128> {
            let (tilings, nodes) = count(tree, path, run)?;
            let done = puzzle.area() * finished.fetch_add(1, Relaxed) / starts.len();
            run.report(done, puzzle.area(), visited.fetch_add(nodes, Relaxed) + nodes)?;
            Ok(u128::from(tilings) * u128::from(*weight))
        };
        let weights = run.threads().map_if(wanted > 1, starts.iter().collect(), weigh);
        let Ok(chances) = WeightedIndex::new(weights.collect::<Result<Vec<_>>>()?) else {
            return Ok(None);
        };
        let paths = starts.into_iter().map(|(path, _)| path).collect();
        let Search { table, level, .. } = search;
        Ok(Some(Self { table, level, branching: plan.branching, paths, chances, _claim }))
    }

    /// A completion of an opening, which comes first. Each has a chance in proportion to the weight
    /// of its opening.
    pub(crate) fn draw(
        &self,
        puzzle: &Puzzle,
        random: &mut ChaCha8Rng,
        run: &Run<'_>,
    ) -> Result<Vec<Id>> {
        let Self { ref table, level, branching, .. } = *self;
        let tree = Tree { table, branching, level, memory: &run.memory };
        let mut path = self.paths[random.sample(&self.chances)].clone();
        loop {
            let mut longer = with_bitboard!(table, WORDS => {
                let board = table.follow::<WORDS>(&path);
                extended(&path, &mut tree.below(board)?, puzzle, table)?
            });
            if longer.is_empty() {
                return Ok(path);
            }
            let counts = longer.iter().map(|path| Ok(count(tree, path, run)?.0));
            let chances = WeightedIndex::new(counts.collect::<Result<Vec<_>>>()?);
            path = longer.swap_remove(random.sample(chances.expect("there is a tiling below")));
        }
    }
}

/// At least `wanted` starts with the same tilings as the openings, if the tree has as many.
fn split<const WORDS: usize>(
    tree: Tree<'_>,
    puzzle: &Puzzle,
    plan: &Plan,
    wanted: usize,
) -> Result<Vec<Start>> {
    let mut subtree = tree.whole::<WORDS>()?;
    let openings = plan.openings.iter().map(|&(first, weight)| (Vec::from_iter(first), weight));
    let is_whole = |(path, _): &Start| tree.table.is_tiling(&tree.table.follow::<WORDS>(path));
    split_shallowest(openings.collect(), wanted, is_whole, |(path, weight), partial| {
        let longer = extended(&path, &mut subtree, puzzle, tree.table)?;
        partial.extend(longer.into_iter().map(|path| (path, weight)));
        Ok(())
    })
}

/// `path` with each placement that the search tries after it.
fn extended<const WORDS: usize>(
    path: &[Id],
    subtree: &mut Subtree<'_, WORDS>,
    puzzle: &Puzzle,
    table: &Table,
) -> Result<Vec<Vec<Id>>> {
    let board = table.follow::<WORDS>(path);
    let mut children: Vec<Bitboard<WORDS>> = Vec::new();
    subtree.children(&board, |child| children.push(child))?;
    // Placements with the same cells may give the same child, once each.
    let placements = children.iter().unique().flat_map(|child| {
        let candidates = puzzle.starting_at(table::first_difference(&board, child) as Id);
        candidates.filter(move |&placement| table.leads_to(board, placement, child))
    });
    Ok(placements.map(|placement| [path, &[placement]].concat()).collect())
}

/// The completions of `path`, and the partial tilings on the way to them.
fn count(tree: Tree<'_>, path: &[Id], run: &Run<'_>) -> Result<(u64, u64)> {
    with_bitboard!(tree.table, WORDS => {
        let mut subtree = tree.below(tree.table.follow::<WORDS>(path))?;
        let mut nodes = 0;
        while let visited @ 1.. = subtree.advance()? {
            nodes += visited as u64;
            run.stop_if_cancelled()?;
        }
        Ok((subtree.finish().0, nodes))
    })
}
