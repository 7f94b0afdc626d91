//! Makes a puzzle of a space and its tiles.

use std::sync::Arc;

use grid_core::board::Square;
use grid_core::space::Polyform;
use grid_core::tiles::{Tile, TileSet};
use grid_core::{Cell, Grid};
use itertools::Itertools;

use super::board_puzzle::Ground;
use super::flat::lines;
use super::form::Form;
use super::motion::Extent;
use super::{BoardPuzzle, Order, Space};
use crate::puzzle::builder::{Builder, Capacity};
use crate::puzzle::{Id, Limit};
use crate::runtime::{bytes_of, Memory, OutOfMemory};

/// The most that a cell has, on any lattice.
const MOST_NEIGHBOURS: usize = 6;

impl BoardPuzzle {
    /// Every placement of `tiles` in `space`. The sites are numbered [across](Order::Across) it,
    /// which for most boards is the order that is wanted.
    pub(crate) fn new(
        space: Space<'_>,
        tiles: &TileSet,
        memory: &Memory,
    ) -> Result<Self, OutOfMemory> {
        Self::of_some_tiles(space, tiles, &|_| true, memory)
    }

    /// Like [`new`](Self::new), with only the tiles whose indices are `wanted`.
    pub(crate) fn of_some_tiles(
        space: Space<'_>,
        tiles: &TileSet,
        wanted: &dyn Fn(usize) -> bool,
        memory: &Memory,
    ) -> Result<Self, OutOfMemory> {
        // A search tries placements in their order, so the tiles that must be used come first.
        let supply = |tile: usize| tiles.tiles()[tile].supply();
        let usable =
            (0..tiles.tiles().len()).filter(|&it| wanted(it) && supply(it).most() != Some(0));
        let (mut used, optional): (Vec<_>, Vec<_>) = usable.partition(|&it| supply(it).least() > 0);
        used.extend(optional);

        let area = space.area();
        let _claim = memory.reserve(bytes_of::<Cell>(area))?;
        let ground = Arc::new(Ground::new(space, tiles, &used, memory)?);
        let numbered_tiles = tiles.tiles().iter().enumerate();
        let mut limits =
            numbered_tiles.filter_map(|(index, tile)| limit(index, tile, area)).collect_vec();
        if ground.is_flat {
            let (builder, places) = lines::place(space, tiles, &used, memory)?;
            return Ok(Self {
                puzzle: builder.finish(limits),
                places,
                ground,
                least_places: None,
                _claim,
            });
        }

        let gaps = exact_gaps(tiles, area);
        let gap = ground.gap.filter(|_| gaps != Some(0));
        if let (Some(tile), Some(gaps)) = (gap, gaps) {
            limits.push(Limit { tile, least: gaps, most: gaps, area: 1 });
        }
        let places = space.sites.cells_with(Square::Open).collect_vec();
        let capacity = capacity(space, tiles, &used, &places);
        let kinds = ground.forms.iter().map(|form| form.tile).chain(gap);
        let mut builder = Builder::with_kinds(&capacity, kinds, memory)?;
        place(space, &places, &ground.forms, gap.is_some(), &mut builder, memory)?;
        let puzzle = builder.finish(limits);
        Order::Across.apply(&Self { puzzle, places, ground, least_places: None, _claim })
    }
}

/// Tries each of the `forms` at each of the `places`, which are the sites in reading order. The kind
/// of a placement is the number of its form, and the gap comes after those.
fn place(
    space: Space<'_>,
    places: &[Cell],
    forms: &[Form],
    has_gaps: bool,
    builder: &mut Builder,
    memory: &Memory,
) -> Result<(), OutOfMemory> {
    let _claim = memory.reserve(bytes_of::<Id>(space.size().area()))?;
    let mut numbers = Grid::filled(space.size(), 0);
    for (&place, number) in places.iter().zip(0..) {
        numbers[place] = number;
    }
    let mut cells = Vec::new();
    for &place in places {
        cells.clear();
        let beside = space.layout.neighbours(place, space.size());
        cells.extend(beside.filter(|&cell| cell != place && space.has(cell)));
        cells.sort_unstable();
        builder.add_cell(cells.iter().dedup().map(|&cell| numbers[cell]));
        for (kind, form) in forms.iter().enumerate() {
            if form.fits(space, place, &mut cells) {
                builder.add_placement(kind, cells.iter().map(|&cell| numbers[cell]));
            }
        }
        if has_gaps && space.is_optional(place) {
            builder.add_placement(forms.len(), [numbers[place]].into_iter());
        }
    }
    Ok(())
}

/// Each orientation that is no larger than the board has at most one placement for each site.
fn capacity(space: Space<'_>, tiles: &TileSet, used: &[usize], places: &[Cell]) -> Capacity {
    let lengths = |extent: Option<Extent>| extent.map_or([0; 3], Extent::lengths);
    let room = lengths(Extent::of(space.layout, places.iter().copied()));
    let may_fit = |shape: &&Polyform| {
        let own = lengths(Extent::of(shape.layout(), shape.cells().iter().copied()));
        space.layout.wrap().is_some() || own.iter().zip(room).all(|(&own, room)| own <= room)
    };
    let shapes = used.iter().flat_map(|&tile| tiles.tiles()[tile].orientations());
    let areas = shapes.filter(may_fit).map(|shape| shape.cells().len());
    let areas = areas.chain(space.optional.map(|_| 1)).collect_vec();
    Capacity {
        cells: places.len(),
        neighbours: places.len() * MOST_NEIGHBOURS,
        placements: places.len() * areas.len(),
        placed_cells: places.len() * areas.iter().sum::<usize>(),
    }
}

/// The limit on a tile, or `None` if its supply cannot matter on a board of so many `cells`.
fn limit(index: usize, tile: &Tile, cells: usize) -> Option<Limit> {
    let room = (cells / tile.area()) as u64;
    let least = tile.supply().least();
    let most = tile.supply().most().unwrap_or(room).min(room);
    let can_run_out = 0 < most && most < room;
    (least > 0 || can_run_out).then_some(Limit { tile: index, least, most, area: tile.area() })
}

/// How many of so many `cells` stay empty, if the supplies settle that. It spares a search much work.
fn exact_gaps(tiles: &TileSet, cells: usize) -> Option<u64> {
    tiles.tiles().iter().try_fold(cells as u64, |left, tile| {
        let copies = tile.supply().most().filter(|&most| most == tile.supply().least())?;
        Some(left.saturating_sub(copies.saturating_mul(tile.area() as u64)))
    })
}
