//! Plans a search by probing the trees that it might have.
//!
//! Small samples say which way to branch. If the search is then run, and is long enough to pay for
//! it, larger ones say which piece or cell to start from.

use itertools::Itertools;
use num_bigint::BigUint;

use super::costs;
use crate::engine::search::bitboard::{Branching, Draws, Listing, Plan, Probe, Search};
use crate::engine::search::openings::{openings, pivots, Pivot};
use crate::progress::phase;
use crate::puzzle::{Puzzle, Symmetry};
use crate::runtime::{Pass, Result, Run, RunError};

/// A search, and what a sample says of it.
pub(crate) struct Probed<'a> {
    search: Search<'a>,
    puzzle: &'a Puzzle,
    symmetries: &'a [Symmetry],
    pivots: Vec<Pivot>,
    pub(crate) best: Priced,
}

/// A plan, with its probe and the work that this promises.
#[derive(Clone)]
pub(crate) struct Priced {
    pivot: Option<Pivot>,
    pub(crate) plan: Plan,
    pub(crate) probe: Probe,
    pub(crate) work: f64,
}

impl<'a> Probed<'a> {
    /// A probe stops as soon as its search is known to take more than `most_work`.
    pub(crate) fn new(
        most_work: f64,
        puzzle: &'a Puzzle,
        symmetries: &'a [Symmetry],
        run: &'a Run<'a>,
    ) -> Result<Box<Self>> {
        phase("probing the search", || {
            let search = Search::new(puzzle, run)?;
            let pivots = pivots(puzzle, symmetries);
            let priced = |branching, pivot, most_work| {
                let plan = Plan { branching, openings: openings(puzzle, symmetries, pivot) };
                Priced::new(&search, pivot, plan, costs::ROUGH_SAMPLE, most_work)
            };
            // A placement in the middle of the board is of little use to a search from its corner.
            let piece = pivots.first().copied().filter(|pivot| matches!(pivot, Pivot::Tile(_)));
            let mut best = priced(Branching::FirstCell, piece, most_work)?;
            if search.can_find_rarest() && best.rank() > (false, costs::WORTH_TWO_PROBES) {
                let rival = priced(Branching::RarestItem, pivots.first().copied(), most_work)?;
                best = best.or_better(rival);
            }
            let size = costs::sample(best.plan.branching, best.work);
            if size > costs::ROUGH_SAMPLE && best.work <= most_work {
                best = Priced::new(&search, best.pivot, best.plan, size, most_work)?;
            }
            Ok(Box::new(Self { search, puzzle, symmetries, pivots, best }))
        })
    }

    /// The search, if it fits a bitboard and the memory, and can be trusted to take at most `most_work`.
    pub(super) fn within(
        most_work: f64,
        puzzle: &'a Puzzle,
        symmetries: &'a [Symmetry],
        run: &'a Run<'a>,
    ) -> Result<Option<Box<Self>>> {
        match Self::new(most_work, puzzle, symmetries, run) {
            Ok(probed) => Ok(probed.promises(most_work).then_some(probed)),
            Err(RunError::OutOfMemory | RunError::TooWide { .. }) => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// Whether the search can be trusted to take at most `most_work`.
    pub(super) fn promises(&self, most_work: f64) -> bool {
        let is_trusted = self.best.probe.is_sound || has_scarce_tiles(self.puzzle);
        is_trusted && self.best.work <= most_work
    }

    /// Whether a listing can follow its plan.
    pub(super) fn can_list(&self) -> bool {
        self.search.tells_placements()
    }

    /// The listing of its plan, and the pivot of whose placements that has one in each class.
    pub(crate) fn into_listing(self) -> (Listing, Option<Pivot>) {
        log::debug!("search: by {}", self.best.plan.branching);
        (Listing::planned(self.search, &self.best.plan), self.best.pivot)
    }

    /// The same for draws. `None` if there is no tiling.
    pub(crate) fn into_draws(self) -> Result<Option<(Draws, Option<Pivot>)>> {
        let Priced { pivot, plan, probe, .. } = phase("choosing a start", || self.tuned())?;
        log::debug!("search: by {}", plan.branching);
        Ok(Draws::new(self.search, self.puzzle, &plan, probe)?.map(|draws| (draws, pivot)))
    }

    /// The search that takes over from a sweep that has run out of memory, if any does.
    pub(crate) fn as_last_resort(
        puzzle: &'a Puzzle,
        symmetries: &'a [Symmetry],
        run: &'a Run<'a>,
    ) -> Result<Option<Box<Self>>> {
        Self::within(costs::ENDLESS_SEARCH, puzzle, symmetries, run)
    }

    /// The plan with the best pivot.
    pub(crate) fn tuned(&self) -> Result<Priced> {
        let Self { search, puzzle, symmetries, pivots, best } = self;
        if pivots.is_empty() || best.work < costs::WORTH_TUNING {
            return Ok(best.clone());
        }
        let branching = best.plan.branching;
        let size = costs::sample(branching, best.work);
        let others = pivots.iter().take(costs::MOST_PIVOTS).copied().map(Some).chain([None]);
        let others = others.filter(|&pivot| pivot != best.pivot).collect_vec();
        let rivals = search.run.threads().map(others, |pivot| {
            let plan = Plan { branching, openings: openings(puzzle, symmetries, pivot) };
            Priced::new(search, pivot, plan, size, best.work)
        });
        rivals.process_results(|rivals| rivals.fold(best.clone(), Priced::or_better))
    }

    /// The number of tilings.
    pub(crate) fn count(&self, pass: &Pass<'_>) -> Result<BigUint> {
        let Priced { pivot, plan, probe, .. } = phase("choosing a start", || self.tuned())?;
        let start =
            pivot.map_or("the empty board".into(), |pivot| format!("{pivot}, up to symmetry,"));
        log::debug!("search: from {start} and then by {}", plan.branching);
        self.search.count(&plan, probe, pass)
    }
}

impl Priced {
    fn new(
        search: &Search<'_>,
        pivot: Option<Pivot>,
        plan: Plan,
        size: usize,
        most_work: f64,
    ) -> Result<Self> {
        let (words, lookups) = search.words_and_lookups();
        let price = |probe: &Probe| match plan.branching {
            Branching::FirstCell => probe.nodes * costs::search_node(words, lookups),
            Branching::RarestItem => costs::search_by_rarest(probe.nodes, probe.words_read),
        };
        let probe = search.probe(&plan, size, &|probe| price(probe) > most_work)?;
        // A probe that was stopped has seen only the top of its tree.
        let work = Some(price(&probe)).filter(|&work| work <= most_work).unwrap_or(f64::INFINITY);
        Ok(Self { pivot, plan, probe, work })
    }

    /// Lower is better. A sample that died out early may have missed most of its tree.
    fn rank(&self) -> (bool, f64) {
        (!self.probe.is_sound, self.work)
    }

    fn or_better(self, rival: Self) -> Self {
        if rival.rank() < self.rank() && rival.work.is_finite() {
            rival
        } else {
            self
        }
    }
}

/// Whether there are many tiles, and few copies of each.
pub(super) fn has_scarce_tiles(puzzle: &Puzzle) -> bool {
    let is_scarce = |&tile: &usize| {
        puzzle.limits.iter().any(|limit| limit.tile == tile && limit.most <= costs::FEW_COPIES)
    };
    puzzle.limits.len() >= costs::MANY_TILES
        && puzzle.placements().all(|placement| puzzle.tiles(placement).iter().all(is_scarce))
}
