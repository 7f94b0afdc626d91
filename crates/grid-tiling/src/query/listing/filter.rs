//! Decides which of the tilings that an engine meets the caller sees.
//!
//! To have one tiling of each class, a tiling is kept only if it comes before all its images. That
//! needs no memory, and an engine's first tiling is always kept. Among uniform draws, those kept are
//! uniform over the classes.

use itertools::Itertools;

use crate::puzzle::{Id, Puzzle, Symmetry};
use crate::space::flat::Bands;
use crate::space::BoardPuzzle;

/// The tilings that are being listed.
#[derive(Clone, Copy)]
pub(super) enum Scope {
    All,
    /// Those whose tiles each lie in one band. Other images do not compete with them.
    Within(Bands),
    /// The classes that have no such tiling.
    Beyond(Bands),
}

impl Scope {
    /// Whether the caller sees a tiling, whose placements may come in rising or falling order.
    pub(super) fn keeps(
        self,
        on_board: &BoardPuzzle,
        tiling: &[Id],
        symmetries: &[Symmetry],
    ) -> bool {
        let is_within = |bands: Bands, tiling: &[Id]| {
            tiling.iter().all(|&placement| bands.hold(on_board, placement))
        };
        if matches!(self, Self::Beyond(bands) if is_within(bands, tiling)) {
            return false;
        }
        symmetries.iter().all(|symmetry| {
            let image = image(&on_board.puzzle, tiling, symmetry);
            let comes_first = *tiling <= *image;
            match self {
                Self::All => comes_first,
                Self::Within(bands) => comes_first || !is_within(bands, &image),
                Self::Beyond(bands) => comes_first && !is_within(bands, &image),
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
