//! Improves a packing by lifting the pieces in one small window, and packing it again.
//!
//! Windows that overlap by half pass over the board in reading order, and each pass has a new size.
//! A packing that is only as good as the old one is taken too. A sweep puts off its losses, so the
//! empty cells drift with the windows, until enough of them meet to hold another piece.
//!
//! Each row of windows runs a little behind the one above it. Those that are at work together are a
//! *wave*. They do not overlap, so each can go to another thread.

use std::ops::Range;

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
/// A row of windows is so many behind the one above it. The last of a row may be a short step on.
const LAG: usize = 3;

pub(super) struct Windows {
    /// The longest side of any tile.
    extent: usize,
    random: ChaCha8Rng,
    passes: usize,
    size: Size,
    /// The first row, and the first column, of the windows of this pass.
    tops: Vec<usize>,
    lefts: Vec<usize>,
    /// The waves of this pass that are to come.
    waves: Range<usize>,
}

/// The pieces to lift from a window, and those to lay there. These are counted from its corner.
struct Exchange {
    old: Vec<LaidTile>,
    new: Vec<LaidTile>,
    corner: Cell,
}

impl Windows {
    pub(super) fn new(extent: usize) -> Self {
        let random = ChaCha8Rng::seed_from_u64(0);
        let (tops, lefts) = (Vec::new(), Vec::new());
        Self { extent, random, passes: 0, size: Size::default(), tops, lefts, waves: 0..0 }
    }

    /// The windows of the next wave, each with a seed for its sweep.
    fn next_wave(&mut self, board: Size) -> Vec<(Bounds, u64)> {
        if self.waves.is_empty() {
            self.start_pass(board);
        }
        let lag = LAG.min(self.lefts.len());
        let wave = self.waves.next().expect("a pass has a window");
        let first_row = (wave + 1).saturating_sub(self.lefts.len()).div_ceil(lag);
        let window = |row: usize| {
            let corner = Cell::new(self.tops[row], self.lefts[wave - lag * row]);
            (Bounds { corner, size: self.size }, self.random.random())
        };
        (first_row..self.tops.len().min(wave / lag + 1)).map(window).collect()
    }

    fn start_pass(&mut self, board: Size) {
        let short = self.extent + self.random.random_range(2..=self.extent + 6);
        let long = self.random.random_range(short..=3 * short);
        let (rows, columns) = if self.random.random() { (short, long) } else { (long, short) };
        self.size = Size::new(rows.min(board.rows), columns.min(board.columns));
        let starts = |side: usize, whole: usize| {
            (0..whole - side).step_by(side.div_ceil(2)).chain([whole - side]).collect_vec()
        };
        self.tops = starts(self.size.rows, board.rows);
        self.lefts = starts(self.size.columns, board.columns);
        self.waves = 0..self.lefts.len() + LAG.min(self.lefts.len()) * (self.tops.len() - 1);
        self.passes += 1;
    }
}

impl<'a> PackingMethod<'a> for Windows {
    fn take_turn(&mut self, best: &mut Best<Occupancy<'a>>, clock: &mut Clock<'a>) -> Result<Next> {
        let wave = self.next_wave(best.laid.size());
        let width = FIRST_WIDTH << (self.passes / PASSES_PER_DOUBLING).min(MOST_DOUBLINGS);
        let exchanges = clock.map(wave, |(window, seed), clock| {
            sweep(&best.laid, window, Beam { wanted: 0, width, seed, prices: None }, clock)
        })?;
        for Exchange { old, new, corner } in exchanges.into_iter().flatten() {
            old.iter().for_each(|&piece| best.laid.lift(piece));
            // An earlier window of the wave may have taken the last copy of a tile.
            if best.laid.has_copies_for(&new) {
                best.laid.lay_all(&new, corner);
            } else {
                best.laid.lay_all(&old, Cell::default());
            }
        }
        Ok(Next::Again)
    }
}

/// Pieces for `window` that are as good as those within it, if a sweep finds any.
fn sweep<'a>(
    laid: &Occupancy<'a>,
    window: Bounds,
    beam: Beam<'_>,
    clock: &mut Clock<'a>,
) -> Result<Option<Exchange>> {
    let tiles = laid.input.tiles;
    clock.spend((8 + laid.spare().len()) * window.size.area())?;
    let mut vacancy = laid.vacancy(window);
    // With no empty cell to move, only a gain is worth a sweep.
    let mut wanted = u64::from(!vacancy.values().contains(&Square::Open));
    let mut spare = laid.spare().to_vec();
    let mut old = laid.pieces(window).collect_vec();
    old.retain(|piece| piece.cells(tiles).all(|cell| window.contains(cell)));
    for piece in &old {
        piece.cells(tiles).for_each(|cell| vacancy[window.inside(cell)] = Square::Open);
        spare[piece.tile].copies += 1;
        wanted += spare[piece.tile].value;
    }
    if Stock::new(spare.iter().copied(), open_area(&vacancy)).bound() < wanted {
        return Ok(None);
    }
    let beam = Beam { wanted: wanted.into(), ..beam };
    let new = PackingRegion::sweep(&vacancy, tiles, &spare, beam, clock)?;
    Ok(new.map(|new| Exchange { old, new, corner: window.corner }))
}
