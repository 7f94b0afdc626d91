//! Bad input gets its line and its cause.

use crate::read::{boards, grids, Outcome};

fn assert_refused(read: fn(&[u8]) -> Outcome, cases: &[(&[u8], &str)]) {
    for (input, start) in cases {
        let outcome = read(input);
        assert!(
            outcome.as_ref().is_err_and(|message| message.starts_with(start)),
            "{}: {outcome:?}",
            input.escape_ascii()
        );
    }
}

#[test]
fn bad_boards() {
    assert_refused(
        boards,
        &[
            (b"", "in:1: expected a board of `.` (open) and `#` (blocked), but the input is empty"),
            (
                b"hello\nyou all",
                "in:1: expected a board of `.` (open) and `#` (blocked), found only text: `hello`",
            ),
            (b"---\n---", "in:1: expected a board of `.` (open) and `#` (blocked)"),
            (b"000\n010", "in:1: expected a board of `.` (open) and `#` (blocked), found `000`"),
            (b"1 1\n1 0", "in:1: expected a board of `.` (open) and `#` (blocked)"),
            (b"1,0,1\n1,1,1", "in:1: expected a board of `.` (open) and `#` (blocked)"),
            (b"000", "in:1: expected a board of `.` (open) and `#` (blocked)"),
            (
                b"AAAB..\nCCCB..\n......",
                "in:1: unknown character `A` in column 1: a cell is `.` or `#`, and letters are",
            ),
            (b"Room 1\nA A B\n. . .", "in:2: unknown character `A`"),
            (b"--.\n...", "in:1: unknown character `-`"),
            (b"1\n3 7\n.......\n......\n", "in:4: row 2 has 6 cells, but line 2 says 7"),
            (
                b"1\r\r\n3 2\r\r\n...\r\r\n...",
                "in:3: row 1 has 3 cells, but line 2 says 2; are the sides swapped?",
            ),
            (b"2\n2 2\n..\n1 1\n.", "in:4: the board ends after 1 row, but line 2 says 2"),
            (b"1\n1 2\n..\n..", "in:4: found an extra row, but line 2 says 1 row"),
            (b"3\n1 1\n.\n", "in:3: the input ends after 1 board, but line 1 says 3 boards"),
            (b"1\n1 1\n.\n0\n", "in:4: expected the end of the input"),
            (b"1\n0 3\n", "in:2: a side is `0`"),
            (b"1\n3 -3\n", "in:2: a side is `-3`"),
            (b"-1\n", "in:1: expected the number of boards"),
            (
                b"1\n99999999999999999999 3\n",
                "in:2: a board of `99999999999999999999 3` is past the limit",
            ),
            (b"..o.\n....", "in:1: unknown character `o` in column 3"),
            (b"..,.\n....", "in:1: unknown character `,` in column 3"),
            (b"....\n..\x1b[2J", "in:2: unknown character `\\u{1b}` in column 3"),
            (b".,,.\n.,.,.", "in:1: column 2 is an empty cell"),
            (b".\t\t.\t.\n.\t.\t\t.", "in:1: column 2 is an empty cell"),
            (b" ..\n....", "in:2: uneven indentation"),
            (b"...\n..", "in:2: row 2 has 2 cells, but line 1 has 3"),
            (b"1 2 3 ... ..", "in:1: row 2 has 2 cells"),
            (b"1\x00\n\x00", "in:1: found a NUL byte"),
            (b"#\x85..", "in:1: unknown character `\u{fffd}` in column 2: a cell is `.` or `#`; the file is not UTF-8"),
            (b"1\n1 1\n.\n1 1\n.", "in:4: expected the end of the input, since line 1 says 1 board"),
            (b"..\n..\n\n..\n..", "in:3: this blank line may be an empty row, or part two boards"),
            (b"..\n\n..\n..", "in:2: this blank line may be"),
            (b".,.\n,\n.,.", "in:2: this row is empty"),
            (b"----\n....", "in:1: unknown character `-`"),
        ],
    );
}

#[test]
fn bad_grids() {
    assert_refused(
        grids,
        &[
            (b" \n", "in:1: expected a grid of integers, but the input is empty"),
            (
                b"2 3\n1 2\n3 4\n5 6",
                "in:2: row 1 has 2 cells, but line 1 says 3; the sides may be swapped; if that line is a row",
            ),
            (b"2 3\n1 2 3\n", "in:2: the grid ends after 1 row, but line 1 says 2"),
            (b"1 3\n1 2 3\n4 5 6", "in:3: expected no more than the 1 row that line 1 says"),
            (b"0 3\n", "in:1: a grid of `0 3` has a side of 0"),
            (b"2 2 1 2 3", "in:1: a grid of 2x2 on one line has 3 values, but needs 4"),
            (b"2,3\n1,2,3\n4,5,6", "in:2: row 2 has 3 cells, but line 1 has 2; a size is"),
            (b"1 2 3x\n4 5 6", "in:1: `3x` in column 3 is not a number"),
            (b"1.5 2.5 3.5\n4 5 6", "in:1: `1.5` in column 1 is a fraction"),
            (b"1;2,5\n4;5", "in:1: `2,5` in column 2 is a fraction"),
            (b"1,,3\n4,5,6", "in:1: column 2 is an empty cell"),
            (b"1,2,\n4,5,6", "in:1: column 3 is an empty cell"),
            (b"1,2,3\n4,5,", "in:2: column 3 is an empty cell"),
            (b",5,1\n0,5,6", "in:1: column 1 is an empty cell"),
            (b"1,2,\n,5,6", "in:1: column 3 is an empty cell"),
            (b"1\t\t3\t4\n5\t6\t\t8", "in:1: column 2 is an empty cell"),
            (b"\"1,000\",2\n3,4", "in:1: `1,000` in column 1 has a thousands separator"),
            (b"999 1,000 5\n1 2 3", "in:1: `1,000` in column 2 may have a thousands separator"),
            (b"1.000;2\n3;4", "in:1: `1.000` in column 1 may have a thousands separator"),
            (b"1.23457E+14,2\n3,4", "in:1: `1.23457E+14` in column 1 may have been rounded"),
            (b"1,-1000000000000001", "in:1: `-1000000000000001` in column 2 is past the limit"),
            (
                b"1,18446744073709551617",
                "in:1: `18446744073709551617` in column 2 is past the limit",
            ),
            (b"PK\x03\x04\x14\0", "in:1: found a NUL byte: this is binary data such as a workbook"),
        ],
    );
}
