//! A puzzle that remembers where in its space each cell lies.

use std::sync::Arc;

use grid_core::space::{Layout, Polyform};
use grid_core::tiles::{Tile, TileSet};
use grid_core::{Cell, Grid, Size};

use super::form::{Dot, Form};
use super::motion::Rearrangement;
use super::Space;
use crate::puzzle::{Id, Puzzle, Symmetry};
use crate::runtime::{bytes_of, Claim, Memory, OutOfMemory};

/// A puzzle, and where each of its cells lies on the board.
pub(crate) struct BoardPuzzle {
    pub(crate) puzzle: Puzzle,
    pub(super) places: Vec<Cell>,
    pub(super) ground: Arc<Ground>,
    /// If the board is folded, the least place in each orbit of cells. It is the same in any order.
    pub(super) least_places: Option<Vec<Cell>>,
    pub(super) _claim: Claim,
}

/// What a puzzle keeps of its space, however its cells are numbered.
pub(super) struct Ground {
    pub(super) layout: Layout,
    /// That of the drawing.
    pub(super) size: Size,
    /// See [`Space::as_flat`].
    pub(super) is_flat: bool,
    /// The number of the tile that stands for an empty cell.
    pub(super) gap: Option<usize>,
    /// The form of each kind of placement. A flat board needs none.
    pub(super) forms: Vec<Form>,
    /// Whether two placements of one tile might have the same cells.
    pub(super) may_have_twins: bool,
    /// The [mark](Space::mark) of each cell, unless none has any.
    pub(super) marks: Option<Grid<u16>>,
    pub(super) kept: Option<Vec<Rearrangement>>,
    _claim: Claim,
}

impl Ground {
    /// The forms are those of the `used` tiles, in that order.
    pub(super) fn new(
        space: Space<'_>,
        tiles: &TileSet,
        used: &[usize],
        memory: &Memory,
    ) -> Result<Self, OutOfMemory> {
        let (layout, size) = (space.layout, space.size());
        let is_coloured = |shape: &Polyform| !shape.colours().is_empty();
        let has_coloured_tiles = tiles.tiles().iter().map(Tile::shape).any(is_coloured);
        let is_flat = space.as_flat().is_some() && !has_coloured_tiles;
        let has_marks = space.optional.is_some() || space.colours.is_some();
        let formed = if is_flat { &[] } else { used };
        let form_bytes: usize =
            formed.iter().map(|&it| Form::bytes_of_all(it, tiles, layout)).sum();
        let mark_bytes = if has_marks { bytes_of::<u16>(size.area()) } else { 0 };
        let _claim = memory.reserve(form_bytes + mark_bytes)?;
        Ok(Self {
            layout,
            size,
            is_flat,
            gap: space.optional.map(|_| tiles.tiles().len()),
            forms: formed.iter().flat_map(|&tile| Form::all(tile, tiles, layout)).collect(),
            may_have_twins: layout.wrap().is_some() || has_coloured_tiles,
            marks: has_marks.then(|| Grid::from_fn(size, |cell| space.mark(cell))),
            kept: space.kept.map(<[_]>::to_vec),
            _claim,
        })
    }
}

impl BoardPuzzle {
    pub(crate) fn layout(&self) -> Layout {
        self.ground.layout
    }

    pub(crate) fn drawing_size(&self) -> Size {
        self.ground.size
    }

    /// Whether its space is a [flat](Space::as_flat) one. A folded board is not.
    pub(super) fn is_flat(&self) -> bool {
        self.ground.is_flat && !self.is_folded()
    }

    /// Whether a placement only leaves a cell empty.
    pub(crate) fn is_gap(&self, placement: Id) -> bool {
        self.ground.gap == Some(self.puzzle.tiles(placement)[0])
    }

    /// The dots of a placement that is no gap, on a board that is neither flat nor folded. Its first
    /// cell in reading order has its own point, and the others go on from there past any join.
    pub(super) fn dots(&self, placement: Id) -> impl Iterator<Item = Dot> + '_ {
        let first = self.puzzle.cells(placement).iter().map(|&cell| self.place(cell)).min();
        let form = &self.ground.forms[self.puzzle.kind(placement)];
        form.dots(self.layout(), first.expect("a placement has a cell"))
    }

    pub(crate) fn place(&self, cell: Id) -> Cell {
        self.places[cell as usize]
    }

    /// A place that tells `cell` from all the others, however the cells have been numbered.
    pub(crate) fn lasting_place(&self, cell: Id) -> Cell {
        self.least_places.as_ref().unwrap_or(&self.places)[cell as usize]
    }

    pub(crate) fn is_folded(&self) -> bool {
        self.least_places.is_some()
    }

    /// See [`Puzzle::quotient`]. An orbit of cells lies where its first cell does.
    pub(crate) fn quotient(&self, symmetry: &Symmetry) -> Result<Self, OutOfMemory> {
        let quotient = self.puzzle.quotient(symmetry)?;
        let firsts = &quotient.representatives;
        let least_place = |&first: &Id| {
            let places = symmetry.orbit(first).map(|cell| self.place(cell));
            places.min().expect("an orbit has a cell")
        };
        self.with_places(quotient.puzzle, firsts, Some(firsts.iter().map(least_place).collect()))
    }

    /// The same puzzle, in which each of the `preferred` placements is the first at its cell. They
    /// must be in rising order.
    pub(crate) fn preferring(&self, preferred: &[Id]) -> Result<Self, OutOfMemory> {
        let all = self.puzzle.placements();
        let ids = all.len() + self.places.len();
        let _claim = self.puzzle.memory().reserve(bytes_of::<Id>(ids))?;
        let mut placements = Vec::with_capacity(all.len());
        placements.extend(preferred);
        placements.extend(all.filter(|placement| preferred.binary_search(placement).is_err()));
        let cells: Vec<Id> = self.puzzle.all_cells().collect();
        self.derived(self.puzzle.with_only(&placements)?, &cells)
    }

    /// See [`Puzzle::renumbered`].
    pub(crate) fn renumbered(&self, order: &[Id]) -> Result<Self, OutOfMemory> {
        self.derived(self.puzzle.renumbered(order)?, order)
    }

    /// `puzzle`, whose cell `i` lies where cell `sources[i]` of this one does.
    fn derived(&self, puzzle: Puzzle, sources: &[Id]) -> Result<Self, OutOfMemory> {
        let least_places = || sources.iter().map(|&cell| self.lasting_place(cell)).collect();
        self.with_places(puzzle, sources, self.is_folded().then(least_places))
    }

    fn with_places(
        &self,
        puzzle: Puzzle,
        sources: &[Id],
        least_places: Option<Vec<Cell>>,
    ) -> Result<Self, OutOfMemory> {
        let all_places = sources.len() + least_places.as_ref().map_or(0, Vec::len);
        let _claim = puzzle.memory().reserve(bytes_of::<Cell>(all_places))?;
        let places = sources.iter().map(|&cell| self.place(cell)).collect();
        Ok(Self { puzzle, places, ground: self.ground.clone(), least_places, _claim })
    }
}
