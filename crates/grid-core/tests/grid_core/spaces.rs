//! Boards and tiles of cubes, hexagons and triangles.

use grid_core::board::Square;
use grid_core::space::{Geometry, Lattice, Outline, RegionReader};
use grid_core::tiles::TileSet;
use grid_core::{Reader, Turns};

fn on(lattice: Lattice) -> Geometry {
    Geometry { lattice, ..Geometry::default() }
}

#[test]
fn families_have_the_published_sizes() {
    for (lattice, turns, expected) in [
        // OEIS A000162, A038119 and A001931.
        (Lattice::Cube, Turns::Rotate, [1, 1, 2, 8, 29]),
        (Lattice::Cube, Turns::Free, [1, 1, 2, 7, 23]),
        (Lattice::Cube, Turns::Fixed, [1, 3, 15, 86, 534]),
        // A000228, A006535 and A001207.
        (Lattice::Hex, Turns::Free, [1, 1, 3, 7, 22]),
        (Lattice::Hex, Turns::Rotate, [1, 1, 3, 10, 33]),
        (Lattice::Hex, Turns::Fixed, [1, 3, 11, 44, 186]),
        // A000577, A006534 and A001420.
        (Lattice::Triangle, Turns::Free, [1, 1, 1, 3, 4]),
        (Lattice::Triangle, Turns::Rotate, [1, 1, 1, 4, 6]),
        (Lattice::Triangle, Turns::Fixed, [2, 3, 6, 14, 36]),
    ] {
        let size = |area| TileSet::parse_on(lattice, &format!("any{area}"), turns).unwrap();
        assert_eq!([1, 2, 3, 4, 5].map(|area| size(area).tiles().len()), expected, "{lattice}");
    }
}

#[test]
fn named_boards_have_their_areas() {
    for (outline, lattice, area) in [
        (Outline::Box([2, 3, 4]), Lattice::Cube, 24),
        (Outline::named("aztec", 3).unwrap(), Lattice::Square, 24),
        (Outline::named("staircase", 4).unwrap(), Lattice::Square, 10),
        (Outline::Hexagon(3), Lattice::Hex, 19),
        (Outline::Triangle(4), Lattice::Hex, 10),
        (Outline::Rectangle([3, 5]), Lattice::Hex, 15),
        (Outline::Hexagon(3), Lattice::Triangle, 54),
        (Outline::Triangle(4), Lattice::Triangle, 16),
        (Outline::Rectangle([3, 5]), Lattice::Triangle, 30),
    ] {
        let region = outline.region(on(lattice)).unwrap();
        assert_eq!(region.sites().cells_with(Square::Open).count(), area, "{outline:?}, {lattice}");
    }
}

#[test]
fn a_drawing_that_does_not_fit_its_lattice_gets_its_line_and_column() {
    for (lattice, drawing, line, words) in [
        (Lattice::Hex, " . .\n. ..\n", 2, "column 4"),
        (Lattice::Hex, ". .\n. .\n", 2, "column 1"),
        (Lattice::Triangle, "^v^\nv^^\n", 2, "column 3"),
        (Lattice::Triangle, "^v^\n^v^\n", 2, "column 1"),
        (Lattice::Square, "^v^\nv^v\n", 1, "column 1: a cell is `.` or `#`; for triangles"),
    ] {
        let mut reader = Reader::new("in", drawing.as_bytes());
        let message = RegionReader::new(on(lattice)).next(&mut reader).unwrap_err().to_string();
        assert!(
            message.starts_with(&format!("in:{line}: ")) && message.contains(words),
            "{message}"
        );
    }
}
