//! Tile lists and tile files.

use grid_core::tiles::TileSet;
use grid_core::Turns;

use crate::read::drawings;

fn listed(list: &str, turns: Turns) -> String {
    TileSet::parse(list, turns).map_or_else(|error| error.to_string(), |tiles| tiles.to_string())
}

#[test]
fn families_have_the_published_sizes() {
    // OEIS A000105, A000988 and A001168.
    let sizes = [
        (Turns::Free, [1, 2, 5, 12, 35]),
        (Turns::Rotate, [1, 2, 7, 18, 60]),
        (Turns::Fixed, [2, 6, 19, 63, 216]),
    ];
    for (turns, expected) in sizes {
        let families = ["dominoes", "trominoes", "tetrominoes", "pentominoes", "Hexominoes"];
        assert_eq!(
            families.map(|family| TileSet::parse(family, turns).unwrap().tiles().len()),
            expected
        );
    }
}

#[test]
fn a_shape_takes_the_first_name_that_it_matches() {
    assert_eq!(listed("z4,###/#,#/#,.../.##/###/.#", Turns::Free), "S4,L4,I2,.##/###/.#.");
    assert_eq!(listed("tetrominoes", Turns::Rotate), "I4,O4,T4,S4,Z4,L4,J4");
    assert_eq!(listed("dominoes,'##/#.'", Turns::Fixed), "I2,#/#,##/#.");
    assert_eq!(listed("pentominoes", Turns::Free), "F5,I5,L5,N5,P5,T5,U5,V5,W5,X5,Y5,Z5");
}

#[test]
fn supplies_of_one_shape_add_up() {
    assert_eq!(listed("L4:1, J4:0-2, I1:2, I1, L3, L3", Turns::Free), "L4:1-3,I1:2-,L3");
}

#[test]
fn faults_are_named() {
    let too_long = "#".repeat(65);
    let cases = [
        ("L3,", "empty item"),
        ("tetrominos", "`tetrominos`; the nearest names are tetrominoes"),
        ("T3", "are I3, L3, T4, T5"),
        ("../..", "`../..` is empty"),
        ("#./.#", "`#./.#` is not connected"),
        ("#o#", "has `o`"),
        (&too_long, "limit of 64 cells"),
        ("T4:2-1", "bad supply in `T4:2-1`"),
        ("T4:-1", "bad supply"),
        ("T4:4294967296", "bad supply"),
    ];
    for (list, cause) in cases {
        assert!(listed(list, Turns::Free).contains(cause), "{}", listed(list, Turns::Free));
    }
}

#[test]
fn a_file_holds_drawings_between_blank_lines() {
    let from_file =
        |text: &str| drawings(text.as_bytes()).map_or_else(|message| message, |(list, _)| list);
    assert_eq!(from_file("My pieces\r\n\r\n###\r\n.#\r\n\r\n \r\nX X\r\nX .\r\n"), "T4,L3");
    assert!(from_file("##\n\n#.\n.#").starts_with("in:3: the drawing is not connected"));
    assert!(from_file(" #\n###").starts_with("in:2: this row does not line up"));
    assert!(from_file("# #\n###").starts_with("in:2: this row does not line up"));
    assert!(from_file("").contains("the input is empty"));
}
