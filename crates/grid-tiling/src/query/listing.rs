//! Lists tilings in a fixed order, or draws them at random, each when the caller asks for it.
//!
//! A strategy opens a [`source`] of tilings, or lets several take [`turns`]. A [`filter`] decides
//! which of those the caller sees.

mod coupling;
mod filter;
mod head_start;
mod numbered;
mod on_bitboard;
mod source;
#[cfg(test)]
mod tests;
mod turns;

use std::iter::FusedIterator;
use std::sync::Arc;

use grid_core::tiles::TileSet;
use rand::rngs::ChaCha8Rng;
use rand::SeedableRng;

use crate::engine::matching::Matching;
use crate::error::Error;
use crate::progress::phase;
use crate::puzzle::Symmetry;
use crate::runtime::{Claim, Result, Run};
use crate::space::{PlacedTile, Space, Start, Tiling};
use crate::strategy::{self, costs, prepare, Aim, Engine, Look, Rules, Strategy};
use filter::Scope;
use source::Source;
use turns::Turns;

/// The tilings of a board, each found when it is asked for. An error is the last item.
///
/// It borrows only what the tiler does: a flag for cancelling, or a function for progress.
pub struct Tilings<'a> {
    run: Run<'a>,
    /// `None` once the last has been given.
    listing: Option<Listing>,
    set: Arc<TileSet>,
    pieces: Vec<PlacedTile>,
}

impl<'a> Tilings<'a> {
    /// With a `seed` they are drawn at random.
    pub(crate) fn new(
        start: Start<'_>,
        rules: Rules<'_>,
        set: &Arc<TileSet>,
        seed: Option<u64>,
        run: Run<'a>,
    ) -> Result<Self, Error> {
        let listing =
            phase("starting the listing", || Listing::new(start.space(), rules, seed, &run));
        let listing = listing.map_err(|error| run.explain(error))?;
        Ok(Self { run, listing, set: set.clone(), pieces: start.pieces().to_vec() })
    }
}

impl Iterator for Tilings<'_> {
    type Item = Result<Tiling, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.listing.as_mut()?.next(&self.run);
        if !matches!(next, Ok(Some(_))) {
            self.listing = None;
        }
        let next = next.map_err(|error| self.run.explain(error)).transpose()?;
        Some(next.map(|tiles| Tiling::new(&self.set, tiles, &self.pieces)))
    }
}

impl FusedIterator for Tilings<'_> {}

struct Listing {
    source: Source,
    /// The methods that go on after a source that keeps within bands.
    turns: Option<Turns>,
    /// The tiles, if only one tiling of each class is wanted.
    distinct: Option<TileSet>,
    /// Then these are the symmetries of the source's puzzle.
    symmetries: Vec<Symmetry>,
    _claim: Claim,
}

impl Listing {
    /// `None` if there is no tiling.
    fn new(
        space: Space<'_>,
        rules: Rules<'_>,
        seed: Option<u64>,
        run: &Run<'_>,
    ) -> Result<Option<Self>> {
        // The first tiling often comes at once, so a long look for an obstacle waits its turn.
        let is_soon = seed.is_none() && rules.engine == Engine::Auto;
        let look = if is_soon { Look::FirstSight } else { Look::BeforeCount };
        let Some(arranged) = prepare::arranged(space, rules.tiles, look, run)? else {
            return Ok(None);
        };
        // The puzzle's scratch memory is claimed already, and is free while a tiling is shown.
        let puzzle = arranged.puzzle();
        let bytes = Tiling::most_bytes(puzzle.area(), rules.tiles);
        let claim = run.memory.reserve(bytes.saturating_sub(puzzle.scratch_bytes()))?;

        let mut matching = None;
        if let Some(flat) = rules.dominoes(&arranged.on_board) {
            let largest = Matching::largest(flat.pairs()?, run)?;
            if !largest.is_perfect() {
                log::debug!("no tiling: no matching covers every cell");
                return Ok(None);
            }
            matching = Some(largest);
        }

        let aim = if seed.is_some() { Aim::Draw(&arranged) } else { Aim::List(&arranged) };
        let strategy = strategy::choose(aim, rules)?;
        let random = seed.map(ChaCha8Rng::seed_from_u64);
        let whole = arranged.joined();
        let is_ruled_out = &|steps: u64| {
            let steps = steps.saturating_mul(costs::COLOURING_STEPS_PER_STEP);
            prepare::is_ruled_out(space, rules.tiles, steps, run)
        };
        let on_board = arranged.on_board.clone();
        let mut turns = None;
        let source = match (strategy, random, matching) {
            (Strategy::Coupling(flips), Some(random), Some(matching)) => {
                Some(coupling::source(on_board, flips, &matching.placements(), random, run)?)
            }
            (Strategy::Matching, _, Some(matching)) => Some(Source::matching(on_board, matching)),
            (Strategy::Search, Some(random), _) => Source::draws_from_all(on_board, random, run)?,
            (Strategy::Search, None, _) => on_bitboard::source(on_board, is_ruled_out, run)?,
            (Strategy::Turns, ..) => {
                turns.insert(Turns::new(on_board, whole)).next_source(is_ruled_out, run)?
            }
            (_, random, _) => numbered::source(on_board, &whole, None, random, run)?,
        };
        let distinct = rules.distinct.then(|| rules.tiles.clone());
        source.map(|source| Self::of_source(source, turns, distinct, claim)).transpose()
    }

    fn of_source(
        source: Source,
        turns: Option<Turns>,
        distinct: Option<TileSet>,
        _claim: Claim,
    ) -> Result<Self> {
        let symmetries = source.symmetries(distinct.as_ref())?;
        let turns = turns.filter(|_| matches!(source.scope, Scope::Within(_)));
        Ok(Self { source, turns, distinct, symmetries, _claim })
    }

    fn next(&mut self, run: &Run<'_>) -> Result<Option<Vec<PlacedTile>>> {
        loop {
            run.stop_if_cancelled()?;
            if let Some(placements) = self.source.next(run)? {
                let on_board = &self.source.on_board;
                if self.source.scope.keeps(on_board, &placements, &self.symmetries) {
                    let tiles = placements.iter().map(|&it| PlacedTile::new(on_board, it));
                    return Ok(Some(tiles.collect()));
                }
                continue;
            }
            // There have been tilings, so no colouring rules them out.
            let Some(mut turns) = self.turns.take() else { return Ok(None) };
            let Some(source) = turns.next_source(&|_| Ok(false), run)? else { return Ok(None) };
            self.symmetries = source.symmetries(self.distinct.as_ref())?;
            self.source = source;
        }
    }
}
