//! Uniform tilings from the two sweeps.
//!
//! A draw takes an edge between the sweeps and a set of pieces on each side of it, in proportion to
//! their tilings. From there it walks to each end, and takes each edge in proportion to the ways in
//! which its other node is reached with the pieces that are left.

use itertools::Itertools;
use rand::distr::weighted::WeightedIndex;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::RngExt;
use rustc_hash::FxHashMap;

use super::half::{sources, Direction, Keeping, Step};
use super::sums::Pieces;
use super::{meet, Meeting, Work};
use crate::puzzle::{Id, Puzzle};
use crate::runtime::{Result, Run};

const HAS_TILING: &str = "a tiling has been counted there";

pub(crate) struct Draws {
    meeting: Meeting,
    /// Of the nodes at which the sweeps meet. `None` if there is no tiling.
    chances: Option<WeightedIndex<u128>>,
}

impl Draws {
    /// `None` once the work `is_too_much`, or if a count outgrows its word.
    pub(crate) fn new(
        puzzle: &Puzzle,
        is_too_much: &dyn Fn(Work) -> bool,
        run: &Run<'_>,
    ) -> Result<Option<Self>> {
        let meeting = meet(puzzle, Keeping::All, is_too_much, run)?;
        Ok(meeting
            .map(|meeting| Self { chances: WeightedIndex::new(&meeting.tilings).ok(), meeting }))
    }

    /// The placements of a tiling, in rising order, if there is any.
    pub(crate) fn draw(&self, random: &mut ChaCha8Rng) -> Option<Vec<Id>> {
        let Meeting { graph, all, forward, backward, tilings } = &self.meeting;
        let node = graph.nodes() - tilings.len() + random.sample(self.chances.as_ref()?);
        let behind = backward.of_nodes[node].iter().map(|sum| (sum.pieces, sum.ways));
        let behind: FxHashMap<Pieces, u32> = behind.collect();

        let mut crossings = Vec::new();
        for step in sources(graph, Direction::Forward, node as Id) {
            let sums = forward.of_nodes[step.source].iter();
            for sum in sums.filter(|sum| sum.pieces & step.pieces == 0) {
                if let Some(&ways) = behind.get(&(all ^ sum.pieces ^ step.pieces)) {
                    crossings.push((step, sum.pieces, u128::from(sum.ways) * u128::from(ways)));
                }
            }
        }
        let &(step, in_front, _) = crossings.choose_weighted(random, |it| it.2).expect(HAS_TILING);

        let mut placements = self.walk(Direction::Forward, step.source, in_front, random);
        placements.reverse();
        placements.push(step.placement);
        placements.extend(self.walk(
            Direction::Backward,
            node,
            all ^ in_front ^ step.pieces,
            random,
        ));
        Some(placements)
    }

    /// One of the ways in which a sweep has come to `node` with these `pieces`, from there back.
    fn walk(
        &self,
        direction: Direction,
        mut node: usize,
        mut pieces: Pieces,
        random: &mut ChaCha8Rng,
    ) -> Vec<Id> {
        let Meeting { graph, forward, backward, .. } = &self.meeting;
        let lists = if direction == Direction::Forward { forward } else { backward };
        let mut placements = Vec::new();
        loop {
            let steps = sources(graph, direction, node as Id).collect_vec();
            if steps.is_empty() {
                return placements;
            }
            let ways = |step: &Step| {
                let mut sums = lists.of_nodes[step.source].iter();
                let is_rest = |set: Pieces| set & step.pieces == 0 && set | step.pieces == pieces;
                sums.find(|sum| is_rest(sum.pieces)).map_or(0, |sum| u64::from(sum.ways))
            };
            let step = steps.choose_weighted(random, ways).expect(HAS_TILING);
            placements.push(step.placement);
            (node, pieces) = (step.source, pieces ^ step.pieces);
        }
    }
}
