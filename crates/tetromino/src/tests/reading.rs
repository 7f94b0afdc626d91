//! The fast parser against the general reader, and bands against one thread.

use std::ops::ControlFlow;

use grid_core::values::{Dialect, GridReader, Syntax, Value};
use grid_core::{Reader, Size};
use itertools::{iproduct, Itertools};
use proptest::prelude::*;

use super::{general, levels, naive, seeded, tiles};
use crate::parse::{Parser, Row};
use crate::{bands, Finder};

/// What the fast parser and the general reader make of `line`, under a header.
fn both(level: fearless_simd::Level, line: &str, columns: usize) -> [Option<Vec<Option<i64>>>; 2] {
    let text = format!("1 {columns}\n{line}");
    let mut reader = Reader::new("test", text.as_bytes());
    let dialect = Dialect::judge();
    let mut grids = GridReader::new(&mut reader, &dialect);
    grids.next_grid().unwrap();
    let mut fast = None;
    let look = |line: &[u8], syntax: Syntax<'_>| {
        fast = Parser::default().parse(level, line, columns, syntax).map(|row| match row {
            Row::Short(row) => {
                row.iter().map(|&it| (it != i16::MIN).then_some(it.into())).collect()
            }
            Row::Long(row) => row.iter().map(|&it| (it != i64::MIN).then_some(it)).collect(),
            Row::Decimal(_) => panic!("only integers were asked for"),
        });
        false
    };
    grids.offer_row(look).unwrap();
    let general = grids.next_row().ok().flatten();
    [
        fast,
        general
            .map(|row| row.iter().map(|&cell| (!cell.is_nan()).then_some(cell as i64)).collect()),
    ]
}

#[test]
fn plain_rows_take_the_fast_path_wherever_a_number_meets_a_block() {
    for (separator, magnitude, indentation) in
        iproduct!([" ", "   ", ",", ", ", ";", "\t"], [999, 9_999_999, Value::LIMIT - 1], 0..15)
    {
        let row = naive::noise(Size::new(1, 70), magnitude, indentation as u64);
        let line = " ".repeat(indentation) + &row.values().iter().join(separator);
        for level in levels() {
            assert_eq!(
                both(level, &line, 70)[0],
                Some(row.values().iter().map(|value| value.get()).collect()),
                "{line}"
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn tables_with_decimals_labels_and_gaps_are_read_alike(
        flags in any::<u8>(),
        top in "(|,a,b\n|a,b,Total\n|;a;b\n|\ta\tb\n|3 2\n|ncols 2\nnrows 3\nNODATA_value 1\n)",
        separator in "[ ,;\t]",
        cells in prop::collection::vec(r"-?[0-9]|[0-9]\.[05]|-?[19][.,]250|0,5|NA|\?|#||1e-3|1\.2345678901234567", 9),
        width in 2..=3usize,
    ) {
        let rows = cells.chunks(3).map(|row| row[..width].join(&separator)).join("\n");
        general::check(flags, (top + &rows).as_bytes());
    }

}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn what_the_fast_parser_takes_the_general_one_reads_alike(
        line in "( {0,70})((-?[0-9]{1,3}|[0-9]{4}|#|-?[0-9]{4,17})( |,| |,|, |;|\t)){0,4}[-0-9# ,;\t.+e]{0,3}",
    ) {
        for (columns, level) in iproduct!(1..7, levels()) {
            if let [fast @ Some(_), slow] = both(level, &line, columns) {
                prop_assert_eq!(fast, slow);
            }
        }
    }
}

#[test]
fn bands_rank_like_one_thread_wherever_they_are_cut() {
    let (file, tiles) = (tempfile::NamedTempFile::new().unwrap(), tiles("tetrominoes,I5"));
    for (line_end, threads, margin, magnitude) in
        iproduct!(["\n", "\r\n", "\r", "\n\n"], [2, 3], [0, 2], [1, 100_000])
    {
        let grid = naive::noise(Size::new(200 + threads, 7), magnitude, threads as u64);
        std::fs::write(&file, format!("Heights{line_end}{}", naive::text(&grid, " ", line_end)))
            .unwrap();
        let finder =
            Finder::new(&tiles).top(100_000).margin(margin).threads(threads.try_into().unwrap());
        let whole = finder.in_bands(file.path(), 1).expect("the file is one for bands");
        assert_eq!(
            finder.placements(whole.found.entries, None),
            finder.in_decimal_grid(&naive::cells(&grid))
        );
        assert_eq!(whole.notes.len(), 1);
    }
}

#[test]
fn bands_leave_a_gap_in_the_grid_to_one_thread_wherever_it_lies() {
    let (file, tiles) = (tempfile::NamedTempFile::new().unwrap(), tiles("I1"));
    let finder = Finder::new(&tiles).threads(2.try_into().unwrap());
    let gaps = [("7 2 3", ""), ("7,2,3", ",,"), ("7\t2\t3", "\t\t")];
    for (line_end, (row, gap), place) in iproduct!(["\n", "\r\n", "\r\r\n", "\r"], gaps, 0..=40) {
        let mut lines = vec![row; 40];
        lines.insert(place, gap);
        let text = lines.join(line_end) + line_end;
        std::fs::write(&file, &text).unwrap();
        let is_outside = place == 0 || place == 40;
        let alone =
            finder.each_in_reader(&mut Reader::open(file.path()).unwrap(), ControlFlow::Break);
        assert_eq!(alone.is_ok(), is_outside, "{text:?}");
        assert_eq!(finder.in_bands(file.path(), 1).is_some(), is_outside, "{text:?}");
    }
}

#[test]
fn a_large_file_gives_the_same_answers_and_messages_on_any_threads() {
    let (file, tiles) = (tempfile::NamedTempFile::new().unwrap(), tiles("T4"));
    let clean = naive::text(&naive::noise(Size::new(1500, 500), 1000, 3), " ", "\n");
    assert!(clean.len() as u64 > 2 * bands::LEAST_BYTES);
    let with_line = |number: usize, line: &str| {
        clean
            .lines()
            .enumerate()
            .map(|(index, old)| if index + 1 == number { line } else { old })
            .join("\n")
    };
    let cases = [
        (clean.clone(), Ok(1)),
        (format!("{clean}\n2 3\n1 2 3\n4 5 6"), Ok(2)),
        (with_line(1200, "1 2 x"), Err(1200)),
        (with_line(751, "1 2 3"), Err(751)),
        (with_line(1, "1501 500"), Err(1501)),
        (with_line(1, "1499 500"), Err(1501)),
    ];
    for (text, expected) in cases {
        std::fs::write(&file, text).unwrap();
        let [one, many] = [1, 4].map(|threads| {
            let finder = Finder::new(&tiles).top(5).threads(threads.try_into().unwrap());
            let mut rankings = Vec::new();
            let keep = |ranking| {
                rankings.push(ranking);
                ControlFlow::<()>::Continue(())
            };
            finder.each_in_file(file.path(), |_| {}, keep).map(|_| rankings)
        });
        assert_eq!(one, many);
        let line =
            |error| if let crate::Error::Input(error) = error { error.line().unwrap() } else { 0 };
        assert_eq!(one.map(|rankings| rankings.len()).map_err(line), expected);
    }
}
