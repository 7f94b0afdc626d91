//! Lists the placements on a flat board of squares, which takes only an addition for each cell.

use grid_core::space::Polyform;
use grid_core::tiles::TileSet;
use grid_core::Cell;

use crate::puzzle::builder::{Builder, Capacity};
use crate::puzzle::Id;
use crate::runtime::{bytes_of, Memory, OutOfMemory};
use crate::space::{Bounds, Space};

/// Stands for the number of a cell that is not open.
const BLOCKED: Id = Id::MAX;

/// The placements of the `used` tiles, in that order, and the place of each cell. The cells are
/// numbered by rows or by columns, whichever are shorter.
pub(in crate::space) fn place(
    space: Space<'_>,
    tiles: &TileSet,
    used: &[usize],
    memory: &Memory,
) -> Result<(Builder, Vec<Cell>), OutOfMemory> {
    let lines = Lines::new(space.bounds());
    let area = space.area();
    let mut shapes = Vec::new();
    for &tile in used {
        let fitting =
            tiles.tiles()[tile].orientations().iter().filter_map(|it| lines.distances(it));
        shapes.extend(fitting.map(|distances| Orientation { tile, distances }));
    }
    let steps = lines.steps();
    let capacity = Capacity {
        cells: area,
        neighbours: area * steps.len(),
        placements: area * shapes.len(),
        placed_cells: area * shapes.iter().map(|shape| shape.distances.len()).sum::<usize>(),
    };
    let mut builder = Builder::new(&capacity, tiles.tiles().len(), memory)?;
    let _claim = memory.reserve(bytes_of::<Id>(lines.positions()))?;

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
    Ok((builder, places))
}

/// One orientation of a tile.
struct Orientation {
    tile: usize,
    /// How far each of its cells is from the first, along the [`Lines`].
    distances: Vec<usize>,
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
}

impl Lines {
    fn new(bounds: Bounds) -> Self {
        let (rows, columns) = (bounds.size.rows, bounds.size.columns);
        Self { bounds, count: rows.max(columns), length: rows.min(columns) }
    }

    /// The distance from one line to the next.
    fn stride(&self) -> usize {
        self.length + 1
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

    /// The distance to each neighbour, in rising order.
    fn steps(&self) -> [isize; 4] {
        let stride = self.stride() as isize;
        [-stride, -1, 1, stride]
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
