//! Lists and draws tilings by the methods that a count would take.
//!
//! A search starts from one placement of each symmetric class on its pivot. So each tiling that it
//! finds stands for its images too: a list has them all, and a draw takes one at random.

use std::sync::Arc;

use itertools::Itertools;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::numbered;
use super::source::Source;
use crate::engine::search::openings::Pivot;
use crate::engine::subsets;
use crate::puzzle::{Id, Part, Puzzle, Symmetry};
use crate::runtime::{Result, Run};
use crate::space::BoardPuzzle;
use crate::strategy::{costs, Probed, Strategy};

/// A puzzle, and the symmetries that its strategy was chosen with.
#[derive(Clone)]
pub(super) struct Counted {
    pub(super) on_board: Arc<BoardPuzzle>,
    pub(super) symmetries: Arc<[Symmetry]>,
}

impl Counted {
    pub(super) fn listing(self, probed: Probed<'_>) -> Source {
        let (mut listing, pivot) = probed.into_listing();
        let mut images: Vec<Vec<Id>> = Vec::new();
        Source::new(self.on_board.clone(), move |puzzle, run| {
            if images.is_empty() {
                let Some(tiling) = listing.next(run)? else { return Ok(None) };
                let moved = |it: &Option<&Symmetry>| image(tiling.first().copied(), *it, puzzle);
                let different = self.keeping(pivot).unique_by(moved);
                images = different.map(|it| image(tiling.iter().copied(), it, puzzle)).collect();
                images.reverse();
            }
            Ok(images.pop())
        })
    }

    /// Independent draws. `None` if there is no tiling.
    pub(super) fn draws(
        self,
        strategy: Strategy<'_>,
        whole: &Part,
        mut random: ChaCha8Rng,
        run: &Run<'_>,
    ) -> Result<Option<Source>> {
        let on_board = self.on_board.clone();
        match strategy {
            Strategy::Search => {
                // Draws that have a fault are dropped, so there must be one that has none.
                let has_demands = on_board.puzzle.has_demands();
                if has_demands && Source::bitboard(on_board.clone())?.next(run)?.is_none() {
                    return Ok(None);
                }
                let probed = Probed::new(f64::INFINITY, &on_board.puzzle, &[], run)?;
                self.draws_by_search(*probed, random)
            }
            Strategy::QuickSearch(probed) => self.draws_by_search(*probed, random),
            Strategy::Race(probed) => {
                let most_words = Some((probed.best.work / costs::WORK_PER_KEY_WORD) as u64);
                let for_sweep = Some(ChaCha8Rng::from_rng(&mut random));
                match numbered::source(on_board, whole, most_words, for_sweep, run)? {
                    None => self.draws_by_search(*probed, random),
                    swept => Ok(swept),
                }
            }
            Strategy::Subsets { most_work, other } => {
                let is_too_much = |work| costs::subsets(work) > most_work;
                match subsets::Draws::new(&on_board.puzzle, &is_too_much, run)? {
                    Some(draws) => {
                        Ok(Some(Source::new(on_board, move |_, _| Ok(draws.draw(&mut random)))))
                    }
                    None => self.draws(*other, whole, random, run),
                }
            }
            _ => numbered::source(on_board, whole, None, Some(random), run),
        }
    }

    fn draws_by_search(self, probed: Probed<'_>, mut random: ChaCha8Rng) -> Result<Option<Source>> {
        let Some((draws, pivot)) = probed.into_draws()? else { return Ok(None) };
        Ok(Some(Source::new(self.on_board.clone(), move |puzzle, run| {
            let mut tiling = draws.draw(puzzle, &mut random, run)?;
            // On a small torus, an opening also stands for the other placements on its cells.
            if let Some(first) = tiling.first_mut() {
                let key = |it: Id| (puzzle.cells(it), puzzle.tiles(it));
                let twins =
                    puzzle.starting_at(key(*first).0[0]).filter(|&it| key(it) == key(*first));
                *first = any(twins, &mut random);
            }
            Ok(Some(image(tiling, any(self.keeping(pivot), &mut random), puzzle)))
        })))
    }

    /// The symmetries that keep the `pivot`, after the identity.
    fn keeping(&self, pivot: Option<Pivot>) -> impl Iterator<Item = Option<&Symmetry>> {
        let others = pivot.into_iter().flat_map(|pivot| pivot.keeping(&self.symmetries));
        [None].into_iter().chain(others.map(Some))
    }
}

/// What a `symmetry`, or else the identity, makes of some placements, in rising order.
fn image(
    placements: impl IntoIterator<Item = Id>,
    symmetry: Option<&Symmetry>,
    puzzle: &Puzzle,
) -> Vec<Id> {
    let moved = |placement| symmetry.map_or(placement, |it| puzzle.image(placement, it));
    placements.into_iter().map(moved).sorted_unstable().collect()
}

/// One of the `items`. It is drawn as a `u64`, so that a seed means the same on every machine.
fn any<T>(items: impl Iterator<Item = T>, random: &mut ChaCha8Rng) -> T {
    let mut items = items.collect_vec();
    items.swap_remove(random.random_range(0..items.len() as u64) as usize)
}
