//! The most copies of a block that fit, by branch and bound with a memory.
//!
//! Ask whether 1 copy fits, then 2, and so on until the answer is no. To answer, take a free cell:
//! either one of the placements on it is laid, or it stays empty. These cut the search short:
//!
//! - The cell is one with the fewest placements, so that dead ends are met early.
//! - A cell that no placement can still cover is no longer free.
//! - A region of `n` cells holds at most `n / size` copies.
//! - When the free cells fall apart, the smaller part is settled alone.
//! - A set of free cells that has failed is not searched again.
//! - A set that is slow to settle gets a sharper bound than its area: see [`relaxation`].
//!
//! A set of cells is one `u128`, with a spare column that is never free:
//!
//! ```text
//!  0  1 ...  9 | 10     Moving a set is a shift. A block that hung over the left or right
//! 11 12 ... 20 | 21     edge would, being connected, need a cell of the spare column.
//! ```
//!
//! So a few shifts for each cell of the block find all placements at once.

use std::collections::HashMap;

use grid_core::{Cell, Offset, Polyomino, Turns};

use crate::relaxation;

/// The longest side of a board or a block.
pub(crate) const MAX_SIDE: usize = 10;

const STRIDE: usize = MAX_SIDE + 1;

/// The relaxation costs as much as hundreds of visits, so a set gets it only after this many.
const PATIENCE: u64 = 1000;

type Cells = u128;

/// The most copies of `block`, turned but not flipped, that fit on `white` without overlap.
/// Both must lie within a square of [`MAX_SIDE`].
pub(crate) fn most_copies(white: &[Cell], block: &Polyomino) -> u32 {
    let free = white.iter().map(|cell| 1 << (cell.row * STRIDE + cell.column)).sum();
    let turns: Vec<_> = block.orientations(Turns::Rotate).iter().map(Turn::new).collect();
    Search { turns: &turns, size: block.cells().len() as u32, too_many: HashMap::new(), visits: 0 }
        .most(free)
}

struct Search<'a> {
    turns: &'a [Turn],
    /// The cells in a block.
    size: u32,
    /// For a set of free cells, the fewest copies known not to fit.
    too_many: HashMap<Cells, u32>,
    /// How many sets have been looked at.
    visits: u64,
}

impl Search<'_> {
    fn most(&mut self, free: Cells) -> u32 {
        (1..).take_while(|&copies| self.fits(free, copies)).last().unwrap_or(0)
    }

    fn fits(&mut self, free: Cells, copies: u32) -> bool {
        if copies == 0 {
            return true;
        }
        self.visits += 1;
        let cover = Cover::of(free, self.turns);
        let free = cover.more_than[0];
        if free.count_ones() < copies * self.size
            || self.too_many.get(&free).is_some_and(|&too_many| too_many <= copies)
        {
            return false;
        }
        let region = first_region(free);
        let fits = if region == free {
            self.fits_by_branching(free, cover.scarcest(), copies)
        } else {
            self.fits_in_parts(region, free ^ region, copies)
        };
        if !fits {
            self.too_many.insert(free, copies);
        }
        fits
    }

    fn fits_by_branching(&mut self, free: Cells, cell: u32, copies: u32) -> bool {
        let turns = self.turns;
        let mut deadline = Some(self.visits + PATIENCE);
        let laid = turns.iter().flat_map(|turn| turn.placements_on(cell, free));
        for (taken, rest) in laid.map(|cells| (cells, copies - 1)).chain([(1 << cell, copies)]) {
            if deadline.is_some_and(|deadline| self.visits > deadline) {
                deadline = None;
                let all: Vec<_> = turns.iter().flat_map(|turn| turn.placements(free)).collect();
                if relaxation::bound(&all) < copies {
                    return false;
                }
            }
            if self.fits(free ^ taken, rest) {
                return true;
            }
        }
        false
    }

    fn fits_in_parts(&mut self, one: Cells, other: Cells, copies: u32) -> bool {
        let (small, large) =
            if one.count_ones() < other.count_ones() { (one, other) } else { (other, one) };
        if small.count_ones() / self.size + large.count_ones() / self.size < copies {
            return false;
        }
        let settled = self.most(small);
        self.fits(large, copies.saturating_sub(settled))
    }
}

/// The cells that are joined, side to side, to the first of `cells`.
fn first_region(cells: Cells) -> Cells {
    let (mut region, mut grown) = (0, 1 << cells.trailing_zeros());
    while grown != region {
        region = grown;
        grown |= cells & (region << 1 | region >> 1 | region << STRIDE | region >> STRIDE);
    }
    region
}

/// How many placements cover each cell, counted for all cells at once.
struct Cover {
    /// The cells under more than 0 placements, more than 1, and so on.
    more_than: [Cells; 4],
}

impl Cover {
    fn of(free: Cells, turns: &[Turn]) -> Self {
        let mut more_than = [0; 4];
        for turn in turns {
            let starts = turn.starts(free);
            for bit in &turn.bits {
                let mut carried = starts << bit;
                for cells in &mut more_than {
                    (*cells, carried) = (*cells | carried, *cells & carried);
                }
            }
        }
        Self { more_than }
    }

    /// The first of the cells with the fewest placements. There must be a placement.
    fn scarcest(&self) -> u32 {
        let covered = self.more_than[0];
        let scarce = self.more_than.iter().map(|cells| covered ^ cells).find(|&cells| cells != 0);
        scarce.unwrap_or(covered).trailing_zeros()
    }
}

/// The block in one orientation, with its first cell at bit 0.
struct Turn {
    shape: Cells,
    bits: Vec<u32>,
}

impl Turn {
    fn new(block: &Polyomino) -> Self {
        let bit = |Offset { down, right }| (down * STRIDE as isize + right) as u32;
        let bits: Vec<_> = block.offsets().into_iter().map(bit).collect();
        Self { shape: bits.iter().map(|bit| 1 << bit).sum(), bits }
    }

    /// Where its first cell may go, if all are to lie within `free`.
    fn starts(&self, free: Cells) -> Cells {
        self.bits.iter().fold(free, |starts, bit| starts & (free >> bit))
    }

    fn placements(&self, free: Cells) -> impl Iterator<Item = Cells> + '_ {
        let starts = self.starts(free);
        (0..Cells::BITS)
            .filter(move |bit| (starts >> bit) & 1 == 1)
            .map(|start| self.shape << start)
    }

    /// Its placements that cover `cell` and lie within `free`.
    fn placements_on(&self, cell: u32, free: Cells) -> impl Iterator<Item = Cells> + '_ {
        let starts = self.bits.iter().filter_map(move |bit| cell.checked_sub(*bit));
        starts
            .filter(move |start| (free >> start) & self.shape == self.shape)
            .map(|start| self.shape << start)
    }
}
