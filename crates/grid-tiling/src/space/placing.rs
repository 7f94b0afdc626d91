//! Makes a puzzle of a space and its tiles.

use grid_core::space::Polyform;
use grid_core::tiles::{Tile, TileSet};
use grid_core::{Cell, Offset};

use super::{BoardPuzzle, Bounds, Space};
use crate::math::sort;
use crate::puzzle::builder::{Builder, Capacity};
use crate::puzzle::{Id, Limit};
use crate::runtime::{bytes_of, Memory, OutOfMemory};

/// Stands for the number of a cell that is not open.
const BLOCKED: Id = Id::MAX;

impl BoardPuzzle {
    /// Every placement of `tiles` in `space`. The sites are numbered by rows or by columns,
    /// whichever are shorter, which for most boards is the order that is wanted.
    pub(crate) fn new(
        space: Space<'_>,
        tiles: &TileSet,
        memory: &Memory,
    ) -> Result<Self, OutOfMemory> {
        Self::of_some_tiles(space, tiles, &|_| true, memory)
    }

    /// Like [`new`](Self::new), with only the tiles whose indices are `wanted`.
    pub(crate) fn of_some_tiles(
        space: Space<'_>,
        tiles: &TileSet,
        wanted: &dyn Fn(usize) -> bool,
        memory: &Memory,
    ) -> Result<Self, OutOfMemory> {
        let lines = Lines::new(space.bounds(), space.neighbours);
        let area = space.area();
        let mut shapes = shapes(tiles, &lines);
        shapes.retain(|shape| wanted(shape.tile));
        let capacity = Capacity {
            cells: area,
            neighbours: area * space.neighbours.len(),
            placements: area * shapes.len(),
            placed_cells: area * shapes.iter().map(|shape| shape.distances.len()).sum::<usize>(),
        };
        let mut builder = Builder::new(&capacity, tiles.tiles().len(), memory)?;
        let _claim = memory.reserve(bytes_of::<Cell>(area))?;
        let _numbers_claim = memory.reserve(bytes_of::<Id>(lines.positions()))?;

        let mut places = Vec::with_capacity(area);
        let mut numbers = vec![BLOCKED; lines.positions()];
        for line in 0..lines.count {
            for index in 0..lines.length {
                let place = lines.cell(line, index);
                if space.has(place) {
                    numbers[line * lines.stride() + index] = places.len() as Id;
                    places.push(place);
                }
            }
        }

        let open_cell = |position: usize| numbers.get(position).copied().filter(|&n| n != BLOCKED);
        let steps = lines.steps(space.neighbours);
        for &place in &places {
            let position = lines.position(lines.bounds.inside(place));
            let beside = steps.iter().filter_map(|&step| position.checked_add_signed(step));
            builder.add_cell(beside.filter_map(open_cell));
            for Orientation { tile, distances } in &shapes {
                let positions = distances.iter().map(|distance| position + distance);
                if positions.clone().all(|position| open_cell(position).is_some()) {
                    builder.add_placement(*tile, positions.map(|position| numbers[position]));
                }
            }
        }
        let numbered_tiles = tiles.tiles().iter().enumerate();
        let limits = numbered_tiles.filter_map(|(index, tile)| limit(index, tile, area)).collect();
        let puzzle = builder.finish(limits);
        let (turns, is_flat) = (space.turns.to_vec(), space.as_flat().is_some());
        Ok(Self { puzzle, places, turns, is_flat, least_places: None, _claim })
    }
}

/// One orientation of a tile.
struct Orientation {
    tile: usize,
    /// How far each of its cells is from the first, along the [`Lines`].
    distances: Vec<usize>,
}

/// Each orientation that may be used and is no larger than the board.
///
/// A search tries placements in this order, so the tiles that must be used come first.
fn shapes(tiles: &TileSet, lines: &Lines) -> Vec<Orientation> {
    let mut required = Vec::new();
    let mut optional = Vec::new();
    for (index, tile) in tiles.tiles().iter().enumerate() {
        if tile.supply().most() == Some(0) {
            continue;
        }
        let list = if tile.supply().least() > 0 { &mut required } else { &mut optional };
        for orientation in tile.orientations() {
            if let Some(distances) = lines.distances(orientation) {
                list.push(Orientation { tile: index, distances });
            }
        }
    }
    required.append(&mut optional);
    required
}

/// The limit on a tile, or `None` if its supply cannot matter on a board of so many `cells`.
fn limit(index: usize, tile: &Tile, cells: usize) -> Option<Limit> {
    let room = (cells / tile.area()) as u64;
    let least = tile.supply().least();
    let most = tile.supply().most().unwrap_or(room).min(room);
    let can_run_out = 0 < most && most < room;
    (least > 0 || can_run_out).then_some(Limit { tile: index, least, most, area: tile.area() })
}

/// The shorter lines of a rectangle, laid end to end with a gap after each.
///
/// ```text
/// a b c
/// d e f      a b c # d e f # g h i #
/// g h i
/// ```
///
/// A shape is then just a list of distances: `a b / d` is 0, 1 and 4. If it hangs over an edge, as
/// it would from `c`, it covers a position in a gap.
struct Lines {
    bounds: Bounds,
    count: usize,
    length: usize,
    /// The blocked positions after each line. No step to a neighbour leaps over them.
    gap: usize,
}

impl Lines {
    fn new(bounds: Bounds, neighbours: &[Offset]) -> Self {
        let reach = |step: &Offset| step.down.unsigned_abs().max(step.right.unsigned_abs());
        let gap = neighbours.iter().map(reach).max().unwrap_or(0);
        let (rows, columns) = (bounds.size.rows, bounds.size.columns);
        Self { bounds, count: rows.max(columns), length: rows.min(columns), gap }
    }

    /// The distance from one line to the next.
    fn stride(&self) -> usize {
        self.length + self.gap
    }

    fn positions(&self) -> usize {
        self.count * self.stride()
    }

    /// The cell of the board that stands at `index` in a `line`.
    fn cell(&self, line: usize, index: usize) -> Cell {
        let (row, column) = if self.bounds.is_tall() { (line, index) } else { (index, line) };
        Cell::new(self.bounds.corner.row + row, self.bounds.corner.column + column)
    }

    /// The position of a cell that is counted from the rectangle's corner.
    fn position(&self, Cell { row, column }: Cell) -> usize {
        let (line, index) = if self.bounds.is_tall() { (row, column) } else { (column, row) };
        line * self.stride() + index
    }

    /// The distance of each of the `offsets`, in rising order.
    fn steps(&self, offsets: &[Offset]) -> Vec<isize> {
        let step = |&Offset { down, right }: &Offset| {
            let (lines, along) = if self.bounds.is_tall() { (down, right) } else { (right, down) };
            lines * self.stride() as isize + along
        };
        let mut steps: Vec<isize> = offsets.iter().map(step).collect();
        sort::by(&mut steps, Ord::cmp);
        steps
    }

    /// How far each cell of `shape` is from its first, unless it is larger than the rectangle.
    fn distances(&self, shape: &Polyform) -> Option<Vec<usize>> {
        if !shape.cells().iter().all(|&cell| self.bounds.size.contains(cell)) {
            return None;
        }
        let mut positions: Vec<_> = shape.cells().iter().map(|&cell| self.position(cell)).collect();
        positions.sort_unstable();
        let first = positions[0];
        Some(positions.into_iter().map(|position| position - first).collect())
    }
}
