//! Makes a challenge: a position with one completion, which needs every one of its pieces.
//!
//! It starts from a tiling, and tries to lift each piece once, in a random order. A piece stays off
//! if the rest still has only one completion. Lifting pieces never takes a completion away, so a
//! piece that had to stay is still needed at the end.
//!
//! A uniform first tiling would take a whole count. So the first of the list is stirred instead: some
//! pieces that lie together are lifted, and one of the ways to fill their place is taken at random.
//!
//! Each step lists a few tilings of a position that is known to have one. There are a few steps for
//! each piece, and each takes at least a pass over the board.

use std::cmp::Reverse;
use std::sync::Arc;

use grid_core::space::Region;
use grid_core::tiles::TileSet;
use itertools::Itertools;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::List;
use crate::error::Error;
use crate::progress::phase;
use crate::runtime::Run;
use crate::space::{PlacedTile, Position, Start, Tiling};

/// A place that is stirred grows if it can be filled in fewer ways than this.
const FEW_WAYS: usize = 6;
/// No more ways than this are listed. A place that has so many shrinks.
const MANY_WAYS: usize = 24;
/// How often each piece is lifted on average, in places that have enough ways.
const STIRS: usize = 3;

/// A puzzle to hand to someone.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Challenge {
    /// The board with no piece on it.
    pub board: Region,
    /// The pieces that lie on the board. With any one less, there is a second completion.
    pub given: Tiling,
    /// The only tiling that has them all.
    pub solution: Tiling,
}

/// `None` if there is no tiling. The pieces of `start` are in the solution, but need not be given.
pub(crate) fn challenge(
    start: Start<'_>,
    set: &Arc<TileSet>,
    seed: u64,
    list: List<'_, '_>,
    run: &Run<'_>,
) -> Result<Option<Challenge>, Error> {
    let Some(first) = list(start)?.next().transpose()? else { return Ok(None) };
    let random = ChaCha8Rng::seed_from_u64(seed);
    let board = start.whole();
    let mut setter = Setter { region: &board, set, list, run, random };
    let stirred = phase("stirring a tiling", || setter.stirred(first, start.pieces()))?;
    let solution = setter.filled(stirred)?;
    let given = phase("lifting pieces", || setter.thinned(&solution))?;
    Ok(Some(Challenge { board, given: Tiling::new(set, given, &[]), solution }))
}

struct Setter<'s, 'a> {
    /// The board with no piece on it.
    region: &'s Region,
    set: &'s TileSet,
    list: List<'s, 'a>,
    run: &'s Run<'s>,
    random: ChaCha8Rng,
}

impl Setter<'_, '_> {
    /// Up to `most` of the tilings that have all these `pieces`.
    fn completions(&self, pieces: &[PlacedTile], most: usize) -> Result<Vec<Tiling>, Error> {
        let position = Position::of_pieces(self.region.clone(), self.set, pieces);
        (self.list)((&position).into())?.take(most).collect()
    }

    /// A tiling that is some way from `tiling`, and still has the `fixed` pieces.
    fn stirred(&mut self, mut tiling: Tiling, fixed: &[PlacedTile]) -> Result<Tiling, Error> {
        let mut to_lift = STIRS * (tiling.tiles().len() - fixed.len());
        let mut place = 2;
        while to_lift > 0 {
            let mut kept = self.farthest_first(&tiling, fixed);
            let is_whole = place >= kept.len();
            kept.truncate(kept.len().saturating_sub(place));
            kept.extend_from_slice(fixed);

            let mut ways = self.completions(&kept, MANY_WAYS)?;
            let count = ways.len();
            tiling = ways.swap_remove(self.index_below(count));
            if is_whole && count < MANY_WAYS {
                // It was drawn from all the tilings that there are.
                break;
            }
            if count < FEW_WAYS {
                place += place.div_ceil(8);
                continue;
            }
            to_lift = to_lift.saturating_sub(place);
            if count == MANY_WAYS {
                place = (place - 1).max(1);
            }
        }
        Ok(tiling)
    }

    /// The pieces that are not `fixed`, by their distance from a random one of them.
    fn farthest_first(&mut self, tiling: &Tiling, fixed: &[PlacedTile]) -> Vec<PlacedTile> {
        let is_fixed = |piece: &PlacedTile| {
            fixed.binary_search_by_key(&piece.cells[0], |fixed| fixed.cells[0]).is_ok()
        };
        let mut pieces =
            tiling.tiles().iter().filter(|piece| !is_fixed(piece)).cloned().collect_vec();
        if pieces.is_empty() {
            return pieces;
        }
        pieces.shuffle(&mut self.random);
        let layout = self.region.layout();
        let middle = |piece: &PlacedTile| layout.point(piece.cells[piece.cells.len() / 2]);
        let centre = middle(&pieces[0]);
        pieces.sort_by_cached_key(|piece| {
            let step = middle(piece) - centre;
            let squares = [step.row, step.column, step.layer].map(|it| i64::from(it).pow(2));
            Reverse(squares.iter().sum::<i64>())
        });
        pieces
    }

    /// Where cells may stay empty, a tiling with room for another tile has several completions.
    fn filled(&self, mut tiling: Tiling) -> Result<Tiling, Error> {
        loop {
            let ways = self.completions(tiling.tiles(), 2)?;
            match ways.into_iter().find(|way| way.tiles().len() > tiling.tiles().len()) {
                Some(fuller) => tiling = fuller,
                None => return Ok(tiling),
            }
        }
    }

    /// Some pieces of `solution` that allow no other, and none of which can be spared.
    fn thinned(&mut self, solution: &Tiling) -> Result<Vec<PlacedTile>, Error> {
        let mut given = solution.tiles().to_vec();
        given.shuffle(&mut self.random);
        let total = given.len();
        // The pieces past `index` have been tried.
        for index in (0..total).rev() {
            self.run.report(total - index, total, 0).map_err(|error| self.run.explain(error))?;
            let lifted = given.swap_remove(index);
            if self.completions(&given, 2)?.len() > 1 {
                given.push(lifted);
            }
        }
        Ok(given)
    }

    /// Drawn as a `u64`, so that a seed means the same on every machine.
    fn index_below(&mut self, count: usize) -> usize {
        self.random.random_range(0..count as u64) as usize
    }
}
