//! Pictures of solids, hexagons, triangles and wrapped boards.

use grid_core::picture::{svg, Ink, Picture};
use grid_core::space::{Geometry, Lattice, Outline, Point, RegionReader, Wrap};
use grid_core::{Cell, Reader, Size};
use itertools::Itertools;

/// Each piece of `text` has its letter and a colour of its own.
fn of_letters(lattice: Lattice, text: &str) -> Picture {
    let mut positions = RegionReader::lettered(Geometry { lattice, ..Geometry::default() });
    let drawn = positions.next(&mut Reader::new("in", text.as_bytes())).unwrap().unwrap();
    let mut picture = Picture::of_region(&drawn.region);
    for (colour, piece) in drawn.pieces.iter().enumerate() {
        picture.add_labelled_tile(&piece.cells, colour, &piece.letter.to_string());
    }
    picture
}

/// The corners of each polygon that is filled in `svg`.
fn polygons(svg: &str) -> Vec<Vec<(f64, f64)>> {
    let paths = svg.lines().filter(|line| line.starts_with(r##"<path fill="#"##));
    let polygons = paths.flat_map(|path| path.split('M').skip(1));
    let corners = |polygon: &str| {
        let numbers = polygon.split_once('z').unwrap().0.split(' ');
        numbers.map(|number| number.parse().unwrap()).tuples().collect()
    };
    polygons.map(corners).collect()
}

#[test]
fn hexagons_and_triangles_are_regular_and_share_their_corners() {
    // A flower of seven hexagons has 24 corners, and a hexagon of 24 triangles has 19.
    for (lattice, cells, sides, corners) in
        [(Lattice::Hex, 7, 6, 24), (Lattice::Triangle, 24, 3, 19)]
    {
        let region = Outline::Hexagon(2).region(Geometry { lattice, ..Geometry::default() });
        let region = region.unwrap();
        let mut picture = Picture::of_region(&region);
        let open = region.size().cells().filter(|&cell| region.is_open(cell));
        picture.add_tile(&open.collect_vec(), 0);
        let polygons = polygons(&svg(&[picture]));
        assert_eq!(polygons.len(), cells);
        for polygon in &polygons {
            assert_eq!(polygon.len(), sides);
            for step in [1, 2] {
                let pairs = polygon.iter().zip(polygon.iter().cycle().skip(step));
                let lengths = pairs.map(|(one, other)| (one.0 - other.0).hypot(one.1 - other.1));
                let (shortest, longest) = lengths.minmax().into_option().unwrap();
                assert!(longest - shortest < 0.02, "{polygon:?}");
            }
        }
        let different = polygons.iter().flatten().unique_by(|corner| format!("{corner:?}"));
        assert_eq!(different.count(), corners);
    }
}

#[test]
fn hexagons_are_drawn_as_text() {
    let picture = of_letters(Lattice::Hex, " A A\nB # .\n B .");
    let expected = r"
   ╱ ╲ ╱ ╲
  │   A   │
 ╱ ╲ ╱░╲ ╱ ╲
│ B │░░░│ · │
 ╲   ╲░╱   ╱
  │   │ · │
   ╲ ╱ ╲ ╱
";
    assert_eq!(picture.text(Ink::Plain), expected[1..]);
}

#[test]
fn triangles_are_drawn_as_text() {
    let picture = of_letters(Lattice::Triangle, "AAA\nv^v");
    let expected = r"
  ____
 ╱ A  ╲
╱______╲
╲·   · ╱
 ╲_·__╱
";
    assert_eq!(picture.text(Ink::Plain), expected[1..]);
}

#[test]
fn a_piece_has_its_label_in_every_layer() {
    let picture = of_letters(Lattice::Cube, "AA|A#\nB.|BB");
    let expected = "\
layer 1     layer 2
┌───────┐   ┌───┐
│   A   │   │ A │░░░
├───┬───┤   ├───┴───┐
│ B │ · │   │   B   │
└───┴───┘   └───────┘
";
    assert_eq!(picture.text(Ink::Plain), expected);
    assert_eq!(svg(&[picture]).matches(">B</text>").count(), 3);
}

#[test]
fn many_layers_keep_within_a_terminal() {
    let region = Outline::Box([2, 3, 12]).region(Geometry::default()).unwrap();
    let text = Picture::of_region(&region).text(Ink::Plain);
    assert!(text.lines().all(|line| line.chars().count() <= 80));
    assert_eq!((text.matches("layer").count(), text.matches('·').count()), (12, 72));
}

#[test]
fn no_piece_hides_another_when_they_are_pulled_apart() {
    // The eye looks along the diagonal, so the three cubes on it start at one spot.
    let svg = svg(&[of_letters(Lattice::Cube, "ABC|BCA|CAB\nBCA|CAB|ABC\nCAB|ABC|BCA")]);
    let groups = svg.split("<g stroke=").skip(1).map(|group| polygons(group).concat());
    let middle = |corners: Vec<(f64, f64)>| {
        assert_eq!(corners.len(), 3 * 4);
        corners.iter().fold((0.0, 0.0), |sum, it| (sum.0 + it.0 / 12.0, sum.1 + it.1 / 12.0))
    };
    let middles = groups.map(middle).collect_vec();
    assert_eq!(middles.len(), 27);
    for (index, one) in middles.iter().enumerate() {
        // A cube fits in a circle that is 1.6 across.
        assert!(middles[..index]
            .iter()
            .all(|other| (one.0 - other.0).hypot(one.1 - other.1) > 1.6));
    }
}

#[test]
fn a_tile_is_open_where_it_crosses_a_join() {
    let geometry = Geometry { wrap: Some(Wrap::Klein), ..Geometry::default() };
    let mut picture = Picture::of_region(&Outline::Rectangle([2, 3]).region(geometry).unwrap());
    let cells = [Cell::new(0, 2), Cell::new(1, 0)];
    picture.add_tile(&cells, 0);
    picture.cross_joins(&[Point::new(0, 2, 0), Point::new(0, 3, 0)]);
    picture.label(&cells, "A");
    let expected = "
    →   →   →
  ┌───────┬───╴
↓ │ ·   · │ A   ↑
  └───┐   └───┐
↓   A │ ·   · │ ↑
  ╶───┴───────┘
    →   →   →
";
    assert_eq!(picture.text(Ink::Plain), expected[1..]);
}

#[test]
fn the_first_36_colours_all_differ() {
    let with_colour = |colour| {
        let mut picture = Picture::new(Size::new(1, 1));
        picture.add_tile(&[Cell::new(0, 0)], colour);
        picture
    };
    assert!((0..36).map(|colour| with_colour(colour).text(Ink::Colour)).all_unique());
}
