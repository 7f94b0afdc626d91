//! Seeded random boards with holes, in every space, against plain geometry.

mod designing;
mod euclid;
mod packing;

use std::collections::BTreeSet;

use boardcover::{
    BigUint, Engine, Modulus, Pattern, PieceFault, Position, Side, Start, Tiler, Tiling,
};
use grid_core::board::Square;
use grid_core::space::{Geometry, Lattice, Outline, Region, RegionReader, Wrap};
use grid_core::tiles::TileSet;
use grid_core::{Reader, Turns};
use itertools::Itertools;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::boards::{take, terms};
use crate::naive;
use euclid::{class, Choice, Euclid};

const fn on(lattice: Lattice, wrap: Option<Wrap>) -> Geometry {
    Geometry { lattice, wrap, gaps: false }
}

pub(crate) const SPACES: [Geometry; 8] = [
    on(Lattice::Square, None),
    on(Lattice::Cube, None),
    on(Lattice::Hex, None),
    on(Lattice::Triangle, None),
    on(Lattice::Square, Some(Wrap::Cylinder)),
    on(Lattice::Square, Some(Wrap::Torus)),
    on(Lattice::Square, Some(Wrap::Moebius)),
    on(Lattice::Square, Some(Wrap::Klein)),
];

/// A small board, half the time with holes or with cells that may stay empty.
pub(crate) fn random_region(geometry: Geometry, random: &mut ChaCha8Rng) -> Region {
    let mut side = |most: u64| random.random_range(1..=most);
    let outline = match (geometry.lattice, side(4)) {
        (Lattice::Cube, _) => Outline::Box([side(3), side(2), side(3)]),
        (Lattice::Hex, 1) => Outline::Hexagon(2),
        (Lattice::Triangle, 1) => Outline::Hexagon(1),
        (Lattice::Hex | Lattice::Triangle, 2) => Outline::Triangle(side(4)),
        (Lattice::Triangle, _) => Outline::Rectangle([side(3), side(3)]),
        _ => Outline::Rectangle([side(4), side(4)]),
    };
    let mut region = outline.region(Geometry { gaps: side(12) == 1, ..geometry }).unwrap();
    let sites = region.sites().cells_with(Square::Open).collect_vec();
    for _ in 0..*[0, 0, 0, 1, 2, 3].choose(random).unwrap() {
        let &cell = sites.choose(random).unwrap();
        match random.random_bool(0.7) {
            true => region.set(cell, Square::Blocked),
            false => region.make_optional(cell),
        }
    }
    region
}

/// A few small tiles with supplies. Some have one shape and two names.
pub(crate) fn random_tiles(geometry: Geometry, random: &mut ChaCha8Rng) -> TileSet {
    let turns = match geometry.wrap {
        Some(Wrap::Moebius | Wrap::Klein) => Turns::Free,
        _ => *[Turns::Free, Turns::Rotate, Turns::Rotate, Turns::Fixed].choose(random).unwrap(),
    };
    let mut tiles = TileSet::on(geometry.lattice, turns);
    for _ in 0..random.random_range(1..=3) {
        let area = [1, 2, 2, 3, 3, 4].choose(random).unwrap();
        let supply = ["", "", "", "", ":1", ":0-1", ":0-2", ":1-", ":0"].choose(random).unwrap();
        let list = format!("any{area}{supply}");
        let family = TileSet::parse_on(geometry.lattice, &list, turns).unwrap();
        let wanted = if random.random_bool(0.4) { usize::MAX } else { 1 };
        let name = random.random_bool(0.2).then_some("red");
        for tile in family.tiles().sample(random, wanted) {
            match name {
                Some(name) => tiles.add_named(name, tile.shape().clone(), tile.supply()),
                None => tiles.add(tile.shape().clone(), tile.supply()),
            }
        }
    }
    tiles
}

/// One random question, and what geometry says of it.
struct Case<'a> {
    region: &'a Region,
    tiles: &'a TileSet,
    euclid: Euclid<'a>,
    tilings: BTreeSet<Choice>,
    symmetries: BTreeSet<Vec<usize>>,
}

impl Case<'_> {
    fn choice(&self, tiling: &Tiling) -> Choice {
        let layout = self.region.layout();
        let pieces = tiling.tiles().iter();
        pieces.map(|piece| self.euclid.number(piece.tile, piece.points(layout))).sorted().collect()
    }

    /// Each engine counts and lists the `expected` tilings from `start`, and their classes.
    fn check(&self, start: Start<'_>, expected: &BTreeSet<Choice>, symmetries: &[&Vec<usize>]) {
        let class = |choice: &Choice| class(choice, symmetries.iter().copied());
        let classes: BTreeSet<Choice> = expected.iter().map(class).collect();
        for engine in [Engine::Auto, Engine::Sweep, Engine::Search] {
            let tiler = Tiler::new(self.tiles).engine(engine).threads(1.try_into().unwrap());
            let listed = |tiler: &Tiler<'_>, seed, most| {
                take(tiler, start, seed, most).iter().map(|it| self.choice(it)).collect_vec()
            };
            assert_eq!(tiler.count(start), Ok(expected.len().into()), "{engine:?}");
            let remainder = tiler.count_modulo(start, Modulus::new(7).unwrap());
            assert_eq!(remainder, Ok(expected.len() as u64 % 7), "{engine:?}");
            assert!(listed(&tiler, None, usize::MAX).iter().sorted().eq(expected), "{engine:?}");
            let draws = listed(&tiler, Some(1), 3);
            assert_eq!(draws.is_empty(), expected.is_empty());
            assert!(draws.iter().all(|draw| expected.contains(draw)), "{engine:?}");

            let tiler = tiler.distinct(true);
            assert_eq!(tiler.count(start), Ok(classes.len().into()), "distinct, {engine:?}");
            let found = listed(&tiler, None, usize::MAX).iter().map(class).sorted().collect_vec();
            assert!(found.iter().eq(&classes), "distinct, {engine:?}");
        }
    }

    fn check_table(&self) {
        let is_counted = |placement: usize| self.euclid.piece(placement).0 == 0;
        let copies = |choice: &Choice| choice.iter().filter(|&&it| is_counted(it)).count();
        let tiler = Tiler::new(self.tiles);
        assert_eq!(
            tiler.count_by(self.region, &[0]),
            Ok(naive::table(self.tilings.iter().map(copies)))
        );

        // With free turns, every symmetry keeps every tile.
        if self.tiles.turns() == Turns::Free {
            let classes: BTreeSet<_> =
                self.tilings.iter().map(|it| class(it, &self.symmetries)).collect();
            let table = tiler.distinct(true).count_by(self.region, &[0]);
            assert_eq!(table, Ok(naive::table(classes.iter().map(copies))));
        }
    }

    /// Lays one piece of a tiling. False if its cells do not say which placement it is.
    fn check_position(&self, random: &mut ChaCha8Rng) -> bool {
        let pieces = self.tilings.iter().flatten().collect_vec();
        let Some(&&piece) = pieces.choose(random) else { return false };
        let position =
            match Position::new(self.region.clone(), self.tiles, [self.euclid.piece(piece).1]) {
                Ok(position) => position,
                Err(bad) => {
                    assert!(
                        matches!(
                            bad.fault,
                            PieceFault::Ambiguous(_) | PieceFault::Overdrawn { .. }
                        ),
                        "{bad}"
                    );
                    return false;
                }
            };
        let completions = take(&Tiler::new(self.tiles), &position, None, 1);
        if !completions.first().is_some_and(|tiling| self.choice(tiling).contains(&piece)) {
            return false;
        }
        let expected = self.tilings.iter().filter(|it| it.contains(&piece)).cloned().collect();
        let symmetries = self.symmetries.iter().filter(|images| images[piece] == piece);
        self.check((&position).into(), &expected, &symmetries.collect_vec());
        true
    }
}

#[test]
fn every_question_agrees_with_plain_geometry() {
    for (geometry, seed) in SPACES.into_iter().zip(0..) {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let (mut tileable, mut symmetric, mut positions) = (0, 0, 0);
        for _ in 0..120 {
            let (region, tiles) =
                (&random_region(geometry, random), &random_tiles(geometry, random));
            println!(
                "{geometry:?}, {:?}, {}\n{region}",
                tiles.turns(),
                tiles.tiles().iter().join(",")
            );
            let euclid = Euclid::new(region, tiles);
            let Some(tilings) = euclid.tilings().filter(|it| it.len() <= 600) else { continue };
            let case = Case { region, tiles, symmetries: euclid.symmetries(), euclid, tilings };

            case.check(region.into(), &case.tilings, &case.symmetries.iter().collect_vec());
            case.check_table();
            positions += usize::from(case.check_position(random));
            if !case.tilings.is_empty() {
                assert_eq!(Tiler::new(tiles).obstacle(region), Ok(None));
                tileable += 1;
                symmetric += usize::from(case.symmetries.len() > 1);
            }
        }
        assert!(
            tileable > 25 && symmetric > 10 && positions > 15,
            "{tileable} {symmetric} {positions}"
        );
    }
}

#[test]
fn a_board_reads_back_from_its_drawing() {
    let random = &mut ChaCha8Rng::seed_from_u64(8);
    for geometry in SPACES.into_iter().cycle().take(200) {
        let region = random_region(geometry, random);
        let text = region.to_string();
        // With no `^` or `v` to go by, a drawing does not say which way its triangles point.
        if !text.contains(['.', '^', 'v']) {
            continue;
        }
        let mut reader = Reader::new("drawing", text.as_bytes());
        let read = RegionReader::new(geometry).next(&mut reader).unwrap().unwrap().region;
        let tiles = TileSet::parse_on(geometry.lattice, "any1:0-1,any3", Turns::Fixed).unwrap();
        let tiler = Tiler::new(&tiles);
        if !geometry.wrap.is_some_and(Wrap::is_twisted) {
            assert_eq!(tiler.count(&read), tiler.count(&region), "{geometry:?}\n{text}");
        }
        assert_eq!(
            read.sites().cells_with(Square::Open).count(),
            text.matches(['.', '^', 'v', '+']).count()
        );
    }
}

#[test]
fn the_terms_of_a_pattern_are_the_counts_of_its_boards() {
    let random = &mut ChaCha8Rng::seed_from_u64(9);
    let mut nonzero = 0;
    for geometry in SPACES.into_iter().cycle().take(160) {
        let geometry = Geometry { gaps: random.random_bool(0.2), ..geometry };
        let tiles = random_tiles(geometry, random);
        let growing =
            Side { factor: random.random_range(1..=2), offset: random.random_range(0..=1) };
        let mut sides = [growing, Side::fixed(2), Side::fixed(random.random_range(1..=2))];
        let outline = if geometry.lattice == Lattice::Cube {
            sides.rotate_right(random.random_range(0..3));
            Outline::Box(sides)
        } else {
            sides.swap(0, random.random_range(0..2));
            Outline::Rectangle([sides[0], sides[1]])
        };
        let tiler = Tiler::new(&tiles).distinct(random.random_bool(0.3));
        let one_by_one = |n| {
            let board = outline.map(|side| side.factor * n + side.offset).region(geometry).unwrap();
            tiler.count(&board).unwrap()
        };
        let expected = (0..=3).map(one_by_one).collect_vec();
        nonzero += usize::from(expected[3] != BigUint::ZERO);
        let found = terms(&tiler, Pattern { outline, geometry }, 0..=3, None);
        assert_eq!(found, Ok(expected), "{outline:?}, {geometry:?}, {tiles}");
    }
    assert!(nonzero > 60, "{nonzero}");
}
