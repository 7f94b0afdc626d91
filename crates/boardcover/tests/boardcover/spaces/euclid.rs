//! Tilings in any space by plain geometry: cells are their centres, and turns are matrices. It shares
//! no lattice, no turn and no rule for joins with the library.

use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::TAU;

use grid_core::board::Square;
use grid_core::space::{Lattice, Layout, Point, Region, Wrap};
use grid_core::tiles::{Tile, TileSet};
use grid_core::{Cell, Turns};
use itertools::{iproduct, Itertools};

/// Right, down, and into the page.
type Spot = [f64; 3];
/// A spot that is rounded, so that it can be compared.
type Key = [i64; 3];
type Matrix = [Spot; 3];

/// A tile, and the centres of its cells and of the sides that hold it together.
type Placement = (usize, BTreeSet<Key>);
/// The numbers of some placements, in rising order.
pub(super) type Choice = Vec<usize>;

/// The most steps that a listing may take.
const PATIENCE: u32 = 20_000;

pub(super) struct Euclid<'a> {
    region: &'a Region,
    tiles: &'a TileSet,
    sites: BTreeMap<Key, (Cell, Spot)>,
    placements: Vec<Placement>,
}

impl<'a> Euclid<'a> {
    pub(super) fn new(region: &'a Region, tiles: &'a TileSet) -> Self {
        let layout = region.layout();
        let located = |cell| (cell, centre(layout.lattice(), layout.point(cell)));
        let sites = region.sites().cells_with(Square::Open).map(located);
        let sites = sites.map(|(cell, spot)| (key(spot), (cell, spot))).collect();
        let mut euclid = Self { region, tiles, sites, placements: Vec::new() };
        euclid.placements = euclid.list_placements().into_iter().collect();
        euclid
    }

    fn list_placements(&self) -> BTreeSet<Placement> {
        let (layout, lattice) = (self.region.layout(), self.tiles.lattice());
        let mut placements = BTreeSet::new();
        for (index, tile) in self.tiles.tiles().iter().enumerate() {
            let first = tile.shape().points().next().unwrap();
            let spots = spots(tile);
            for (turn, &(cell, _)) in
                iproduct!(matrices(lattice, self.tiles.turns()), self.sites.values())
            {
                let Some(motion) = motion(lattice, turn, first, layout.point(cell)) else {
                    continue;
                };
                let keys = spots.iter().map(|&spot| key(self.folded(motion(spot)))).collect_vec();
                let cells = &keys[..tile.area()];
                if cells.iter().all_unique() && cells.iter().all(|it| self.sites.contains_key(it)) {
                    placements.insert((index, keys.into_iter().collect()));
                }
            }
        }
        placements
    }

    /// The tile and the cells of a placement.
    pub(super) fn piece(&self, placement: usize) -> (usize, Vec<Cell>) {
        let (tile, keys) = &self.placements[placement];
        (*tile, keys.iter().filter_map(|key| Some(self.sites.get(key)?.0)).sorted().collect())
    }

    /// The number of the placement of `tile` on some `points`, which go on past any join.
    pub(super) fn number(&self, tile: usize, points: impl Iterator<Item = Point>) -> usize {
        let spots = with_sides(self.tiles.lattice(), points);
        let keys = spots.into_iter().map(|spot| key(self.folded(spot))).collect();
        self.placements.binary_search(&(tile, keys)).expect("it is a placement")
    }

    /// Every tiling, or `None` if there are too many to list.
    pub(super) fn tilings(&self) -> Option<BTreeSet<Choice>> {
        let pieces =
            (0..self.placements.len()).map(|placement| self.piece(placement)).collect_vec();
        let all = self.region.sites().cells_with(Square::Open).collect_vec();
        let mut stack = vec![(all, Choice::new())];
        let mut found = BTreeSet::new();
        for _ in 0..PATIENCE {
            let Some((free, chosen)) = stack.pop() else { return Some(found) };
            let copies = |tile| chosen.iter().filter(|&&it| pieces[it].0 == tile).count() as u64;
            let Some(&first) = free.first() else {
                let mut tiles = self.tiles.tiles().iter().enumerate();
                if tiles.all(|(index, tile)| tile.supply().allows(copies(index))) {
                    found.insert(chosen.into_iter().sorted().collect());
                }
                continue;
            };
            if self.is_optional(first) {
                stack.push((free[1..].to_vec(), chosen.clone()));
            }
            for (placement, (tile, cells)) in pieces.iter().enumerate() {
                let fits = cells[0] == first && cells.iter().all(|cell| free.contains(cell));
                if fits && self.tiles.tiles()[*tile].supply().most() != Some(copies(*tile)) {
                    let rest = free.iter().copied().filter(|cell| !cells.contains(cell)).collect();
                    stack.push((rest, [&chosen[..], &[placement]].concat()));
                }
            }
        }
        None
    }

    /// What each symmetry makes of each placement. A tile that may not be used stays as it is.
    pub(super) fn symmetries(&self) -> BTreeSet<Vec<usize>> {
        let (layout, lattice) = (self.region.layout(), self.tiles.lattice());
        let mut symmetries = BTreeSet::from([(0..self.placements.len()).collect()]);
        let Some(&(first, _)) = self.sites.values().next() else { return symmetries };
        for turn in matrices(lattice, Turns::Free) {
            let Some(tiles) = self.tile_images(turn) else { continue };
            for &(cell, _) in self.sites.values() {
                let motion = motion(lattice, turn, layout.point(first), layout.point(cell));
                let Some(motion) = motion.filter(|motion| self.is_kept_by(motion)) else {
                    continue;
                };
                let moved = |key: &Key| self::key(self.folded(motion(self.exact(*key))));
                let image = |(number, (tile, keys)): (usize, &Placement)| {
                    if self.tiles.tiles()[*tile].supply().most() == Some(0) {
                        return number;
                    }
                    let image = (tiles[*tile], keys.iter().map(moved).collect());
                    self.placements.binary_search(&image).unwrap()
                };
                symmetries.insert(self.placements.iter().enumerate().map(image).collect());
            }
        }
        symmetries
    }

    fn is_kept_by(&self, motion: &dyn Fn(Spot) -> Spot) -> bool {
        let size = self.region.size();
        let image = |spot| key(self.folded(motion(spot)));
        let keeps_site = |&(cell, spot): &(Cell, Spot)| {
            let image = self.sites.get(&image(spot));
            image.is_some_and(|&(image, _)| self.is_optional(image) == self.is_optional(cell))
        };
        // Two spots that a join makes one must stay one.
        let beyond = [[size.columns as f64 + 0.1, 0.2, 0.0], [0.1, size.rows as f64 + 0.2, 0.0]];
        self.sites.values().all(keeps_site)
            && beyond.into_iter().all(|spot| image(spot) == image(self.folded(spot)))
    }

    /// Tiles of one shape and supply are paired with their images in order.
    fn tile_images(&self, turn: Matrix) -> Option<Vec<usize>> {
        let all = self.tiles.tiles();
        let allowed = matrices(self.tiles.lattice(), self.tiles.turns());
        let shape = |tile: &Tile, first: Matrix| {
            let turned = |then: &Matrix| {
                let spots = outline(tile).into_iter().map(|it| product(*then, product(first, it)));
                let spots = spots.sorted_by_key(|&spot| key(spot)).collect_vec();
                spots.iter().map(|&spot| key(difference(spot, spots[0]))).collect_vec()
            };
            (allowed.iter().map(turned).min(), tile.supply())
        };
        let own = all.iter().map(|tile| shape(tile, allowed[0])).collect_vec();
        let image = |(index, tile): (usize, &Tile)| {
            if tile.supply().most() == Some(0) {
                return Some(index);
            }
            let rank = own[..index].iter().filter(|&other| *other == own[index]).count();
            let turned = shape(tile, turn);
            own.iter().positions(|other| *other == turned).nth(rank)
        };
        all.iter().enumerate().map(image).collect()
    }

    fn is_optional(&self, cell: Cell) -> bool {
        self.region.optional().is_some_and(|optional| optional[cell])
    }

    /// The centre of a site or of a side that was rounded to `key`.
    fn exact(&self, key: Key) -> Spot {
        let height = if self.tiles.lattice().is_staggered() { 3f64.sqrt() / 12.0 } else { 0.5 };
        let nearest = |value: i64, unit: f64| (value as f64 / 1000.0 / unit).round() * unit;
        [nearest(key[0], 0.25), nearest(key[1], height), nearest(key[2], 0.5)]
    }

    /// The spot of the drawing that `spot` is, once the edges are joined.
    fn folded(&self, [mut x, mut y, z]: Spot) -> Spot {
        let Layout::Wrapped(wrap) = self.region.layout() else { return [x, y, z] };
        let (height, width) = (self.region.size().rows as f64, self.region.size().columns as f64);
        let laps = ((x + 0.25) / width).floor();
        x -= laps * width;
        if matches!(wrap, Wrap::Moebius | Wrap::Klein) && laps % 2.0 != 0.0 {
            y = height - 1.0 - y;
        }
        if matches!(wrap, Wrap::Torus | Wrap::Klein) {
            y -= ((y + 0.25) / height).floor() * height;
        }
        [x, y, z]
    }
}

/// The least of the images of `choice`.
pub(super) fn class<'s>(
    choice: &Choice,
    symmetries: impl IntoIterator<Item = &'s Vec<usize>>,
) -> Choice {
    let image = |images: &Vec<usize>| choice.iter().map(|&it| images[it]).sorted().collect();
    symmetries.into_iter().map(image).min().unwrap()
}

fn centre(lattice: Lattice, point: Point) -> Spot {
    let [row, column, layer] = [point.row, point.column, point.layer].map(f64::from);
    let height = 3f64.sqrt() / 2.0;
    match lattice {
        Lattice::Square | Lattice::Cube => [column, row, layer],
        Lattice::Hex => [column / 2.0, row * height, 0.0],
        Lattice::Triangle if point.is_even() => [column / 2.0, (row + 2.0 / 3.0) * height, 0.0],
        Lattice::Triangle => [column / 2.0, (row + 1.0 / 3.0) * height, 0.0],
    }
}

fn spots(tile: &Tile) -> Vec<Spot> {
    with_sides(tile.shape().layout().lattice(), tile.shape().points())
}

/// The centres of some cells, and then those of the sides between them.
fn with_sides(lattice: Lattice, points: impl Iterator<Item = Point>) -> Vec<Spot> {
    let reach = if lattice == Lattice::Triangle { 0.6 } else { 1.1 };
    let centres = points.map(|point| centre(lattice, point)).collect_vec();
    let pairs = iproduct!(&centres, &centres).filter(|(one, other)| one < other);
    let touching = pairs.filter(|(&one, &other)| {
        let step = difference(one, other);
        dot(step, step) < reach * reach
    });
    let sides = touching.map(|(one, other)| [0, 1, 2].map(|axis| one[axis].midpoint(other[axis])));
    centres.iter().copied().chain(sides).collect()
}

/// Spots that tell the shape of a tile. A lone triangle needs its corners for that.
fn outline(tile: &Tile) -> Vec<Spot> {
    let shape = tile.shape();
    let (lattice, first) = (shape.layout().lattice(), shape.points().next().unwrap());
    if lattice == Lattice::Triangle && tile.area() == 1 {
        let [x, y, _] = centre(lattice, first);
        let up = if first.is_even() { 1.0 } else { -1.0 } / 3f64.sqrt();
        return vec![[x, y - up, 0.0], [x - 0.5, y + up / 2.0, 0.0], [x + 0.5, y + up / 2.0, 0.0]];
    }
    spots(tile)
}

/// The motion with this `turn` that takes one point to another, if it keeps the lattice.
fn motion(lattice: Lattice, turn: Matrix, from: Point, to: Point) -> Option<impl Fn(Spot) -> Spot> {
    let shift = difference(product(turn, centre(lattice, from)), centre(lattice, to));
    let motion = move |spot| difference(product(turn, spot), shift);
    let beside = from + Point::new(0, 1, 0);
    let mut near = iproduct!(-1..=1, -1..=1).map(|(down, right)| to + Point::new(down, right, 0));
    let keeps_lattice = lattice != Lattice::Triangle
        || near.any(|point| key(centre(lattice, point)) == key(motion(centre(lattice, beside))));
    keeps_lattice.then_some(motion)
}

/// The turns that `turns` allows, the identity first.
fn matrices(lattice: Lattice, turns: Turns) -> Vec<Matrix> {
    let about_z = |sides: u8, step: u8, flip: f64| {
        let (sin, cos) = (TAU * f64::from(step) / f64::from(sides)).sin_cos();
        [[flip * cos, -sin, 0.0], [flip * sin, cos, 0.0], [0.0, 0.0, 1.0]]
    };
    let axes = iproduct!(0..3, [1.0, -1.0])
        .map(|(axis, sign)| [0, 1, 2].map(|it| sign * f64::from(it == axis)));
    let sides = if lattice.is_staggered() { 6 } else { 4 };
    let mut all: Vec<Matrix> = match lattice {
        Lattice::Cube => iproduct!(axes.clone(), axes.clone(), axes).map(Matrix::from).collect(),
        _ => iproduct!([1.0, -1.0], 0..sides)
            .map(|(flip, step)| about_z(sides, step, flip))
            .collect(),
    };
    all.retain(|&[a, b, c]| {
        let cross = [0, 1, 2]
            .map(|it| b[(it + 1) % 3] * c[(it + 2) % 3] - b[(it + 2) % 3] * c[(it + 1) % 3]);
        dot(a, cross) > 0.5 || (turns == Turns::Free && dot(a, cross) < -0.5)
    });
    all.truncate(if turns == Turns::Fixed { 1 } else { usize::MAX });
    all
}

fn product(matrix: Matrix, spot: Spot) -> Spot {
    matrix.map(|row| dot(row, spot))
}

fn dot(one: Spot, other: Spot) -> f64 {
    one[0] * other[0] + one[1] * other[1] + one[2] * other[2]
}

fn difference(one: Spot, other: Spot) -> Spot {
    [0, 1, 2].map(|axis| one[axis] - other[axis])
}

fn key(spot: Spot) -> Key {
    spot.map(|value| (value * 1000.0).round() as i64)
}
