//! The plainest way to list tilings and their classes, sharing nothing with the engines.

use std::collections::BTreeSet;

use boardcover::Tiling;
use grid_core::board::{Board, Square};
use grid_core::tiles::TileSet;
use grid_core::{Cell, Polyomino, Symmetry};

/// The cells of each tile, sorted.
pub(crate) type Partition = Vec<Vec<Cell>>;

pub(crate) fn partition(tiling: &Tiling) -> Partition {
    tiling.tiles().iter().map(|placed| placed.cells.clone()).collect()
}

/// Every tiling, or `None` if there are too many to list.
pub(crate) fn tilings(board: &Board, tiles: &TileSet) -> Option<BTreeSet<Partition>> {
    let (mut found, mut patience) = (BTreeSet::new(), 20_000);
    extend(&mut board.clone(), tiles, &mut Vec::new(), &mut found, &mut patience)?;
    Some(found)
}

fn extend(
    board: &mut Board,
    tiles: &TileSet,
    placed: &mut Vec<(usize, Vec<Cell>)>,
    found: &mut BTreeSet<Partition>,
    patience: &mut u32,
) -> Option<()> {
    *patience = patience.checked_sub(1)?;
    let Some(first) = board.size().cells().find(|&cell| board[cell] == Square::Open) else {
        let copies = |index| placed.iter().filter(|(tile, _)| *tile == index).count() as u64;
        if tiles.tiles().iter().enumerate().all(|(index, tile)| tile.supply().allows(copies(index)))
        {
            found.insert(placed.iter().map(|(_, cells)| cells.clone()).collect());
        }
        return Some(());
    };
    for (index, tile) in tiles.tiles().iter().enumerate() {
        for shape in tile.orientations() {
            let open = |offset| {
                board.size().step(first, offset).filter(|&cell| board[cell] == Square::Open)
            };
            let Some(cells) = shape.offsets().into_iter().map(open).collect::<Option<Vec<_>>>()
            else {
                continue;
            };
            cells.iter().for_each(|&cell| board[cell] = Square::Blocked);
            placed.push((index, cells.clone()));
            extend(board, tiles, placed, found, patience)?;
            placed.pop();
            cells.iter().for_each(|&cell| board[cell] = Square::Open);
        }
    }
    Some(())
}

/// The least image of a tiling under the symmetries that keep its cells, the tiles and supplies.
pub(crate) fn class(partition: &Partition, board: &Board, tiles: &TileSet) -> Partition {
    let keeps_tiles = |symmetry| {
        tiles.tiles().iter().filter(|tile| tile.supply().most() != Some(0)).all(|tile| {
            tiles
                .position(&tile.shape().moved(symmetry))
                .is_some_and(|image| tiles.tiles()[image].supply() == tile.supply())
        })
    };
    let image = |symmetry: Symmetry| {
        let moved = |cell| symmetry.cell(cell, board.size());
        let least = |side: fn(Cell) -> usize| {
            partition.iter().flatten().map(|&cell| side(moved(cell))).min().unwrap_or(0)
        };
        let (top, left) = (least(|cell| cell.row), least(|cell| cell.column));
        let tile = |cells: &Vec<Cell>| {
            sorted(
                cells
                    .iter()
                    .map(|&cell| Cell::new(moved(cell).row - top, moved(cell).column - left)),
            )
        };
        sorted(partition.iter().map(tile))
    };
    let outline = |partition: &Partition| sorted(partition.iter().flatten().copied());
    let own = outline(&image(Symmetry::ALL[0]));
    let images = Symmetry::ALL.into_iter().filter(|&symmetry| keeps_tiles(symmetry)).map(image);
    images.filter(|image| outline(image) == own).min().unwrap()
}

/// Panics unless `tiling` covers each open cell once, with the right shapes and supplies.
pub(crate) fn check(tiling: &Tiling, board: &Board, tiles: &TileSet) {
    let covered = sorted(tiling.tiles().iter().flat_map(|placed| placed.cells.clone()));
    assert_eq!(
        covered,
        board.size().cells().filter(|&cell| board[cell] == Square::Open).collect::<Vec<_>>()
    );
    for placed in tiling.tiles() {
        assert!(tiles.tiles()[placed.tile]
            .orientations()
            .contains(&Polyomino::from_cells(placed.cells.clone()).unwrap()));
    }
    for (index, tile) in tiles.tiles().iter().enumerate() {
        assert!(tile
            .supply()
            .allows(tiling.tiles().iter().filter(|placed| placed.tile == index).count() as u64));
    }
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    items.collect::<std::collections::BinaryHeap<_>>().into_sorted_vec()
}
