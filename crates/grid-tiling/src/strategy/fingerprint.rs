//! The hashes by which a checkpoint knows its question and its subproblems.
//!
//! They are stored, so they must never change. None depends on the order of a puzzle's cells.

use std::ops::{Range, RangeInclusive};

use grid_core::board::Square;
use grid_core::space::{Geometry, Layout, Outline, Point};
use grid_core::tiles::Tile;
use grid_core::Cell;
use itertools::{chain, Itertools};

use super::Rules;
use crate::math::arithmetic::Modulus;
use crate::puzzle::Id;
use crate::runtime::checkpoint::hash;
use crate::runtime::checkpoint::index::{Fingerprint, Label};
use crate::runtime::{OutOfMemory, Run, Subproblem};
use crate::space::{BoardPuzzle, Pattern, Side, Space};

/// The first word of the hash of a board, and that of a sequence.
const ONE_BOARD: u64 = 0;
const SEQUENCE: u64 = 1;

pub(crate) fn of_board(space: Space<'_>, rules: Rules<'_>) -> Fingerprint {
    let (board, size) = (space.sites(), space.size());
    let square =
        |(cell, &square)| u64::from(square == Square::Open) + 2 * u64::from(space.mark(cell));
    let squares = board.iter().map(square);
    let layout = match space.layout() {
        Layout::Flat => None,
        Layout::Wrapped(wrap) => Some([1, wrap as u64]),
        Layout::Solid { columns } => Some([2, columns as u64]),
        Layout::Hexagons { is_shifted } => Some([3, is_shifted.into()]),
        Layout::Triangles { is_shifted } => Some([4, is_shifted.into()]),
    };
    let allowed = space.colours().into_iter().flat_map(|colours| &colours.allowed);
    let rest = chain(layout, allowed.map(|&(tile, cell)| [tile.into(), cell.into()])).flatten();
    let words = chain!([ONE_BOARD, size.rows as u64, size.columns as u64], squares, rest);
    question(hash(words), rules)
}

pub(crate) fn of_terms(
    pattern: Pattern,
    terms: &RangeInclusive<u64>,
    rules: Rules<'_>,
) -> Fingerprint {
    let side = |&side: &Side| match side {
        Side { factor: 0, offset } => vec![0, offset],
        Side { factor, offset: 0 } => vec![1, factor],
        Side { factor, offset } => vec![2, factor, offset],
    };
    let outline = match pattern.outline {
        Outline::Rectangle(_) | Outline::Box(_) => 0,
        Outline::Aztec(_) => 1,
        Outline::Staircase(_) => 2,
        Outline::Hexagon(_) => 3,
        Outline::Triangle(_) => 4,
    };
    let Geometry { lattice, wrap, gaps } = pattern.geometry;
    let space = [outline, lattice as u64, wrap.map_or(0, |wrap| 1 + wrap as u64), gaps.into()];
    let space = Some(space).filter(|&space| space != [0; 4]).into_iter().flatten();
    let sides = pattern.outline.sizes().iter().flat_map(side);
    question(hash(chain!([SEQUENCE], sides, [*terms.start(), *terms.end()], space)), rules)
}

fn question(board: u64, rules: Rules<'_>) -> Fingerprint {
    Fingerprint {
        board,
        tiles: hash(rules.tiles.tiles().iter().map(tile_hash)),
        rules: hash([rules.modulus.map_or(0, Modulus::get), rules.distinct.into()]),
    }
}

fn tile_hash(tile: &Tile) -> u64 {
    let supply = [tile.supply().least(), tile.supply().most().unwrap_or(u64::MAX)];
    let dot = |(point, colour): (Point, u8)| {
        let [row, layer, column] = [point.row, point.layer, point.column].map(|it| it as u64);
        u64::from(colour) << 48 | row << 32 | layer << 16 | column
    };
    let orientations = tile.orientations().iter();
    let shapes = orientations.map(|shape| hash(shape.coloured_points().map(dot).sorted_unstable()));
    hash(chain(supply, shapes.sorted_unstable()))
}

pub(super) fn label(cell: &Cell) -> Label {
    (cell.row as u64) << 32 | cell.column as u64
}

/// The subproblem of counting all the tilings of a puzzle.
pub(crate) fn whole<'a>(
    on_board: &BoardPuzzle,
    run: &'a Run<'a>,
) -> Result<Subproblem<'a>, OutOfMemory> {
    prefixes(on_board, on_board.puzzle.all_cells(), on_board.puzzle.area(), run)
}

/// The subproblem of counting the tilings of the first `period` of some `cells`, then of twice as many,
/// and so on to the last. No placement may leave the cells.
pub(super) fn prefixes<'a>(
    on_board: &BoardPuzzle,
    cells: Range<Id>,
    period: usize,
    run: &'a Run<'a>,
) -> Result<Subproblem<'a>, OutOfMemory> {
    let Some(store) = run.store else { return Ok(Subproblem::unsaved(run)) };
    let label_of = |&cell: &Id| label(&on_board.lasting_place(cell));
    let labels = cells.clone().map(|cell| label_of(&cell)).collect_vec();

    // A sum is the same in any order.
    let puzzle = &on_board.puzzle;
    let mut placements = 0u64;
    for placement in cells.flat_map(|cell| puzzle.starting_at(cell)) {
        let tiles = puzzle.tiles(placement).iter().map(|&tile| tile as u64).sorted_unstable();
        let covered = puzzle.cells(placement).iter().map(label_of).sorted_unstable();
        placements = placements.wrapping_add(hash([hash(tiles), hash(covered)]));
    }
    let cells = hash(labels.iter().copied().sorted_unstable());
    Subproblem::saved(run, store, hash([cells, placements, period as u64]), labels)
}
