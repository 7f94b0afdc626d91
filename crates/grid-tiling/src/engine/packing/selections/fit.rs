//! Finds the most valuable selection of a batch that fits on the board.
//!
//! This is Knuth's Algorithm X with room to spare, run for the whole batch at once, since its
//! selections have most of their pieces in common. Each node has the placements that are still
//! possible, and the selections that are still *alive*. One dies when a piece is laid that it lacks,
//! when a tile that it needs has no placement left, or when too few cells can be covered for it.
//!
//! A node branches on a tile or on a cell, whichever has fewer placements. The last branch does
//! without: the tile is not used again, or the cell stays empty.
//!
//! Fillers fit wherever there is room, so they are laid last, with no search.

use std::iter::repeat_n;
use std::ops::Range;

use super::batch::{lowest, size, Members, SelectionBatch};
use super::possible::{Placement, Possible, TileGroup};
use super::tally::CellCounts;
use crate::engine::packing::clock::Clock;
use crate::engine::packing::Instance;
use crate::math::bits::Bits;
use crate::puzzle::lists::Lists;
use crate::puzzle::{Id, Symmetry};
use crate::runtime::Result;

const STEPS_PER_NODE: usize = 8;
/// So many bits of placements are tested in a step.
const BITS_PER_STEP: usize = 256;

/// What became of a batch.
pub(super) struct BatchResult {
    /// The placements of the best selection that was fitted, and its value.
    pub(super) fitted: Option<(Vec<Id>, u64)>,
    /// Whether it is proved that no better one fits. If not, the steps ran out.
    pub(super) is_settled: bool,
}

/// One of `count` searches that divide the placements of the second piece, and its steps.
#[derive(Clone, Copy)]
pub(super) struct Share {
    pub(super) index: usize,
    pub(super) count: usize,
    pub(super) steps: u64,
}

#[derive(Clone, Copy)]
enum Branch {
    /// Where the next copy lies, for the group at this index. Copies are laid in order.
    Tile(usize),
    Cell(usize),
}

/// A search in which a `B` has a bit for each cell.
struct Fitter<'s, B> {
    instance: Instance<'s>,
    batch: &'s SelectionBatch<'s>,
    symmetries: &'s [Symmetry],
    possible: Possible<B>,
    laid: Vec<Id>,
    laid_copies: Vec<usize>,
    laid_area: usize,
    /// The selections that are better than any that has been fitted.
    wanted: Members,
    outcome: BatchResult,
    share: Share,
    last_step: u64,
}

/// Does one `share` of the search. The `symmetries` must leave each tile as it is.
pub(super) fn fit<B: Bits>(
    instance: Instance<'_>,
    batch: &SelectionBatch<'_>,
    symmetries: &[Symmetry],
    share: Share,
    clock: &mut Clock<'_>,
) -> Result<BatchResult> {
    let mut search = Fitter::<B> {
        instance,
        batch,
        symmetries,
        possible: Possible::new(instance.puzzle.memory()),
        laid: Vec::new(),
        laid_copies: vec![0; instance.stock.items().len()],
        laid_area: 0,
        wanted: batch.all(),
        outcome: BatchResult { fitted: None, is_settled: true },
        share,
        last_step: 0,
    };
    search.list_all(clock)?;
    search.last_step = clock.steps().saturating_add(share.steps);
    search.visit(0..search.possible.groups.len(), batch.all(), clock)?;
    Ok(search.outcome)
}

impl<B: Bits> Fitter<'_, B> {
    fn list_all(&mut self, clock: &mut Clock<'_>) -> Result<()> {
        let instance = self.instance;
        let is_used = |&id: &Id| self.needing(instance.tile(id)) != Members::NONE;
        let used = instance.puzzle.placements().filter(is_used);
        let tiles = instance.stock.items().len();
        let by_tile = Lists::grouped(tiles, used.map(|id| (instance.tile(id) as Id, id)));
        for tile in (0..tiles).filter(|&tile| !by_tile.get(tile as Id).is_empty()) {
            self.possible.push_all(tile, by_tile.get(tile as Id), instance.puzzle)?;
        }
        clock.spend(instance.puzzle.placements().len() + 4 * by_tile.items().len())
    }

    /// The selections that need another copy of `tile`.
    fn needing(&self, tile: usize) -> Members {
        self.batch.with_more(tile, self.laid_copies[tile])
    }

    /// Whether no symmetry takes a placement to an earlier one. The first piece needs no others.
    fn is_first_image(&self, placement: Id) -> bool {
        let puzzle = self.instance.puzzle;
        self.symmetries.iter().all(|symmetry| puzzle.image(placement, symmetry) >= placement)
    }

    /// Tries to finish the `alive` selections with the placements of `groups`.
    fn visit(
        &mut self,
        groups: Range<usize>,
        mut alive: Members,
        clock: &mut Clock<'_>,
    ) -> Result<()> {
        let finished = alive & self.batch.within(self.laid_area);
        if finished != Members::NONE {
            self.record(lowest(finished));
        }
        loop {
            clock.spend(STEPS_PER_NODE + groups.len())?;
            let coverable = self.coverable(groups.clone(), &mut alive);
            if alive == Members::NONE {
                return Ok(());
            }
            if clock.steps() > self.last_step {
                self.outcome.is_settled = false;
                self.wanted = Members::NONE;
                return Ok(());
            }
            match self.choose(groups.clone(), alive, coverable, clock)? {
                Branch::Tile(index) => {
                    let group = self.possible.groups[index];
                    for position in group.positions() {
                        let placement = self.possible.placements[position];
                        if self.laid.is_empty() && !self.is_first_image(placement.id) {
                            continue;
                        }
                        self.possible.groups[index].start = position;
                        self.lay(placement, group.tile, groups.clone(), alive, clock)?;
                    }
                    self.possible.groups[index] = group;
                    alive = alive & !self.needing(group.tile);
                }
                Branch::Cell(cell) => {
                    let cell = B::single(cell);
                    for index in groups.clone() {
                        let TileGroup { tile, start, end, .. } = self.possible.groups[index];
                        for position in start..end {
                            let placement = self.possible.placements[position];
                            if placement.cells.meets(cell) {
                                self.lay(placement, tile, groups.clone(), alive, clock)?;
                            }
                        }
                    }
                    let cells_left = self.laid_area + size(coverable) - 1;
                    alive = alive & self.batch.within(cells_left);
                    return self.descend(groups, cell, alive, clock);
                }
            }
        }
    }

    /// The cells that the tiles of the `alive` selections can cover. Those that need more die.
    fn coverable(&self, groups: Range<usize>, alive: &mut Members) -> B {
        *alive = *alive & self.wanted;
        loop {
            let mut cells = B::NONE;
            for group in &self.possible.groups[groups.clone()] {
                if alive.meets(self.needing(group.tile)) {
                    cells = cells | group.reach;
                }
            }
            let survivors = *alive & self.batch.within(self.laid_area + size(cells));
            if survivors == *alive {
                return cells;
            }
            *alive = survivors;
        }
    }

    fn choose(
        &self,
        groups: Range<usize>,
        alive: Members,
        coverable: B,
        clock: &mut Clock<'_>,
    ) -> Result<Branch> {
        let mut tally = CellCounts::new();
        let mut narrowest = groups.start;
        let mut fewest = usize::MAX;
        let all = size(alive);
        for index in groups {
            let TileGroup { tile, start, end, .. } = self.possible.groups[index];
            let needing = size(alive & self.needing(tile));
            if needing == 0 {
                continue;
            }
            // A branch on a tile that few selections need leaves most of them to do.
            let width = (end - start) * all / needing;
            if width < fewest {
                fewest = width;
                narrowest = index;
            }
            for placement in &self.possible.placements[start..end] {
                tally.add(placement.cells);
            }
            clock.spend(1 + (end - start) * B::WIDTH / BITS_PER_STEP)?;
        }
        // The first branch is on a tile, so that it can skip symmetric images.
        let Some((cell, count)) = tally.least(coverable).filter(|_| !self.laid.is_empty()) else {
            return Ok(Branch::Tile(narrowest));
        };
        // An empty cell rules out little, so the more may stay empty, the less this branch is worth.
        let smaller_areas = (0..self.laid_area + size(coverable)).rev();
        let slack = smaller_areas.take_while(|&area| alive.meets(self.batch.within(area))).count();
        if (count + slack) * (slack + 1) < fewest {
            return Ok(Branch::Cell(cell));
        }
        Ok(Branch::Tile(narrowest))
    }

    /// Tries a `placement` of `tile`, and takes it back.
    fn lay(
        &mut self,
        placement: Placement<B>,
        tile: usize,
        groups: Range<usize>,
        alive: Members,
        clock: &mut Clock<'_>,
    ) -> Result<()> {
        if let [first] = self.laid[..] {
            if (first as usize + placement.id as usize) % self.share.count != self.share.index {
                return Ok(());
            }
        }
        let alive = alive & self.needing(tile);
        let area = self.instance.stock.items()[tile].area;
        self.laid.push(placement.id);
        self.laid_copies[tile] += 1;
        self.laid_area += area;
        self.descend(groups, placement.cells, alive, clock)?;
        self.laid.pop();
        self.laid_copies[tile] -= 1;
        self.laid_area -= area;
        Ok(())
    }

    /// Visits the node that has those placements of `groups` that avoid the `taken` cells.
    fn descend(
        &mut self,
        groups: Range<usize>,
        taken: B,
        mut alive: Members,
        clock: &mut Clock<'_>,
    ) -> Result<()> {
        alive = alive & self.wanted;
        if alive == Members::NONE {
            return Ok(());
        }
        let mut tested = 0;
        for index in groups.clone() {
            let old = self.possible.groups[index];
            if !alive.meets(self.needing(old.tile)) {
                continue;
            }
            let most_copies =
                self.laid_copies[old.tile] + self.possible.push_avoiding(old, taken)?;
            alive = alive & !self.batch.with_more(old.tile, most_copies);
            tested += old.positions().len();
        }
        clock.spend(STEPS_PER_NODE + groups.len() + tested * B::WIDTH / BITS_PER_STEP)?;
        if alive != Members::NONE {
            self.visit(groups.end..self.possible.groups.len(), alive, clock)?;
        }
        self.possible.groups.truncate(groups.end);
        Ok(())
    }

    /// Keeps what is laid as the selection at `index`, with each twin in its place and the fillers added.
    fn record(&mut self, index: usize) {
        let instance @ Instance { puzzle, .. } = self.instance;
        let selection = &self.batch.selections[index];
        let is_free = |cell: &Id| !self.laid.iter().any(|&id| puzzle.cells(id).contains(cell));
        let mut free = puzzle.all_cells().filter(is_free);
        let mut placements = Vec::new();
        for shape in self.batch.shapes {
            let mut laid = self.laid.iter().filter(|&&id| instance.tile(id) == shape.tiles[0]);
            for &tile in shape.tiles.iter().flat_map(|tile| repeat_n(tile, selection.copies[*tile]))
            {
                let cells = match laid.next() {
                    Some(&id) => puzzle.cells(id),
                    None => &[free.next().expect("there is room for the fillers")],
                };
                let is_there = |&id: &Id| instance.tile(id) == tile && puzzle.cells(id) == cells;
                placements.push(puzzle.starting_at(cells[0]).find(is_there).expect("it is a twin"));
            }
        }
        self.outcome.fitted = Some((placements, selection.value));
        self.wanted = self.batch.better_than(index);
    }
}
