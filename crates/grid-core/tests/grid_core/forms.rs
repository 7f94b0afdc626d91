//! Input as people save it gives the clean file's result.

use crate::read::{boards, grids, Outcome};

const BOARDS: &str = "2\n2 4\n#...\n..##\n1 3\n...\n";
const GRID: &str = "2 3\n1 -20 300\n0 # 5\n";

/// Ways to save any text, with the number of notes that each earns.
fn savings(text: &str) -> Vec<(Vec<u8>, usize)> {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}")
            .replace('\n', "\r\n")
            .encode_utf16()
            .flat_map(bytes)
            .collect::<Vec<_>>()
    };
    let full_width = |mark: char| {
        if mark.is_ascii_graphic() {
            char::from_u32(mark as u32 + 0xFEE0).unwrap()
        } else {
            mark
        }
    };
    let texts = [
        format!("\u{feff}{text}"),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', "\r\r\n"),
        text.trim_end().to_owned(),
        format!("\n \n{}\n", text.replace('\n', "\n\t\n")),
        format!("  {}", text.replace('\n', " \n  ")),
        text.replace(' ', "  "),
        text.replace(' ', "\t"),
        text.replace(' ', "\u{a0}"),
        text.replace(' ', "\u{3000}").chars().map(full_width).collect(),
        text.replace('\n', "\u{200b}\n"),
        format!("{text}\u{1a}"),
        format!("{}\u{1a}", text.trim_end()),
        text.replace('\n', " "),
        format!("```text\n{text}```"),
        format!("```{}```", text.trim_end()),
        format!("```\n{}\n```", text.replace('\n', " ")),
    ];
    let encoded = [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)];
    let titles: [&[u8]; 4] = [
        b"Example 1\n\n",
        "예제 입력 😀\r\n".as_bytes(),
        b"\xbf\xb9\xc1\xa6 \xc0\xd4\xb7\xc2\n",
        b"sep=;\nfrom a survey\n",
    ];
    let plain = texts.into_iter().map(String::into_bytes).chain(encoded).map(|bytes| (bytes, 0));
    plain.chain(titles.map(|title| ([title, text.as_bytes()].concat(), 1))).collect()
}

fn assert_same(
    read: fn(&[u8]) -> Outcome,
    expected: &str,
    forms: impl IntoIterator<Item = (impl AsRef<[u8]>, usize)>,
) {
    for (bytes, notes) in forms {
        let outcome = read(bytes.as_ref()).map(|(text, notes)| (text, notes.len()));
        assert_eq!(outcome, Ok((expected.to_owned(), notes)), "{}", bytes.as_ref().escape_ascii());
    }
}

#[test]
fn boards_with_headers() {
    let expected = "#...\n..##\n\n...\n\n";
    assert_same(boards, expected, savings(BOARDS));
    assert_same(boards, expected, savings(&BOARDS[2..]));
    assert_same(boards, expected, savings("2\n2 4\n# . . .\n. . # #\n1 3\n. . .\n"));
    assert_same(
        boards,
        expected,
        [
            ("2\n2 4\nX…\n..xX\n1 3\n…", 0),
            ("2\n2 4\n   #...\n..##\n1 3\n ...", 0),
            ("2,,,\n2,4,,\n#,.,.,.\n\".\";\".\";\"#\";\"#\"\n1,3,,\n.,.,.,", 0),
            ("2\n2 4\n\"#...\"\n\"..##\"\n1 3\n\"...\"", 0),
        ],
    );
}

#[test]
fn a_bare_board() {
    assert_same(
        boards,
        "#...\n..##\n\n",
        [
            ("#...\n..##", 0),
            ("  #...\n  ..##\n", 0),
            ("# my room\n#...\n..##", 1),
            ("Room\nA,B,C,D\n-------\n#...\n..##", 1),
            ("#...\n\n..##", 0),
            ("#,.,.,.\n.,.,#,#\n,,,", 0),
            ("```x...\n..##```", 0),
            ("#\t\t.\t\t.\t\t.\n.\t\t.\t\t#\t\t#", 0),
        ],
    );
}

#[test]
fn grids_with_and_without_headers() {
    let expected = "1 -20 300 \n0 # 5 \n\n";
    assert_same(grids, expected, savings(GRID));
    let is_on_lines = |(bytes, _): &(Vec<u8>, usize)| !bytes.windows(3).any(|end| end == b"5 2");
    assert_same(
        grids,
        &expected.repeat(2),
        savings(&GRID.repeat(2)).into_iter().filter(is_on_lines),
    );
    assert_same(
        grids,
        expected,
        [
            ("1 -20 300\n0 # 5", 0),
            ("1,-20,300\n0, #, 5", 0),
            ("1;-20,0;300;\n0;#;5,00;\n;;;", 1),
            ("\n1 -20 300\n\n0 # 5\n\n", 0),
            ("1,-20,300\n0,#,5\n,,", 0),
            ("\t1\t-20\t300\n\t0\t#\t5", 1),
            (",1,-20,300,\n,0,#,5,", 1),
            ("\"1\",\"-20\",\"300\"\n“0”,“#”,“5”", 0),
            ("north,\"east, far\",south 2\n1,-20,300\n0,#,5", 1),
            ("2 3\n+1 −020 300.0\n-0 # 5.", 0),
            ("1.000 -20.000 300.000\n0.000 # 5.000", 0),
            ("1\t-20 30e1\n0\t#\t5", 0),
            ("1.000e+00 -2.000e+01 3e2\n0e9 # 50e-1", 0),
            ("2 3\n1\t\t-20\t\t300\n0\t\t#\t\t5", 0),
        ],
    );
}

#[test]
fn a_first_row_of_two_is_a_header_only_if_it_can_be() {
    assert_same(grids, "0 5 \n1 2 \n\n", [("0 5\n1 2", 0), ("0,5\n1,2", 0)]);
    assert_same(grids, "1 2 \n3 4 \n\n", [("1,2\n3,4", 0), ("2 2\n1 2\n3 4", 0)]);
}
