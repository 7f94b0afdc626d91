//! Decides which of the tilings that an engine meets the caller sees.
//!
//! To have one tiling of each class, a tiling is kept only if it comes before all its images. That
//! needs no memory, and an engine's first tiling is always kept. Among uniform draws, those kept are
//! uniform over the classes.

use std::ops::ControlFlow;

use grid_core::tiles::TileSet;
use itertools::Itertools;

use crate::puzzle::symmetry::Symmetry;
use crate::puzzle::{Id, Puzzle};
use crate::query::tiler::Tiler;
use crate::query::tiling::Tiling;
use crate::runtime::memory::OutOfMemory;
use crate::runtime::run::Run;
use crate::space::bands::Bands;
use crate::space::BoardPuzzle;

pub(super) struct Filter<'v, 'a> {
    tiles: &'a TileSet,
    is_distinct: bool,
    run: &'v Run<'v>,
    visit: &'v mut dyn FnMut(Tiling<'a>) -> ControlFlow<()>,
    pub(super) scope: Scope,
    /// Whether the caller has seen enough, or has cancelled the run.
    pub(super) is_done: bool,
}

/// The tilings that are being listed.
#[derive(Clone, Copy)]
pub(super) enum Scope {
    All,
    /// Those whose tiles each lie in one band. Other images do not compete with them.
    Within(Bands),
    /// The classes that have no such tiling.
    Beyond(Bands),
}

impl<'v, 'a> Filter<'v, 'a> {
    pub(super) fn new(
        tiler: &Tiler<'a>,
        run: &'v Run<'v>,
        visit: &'v mut dyn FnMut(Tiling<'a>) -> ControlFlow<()>,
    ) -> Self {
        Self {
            tiles: tiler.tiles,
            is_distinct: tiler.distinct,
            run,
            visit,
            scope: Scope::All,
            is_done: false,
        }
    }

    /// A visitor for the tilings of a puzzle, whose placements may come in rising or falling order.
    pub(super) fn over<'s>(
        &'s mut self,
        on_board: &'s BoardPuzzle,
    ) -> Result<impl FnMut(&[Id]) -> ControlFlow<()> + use<'s, 'v, 'a>, OutOfMemory> {
        let symmetries =
            if self.is_distinct { on_board.symmetries(self.tiles)? } else { Vec::new() };
        Ok(move |placements: &[Id]| {
            let flow = if self.run.stop_if_cancelled().is_err() {
                ControlFlow::Break(())
            } else if self.keeps(on_board, placements, &symmetries) {
                (self.visit)(Tiling::new(on_board, self.tiles, placements))
            } else {
                ControlFlow::Continue(())
            };
            self.is_done = flow.is_break();
            flow
        })
    }

    fn keeps(&self, on_board: &BoardPuzzle, tiling: &[Id], symmetries: &[Symmetry]) -> bool {
        let is_within = |bands: Bands, tiling: &[Id]| {
            tiling.iter().all(|&placement| bands.hold(on_board, placement))
        };
        if matches!(self.scope, Scope::Beyond(bands) if is_within(bands, tiling)) {
            return false;
        }
        symmetries.iter().all(|symmetry| {
            let image = image(&on_board.puzzle, tiling, symmetry);
            let comes_first = *tiling <= *image;
            match self.scope {
                Scope::All => comes_first,
                Scope::Within(bands) => comes_first || !is_within(bands, &image),
                Scope::Beyond(bands) => comes_first && !is_within(bands, &image),
            }
        })
    }
}

/// What `symmetry` makes of a tiling. The placements rise or fall as those of `tiling` do.
fn image(puzzle: &Puzzle, tiling: &[Id], symmetry: &Symmetry) -> Vec<Id> {
    let mut image = tiling.iter().map(|&placement| puzzle.image(placement, symmetry)).collect_vec();
    image.sort_unstable();
    if !tiling.is_sorted() {
        image.reverse();
    }
    image
}
