//! Finds the motions that take a space, its tiles and their supplies to themselves.

use grid_core::board::Square;
use grid_core::space::Point;
use grid_core::tiles::TileSet;
use grid_core::Grid;
use itertools::{Either, Itertools};

use super::form::{self, Dot};
use super::motion::{rearrangements, Extent, Motion, Rearrangement, Shifts};
use super::{BoardPuzzle, Bounds, PlacedTile, Space};
use crate::math::sort;
use crate::puzzle::{Id, Symmetry};
use crate::runtime::{bytes_of, OutOfMemory};

/// A board with more cells than this slides in too many ways for a list of them to pay.
const MOST_SLIDING_CELLS: usize = 256;

impl BoardPuzzle {
    /// Every symmetry but the identity. The puzzle must be that of `tiles`.
    pub(crate) fn symmetries(&self, tiles: &TileSet) -> Result<Vec<Symmetry>, OutOfMemory> {
        self.symmetries_with(tiles, Shifts::All)
    }

    /// Enough of them to shorten a count. With the identity, they form a group.
    pub(crate) fn handy_symmetries(&self, tiles: &TileSet) -> Result<Vec<Symmetry>, OutOfMemory> {
        let is_small = self.places.len() <= MOST_SLIDING_CELLS;
        self.symmetries_with(tiles, if is_small { Shifts::All } else { Shifts::None })
    }

    fn symmetries_with(
        &self,
        tiles: &TileSet,
        shifts: Shifts,
    ) -> Result<Vec<Symmetry>, OutOfMemory> {
        let ground = &*self.ground;
        let (layout, size) = (ground.layout, ground.size);
        let extent = Extent::of(layout, self.places.iter().copied());
        let Some(extent) = extent.filter(|_| !self.is_folded()) else { return Ok(Vec::new()) };
        let memory = self.puzzle.memory();
        let bounds = Bounds::around(self.places.iter().copied());
        let _numbers_claim = memory.reserve(bytes_of::<Option<Id>>(bounds.size.area()))?;
        let mut numbers = Grid::from_fn(bounds.size, |_| None);
        for (&place, number) in self.places.iter().zip(0..) {
            numbers[bounds.inside(place)] = Some(number);
        }
        let twins = self.twins();

        let candidates = match &ground.kept {
            Some(kept) => Either::Left(kept.iter().cloned()),
            None => Either::Right(rearrangements(layout, size, extent, tiles, shifts)),
        };
        let mut symmetries = Vec::new();
        for Rearrangement { motion, mut tiles } in candidates {
            let ids = self.places.len() + 2 * twins.len();
            let _claim = memory.reserve(bytes_of::<Id>(ids) + bytes_of::<usize>(tiles.len()))?;
            let image = |&place| {
                let image = motion.cell(layout, size, place).filter(|&it| bounds.contains(it))?;
                let is_alike = ground.marks.as_ref().is_none_or(|it| it[image] == it[place]);
                numbers[bounds.inside(image)].filter(|_| is_alike)
            };
            let Some(cells) = self.places.iter().map(image).collect() else { continue };
            tiles.extend(ground.gap);
            let mut symmetry = Symmetry { cells, tiles, twins: Vec::new(), _claim };
            let with_image = |&twin: &Id| (twin, self.image_of_twin(twin, motion, &symmetry));
            symmetry.twins = twins.iter().map(with_image).collect();
            symmetries.push(symmetry);
        }
        Ok(symmetries)
    }

    /// The placements that have the tile and the cells of another, in rising order.
    fn twins(&self) -> Vec<Id> {
        let puzzle = &self.puzzle;
        let mut twins = Vec::new();
        if !self.ground.may_have_twins {
            return twins;
        }
        let key = |&placement: &Id| (puzzle.tiles(placement), puzzle.cells(placement));
        for cell in puzzle.all_cells() {
            let mut placements = puzzle.starting_at(cell).collect_vec();
            sort::by_key(&mut placements, key);
            let alike = placements.chunk_by(|one, other| key(one) == key(other));
            twins.extend(alike.filter(|alike| alike.len() > 1).flatten());
        }
        twins.sort_unstable();
        twins
    }

    fn image_of_twin(&self, twin: Id, motion: Motion, symmetry: &Symmetry) -> Id {
        let (layout, size) = (self.ground.layout, self.ground.size);
        let moved = |(point, colour): Dot| Some((motion.point(layout.lattice(), point)?, colour));
        let dots = form::settled(self.dots(twin).filter_map(moved).collect(), layout, size);
        let mut images = self.puzzle.possible_images(twin, symmetry);
        let image = images.find(|&image| self.dots(image).eq(dots.iter().copied()));
        image.expect("a symmetry keeps the placements")
    }
}

/// All that keeps a `space`, its `tiles`, and the `pieces` that lie on it, in reading order.
pub(super) fn of_position(
    space: Space<'_>,
    tiles: &TileSet,
    pieces: &[PlacedTile],
) -> Vec<Rearrangement> {
    let (layout, size) = (space.layout, space.size());
    let sites = || space.sites.cells_with(Square::Open);
    let Some(extent) = Extent::of(layout, sites()) else { return Vec::new() };
    let keeps = |Rearrangement { motion, tiles }: &Rearrangement| {
        let site_image = |cell| {
            let image = motion.cell(layout, size, cell)?;
            (space.has(image) && space.mark(image) == space.mark(cell)).then_some(image)
        };
        let piece_image = |piece: &PlacedTile| {
            piece.cells.iter().try_for_each(|&cell| site_image(cell).map(drop))?;
            let moved = |point: Point| Some((motion.point(layout.lattice(), point)?, 0));
            let dots =
                form::settled(piece.points(layout).filter_map(moved).collect(), layout, size);
            Some(PlacedTile::of_dots(tiles[piece.tile], dots.into_iter(), layout, size))
        };
        let is_a_piece = |image: PlacedTile| {
            let found = pieces.binary_search_by_key(&image.cells[0], |piece| piece.cells[0]);
            found.is_ok_and(|index| pieces[index] == image)
        };
        pieces.iter().all(|piece| piece_image(piece).is_some_and(is_a_piece))
            && sites().all(|cell| site_image(cell).is_some())
    };
    rearrangements(layout, size, extent, tiles, Shifts::All).filter(keeps).collect()
}
