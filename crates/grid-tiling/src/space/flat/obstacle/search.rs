//! Looks for a colouring that shows that there is no tiling, the simplest first.
//!
//! ```text
//! # . # . # .      Each T4 covers 1 or 3 dark cells. Nine of them cover an odd number,
//! . # . # . #      but 6x6 has 18.
//! # . # . # .
//! ```
//!
//! First come the patterns of dark and light cells, by the size of the brick that they repeat and
//! then by its dark cells. Then come weights that are solved for. Each is tried on a [`Census`], in a
//! time that does not depend on the area, and one that seems to work goes to [`proof`].

use grid_core::board::Board;
use itertools::{iproduct, Itertools};

use super::allowance::Allowance;
use super::census::Census;
use super::proof::{self, Colouring};
use super::region::Region;
use super::remainders;
use crate::math::sort;
use crate::runtime::{OutOfMemory, Result, Run, RunError};
use crate::space::flat::lattice::{Lattice, Weights};

/// Up to so many classes, every shading is tried.
const FEW_CLASSES: usize = 8;
/// Up to so many, every lattice is tried with one dark class. Past that, only lines are.
const SOME_CLASSES: usize = 16;
/// Weights are solved for on every rectangular brick up to this side, and on squares up to the next.
const SHORT_SIDE: usize = 6;
const LONG_SIDE: usize = 12;
const MODULI: [u8; 8] = [2, 3, 4, 5, 7, 8, 9, 16];
/// Making a census takes about so many steps for each cell of a footprint, and trying a pattern
/// about so many for each tile, beside the sums.
const STEPS_PER_FOOTPRINT_CELL: usize = 16;
const STEPS_PER_TILE: usize = 64;

/// Why a search ends before it has tried everything.
enum SearchEnd {
    Found(Box<Colouring>),
    OutOfSteps,
    Failed(RunError),
}

impl From<OutOfMemory> for SearchEnd {
    fn from(_: OutOfMemory) -> Self {
        Self::Failed(RunError::OutOfMemory)
    }
}

pub(super) struct ColouringSearch<'a> {
    pub(super) board: &'a Board,
    pub(super) region: &'a Region,
    /// The supplies as they were given, for the proof.
    pub(super) allowances: &'a [Allowance<'a>],
    /// The same, as far as the region's area allows them.
    pub(super) narrowed: &'a [Allowance<'a>],
    pub(super) run: &'a Run<'a>,
    /// A step takes about a nanosecond.
    pub(super) steps_left: u64,
}

impl<'a> ColouringSearch<'a> {
    pub(super) fn find(&mut self) -> Result<Option<Box<Colouring>>> {
        match self.try_shadings().and_then(|()| self.try_weights()) {
            Err(SearchEnd::Found(colouring)) => Ok(Some(colouring)),
            Err(SearchEnd::Failed(error)) => Err(error),
            Err(SearchEnd::OutOfSteps) | Ok(()) => Ok(None),
        }
    }

    fn try_shadings(&mut self) -> Result<(), SearchEnd> {
        let sizes = self.narrowed.iter().map(|allowance| allowance.tile.shape().size());
        let longest_side = sizes.map(|size| size.rows.max(size.columns)).max().unwrap_or(0);
        for classes in 2..=longest_side.max(SOME_CLASSES) {
            let lattices = if classes <= SOME_CLASSES {
                Lattice::all(classes)
            } else {
                Lattice::of_lines(classes)
            };
            let mut kept = Vec::new();
            for lattice in lattices {
                let census = self.census(lattice)?;
                self.try_dark_classes(&census, 1)?;
                if classes <= FEW_CLASSES {
                    kept.push(census);
                }
            }
            // Swapping dark and light shows nothing new, so at most half of the classes are dark.
            for (dark, census) in iproduct!(2..=classes / 2, &kept) {
                self.try_dark_classes(census, dark)?;
            }
        }
        Ok(())
    }

    fn try_dark_classes(&mut self, census: &Census<'_>, dark: usize) -> Result<(), SearchEnd> {
        for dark_classes in (0..census.lattice.classes()).combinations(dark) {
            self.try_pattern(census, Weights::shaded(census.lattice, &dark_classes))?;
        }
        Ok(())
    }

    fn try_weights(&mut self) -> Result<(), SearchEnd> {
        let rectangles = iproduct!(1..=SHORT_SIDE, 1..=SHORT_SIDE);
        let squares = (SHORT_SIDE + 1..=LONG_SIDE).map(|side| (side, side));
        let mut periods = rectangles.chain(squares).collect_vec();
        sort::by_key(&mut periods, |(rows, columns)| rows * columns);
        for (rows, columns) in periods {
            let lattice = Lattice::unshifted(rows, columns);
            let census = self.census(lattice)?;
            for modulus in MODULI {
                self.spend(lattice.classes().pow(3) + STEPS_PER_FOOTPRINT_CELL * census.size())?;
                for weights in remainders::weights(&census, modulus) {
                    self.try_pattern(&census, Weights { lattice, weights })?;
                }
            }
        }
        Ok(())
    }

    fn try_pattern(&mut self, census: &Census<'_>, pattern: Weights) -> Result<(), SearchEnd> {
        self.spend(census.size() + STEPS_PER_TILE * (1 + census.tiles.len()))?;
        if !census.is_unbalanced(&pattern.weights) {
            return Ok(());
        }
        match proof::check(pattern, self.board, self.region, self.allowances, &self.run.memory)? {
            Some(colouring) => Err(SearchEnd::Found(Box::new(colouring))),
            None => {
                self.spend(STEPS_PER_FOOTPRINT_CELL * self.region.area() * self.cells_of_shapes())
            }
        }
    }

    fn census(&mut self, lattice: Lattice) -> Result<Census<'a>, SearchEnd> {
        let segments = self.region.segments().len();
        let of_region = self.region.area().min(segments * lattice.columns);
        let of_tiles = lattice.classes() * self.cells_of_shapes();
        self.spend(STEPS_PER_FOOTPRINT_CELL * (of_region + of_tiles))?;
        Ok(Census::new(lattice, self.region, self.narrowed, &self.run.memory)?)
    }

    /// The cells of all the orientations of all the tiles.
    fn cells_of_shapes(&self) -> usize {
        self.narrowed
            .iter()
            .map(|allowance| allowance.tile.area() * allowance.tile.orientations().len())
            .sum()
    }

    fn spend(&mut self, steps: usize) -> Result<(), SearchEnd> {
        self.run.stop_if_cancelled().map_err(SearchEnd::Failed)?;
        self.steps_left = self.steps_left.checked_sub(steps as u64).ok_or(SearchEnd::OutOfSteps)?;
        Ok(())
    }
}
