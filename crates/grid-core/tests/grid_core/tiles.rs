//! Tile lists and tile files.

use grid_core::tiles::TileSet;
use grid_core::{Reader, Turns};

use crate::read::drawings;

fn listed(list: &str, turns: Turns) -> String {
    TileSet::parse(list, turns).map_or_else(|error| error.to_string(), |tiles| tiles.to_string())
}

#[test]
fn families_have_the_published_sizes() {
    // OEIS A000105, A000988 and A001168.
    let sizes = [
        (Turns::Free, [1, 2, 5, 12, 35, 108]),
        (Turns::Rotate, [1, 2, 7, 18, 60, 196]),
        (Turns::Fixed, [2, 6, 19, 63, 216, 760]),
    ];
    for (turns, expected) in sizes {
        let families =
            ["dominoes", "trominoes", "tetrominoes", "pentominoes", "Hexominoes", "heptominoes"];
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
    assert_eq!(listed("L4:1, J4:0-2, I1:2, I1:1-, S4, Z4", Turns::Free), "L4:1-3,I1:3-,S4");
    assert_eq!(listed("trominoes,L3", Turns::Free), "I3,L3");
}

#[test]
fn faults_are_named() {
    let too_long = "#".repeat(257);
    let cases = [
        ("L3,", "empty item"),
        ("tetrominos", "`tetrominos`; the nearest names are tetrominoes"),
        ("T3", "are I3, L3, T4, T5"),
        ("Q", "`Q`; try a name such as"),
        ("Q5", "`Q5`; try a name such as"),
        ("I4,T4,i4,I4", "for exactly 3 copies, write `I4:3`"),
        ("tetrominoes,T4:0", "use `--without T4`"),
        ("T4:0,tetrominoes:1", "use `--without T4`"),
        ("tetrominoes,T4:2", "as in `I4,O4,T4:2,S4,L4`"),
        ("I1:2,I1", "as in `I1:2`"),
        ("../..", "`../..` is empty"),
        ("#./.#", "`#./.#` is not connected"),
        ("#o#", "has `o`"),
        (&too_long, "limit of 256 cells"),
        ("16x17", "rectangle `16x17` is past the limit of 256 cells"),
        ("99999999999999999999x1", "past the limit"),
        ("3x0", "`3x0` has a side of 0"),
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

#[test]
fn a_rectangle_keeps_its_name_unless_it_has_a_standard_one() {
    assert_eq!(listed("2x3:1,3X2:1,2×2,1x4,16x16", Turns::Free), "2x3:2,O4,I4,16x16");
    assert_eq!(listed("2x3,3x2,2x1", Turns::Fixed), "2x3,3x2,2x1");
    assert_eq!(listed("###/###,2x3", Turns::Free), "###/###");
}

/// Each tile with its name and supply, and the notes; or the message.
fn named(text: &str) -> Result<(Vec<String>, Vec<String>), String> {
    let mut reader = Reader::new("in", text.as_bytes());
    let tiles = TileSet::read(&mut reader, Turns::Free).map_err(|error| error.to_string())?;
    let notes = reader.notes().iter().map(ToString::to_string).collect();
    Ok((tiles.tiles().iter().map(ToString::to_string).collect(), notes))
}

#[test]
fn a_label_gives_a_name_and_a_supply() {
    for (text, expected, notes) in [
        ("[red]\n##\n\n[ dark blue : 0-2 ]\n###\n\n#", &["red", "dark blue:0-2", "I1"][..], 0),
        ("[x:1]\n##\n[빨강 ल़ाल]\n\n###", &["x:1", "빨강 ल़ाल"], 0),
        ("[\u{1b}[2J\u{202e}]\n#", &[r"\u{1b}[2J\u{202e}"], 0),
        ("[red:1]\n##\n\n[red:1]\n#\n#", &["red:2"], 0),
        ("[My pieces]\n[red]\n##", &["red"], 1),
        ("[pieces: second set]\n##", &["I2"], 1),
        ("[red:2],\n#,#", &["red:2"], 0),
        ("#1\n##", &["I2"], 1),
        ("##\n\n#\n#", &["I2"], 0),
    ] {
        let (tiles, found) = named(text).unwrap();
        assert_eq!((tiles, found.len()), (expected.iter().map(|&it| it.into()).collect(), notes));
    }
}

#[test]
fn faults_in_a_file_have_their_line() {
    for (text, start) in [
        ("#\n\n[red:x]\n##", "in:3: bad supply in `[red:x]`"),
        ("#\n\n[]\n##", "in:3: the name in `[]` must have from 1 to 64"),
        ("#\n\n[red]\n[blue]\n##", "in:3: the name `red` has no drawing"),
        ("[red]", "in:1: the name `red` has no drawing"),
        ("[red]\n#\n\n[red]\n##", "in:4: `red` is already the name of another shape"),
        ("##\n\n#\n\n##", "in:5: this tile is drawn twice"),
        ("##\n\n[I2:1]\n##", "in:3: `I2` is listed with the supply 1, and also with no limit"),
        ("X\n###\n.#.", "in:1: this drawing has both `X` and `#`"),
        ("[red:1..2]\n##", "in:1: bad supply"),
        ("AA\nA.\n\n##", "in:1: unknown character `A`"),
        ("##  ###\n#.  .#.", "in:1: a space is no cell"),
        ("-#-\n###", "in:1: unknown character `-`"),
    ] {
        assert!(named(text).is_err_and(|message| message.starts_with(start)), "{:?}", named(text));
    }
}
