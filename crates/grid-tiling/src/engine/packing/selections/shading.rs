//! Rules out a selection of tiles by shading some cells.
//!
//! On a chessboard a T-tetromino covers one dark cell or three, and every other tetromino two. So
//! one of each cannot fill 4x5, which has ten. A search would take long to learn that, but it is
//! quick to list the numbers of dark cells that the tiles can cover together.

use std::collections::BTreeSet;

use num_bigint::BigUint;

use crate::engine::packing::Instance;

pub(super) struct Shading {
    dark: usize,
    light: usize,
    /// The numbers of dark cells that a copy of each tile can cover.
    covers: Vec<BTreeSet<usize>>,
}

impl Shading {
    pub(super) fn new(instance: Instance<'_>, is_dark: &[bool]) -> Self {
        let mut covers = vec![BTreeSet::new(); instance.stock.items().len()];
        for placement in instance.puzzle.placements() {
            let cells = instance.puzzle.cells(placement).iter();
            let dark = cells.filter(|&&cell| is_dark[cell as usize]).count();
            covers[instance.tile(placement)].insert(dark);
        }
        let dark = is_dark.iter().filter(|&&is_dark| is_dark).count();
        Self { dark, light: is_dark.len() - dark, covers }
    }

    /// Whether there are cells enough of each shade for so many `copies`, with so much `area`.
    pub(super) fn allows(&self, copies: &[usize], area: usize) -> bool {
        // Bit `d` is set if the tiles so far can cover `d` dark cells.
        let mut totals = BigUint::from(1u8);
        for (covers, &copies) in self.covers.iter().zip(copies) {
            for _ in 0..copies {
                totals = covers.iter().fold(BigUint::ZERO, |all, dark| all | &totals << dark);
            }
        }
        (area.saturating_sub(self.light)..=self.dark).any(|dark| totals.bit(dark as u64))
    }
}
