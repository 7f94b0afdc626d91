//! Boards with pieces on them.

use crate::read::{boards, lettered};

#[test]
fn like_letters_that_share_a_side_are_one_piece() {
    let cases = [
        ("AAB\nA.B", ".../.../ A1:3 B1:2"),
        ("A.\n.A", "../../ A1:1 A2:1"),
        ("A.A\nAAA", ".../.../ A1:5"),
        ("AAaa", "..../ A1:2 a1:2"),
        ("Xx#", "..#/ X1:1 x1:1"),
        ("가가\n나.", "../../ 가1:2 나2:1"),
        ("AB\nAB", "../../ A1:2 B1:2"),
        ("A A #\n\n. B B", "..#/.../ A1:2 B3:2"),
        ("\"A\",\"A\",#\r\n.,B,B\r\n", "..#/.../ A1:2 B2:2"),
        ("ＡＡ＃", "..#/ A1:2"),
        ("2\n1 2\nAA\n2 1\nA\nA", "../ A3:2 ././ A5:2"),
        ("2 3 AAB ..B", ".../.../ A1:2 B1:2"),
    ];
    for (text, expected) in cases {
        assert_eq!(lettered(text.as_bytes()).unwrap().0, expected, "{text:?}");
    }
}

#[test]
fn a_title_is_told_from_a_row_of_letters() {
    for title in [
        "Kanoodle",
        "KANOODLE",
        "see notes.",
        "My game",
        "Day 4",
        "Level.12",
        "퍼즐",
        "c1,c2,c3,c4",
    ] {
        let (read, notes) = lettered(format!("{title}\nAABB\n....").as_bytes()).unwrap();
        assert_eq!(read, "..../..../ A2:2 B2:2", "{title}");
        assert_eq!(notes, [format!("in:1: skipped 1 title line: `{title}`")]);
    }
    assert_eq!(lettered(b"ROOM\n1 4\nAABB").unwrap().0, "..../ A3:2 B3:2");
    assert_eq!(lettered(b"Room\n....").unwrap().0, "..../..../ R1:1 o1:2 m1:1");
}

#[test]
fn a_faulty_row_is_never_skipped() {
    let cases = [
        ("AAB\nCCDD\n....", "in:2: row 2 has 4 cells, but line 1 has 3"),
        ("AA?B\n....", "in:1: unknown character `?` in column 3: a cell is `.`, `#` or a letter"),
        ("AB?C\nABCC", "in:1: unknown character `?` in column 3"),
        ("AA11\n....", "in:1: unknown character `1` in column 3"),
        ("AA__\nBB__", "in:1: unknown character `_` in column 3"),
        ("A,,B\nA,.,B", "in:1: column 2 is an empty cell"),
        ("AA B\n....", "in:2: row 2 has 4 cells, but line 1 has 3"),
        (" AA\nBB", "in:2: uneven indentation"),
        ("1 2\nAA\nBB", "in:3: found an extra row"),
        ("Only words here", "in:1: expected a board of `.`, `#` and letters, found only text"),
    ];
    for (text, message) in cases {
        let error = lettered(text.as_bytes()).unwrap_err();
        assert!(error.starts_with(message), "{text:?}: {error}");
    }
}

#[test]
fn letters_are_never_skipped_on_a_board_without_pieces() {
    for text in ["AB\nAB\n..", "ABC\n...", "A,C,B\n.,.,.", "..\n.A"] {
        assert!(boards(text.as_bytes()).unwrap_err().contains("--placed"), "{text:?}");
    }
}
