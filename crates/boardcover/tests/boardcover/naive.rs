//! The plainest way to list tilings and their classes, sharing nothing with the engines.

use std::collections::BTreeSet;

use boardcover::{BigUint, Tiling};
use grid_core::board::{Board, Square};
use grid_core::space::{Layout, Polyform};
use grid_core::tiles::TileSet;
use grid_core::{Cell, Symmetry};
use itertools::Itertools;

/// The cells of each tile, sorted.
pub(crate) type Partition = Vec<Vec<Cell>>;

pub(crate) fn partition(tiling: &Tiling) -> Partition {
    tiling.tiles().iter().map(|placed| placed.cells.clone()).collect()
}

/// Every tiling, or `None` if there are too many to list.
pub(crate) fn tilings(board: &Board, tiles: &TileSet) -> Option<BTreeSet<Partition>> {
    let (mut found, mut patience) = (BTreeSet::new(), 20_000);
    extend(board, tiles, &mut Vec::new(), &mut found, &mut patience)?;
    Some(found)
}

fn extend(
    board: &Board,
    tiles: &TileSet,
    placed: &mut Vec<(usize, Vec<Cell>)>,
    found: &mut BTreeSet<Partition>,
    patience: &mut u32,
) -> Option<()> {
    *patience = patience.checked_sub(1)?;
    let Some(first) = board.cell_with(Square::Open) else {
        let copies = |index| placed.iter().filter(|(tile, _)| *tile == index).count() as u64;
        if tiles.tiles().iter().enumerate().all(|(index, tile)| tile.supply().allows(copies(index)))
        {
            found.insert(placed.iter().map(|(_, cells)| cells.clone()).collect());
        }
        return Some(());
    };
    for (index, cells) in placements(board, tiles, first) {
        let rest = without(board, &cells);
        placed.push((index, cells));
        extend(&rest, tiles, placed, found, patience)?;
        placed.pop();
    }
    Some(())
}

/// The tile and the cells of each placement that begins at `first`.
pub(crate) fn placements(board: &Board, tiles: &TileSet, first: Cell) -> Vec<(usize, Vec<Cell>)> {
    let open =
        |offset| board.size().step(first, offset).filter(|&cell| board[cell] == Square::Open);
    let mut found = Vec::new();
    for (index, tile) in tiles.tiles().iter().enumerate() {
        for shape in tile.orientations() {
            let cells: Option<Vec<_>> = shape.offsets().into_iter().map(open).collect();
            found.extend(cells.map(|cells| (index, cells)));
        }
    }
    found
}

pub(crate) fn without(board: &Board, cells: &[Cell]) -> Board {
    let mut rest = board.clone();
    cells.iter().for_each(|&cell| rest[cell] = Square::Blocked);
    rest
}

pub(crate) fn moved(partition: &Partition, turn: Symmetry, board: &Board) -> Partition {
    let piece = |cells: &Vec<Cell>| {
        cells.iter().map(|&cell| turn.cell(cell, board.size())).sorted().collect_vec()
    };
    partition.iter().map(piece).sorted().collect()
}

/// Whether `turn` takes each tile that may be used to one with the same supply.
pub(crate) fn keeps_tiles(turn: Symmetry, tiles: &TileSet) -> bool {
    tiles.tiles().iter().filter(|tile| tile.supply().most() != Some(0)).all(|tile| {
        let cells = tile.shape().cells().iter().map(|&cell| turn.cell(cell, tile.shape().size()));
        let image = tiles.position(&Polyform::from_cells(Layout::Flat, cells).unwrap());
        image.is_some_and(|image| tiles.tiles()[image].supply() == tile.supply())
    })
}

/// The least image of a tiling under the symmetries that keep its cells, the tiles and supplies.
pub(crate) fn class(partition: &Partition, board: &Board, tiles: &TileSet) -> Partition {
    let image = |turn| {
        let mut image = moved(partition, turn, board);
        let top = image.iter().flatten().map(|cell| cell.row).min().unwrap_or(0);
        let left = image.iter().flatten().map(|cell| cell.column).min().unwrap_or(0);
        for cell in image.iter_mut().flatten() {
            *cell = Cell::new(cell.row - top, cell.column - left);
        }
        image
    };
    let outline = |partition: &Partition| BTreeSet::from_iter(partition.concat());
    let own = outline(&image(Symmetry::ALL[0]));
    let images = Symmetry::ALL.into_iter().filter(|&turn| keeps_tiles(turn, tiles)).map(image);
    images.filter(|image| outline(image) == own).min().unwrap()
}

/// Panics unless `tiling` covers each open cell once, with the right shapes and supplies.
pub(crate) fn check(tiling: &Tiling, board: &Board, tiles: &TileSet) {
    let covered = partition(tiling).into_iter().flatten().sorted().collect_vec();
    assert_eq!(covered, board.cells_with(Square::Open).collect_vec());
    for (tile, copies) in tiles.tiles().iter().zip(copies(tiling, tiles)) {
        assert!(tile.supply().allows(copies));
    }
}

/// The copies of each tile. Panics unless each has the shape of its tile.
pub(crate) fn copies(tiling: &Tiling, tiles: &TileSet) -> Vec<u64> {
    let mut copies = vec![0; tiles.tiles().len()];
    for placed in tiling.tiles() {
        let shape = Polyform::from_cells(Layout::Flat, placed.cells.clone()).unwrap();
        assert!(tiles.tiles()[placed.tile].orientations().contains(&shape));
        copies[placed.tile] += 1;
    }
    copies
}

/// How often each number from 0 to the greatest is among the `copies`.
pub(crate) fn table(copies: impl Iterator<Item = usize>) -> Vec<BigUint> {
    let counts = copies.counts();
    let rows = counts.keys().max().map_or(0, |most| most + 1);
    (0..rows).map(|k| BigUint::from(*counts.get(&k).unwrap_or(&0))).collect()
}
