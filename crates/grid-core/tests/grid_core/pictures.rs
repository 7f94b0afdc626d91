//! Pictures in colour and as SVG. Plain ones are snapshotted under `testdata/`.

use grid_core::picture::{svg, Ink, Picture};
use grid_core::values::Number;
use grid_core::{board, Cell, Grid, Reader, Size};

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
    let mut picture =
        Picture::of_numbers(numbers.map(|number| number.map(Number::Integer)), Cell::new(9, 99));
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

fn of_board(rows: &str) -> Picture {
    let text = rows.replace('/', "\n");
    let boards = board::read_all(&mut Reader::new("in", text.as_bytes())).unwrap();
    Picture::of_board(&boards[0])
}

#[test]
fn the_outside_is_blank_however_far_it_reaches_in() {
    // A hole may touch the outside at a corner.
    let mut picture = of_board("#..../###../...#./.....");
    picture.add_tile(&[Cell::new(0, 1), Cell::new(0, 2)], 0);
    let expected = "    ┌───────┬───────┐
    │       │ ·   · │
    └───────┤       │
            │ ·   · │
┌───────────┼───┐   │
│ ·   ·   · │░░░│ · │
│           └───┘   │
│ ·   ·   ·   ·   · │
└───────────────────┘
";
    assert_eq!(picture.text(Ink::Plain), expected);
    let svg = svg(&[picture]);
    assert!(svg.contains(r##"<path fill="#555b66" d="M3 2h1v1h-1z"/>"##), "{svg}");
    assert_eq!(svg.matches("h.001").count(), 13);
}

/// Upright dominoes side by side, with these names.
fn labelled(names: &[&str]) -> Picture {
    let mut picture = Picture::new(Size::new(2, names.len()));
    for (column, name) in names.iter().enumerate() {
        picture.add_labelled_tile(&[Cell::new(0, column), Cell::new(1, column)], column, name);
    }
    picture
}

#[test]
fn labels_widen_the_cells_or_become_footnotes() {
    let picture = labelled(&["빨강", "e\u{301}", "light blue", "\x1b[2J\u{202e}", "light blue"]);
    let expected = "\
┌────┬────┬────┬────┬────┐
│빨강│ e\u{301}  │ *1 │ *2 │ *1 │
│    │    │    │    │    │
│    │    │    │    │    │
└────┴────┴────┴────┴────┘
*1 light blue
*2 \\u{1b}[2J\\u{202e}
";
    assert_eq!(picture.text(Ink::Plain), expected);
}

#[test]
fn a_label_in_an_svg_is_text_and_is_all_there() {
    let long = "W".repeat(64);
    for (name, expected) in [("<a>&", "&lt;a&gt;&amp;"), ("\u{ffff}", r"\u{ffff}"), (&long, &long)]
    {
        let svg = svg(&[labelled(&[name])]);
        let lines = svg.lines().filter_map(|line| line.strip_suffix("</text>")?.split_once('>'));
        assert_eq!(String::from_iter(lines.map(|(_, text)| text)), expected);
    }
}

#[test]
fn painted_cells_have_a_colour_and_a_label_each() {
    let mut picture = of_board("..");
    picture.paint(Cell::new(0, 0), 0, "1");
    picture.paint(Cell::new(0, 1), 1, "-1");
    assert_eq!(
        picture.text(Ink::Colour).lines().nth(1),
        Some("│\x1b[30;48;5;215m 1 \x1b[0m \x1b[30;48;5;110m-1 \x1b[0m│")
    );
    let svg = svg(&[picture]);
    for expected in [r##"#f4b860" d="M0 0h1"##, r##"#7fb7de" d="M1 0h1"##, ">1<", ">-1<"] {
        assert!(svg.contains(expected), "{expected} is not in {svg}");
    }
}
