//! A board, or the empty cells of a window, as an instance for the engines.

use std::sync::Arc;

use grid_core::board::{Board, Square};
use grid_core::tiles::TileSet;
use itertools::Itertools;

use super::occupancy::LaidTile;
use crate::engine::packing::beam::Beam;
use crate::engine::packing::clock::Clock;
use crate::engine::packing::masks::Masks;
use crate::engine::packing::stock::{Item, Stock};
use crate::engine::packing::{beam, Instance};
use crate::puzzle::Id;
use crate::runtime::{bytes_of, Claim, Memory, OutOfMemory, Result};
use crate::space::flat::open_area;
use crate::space::{Arranged, BoardPuzzle, Space};

/// The steps that it takes to list one cell of one placement, and to try it in several orders.
const STEPS_TO_LIST: usize = 6;
const STEPS_TO_ARRANGE: usize = 20;

pub(super) struct PackingRegion<'a> {
    pub(super) on_board: Arc<BoardPuzzle>,
    pub(super) tiles: &'a TileSet,
    masks: Masks,
    stock: Stock,
    /// For the placements and the pieces of one packing.
    _claim: Claim,
}

impl<'a> PackingRegion<'a> {
    /// The steps that [`arranged`](Self::arranged) may take.
    pub(super) fn steps_to_arrange(space: Space<'_>, tiles: &TileSet, items: &[Item]) -> usize {
        placed_cells(space, tiles, items).saturating_mul(STEPS_TO_LIST + STEPS_TO_ARRANGE)
    }

    /// The open cells of `space`, in the order that is cheapest to sweep.
    pub(super) fn arranged(
        space: Space<'_>,
        tiles: &'a TileSet,
        items: &[Item],
        clock: &mut Clock<'a>,
    ) -> Result<Self> {
        clock.book(Self::steps_to_arrange(space, tiles, items))?;
        let arranged = Arranged::best(coverable(space, tiles, items, &clock.run().memory)?)?;
        Ok(Self::new(arranged.on_board, tiles, items)?)
    }

    /// The same in reading order, which takes far fewer steps.
    pub(super) fn listed(
        space: Space<'_>,
        tiles: &'a TileSet,
        items: &[Item],
        clock: &mut Clock<'a>,
    ) -> Result<Self> {
        clock.book(placed_cells(space, tiles, items).saturating_mul(STEPS_TO_LIST))?;
        let on_board = coverable(space, tiles, items, &clock.run().memory)?;
        Ok(Self::new(on_board.into(), tiles, items)?)
    }

    /// Packs the open cells of a small `board` with one sweep along it. The `beam` wants a value,
    /// and not a score.
    pub(super) fn sweep(
        board: &Board,
        tiles: &'a TileSet,
        items: &[Item],
        beam: Beam<'_>,
        clock: &mut Clock<'a>,
    ) -> Result<Option<Vec<LaidTile>>> {
        let region = Self::listed(Space::flat(board), tiles, items, clock)?;
        let beam = Beam { wanted: region.stock.score(beam.wanted as u64), ..beam };
        let findings = beam::pack(region.instance(), beam, clock)?;
        Ok(findings.packing.map(|placements| region.pieces(&placements).collect()))
    }

    fn new(
        on_board: Arc<BoardPuzzle>,
        tiles: &'a TileSet,
        items: &[Item],
    ) -> Result<Self, OutOfMemory> {
        let puzzle = &on_board.puzzle;
        let stock = Stock::of_puzzle(items, puzzle);
        let _claim = puzzle.memory().reserve(bytes_of::<(Id, LaidTile)>(puzzle.area()))?;
        Ok(Self { masks: Masks::new(puzzle)?, on_board, tiles, stock, _claim })
    }

    pub(super) fn instance(&self) -> Instance<'_> {
        Instance {
            puzzle: &self.on_board.puzzle,
            masks: &self.masks,
            stock: &self.stock,
            weights: None,
        }
    }

    pub(super) fn pieces<'p>(
        &'p self,
        placements: &'p [Id],
    ) -> impl Iterator<Item = LaidTile> + 'p {
        let puzzle = &self.on_board.puzzle;
        placements.iter().map(move |&placement| {
            let cells = puzzle.cells(placement).iter().map(|&cell| self.on_board.place(cell));
            LaidTile::covering(&cells.collect_vec(), puzzle.tiles(placement)[0], self.tiles)
        })
    }
}

/// The most cells that `space` and all the placements on it have together.
fn placed_cells(space: Space<'_>, tiles: &TileSet, items: &[Item]) -> usize {
    let in_stock = tiles.tiles().iter().zip(items).filter(|(_, item)| item.copies > 0);
    let per_cell: usize = in_stock.map(|(tile, _)| tile.orientations().len() * tile.area()).sum();
    space.area().saturating_mul(per_cell).saturating_add(space.size().area())
}

/// The puzzle of `space`, without the tiles that have no copies and the cells that none covers.
fn coverable(
    space: Space<'_>,
    tiles: &TileSet,
    items: &[Item],
    memory: &Memory,
) -> Result<BoardPuzzle, OutOfMemory> {
    let is_in_stock = |tile: usize| items[tile].copies > 0;
    let on_board = BoardPuzzle::of_some_tiles(space, tiles, &is_in_stock, memory)?;
    let _claim = memory.reserve(bytes_of::<Square>(space.size().area()))?;
    let mut coverable = Board::filled(space.size(), Square::Blocked);
    for &cell in on_board.puzzle.cells_of_all(on_board.puzzle.placements()) {
        coverable[on_board.place(cell)] = Square::Open;
    }
    if open_area(&coverable) == space.area() {
        return Ok(on_board);
    }
    drop(on_board);
    BoardPuzzle::of_some_tiles(space.with_sites(&coverable), tiles, &is_in_stock, memory)
}
