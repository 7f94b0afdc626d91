//! Improves a packing by lifting the pieces in one small window, and packing it again.
//!
//! Windows that overlap by half pass over the board in reading order, and each pass has a new size.
//! A packing that is only as good as the old one is taken too. A sweep puts off its losses, so the
//! empty cells drift with the windows, until enough of them meet to hold another piece.

use grid_core::board::Square;
use grid_core::{Cell, Size};
use itertools::Itertools;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::occupancy::{LaidTile, Occupancy};
use super::region::PackingRegion;
use super::scheduler::{Best, Next, PackingMethod};
use crate::engine::packing::beam::Beam;
use crate::engine::packing::clock::Clock;
use crate::engine::packing::stock::Stock;
use crate::runtime::Result;
use crate::space::flat::open_area;
use crate::space::Bounds;

/// The width of the sweeps in the first pass. It doubles every few passes, but only so often.
const FIRST_WIDTH: usize = 8;
const PASSES_PER_DOUBLING: usize = 4;
const MOST_DOUBLINGS: usize = 7;

pub(super) struct Windows {
    /// The longest side of any tile.
    extent: usize,
    random: ChaCha8Rng,
    passes: usize,
    size: Size,
    /// The top left of the next window, or `None` between passes.
    next: Option<Cell>,
}

impl Windows {
    pub(super) fn new(extent: usize) -> Self {
        let random = ChaCha8Rng::seed_from_u64(0);
        Self { extent, random, passes: 0, size: Size::default(), next: None }
    }

    fn next_window(&mut self, board: Size) -> Bounds {
        let corner = self.next.unwrap_or_else(|| self.start_pass(board));
        let last = Cell::new(board.rows - self.size.rows, board.columns - self.size.columns);
        self.next = if corner.column < last.column {
            let column = corner.column + self.size.columns.div_ceil(2);
            Some(Cell::new(corner.row, column.min(last.column)))
        } else if corner.row < last.row {
            let row = corner.row + self.size.rows.div_ceil(2);
            Some(Cell::new(row.min(last.row), 0))
        } else {
            None
        };
        Bounds { corner, size: self.size }
    }

    fn start_pass(&mut self, board: Size) -> Cell {
        let short = self.extent + self.random.random_range(2..=self.extent + 6);
        let long = self.random.random_range(short..=3 * short);
        let (rows, columns) = if self.random.random() { (short, long) } else { (long, short) };
        self.size = Size::new(rows.min(board.rows), columns.min(board.columns));
        self.passes += 1;
        Cell::default()
    }

    /// Pieces for the empty cells of `window` that are worth at least `wanted`, if it finds any.
    fn pack<'a>(
        &mut self,
        laid: &Occupancy<'a>,
        window: Bounds,
        wanted: u64,
        clock: &mut Clock<'a>,
    ) -> Result<Option<Vec<LaidTile>>> {
        let vacancy = laid.vacancy(window);
        let area = open_area(&vacancy);
        if Stock::new(laid.spare().iter().copied(), area).bound() < wanted {
            return Ok(None);
        }
        let width = FIRST_WIDTH << (self.passes / PASSES_PER_DOUBLING).min(MOST_DOUBLINGS);
        let beam = Beam { wanted, width, seed: self.random.random(), prices: None };
        PackingRegion::sweep(&vacancy, laid.input.tiles, laid.spare(), beam, clock)
    }
}

impl<'a> PackingMethod<'a> for Windows {
    fn take_turn(&mut self, best: &mut Best<'a>, clock: &mut Clock<'a>) -> Result<Next> {
        let laid = &mut best.laid;
        let tiles = laid.input.tiles;
        let window = self.next_window(laid.size());
        clock.spend((8 + laid.spare().len()) * window.size.area())?;
        let is_full = !laid.vacancy(window).values().contains(&Square::Open);
        let mut lifted = laid.pieces(window).collect_vec();
        lifted.retain(|piece| piece.cells(tiles).all(|cell| window.contains(cell)));
        let old_value = laid.value();
        for &piece in &lifted {
            laid.lift(piece);
        }

        // With no empty cell to move, only a gain is worth a sweep.
        let wanted = old_value - laid.value() + u64::from(is_full);
        let outcome = self.pack(laid, window, wanted, clock);
        match &outcome {
            Ok(Some(pieces)) => laid.lay_all(pieces, window.corner),
            _ => laid.lay_all(&lifted, Cell::default()),
        }
        outcome.map(|_| Next::Again)
    }
}
