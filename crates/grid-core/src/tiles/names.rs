//! The standard names of tiles and of their families.

use std::collections::{BTreeSet, HashSet};

use itertools::Itertools;

use super::{Supply, TileError};
use crate::board::{Square, MAX_CELLS};
use crate::grid::Size;
use crate::polyomino::{Polyomino, ShapeError};
use crate::reader::is_digits;
use crate::space::{Geometry, Lattice, Outline, Point, Polyform};
use crate::symmetry::Turns;

/// A shape of squares or of cubes takes the first name that it matches.
#[rustfmt::skip]
const NAMES: [(&str, &str); 26] = [
    ("I1", "#"), ("I2", "##"), ("I3", "###"), ("L3", "#./##"),
    ("I4", "####"), ("O4", "##/##"), ("T4", "###/.#."), ("S4", ".##/##."), ("Z4", "##./.##"),
    ("L4", "#./#./##"), ("J4", ".#/.#/##"),
    ("A4", "##|.#/#.|.."), ("B4", "##|../#.|#."), ("P4", "##|#./#.|.."),
    ("F5", ".##/##./.#."), ("I5", "#####"), ("L5", "#./#./#./##"), ("N5", ".#/.#/##/#."),
    ("P5", "##/##/#."), ("T5", "###/.#./.#."), ("U5", "#.#/###"), ("V5", "#../#../###"),
    ("W5", "#../##./.##"), ("X5", ".#./###/.#."), ("Y5", ".#/##/.#/.#"), ("Z5", "##./.#./.##"),
];

/// Each family is all the shapes of so many cells on a lattice.
#[rustfmt::skip]
const FAMILIES: [(&str, Lattice, usize); 14] = [
    ("dominoes", Lattice::Square, 2), ("trominoes", Lattice::Square, 3),
    ("tetrominoes", Lattice::Square, 4), ("pentominoes", Lattice::Square, 5),
    ("hexominoes", Lattice::Square, 6), ("heptominoes", Lattice::Square, 7),
    ("tetracubes", Lattice::Cube, 4), ("pentacubes", Lattice::Cube, 5),
    ("trihexes", Lattice::Hex, 3), ("tetrahexes", Lattice::Hex, 4), ("pentahexes", Lattice::Hex, 5),
    ("pentiamonds", Lattice::Triangle, 5), ("hexiamonds", Lattice::Triangle, 6),
    ("heptiamonds", Lattice::Triangle, 7),
];

const SOMA: &str = "soma";
const SOMA_PIECES: [&str; 7] = ["L3", "L4", "T4", "S4", "A4", "B4", "P4"];

/// What an item of a list is, without its supply.
#[derive(Clone, Copy)]
pub(super) enum Item<'t> {
    /// A standard name, by its drawing.
    Named(&'t str),
    Soma,
    Family(Lattice, usize),
    /// All the shapes of so many cells, on whichever lattice.
    Any(usize),
    Block(Outline),
    Drawing(&'t str),
}

impl<'t> Item<'t> {
    pub(super) fn parse(written: &'t str) -> Result<Self, TileError> {
        let text = written.trim();
        let is_it = |name: &str| name.eq_ignore_ascii_case(text);
        let any = text.split_at_checked(3).filter(|(start, _)| start.eq_ignore_ascii_case("any"));
        if text.is_empty() {
            Err(TileError::Missing)
        } else if let Some(&(_, drawing)) = NAMES.iter().find(|(name, _)| is_it(name)) {
            Ok(Self::Named(drawing))
        } else if let Some(&(_, lattice, area)) = FAMILIES.iter().find(|(name, ..)| is_it(name)) {
            Ok(Self::Family(lattice, area))
        } else if is_it(SOMA) {
            Ok(Self::Soma)
        } else if let Some((_, area)) = any.filter(|(_, area)| is_digits(area)) {
            Ok(Self::Any(area.parse().unwrap_or(usize::MAX)))
        } else if let Some(outline) = block(text) {
            Ok(Self::Block(outline))
        } else if text.contains(['#', '.', '/', '^']) || text == "v" {
            Ok(Self::Drawing(written))
        } else {
            Err(TileError::Name(text.to_owned(), nearest(text)))
        }
    }

    /// The lattice that it is of, unless it takes that of the other tiles. A shape of squares is
    /// one of cubes too.
    pub(super) fn lattice(self) -> Option<Lattice> {
        match self {
            Self::Drawing(drawing) if drawing.contains('^') => Some(Lattice::Triangle),
            Self::Named(drawing) | Self::Drawing(drawing) if drawing.contains('|') => {
                Some(Lattice::Cube)
            }
            Self::Soma | Self::Block(Outline::Box(_)) => Some(Lattice::Cube),
            Self::Named(_) => Some(Lattice::Square),
            Self::Family(lattice, _) => Some(lattice),
            Self::Any(_) | Self::Block(_) | Self::Drawing(_) => None,
        }
    }

    /// The supply of each of its shapes, if it is given none.
    pub(super) fn usual_supply(self) -> Supply {
        match self {
            Self::Soma => Supply::new(1, Some(1)).expect("the range is not empty"),
            _ => Supply::UNLIMITED,
        }
    }

    /// Its size, if it is a rectangle with more cells than a tile of a tiling may have.
    pub(super) fn large_rectangle(self) -> Option<Size> {
        let Self::Block(Outline::Rectangle([rows, columns])) = self else { return None };
        (rows * columns > Polyomino::MAX_CELLS as u64)
            .then(|| Size::new(rows as usize, columns as usize))
    }

    /// Its shapes on `lattice`. Messages call it `text`.
    pub(super) fn shapes(
        self,
        text: &str,
        lattice: Lattice,
        turns: Turns,
    ) -> Result<Vec<Polyform>, TileError> {
        let text = text.trim().to_owned();
        let own = self.lattice().unwrap_or(lattice);
        if own != lattice && (own, lattice) != (Lattice::Square, Lattice::Cube) {
            return Err(TileError::Lattice { item: text, own, wanted: lattice });
        }
        match self {
            Self::Named(drawing) => Ok(vec![drawn(drawing, lattice)]),
            Self::Soma => {
                let drawing = |piece| NAMES.iter().find(|(name, _)| name == piece);
                Ok(SOMA_PIECES.iter().filter_map(drawing).map(|it| drawn(it.1, lattice)).collect())
            }
            Self::Any(area) if !(1..=largest_family(lattice)).contains(&area) => {
                Err(TileError::Family { item: text, lattice, largest: largest_family(lattice) })
            }
            Self::Any(area) | Self::Family(_, area) => Ok(family(area, own, lattice, turns)),
            Self::Block(outline) => {
                Ok(vec![filled(outline, lattice).map_err(|it| TileError::Rectangle(text, it))?])
            }
            Self::Drawing(drawing) => {
                let drawing = if lattice.is_staggered() { drawing.trim_end() } else { &text };
                let shape = Polyform::parse(lattice, drawing);
                Ok(vec![shape.map_err(|cause| TileError::Drawing(drawing.to_owned(), cause))?])
            }
        }
    }
}

/// The most cells in `anyN`. One more would give over 40,000 orientations.
fn largest_family(lattice: Lattice) -> usize {
    match lattice {
        Lattice::Square => 10,
        Lattice::Cube => 7,
        Lattice::Hex => 8,
        Lattice::Triangle => 12,
    }
}

/// What `2x3` or `2x2x3` stands for. A side that is past the limit of a board is cut to just past it.
fn block(text: &str) -> Option<Outline> {
    let side = |digits: &str| {
        let side = digits.parse().unwrap_or(u64::MAX).min(MAX_CELLS as u64 + 1);
        is_digits(digits).then_some(side)
    };
    match text.split(['x', 'X', '×']).map(side).collect::<Option<Vec<_>>>()?[..] {
        [rows, columns] => Some(Outline::Rectangle([rows, columns])),
        [rows, columns, layers] => Some(Outline::Box([rows, columns, layers])),
        _ => None,
    }
}

fn filled(outline: Outline, lattice: Lattice) -> Result<Polyform, ShapeError> {
    if outline.sizes().iter().copied().fold(1, u64::saturating_mul) > Polyomino::MAX_CELLS as u64 {
        return Err(ShapeError::TooLarge);
    }
    let geometry = Geometry { lattice, ..Geometry::default() };
    let region = outline.region(geometry).map_err(|_| ShapeError::TooLarge)?;
    Polyform::from_cells(region.layout(), region.sites().cells_with(Square::Open))
}

/// The first name, with its shape, that is one of the `orientations` of a tile.
pub(super) fn find(orientations: &[Polyform]) -> Option<(&'static str, Polyform)> {
    let first = orientations.first()?;
    let lattice = first.layout().lattice();
    named(first.cells().len(), lattice, lattice).find(|(_, shape)| orientations.contains(shape))
}

/// The named shapes of `area` cells of their `own` lattice, as shapes on `lattice`.
fn named(
    area: usize,
    own: Lattice,
    lattice: Lattice,
) -> impl Iterator<Item = (&'static str, Polyform)> {
    let is_wanted = move |(_, drawing): &(&str, &str)| {
        let is_on_lattice =
            own == Lattice::Cube || own == Lattice::Square && !drawing.contains('|');
        is_on_lattice && drawing.matches('#').count() == area
    };
    NAMES.into_iter().filter(is_wanted).map(move |(name, drawing)| (name, drawn(drawing, lattice)))
}

fn drawn(drawing: &str, lattice: Lattice) -> Polyform {
    Polyform::parse(lattice, drawing).expect("the named drawings are shapes")
}

/// One of each shape of `area` cells of their `own` lattice that differs on `lattice` under `turns`.
/// The named ones come first.
fn family(area: usize, own: Lattice, lattice: Lattice, turns: Turns) -> Vec<Polyform> {
    let cell = Polyform::new(own, [Point::default()]).expect("a cell is a shape");
    let mut shapes = BTreeSet::from_iter(cell.orientations(Turns::Free));
    for _ in 1..area {
        shapes = shapes.iter().flat_map(Polyform::grown).collect();
    }
    if own != lattice {
        // A flat shape may lie in any plane.
        let in_space = |shape: Polyform| shape.on(lattice).orientations(Turns::Free);
        shapes = shapes.into_iter().flat_map(in_space).collect();
    }
    let mut seen = HashSet::new();
    let mut family = Vec::new();
    for shape in named(area, own, lattice).map(|(_, shape)| shape).chain(shapes) {
        if !seen.contains(&shape) {
            seen.extend(shape.orientations(turns));
            family.push(shape);
        }
    }
    family
}

/// The names that `text` may be a slip for. None is, if many are as near.
fn nearest(text: &str) -> Vec<&'static str> {
    const MOST: usize = 5;
    let text: String = text.to_lowercase().chars().take(40).collect();
    let distance = |name: &&str| strsim::damerau_levenshtein(&name.to_lowercase(), &text);
    let families = FAMILIES.into_iter().map(|(name, ..)| name).chain([SOMA]);
    let candidates = families.chain(NAMES.map(|(name, _)| name));
    let mut near =
        candidates.filter(|name| 2 * distance(name) <= name.len()).min_set_by_key(distance);
    if near.len() > MOST {
        near.clear();
    }
    near
}
