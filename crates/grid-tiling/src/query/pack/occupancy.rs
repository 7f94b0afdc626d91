//! A packing as it lies on the board, where pieces are quickly lifted and laid.

use grid_core::board::{Board, Square};
use grid_core::space::{Layout, Polyform};
use grid_core::tiles::TileSet;
use grid_core::{Cell, Grid, Size};

use crate::engine::packing::clock::Clock;
use crate::engine::packing::stock::{Item, Stock};
use crate::runtime::{bytes_of, Claim, Memory, OutOfMemory, Result};
use crate::space::{Bounds, PlacedTile};

/// One copy of a tile, in one place.
#[derive(Clone, Copy, Debug)]
pub(super) struct LaidTile {
    pub(super) tile: usize,
    orientation: usize,
    /// The top left of the rectangle around it.
    corner: Cell,
}

impl LaidTile {
    /// The piece of `tile` that covers `cells`.
    pub(super) fn covering(cells: &[Cell], tile: usize, tiles: &TileSet) -> Self {
        let shape = Polyform::from_cells(Layout::Flat, cells.iter().copied())
            .expect("a piece is a polyomino");
        let orientation = tiles.tiles()[tile].orientations().iter().position(|it| *it == shape);
        let orientation = orientation.expect("a piece is an orientation of its tile");
        let first = *cells.iter().min().expect("a piece has a cell");
        let corner = Cell::new(first.row, first.column - shape.cells()[0].column);
        Self { tile, orientation, corner }
    }

    /// Its cells, in reading order.
    pub(super) fn cells(self, tiles: &TileSet) -> impl Iterator<Item = Cell> + '_ {
        let shape = &tiles.tiles()[self.tile].orientations()[self.orientation];
        shape.cells().iter().map(move |&cell| sum(self.corner, cell))
    }
}

fn sum(one: Cell, other: Cell) -> Cell {
    Cell::new(one.row + other.row, one.column + other.column)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Slot {
    Empty,
    /// Blocked, or under a piece that begins elsewhere.
    Taken,
    /// The first cell of a piece.
    First {
        tile: u32,
        orientation: u8,
    },
}

/// What is to be packed.
#[derive(Clone, Copy)]
pub(super) struct Input<'a> {
    pub(super) board: &'a Board,
    pub(super) tiles: &'a TileSet,
    pub(super) stock: &'a Stock,
}

pub(super) struct Occupancy<'a> {
    pub(super) input: Input<'a>,
    slots: Grid<Slot>,
    /// The tiles, with the copies that are not on the board.
    spare: Vec<Item>,
    value: u64,
    _claim: Claim,
}

impl<'a> Occupancy<'a> {
    /// No piece is laid yet.
    pub(super) fn new(input: Input<'a>, memory: &Memory) -> Result<Self, OutOfMemory> {
        let Input { board, stock, .. } = input;
        let _claim = memory.reserve(bytes_of::<Slot>(board.size().area()))?;
        let slot = |&square: &Square| {
            if square == Square::Open {
                Slot::Empty
            } else {
                Slot::Taken
            }
        };
        Ok(Self { input, slots: board.map(slot), spare: stock.items().to_vec(), value: 0, _claim })
    }

    pub(super) fn size(&self) -> Size {
        self.slots.size()
    }

    pub(super) fn value(&self) -> u64 {
        self.value
    }

    pub(super) fn spare(&self) -> &[Item] {
        &self.spare
    }

    /// The pieces that begin in `window`, in reading order.
    pub(super) fn pieces(&self, window: Bounds) -> impl Iterator<Item = LaidTile> + '_ {
        window.size.cells().filter_map(move |cell| self.piece_at(sum(window.corner, cell)))
    }

    pub(super) fn placed_tiles(&self) -> Vec<PlacedTile> {
        let pieces = self.size().cells().filter_map(|cell| self.piece_at(cell));
        let mut placed = Vec::with_capacity(pieces.clone().count());
        for piece in pieces {
            placed.push(PlacedTile {
                unwrapped: None,
                tile: piece.tile,
                cells: piece.cells(self.input.tiles).collect(),
            });
        }
        placed
    }

    /// A board the size of `window`, on which its empty cells are open.
    pub(super) fn vacancy(&self, window: Bounds) -> Board {
        Board::from_fn(window.size, |cell| match self.slots[sum(window.corner, cell)] {
            Slot::Empty => Square::Open,
            _ => Square::Blocked,
        })
    }

    /// Lays a piece on empty cells. There must be a spare copy.
    fn lay(&mut self, piece: LaidTile) {
        let mut slot =
            Slot::First { tile: piece.tile as u32, orientation: piece.orientation as u8 };
        for cell in piece.cells(self.input.tiles) {
            debug_assert!(self.slots[cell] == Slot::Empty);
            self.slots[cell] = slot;
            slot = Slot::Taken;
        }
        self.spare[piece.tile].copies -= 1;
        self.value += self.spare[piece.tile].value;
    }

    /// Whether there is a spare copy for each of the `pieces`.
    pub(super) fn has_copies_for(&self, pieces: &[LaidTile]) -> bool {
        let needed = |tile: usize| pieces.iter().filter(|piece| piece.tile == tile).count();
        pieces.iter().all(|piece| needed(piece.tile) <= self.spare[piece.tile].copies)
    }

    /// Lays `pieces` whose cells are counted from `origin`.
    pub(super) fn lay_all(&mut self, pieces: &[LaidTile], origin: Cell) {
        for &piece in pieces {
            self.lay(LaidTile { corner: sum(origin, piece.corner), ..piece });
        }
    }

    /// Lays `tile` in its first orientation, if there is room and a spare copy.
    pub(super) fn lay_if_possible(&mut self, tile: usize, corner: Cell) {
        let piece = LaidTile { tile, orientation: 0, corner };
        if self.spare[tile].copies > 0 && self.has_room_for(piece) {
            self.lay(piece);
        }
    }

    pub(super) fn lift(&mut self, piece: LaidTile) {
        for cell in piece.cells(self.input.tiles) {
            self.slots[cell] = Slot::Empty;
        }
        self.spare[piece.tile].copies += 1;
        self.value -= self.spare[piece.tile].value;
    }

    /// Lifts every piece, and lays `pieces` instead.
    pub(super) fn replace(&mut self, pieces: impl Iterator<Item = LaidTile>) {
        for cell in self.size().cells() {
            if let Some(piece) = self.piece_at(cell) {
                self.lift(piece);
            }
        }
        for piece in pieces {
            self.lay(piece);
        }
    }

    /// Goes through the empty cells in reading order, and lays the densest tile that fits. It tells
    /// `on_laid` the area of each.
    pub(super) fn fill(
        &mut self,
        clock: &mut Clock<'_>,
        mut on_laid: impl FnMut(usize, &mut Clock<'_>),
    ) -> Result<()> {
        let mut order = self.input.stock.densest_first().to_vec();
        order.retain(|&tile| self.spare[tile].copies > 0);
        for cell in self.size().cells() {
            clock.spend(1)?;
            if self.slots[cell] != Slot::Empty {
                continue;
            }
            clock.spend(8 * order.len())?;
            let Some(piece) = order.iter().find_map(|&tile| self.fitting(tile, cell)) else {
                continue;
            };
            self.lay(piece);
            on_laid(self.spare[piece.tile].area, clock);
            if self.spare[piece.tile].copies == 0 {
                order.retain(|&tile| tile != piece.tile);
            }
        }
        Ok(())
    }

    /// A piece of `tile` that begins at `first` and has only empty cells.
    fn fitting(&self, tile: usize, first: Cell) -> Option<LaidTile> {
        let orientations = 0..self.input.tiles.tiles()[tile].orientations().len();
        orientations
            .filter_map(|orientation| self.piece_from(first, tile, orientation))
            .find(|&piece| self.has_room_for(piece))
    }

    fn has_room_for(&self, piece: LaidTile) -> bool {
        piece.cells(self.input.tiles).all(|cell| self.slots.get(cell) == Some(&Slot::Empty))
    }

    /// The piece that begins at `cell`, if one does.
    fn piece_at(&self, cell: Cell) -> Option<LaidTile> {
        let Slot::First { tile, orientation } = self.slots[cell] else { return None };
        self.piece_from(cell, tile as usize, orientation.into())
    }

    /// The piece that would begin at `first`, unless it would hang over the left edge.
    fn piece_from(&self, first: Cell, tile: usize, orientation: usize) -> Option<LaidTile> {
        let indent = self.input.tiles.tiles()[tile].orientations()[orientation].cells()[0].column;
        let corner = Cell::new(first.row, first.column.checked_sub(indent)?);
        Some(LaidTile { tile, orientation, corner })
    }
}
