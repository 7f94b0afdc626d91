//! Packs a large board afresh in narrow blocks, each with one sweep.
//!
//! Some tiles leave no gap only in a rigid pattern, which windows would never come upon: ten
//! Y-pentominoes fill 5x10. So each pass cuts the board into blocks of another thickness. A block
//! that looks like one before it is packed in the same way, which makes a vast rectangle cheap.

use grid_core::board::Board;

use grid_core::{Cell, Size};
use itertools::{iproduct, Itertools};

use super::occupancy::{Input, LaidTile, Occupancy};
use super::region::PackingRegion;
use super::scheduler::{Best, Next, PackingMethod};
use crate::engine::packing::beam::Beam;
use crate::engine::packing::clock::Clock;
use crate::engine::packing::stock::Item;
use crate::runtime::Result;
use crate::space::flat::open_area;
use crate::space::Bounds;

/// The length of a block, which many periods divide.
const LENGTH: usize = 60;
/// Blocks are up to this thick, or twice the longest side of a tile.
const THICKEST: usize = 12;
/// Every thickness is tried with the first of these widths of sweep, and then with the next.
const WIDTHS: [usize; 2] = [32, 1024];
/// A rectangle has blocks of four sizes: in the middle, along two edges, and in a corner.
const REMEMBERED: usize = 4;

#[derive(Clone, Copy)]
struct BlockPass {
    block: Size,
    width: usize,
}

/// A block that has been packed.
struct Packed {
    vacancy: Board,
    pieces: Vec<LaidTile>,
    /// Each tile that it uses, and how often.
    copies: Vec<(usize, usize)>,
}

pub(super) struct Blocks<'a> {
    input: Input<'a>,
    /// The passes to come, from the last to the one that is under way.
    passes: Vec<BlockPass>,
    /// What this pass has laid, in so many blocks.
    laid: Option<Occupancy<'a>>,
    blocks_done: usize,
    /// Blocks of this pass, the latest first.
    packed: Vec<Packed>,
}

impl<'a> Blocks<'a> {
    /// No side of a tile is longer than `extent`.
    pub(super) fn new(input: Input<'a>, extent: usize) -> Self {
        let length = LENGTH.next_multiple_of(extent);
        let mut passes = Vec::new();
        for (width, thickness) in iproduct!(WIDTHS, 2..=THICKEST.max(2 * extent)) {
            if 2 * thickness <= input.board.size().rows {
                passes.push(BlockPass { block: Size::new(thickness, length), width });
            }
            if 2 * thickness <= input.board.size().columns {
                passes.push(BlockPass { block: Size::new(length, thickness), width });
            }
        }
        passes.reverse();
        Self { input, passes, laid: None, blocks_done: 0, packed: Vec::new() }
    }

    /// Puts a packing of `vacancy` with the `spare` tiles first among the packed blocks.
    fn pack(
        &mut self,
        vacancy: Board,
        spare: &[Item],
        width: usize,
        clock: &mut Clock<'a>,
    ) -> Result<()> {
        clock.spend(vacancy.size().area())?;
        let is_spare = |&(tile, copies): &(usize, usize)| spare[tile].copies >= copies;
        let can_repeat = |old: &Packed| old.vacancy == vacancy && old.copies.iter().all(is_spare);
        if let Some(index) = self.packed.iter().position(can_repeat) {
            self.packed[..=index].rotate_right(1);
            return Ok(());
        }
        let beam = Beam { wanted: 0, width, seed: 0, prices: None };
        let pieces = PackingRegion::sweep(&vacancy, self.input.tiles, spare, beam, clock)?
            .unwrap_or_default();
        let copies = pieces.iter().map(|piece| piece.tile).counts().into_iter().collect();
        self.packed.insert(0, Packed { vacancy, pieces, copies });
        self.packed.truncate(REMEMBERED);
        Ok(())
    }

    /// Whether the first block of a pass holds more for each cell than the `best` packing does.
    fn is_promising(&mut self, pass: BlockPass, best: u64, clock: &mut Clock<'a>) -> Result<bool> {
        let first = nth_block(self.input.board.size(), pass.block, 0).expect("a pass has a block");
        let vacancy = self.input.board.cropped(0..first.size.rows, 0..first.size.columns);
        let area = open_area(&vacancy);
        let items = self.input.stock.items();
        self.pack(vacancy, items, pass.width, clock)?;
        let value: u64 = self.packed[0].pieces.iter().map(|piece| items[piece.tile].value).sum();
        let whole_area = self.input.stock.area() as u128;
        Ok(area == 0 || u128::from(value) * whole_area > u128::from(best) * area as u128)
    }

    fn end_pass(&mut self) {
        self.passes.pop();
        self.packed.clear();
        self.blocks_done = 0;
    }
}

impl<'a> PackingMethod<'a> for Blocks<'a> {
    fn take_turn(&mut self, best: &mut Best<Occupancy<'a>>, clock: &mut Clock<'a>) -> Result<Next> {
        let Some(&pass) = self.passes.last() else { return Ok(Next::Done) };
        let Some(mut laid) = self.laid.take() else {
            if self.is_promising(pass, best.laid.value(), clock)? {
                clock.book(self.input.board.size().area())?;
                let memory = &clock.run().memory;
                self.laid = Some(Occupancy::new(self.input, memory)?);
            } else {
                self.end_pass();
            }
            return Ok(Next::Again);
        };
        if let Some(block) = nth_block(self.input.board.size(), pass.block, self.blocks_done) {
            self.pack(laid.vacancy(block), laid.spare(), pass.width, clock)?;
            laid.lay_all(&self.packed[0].pieces, block.corner);
            self.blocks_done += 1;
            self.laid = Some(laid);
        } else {
            best.keep_if_better(laid);
            self.end_pass();
        }
        Ok(Next::Again)
    }
}

/// A block by its place in reading order. Those at the far edges take what is left over as well.
fn nth_block(board: Size, block: Size, index: usize) -> Option<Bounds> {
    let down = (board.rows / block.rows).max(1);
    let across = (board.columns / block.columns).max(1);
    if index == down * across {
        return None;
    }
    let corner = Cell::new(index / across * block.rows, index % across * block.columns);
    let side = |left: usize, usual: usize| if left < 2 * usual { left } else { usual };
    let rows = side(board.rows - corner.row, block.rows);
    let columns = side(board.columns - corner.column, block.columns);
    Some(Bounds { corner, size: Size::new(rows, columns) })
}
