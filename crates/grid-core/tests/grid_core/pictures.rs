//! Pictures in colour and as SVG. Plain ones are snapshotted under `testdata/`.

use grid_core::picture::{svg, Ink, Picture};
use grid_core::{Cell, Grid, Size};

#[test]
fn colour_adds_only_escape_codes_and_ends_with_each_line() {
    let mut picture = Picture::new(Size::new(2, 2));
    picture.add_tile(&[Cell::new(0, 0), Cell::new(1, 0)], 0);
    picture.add_tile(&[Cell::new(0, 1), Cell::new(1, 1)], 1);
    let coloured = picture.text(Ink::Colour);
    assert_eq!(
        coloured.lines().nth(1),
        Some("│\x1b[30;48;5;215m   \x1b[0m│\x1b[30;48;5;110m   \x1b[0m│")
    );
    let stripped: String = coloured
        .split('\x1b')
        .map(|piece| piece.split_once('m').map_or(piece, |(_, text)| text))
        .collect();
    assert_eq!(stripped, picture.text(Ink::Plain));
}

#[test]
fn a_heat_map_runs_from_its_lowest_number_to_its_highest() {
    let numbers = Grid::from_vec(Size::new(1, 3), vec![Some(-5), None, Some(7)]).unwrap();
    let mut picture = Picture::of_numbers(numbers, Cell::new(9, 99));
    picture.set_caption("</text><script>\u{1}");
    let svg = svg(&[picture]);
    for expected in [
        r##"#fff8e6" d="M0 0h1"##,
        r##"#555b66" d="M1 0h1"##,
        r##"#f26b3a" d="M2 0h1"##,
        ">102<",
        r">&lt;/text&gt;&lt;script&gt;\u{1}<",
    ] {
        assert!(svg.contains(expected), "{expected} is not in {svg}");
    }
}
