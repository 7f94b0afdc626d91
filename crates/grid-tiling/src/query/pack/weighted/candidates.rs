//! Lists the placements on a grid of numbers that a best packing may need.
//!
//! Suppose that a packing has at most K tiles, and that no placement overlaps more than D of those
//! of some tile. Then one of that tile's best (K - 1) D + 1 placements is clear of any K - 1 others.
//! A worse placement could be exchanged for it, so only those best are *candidates*. For ten
//! tetrominoes they are a few thousand, however large the grid is.
//!
//! A row of sums at a time is taken in floating point, with vector instructions. Only a sum that
//! may be among the best so far is taken again exactly.

use std::cmp::Reverse;
use std::ops::Range;

use fearless_simd::{dispatch, Level};
use grid_core::tiles::TileSet;
use grid_core::values::Scale;
use grid_core::{Cell, Grid, Size};
use itertools::Itertools;

use crate::engine::packing::clock::Clock;
use crate::engine::packing::stock::Stock;
use crate::engine::packing::Score;
use crate::runtime::{bytes_of, Claim, Memory, OutOfMemory, Result};

/// So many sums are taken together, in registers.
const LANES: usize = 32;
/// A thread is worth starting for so many additions.
const ADDITIONS_PER_THREAD: usize = 1 << 22;
/// The steps that it takes to keep one candidate.
const STEPS_TO_KEEP: usize = 6;
/// A sum of a tile in floating point is off by less than this share of the grid's largest cell.
const ROUNDING: f64 = 1e-10;

/// One orientation of a tile.
struct Form {
    tile: usize,
    size: Size,
    /// How far each cell is from the top left corner, among the grid's values.
    distances: Vec<usize>,
}

/// A placement. The best comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Candidate {
    score: Reverse<Score>,
    /// Where the top left corner is among the grid's values.
    corner: u32,
    form: u32,
}

impl Candidate {
    pub(super) fn score(self) -> Score {
        self.score.0
    }
}

/// Candidates, and the memory that they take.
pub(super) struct Candidates {
    pub(super) all: Vec<Candidate>,
    claim: Claim,
}

impl Candidates {
    pub(super) fn new(memory: &Memory) -> Self {
        Self { all: Vec::new(), claim: Claim::new(memory) }
    }

    pub(super) fn extend(&mut self, more: &[Candidate]) -> Result<(), OutOfMemory> {
        // The list may double.
        self.claim.raise_to(2 * bytes_of::<Candidate>(self.all.len() + more.len()))?;
        self.all.extend_from_slice(more);
        Ok(())
    }

    /// Drops all but the best so many, and gives the worst of those if any was dropped.
    fn keep_best(&mut self, count: usize) -> Option<Candidate> {
        (self.all.len() > count).then(|| {
            self.all.select_nth_unstable(count - 1);
            self.all.truncate(count);
            self.all[count - 1]
        })
    }
}

/// A grid of numbers, and the tiles that may lie on it. A cell is known by its index in the values.
pub(super) struct Lister<'a> {
    pub(super) grid: &'a Grid<f64>,
    pub(super) scale: Scale,
    forms: Vec<Form>,
    /// How many candidates each tile needs.
    needed: Vec<usize>,
    /// The largest magnitude of a cell.
    largest: f64,
    /// Whether a placement that is worth nothing may be needed, to make up a number.
    takes_losses: bool,
}

impl<'a> Lister<'a> {
    /// For packings of exactly so many `copies`, which is not 0, or of any number.
    pub(super) fn new(
        (grid, largest): (&'a Grid<f64>, f64),
        tiles: &TileSet,
        stock: &Stock,
        copies: Option<usize>,
    ) -> Self {
        let Size { rows, columns } = grid.size();
        let mut forms = Vec::new();
        for tile in stock.densest_first().iter().copied().sorted() {
            for shape in tiles.tiles()[tile].orientations() {
                let distances = shape.cells().iter().map(|cell| cell.row * columns + cell.column);
                forms.push(Form { tile, size: shape.size(), distances: distances.collect() });
            }
        }
        forms.retain(|form| form.size.rows <= rows && form.size.columns <= columns);

        let most = |measure: fn(&Form) -> usize| forms.iter().map(measure).max().unwrap_or(1);
        let area = most(|form| form.distances.len());
        let (height, width) = (most(|form| form.size.rows), most(|form| form.size.columns));
        let in_stock = stock.items().iter().map(|item| item.copies).sum();
        let others = copies.unwrap_or(in_stock).saturating_sub(1);
        let mut needed = vec![1usize; stock.items().len()];
        for Form { tile, size, distances } in &forms {
            let within_reach = (size.rows + height - 1) * (size.columns + width - 1);
            let overlapping = within_reach.min(distances.len() * area);
            needed[*tile] = needed[*tile].saturating_add(others.saturating_mul(overlapping));
        }
        let scale = Scale::new(largest);
        Self { grid, scale, forms, needed, largest, takes_losses: copies.is_some() }
    }

    /// The most candidates that one row of corners has, and that all have.
    pub(super) fn most(&self) -> (usize, usize) {
        let in_row = self.forms.len() * self.grid.size().columns;
        let needed = self.needed.iter().copied().fold(0, usize::saturating_add);
        (in_row, needed.min(in_row * self.grid.size().rows))
    }

    pub(super) fn tile(&self, candidate: Candidate) -> usize {
        self.forms[candidate.form as usize].tile
    }

    /// Its cells, in reading order.
    pub(super) fn cells(&self, candidate: Candidate) -> impl Iterator<Item = usize> + Clone + '_ {
        let distances = self.forms[candidate.form as usize].distances.iter();
        distances.map(move |distance| candidate.corner as usize + distance)
    }

    pub(super) fn place(&self, cell: usize) -> Cell {
        Cell::new(cell / self.grid.size().columns, cell % self.grid.size().columns)
    }

    pub(super) fn score(&self, cell: usize) -> Score {
        self.scale.score(self.grid.values()[cell])
    }

    /// The placement of `tile` on these `places`, which are in reading order.
    pub(super) fn covering(&self, tile: usize, places: &[Cell]) -> Candidate {
        let columns = self.grid.size().columns;
        let cells = places.iter().map(|place| place.row * columns + place.column).collect_vec();
        let left = places.iter().map(|place| place.column).fold(columns, usize::min);
        let corner = (places[0].row * columns + left) as u32;
        let score = Reverse(cells.iter().map(|&cell| self.score(cell)).sum());
        (0..self.forms.len() as u32)
            .map(|form| Candidate { score, corner, form })
            .find(|&it| self.tile(it) == tile && self.cells(it).eq(cells.iter().copied()))
            .expect("a piece is an orientation of its tile")
    }

    /// The candidates among the placements whose corners are in these `rows`, best first.
    pub(super) fn list(&self, rows: Range<usize>, clock: &mut Clock) -> Result<Candidates> {
        let in_row: usize = self.forms.iter().map(|form| form.distances.len()).sum();
        let additions = in_row * self.grid.size().columns * rows.len();
        let bands = match additions / ADDITIONS_PER_THREAD {
            0 | 1 => 1,
            most => most.min(clock.run().threads().count()),
        };
        let edge = |band: usize| rows.start + rows.len() * band / bands;
        let bands = (0..bands).map(|band| edge(band)..edge(band + 1)).collect();
        let mut bands =
            clock.map(bands, |rows, clock| Band::new(self, clock)?.list(rows, clock))?;

        let mut listed = Candidates::new(&clock.run().memory);
        for (tile, &needed) in self.needed.iter().enumerate().rev() {
            let mut of_tile = Candidates::new(&clock.run().memory);
            for band in &mut bands {
                of_tile.extend(&band.swap_remove(tile).all)?;
            }
            of_tile.keep_best(needed);
            listed.extend(&of_tile.all)?;
        }
        clock.book(STEPS_TO_KEEP * listed.all.len())?;
        listed.all.sort_unstable();
        Ok(listed)
    }
}

/// The best placements of each tile in some rows.
struct Band<'l> {
    lister: &'l Lister<'l>,
    kept: Vec<Candidates>,
    /// For each tile, a placement that any candidate is better than, and a sum surely below that.
    floors: Vec<(Candidate, f64)>,
    /// The scores of the cells in the rows at hand, by their indices modulo a power of two.
    scores: Vec<(u32, Score)>,
    _claim: Claim,
}

impl<'l> Band<'l> {
    fn new(lister: &'l Lister<'l>, clock: &Clock) -> Result<Self, OutOfMemory> {
        let memory = &clock.run().memory;
        let reach = lister.forms.iter().filter_map(|form| form.distances.last()).max();
        let at_hand = (reach.unwrap_or(&0) + lister.grid.size().columns).next_power_of_two();
        let _claim = memory.reserve(bytes_of::<(u32, Score)>(at_hand))?;
        let (score, sum) = match lister.takes_losses {
            true => (Score::MIN, f64::MIN),
            false => (0, -lister.largest * ROUNDING),
        };
        let floor = (Candidate { score: Reverse(score), corner: 0, form: 0 }, sum);
        let kept = lister.needed.iter().map(|_| Candidates::new(memory)).collect_vec();
        let floors = vec![floor; kept.len()];
        Ok(Self { lister, kept, floors, scores: vec![(u32::MAX, 0); at_hand], _claim })
    }

    fn list(mut self, rows: Range<usize>, clock: &mut Clock) -> Result<Vec<Candidates>> {
        let Lister { grid, forms, .. } = self.lister;
        let level = Level::new();
        let mut corners = Vec::new();
        for row in rows {
            for (form, index) in forms.iter().zip(0..) {
                if row + form.size.rows > grid.size().rows {
                    continue;
                }
                let start = row * grid.size().columns;
                let all = start..start + grid.size().columns + 1 - form.size.columns;
                let floor = self.floors[form.tile].1;
                corners.clear();
                dispatch!(level, _ => sift(grid.values(), all, &form.distances, floor, &mut corners));
                let additions = grid.size().columns / LANES + corners.len();
                clock.spend(form.distances.len() * additions)?;
                for &corner in &corners {
                    self.offer(corner, index)?;
                }
            }
        }
        Ok(self.kept)
    }

    fn offer(&mut self, corner: usize, form: u32) -> Result<(), OutOfMemory> {
        let lister = self.lister;
        let Form { tile, ref distances, .. } = lister.forms[form as usize];
        let score = distances.iter().map(|distance| self.score(corner + distance)).sum();
        let candidate = Candidate { score: Reverse(score), corner: corner as u32, form };
        if candidate >= self.floors[tile].0 {
            return Ok(());
        }
        let kept = &mut self.kept[tile];
        kept.extend(&[candidate])?;
        if kept.all.len() / 2 >= lister.needed[tile] {
            let worst = kept.keep_best(lister.needed[tile]).expect("there are too many");
            let sum: f64 = lister.cells(worst).map(|cell| lister.grid.values()[cell]).sum();
            self.floors[tile] = (worst, sum - lister.largest * ROUNDING);
        }
        Ok(())
    }

    fn score(&mut self, cell: usize) -> Score {
        let slot = cell & (self.scores.len() - 1);
        if self.scores[slot].0 != cell as u32 {
            self.scores[slot] = (cell as u32, self.lister.score(cell));
        }
        self.scores[slot].1
    }
}

/// Adds to `found` those `corners` at which the sum is at least `floor`. A missing cell is NaN.
#[inline(always)]
fn sift(
    values: &[f64],
    corners: Range<usize>,
    distances: &[usize],
    floor: f64,
    found: &mut Vec<usize>,
) {
    let rest = corners.end - corners.len() % LANES;
    for start in (corners.start..rest).step_by(LANES) {
        let mut sums = [0.0; LANES];
        for &distance in distances {
            for (sum, value) in sums.iter_mut().zip(&values[start + distance..][..LANES]) {
                *sum += value;
            }
        }
        let mut is_any_high = false;
        for &sum in &sums {
            is_any_high |= sum >= floor;
        }
        if is_any_high {
            found.extend((0..LANES).filter(|&lane| sums[lane] >= floor).map(|lane| start + lane));
        }
    }
    let sum =
        |corner: usize| distances.iter().map(|distance| values[corner + distance]).sum::<f64>();
    found.extend((rest..corners.end).filter(|&corner| sum(corner) >= floor));
}
