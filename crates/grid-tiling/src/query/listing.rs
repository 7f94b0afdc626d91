//! Lists tilings in a fixed order, or draws them at random, each when the caller asks for it.
//!
//! A strategy opens a [`source`] of tilings, or lets a [`portfolio`] of them take turns. A
//! [`filter`] decides which of those the caller sees.

mod counted;
mod coupling;
mod filter;
mod head_start;
mod motifs;
mod numbered;
mod on_bitboard;
mod portfolio;
mod source;
#[cfg(test)]
mod tests;

use std::cell::OnceCell;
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
use crate::strategy::{self, costs, prepare, Aim, Effort, Engine, Rules, Strategy};
use counted::Counted;
use filter::Scope;
use portfolio::Portfolio;
use source::Source;

/// The tilings of a board, each found when it is asked for. An error is the last item.
///
/// It borrows only what the tiler does: a flag for cancelling, or a function for progress.
pub struct Tilings<'a> {
    run: Run<'a>,
    /// `None` once the last has been given.
    source: Option<Source>,
    /// The methods that go on after a source that keeps within bands.
    portfolio: Option<Portfolio>,
    /// The tiles that are left, if only one tiling of each class is wanted.
    distinct: Option<TileSet>,
    set: Arc<TileSet>,
    pieces: Vec<PlacedTile>,
    /// For the tiling that the caller holds.
    claim: Option<Claim>,
}

impl Iterator for Tilings<'_> {
    type Item = Result<Tiling, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.find_next().map_err(|error| self.run.explain(error)).transpose()
    }
}

impl FusedIterator for Tilings<'_> {}

impl<'a> Tilings<'a> {
    /// With a `seed` they are drawn at random.
    pub(crate) fn new(
        start: Start<'_>,
        rules: Rules<'_>,
        set: Arc<TileSet>,
        seed: Option<u64>,
        run: Run<'a>,
    ) -> Result<Self, Error> {
        let distinct = rules.distinct.then(|| rules.tiles.clone());
        let pieces = start.pieces().to_vec();
        let mut tilings =
            Self { run, source: None, portfolio: None, distinct, set, pieces, claim: None };
        let outcome = phase("starting the listing", || tilings.open(start.space(), rules, seed));
        outcome.map_err(|error| tilings.run.explain(error))?;
        Ok(tilings)
    }

    /// Opens the first source, unless there is no tiling.
    fn open(&mut self, space: Space<'_>, rules: Rules<'_>, seed: Option<u64>) -> Result<()> {
        let run = &self.run;
        // The first tiling often comes at once, so a long look for an obstacle waits its turn.
        let is_soon = seed.is_none() && rules.engine == Engine::Auto;
        let effort = if is_soon { Effort::FirstSight } else { Effort::BeforeCount };
        let Some(arranged) = rules.arrange(space, effort, run)? else {
            return Ok(());
        };
        // The puzzle's scratch memory is claimed already, and is free while a tiling is shown.
        let puzzle = arranged.puzzle();
        let bytes = Tiling::most_bytes(puzzle.area(), rules.tiles);
        self.claim = Some(run.memory.reserve(bytes.saturating_sub(puzzle.scratch_bytes()))?);

        let mut matching = None;
        let pairs = if rules.allow_matchings(puzzle) { arranged.on_board.pairs()? } else { None };
        if let Some(pairs) = pairs {
            let largest = Matching::largest(pairs, run)?;
            if !largest.is_perfect() {
                log::debug!("no tiling: no matching covers every cell");
                return Ok(());
            }
            matching = Some(largest);
        }

        let found: OnceCell<Arc<[Symmetry]>> = OnceCell::new();
        let symmetries = &|| {
            let symmetries = arranged.on_board.handy_symmetries(rules.tiles)?;
            Ok(&**found.get_or_init(|| symmetries.into()))
        };
        let aim = match seed {
            Some(_) => Aim::Draw { arranged: &arranged, symmetries, run },
            None => Aim::List { arranged: &arranged, symmetries, run },
        };
        let strategy = strategy::choose(aim, rules)?;
        let random = seed.map(ChaCha8Rng::seed_from_u64);
        let whole = arranged.joined();
        let is_ruled_out = &|steps: u64| {
            let steps = steps.saturating_mul(costs::COLOURING_STEPS_PER_STEP);
            prepare::is_ruled_out(space, rules.tiles, steps, run)
        };
        let on_board = arranged.on_board.clone();
        let symmetries = found.get().cloned().unwrap_or_default();
        let counted = Counted { on_board: on_board.clone(), symmetries };
        // Any other method needs its memory.
        matching.take_if(|_| !matches!(strategy, Strategy::Coupling(_) | Strategy::Matching));
        let source = match (strategy, random, matching) {
            (Strategy::Coupling(flips), Some(random), Some(matching)) => {
                Some(coupling::source(on_board, flips, &matching.placements(), random, run)?)
            }
            (Strategy::Matching, _, Some(matching)) => Some(Source::matching(on_board, matching)),
            (strategy, Some(random), _) => counted.draws(strategy, &whole, random, run)?,
            (Strategy::QuickSearch(probed), None, _) => Some(counted.listing(*probed)),
            (Strategy::Search, None, _) => on_bitboard::source(on_board, is_ruled_out, run)?,
            (Strategy::Portfolio, ..) => self
                .portfolio
                .insert(Portfolio::new(on_board, whole, rules.tiles.clone()))
                .next_source(is_ruled_out, run)?,
            _ => numbered::source(on_board, &whole, None, None, run)?,
        };
        self.follow(source)
    }

    /// Takes the next tilings from `source`.
    fn follow(&mut self, source: Option<Source>) -> Result<()> {
        self.portfolio.take_if(|_| !matches!(source, Some(Source { scope: Scope::Within(_), .. })));
        self.source = source.map(|it| it.up_to_symmetry(self.distinct.as_ref())).transpose()?;
        Ok(())
    }

    /// A source that ends or fails is dropped, which frees its memory for the next.
    fn find_next(&mut self) -> Result<Option<Tiling>> {
        let Some(mut source) = self.source.take() else { return Ok(None) };
        if let Some(tiles) = source.next(&self.run)? {
            self.source = Some(source);
            return Ok(Some(Tiling::new(&self.set, tiles, &self.pieces)));
        }
        drop(source);
        let Some(mut portfolio) = self.portfolio.take() else { return Ok(None) };
        // There have been tilings, so no colouring rules them out.
        self.follow(portfolio.next_source(&|_| Ok(false), &self.run)?)?;
        self.find_next()
    }
}
