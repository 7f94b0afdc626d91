//! Grids with decimals, missing values, headers and labels. What NumPy, pandas, R, GDAL and
//! LibreOffice really write is under `testdata/tetromino/`.

use grid_core::values::Dialect;

use crate::read::table;

fn dialect(flags: &str) -> Dialect {
    let has = |flag: &str| flags.contains(flag);
    let mut dialect = Dialect::default().header(has("--header")).row_labels(has("--row-labels"));
    dialect = dialect.digits(has("--digits")).plain(has("--plain"));
    for value in flags.split("--no-data ").skip(1) {
        dialect = dialect.no_data(value.split(' ').next().unwrap().trim_matches('\''));
    }
    dialect
}

/// Each case is an input, its rows, and a part of each of its notes.
fn assert_read(flags: &str, cases: &[(&str, &str, &[&str])]) {
    for (input, rows, parts) in cases {
        let outcome = table(input.as_bytes(), &dialect(flags));
        let is_right = outcome.as_ref().is_ok_and(|(found, notes)| {
            let is_noted = |part: &&str| notes.iter().any(|note| note.contains(part));
            found == rows && notes.len() == parts.len() && parts.iter().all(is_noted)
        });
        assert!(is_right, "{input:?}: {outcome:?}");
    }
}

/// The input is refused with a message that has each of the flags, and with those it has those rows.
fn assert_settled(input: &str, readings: &[(&str, &str)]) {
    let outcome = table(input.as_bytes(), &Dialect::default());
    for (flags, rows) in readings {
        let is_named = |message: &String| message.contains(flags);
        assert!(outcome.as_ref().is_err_and(is_named), "{input:?} {flags}: {outcome:?}");
        let settled = table(input.as_bytes(), &dialect(flags)).map(|(rows, _)| rows);
        assert_eq!(settled.as_deref(), Ok(*rows), "{input:?} {flags}");
    }
}

#[test]
fn ordinary_grids_need_no_flag_and_get_no_note() {
    for grid in [
        "1 2 3/4 5 6",
        "1 2 3/4 50 6/7 8 9",
        "1 2 3 4 5/5 4 3 2 1/2 3 4 5 6/6 5 4 3 2/1 2 1 2 1",
        "1 2 3 4 5/1 2 3 4 5/1 2 3 4 5/1 2 3 4 5",
        "1 2 3 4 5 6 7/2 4 6 8 10 12 14",
        "100 100 101 101/101 102 102 103/102 103 104 106/103 105 105 107",
        "2019 2020 2022/2018 2021 2025",
        "100 200 300/400 500 600",
        "1 1 1/1 9 1/1 1 1/1 1 1",
        "1 2 3 4 5",
    ] {
        for separator in [",", ";", "\t", " ", ", "] {
            let text = grid.replace(' ', separator).replace('/', "\n");
            assert_read("", &[(&text, grid, &[])]);
        }
    }
    assert_read(
        "",
        &[
            (",,\n\n7,2,3\n\n4,5,6\n7,7,7\n,,\n", "7 2 3/4 5 6/7 7 7", &[]),
            ("7 2 3\n\n4 5 6\n\n7 7 7", "7 2 3/4 5 6/7 7 7", &[]),
            ("5\n10\n7", "5/10/7", &[]),
        ],
    );
}

#[test]
fn numbers_that_may_name_the_columns_are_refused() {
    for header in ["2019,2020,2021", "2020,2000,1990", "0,1,2", "400,450,500", "1035,1010,1200"] {
        let as_values = header.replace(',', " ") + "/23 5 37/7 41 2";
        let readings = [("--header", "23 5 37/7 41 2"), ("--plain", &as_values)];
        assert_settled(&format!("{header}\n23,5,37\n7,41,2"), &readings);
    }
    assert_settled("1,2,3,4,5,6\n3,4,9,9,1,7", &[("--header", "3 4 9 9 1 7")]);
    assert_settled("2019 2020 2021\n1 2 3", &[("--header", "1 2 3")]);
    assert_settled("0,1\n0,1\n2,3", &[("--header", "0 1/2 3")]);
    assert_settled("Rain\n2019;2020\n5;1", &[("--header", "5 1")]);
    assert_settled("10%,20%\n5,1", &[("--header", "5 1")]);
    assert_settled("a b\n1 2\n7 4", &[("--header", "1 2/7 4")]);
    assert_settled("Yield by year\n2019 2020 2021\n5 1 7", &[("--header", "5 1 7")]);
    assert_settled("n,n,s\n2019,2020,2021\n5,1,7", &[("--header", "5 1 7")]);
    assert_settled("2.019e3 2.020e3 2.021e3\n5 1 7", &[("--header", "5 1 7")]);
    assert_settled("west,1,2,3\nnorth,5,2,7\nsouth,1,1,4", &[("--header", "5 2 7/1 1 4")]);
}

#[test]
fn numbers_that_may_name_the_rows_are_refused() {
    for (name, labels) in [
        ("q", ["1", "2", "3"]),
        ("q", ["1010", "1200", "1035"]),
        ("q", ["2019", "2020", "2023"]),
        ("plot_id", ["7", "3", "12"]),
        ("bed", ["7", "3", "12"]),
    ] {
        let [one, two, three] = labels;
        let input = format!("{name},a,b,c\n{one},23,5,1\n{two},7,41,1\n{three},9,2,6");
        let as_values = format!("{one} 23 5 1/{two} 7 41 1/{three} 9 2 6");
        let readings = [("--row-labels", "23 5 1/7 41 1/9 2 6"), ("--plain --header", &as_values)];
        assert_settled(&input, &readings);
    }
    assert_settled("year,a\n2019.0,5\n2020.0,1", &[("--row-labels", "5/1")]);
    assert_settled("0,5,5\n1,3,8\n2,4,4", &[("--row-labels", "5 5/3 8/4 4")]);
    assert_settled("V1 V2\n1 5 7\n2 6 1", &[("--row-labels", "5 7/6 1")]);
}

#[test]
fn advice_that_settles_only_one_doubt_leads_to_the_other() {
    let input = b"9999,2019,2020\n1010,23,5\n1020,7,41\n1035,9,2";
    let named = b"bed,5,7\n1,23,5\n2,7,41";
    assert!(table(input, &dialect("--header")).unwrap_err().contains("--row-labels"));
    let pivot = b"variety,50,100,250\nn,23,45,12\ns,34,11,56";
    let axes = b"bed,100.5,101,101.5\n60.5,23,45,12\n61,34,11,56";
    for input in [&input[..], named, pivot, axes] {
        assert!(table(input, &dialect("--row-labels")).unwrap_err().contains("--header"));
    }
    let gap = table(b",1950,1960,1975\n1810,1820,1835,1851", &dialect("--no-data ''"));
    assert!(gap.unwrap_err().contains("--plain"));
    assert_eq!(table(input, &dialect("--header --row-labels")).unwrap().0, "23 5/7 41/9 2");
}

#[test]
fn words_and_corners_show_names_and_labels() {
    let found = &["title", "left out as labels"][..];
    let cases = [
        (",a,b\nNew York City,1,2\n\"x, y\",3,4", "1 2/3 4", found),
        ("\ta\n1\t5\n2\t6", "5/6", found),
        (";a\n1;0,5", "0.5", found),
        (",9,4\nnorth,1,2", "1 2", found),
        (",5,6\n0,1,2\n1,7,4", "1 2/7 4", found),
        ("site,2019,2020\na,1,2\nb,7,4", "1 2/7 4", found),
        ("date,a,b\n2024-01-01,1,2\n2024-01-02,7,4", "1 2/7 4", found),
        ("\"V1\" \"V2\"\n\"1\" 5 7\n\"2\" 6 1", "5 7/6 1", found),
        ("# seed 42\n7 2 3", "7 2 3", &["title"]),
        ("P1 results\nNorth: field A\n7,2", "7 2", &["title"]),
        ("My grid\n1 2 3\n4 5 6", "1 2 3/4 5 6", &["title"]),
        ("Table 1\n7,2", "7 2", &["title"]),
        ("# my run 7\n-1 2 3 4", "-1 2 3 4", &["title"]),
        ("Rain,,\n,,\na,b,c\n(mm),(mm),(mm)\n7,2,3", "7 2 3", &["3 title lines"]),
        (",Rain,\n7,2,3", "7 2 3", &["title"]),
        (",10%,20%\n5,2,3", "2 3", found),
        ("a\tb\n7\t5\n3\t4", "7 5/3 4", &["title"]),
    ];
    assert_read("", &cases);
    assert_read("--no-data ''", &cases);
    assert_read(
        "",
        &[
            (",2019,2020\n7,1,2", "1 2", found),
            (",1.5,2,4\n6.5,1,2,1\n7,5,5,5", "1 2 1/5 5 5", found),
        ],
    );
    assert_read("--header", &[("\"2019\" \"2020\"\n\"a\" 1 2", "1 2", found)]);
    assert_read(
        "--row-labels",
        &[
            ("id,a\n7,5\n8,5\n9,5", "5/5/5", &["title"]),
            ("id,0,1\n7,5,1\n8,5,3", "5 1/5 3", &["title"]),
            ("north 1 5\nsouth 3 4", "1 5/3 4", &[]),
            ("2 2\na 1 2\nb 3 4", "1 2/3 4", &[]),
        ],
    );
}

#[test]
fn totals_are_left_out() {
    assert_read(
        "",
        &[
            ("a,b,Total\n7,2,9\n3,4,7", "7 2/3 4", &["title", "under `Total`"]),
            ("a,b,Total (kg)\n7,2,9", "7 2", &["title", "under `Total (kg)`"]),
            ("2019,2020,Sum,Mean\n7,3,10,5", "7 3", &["title", "under `Sum`"]),
            ("\"a\nb\",c,total\n7,2,9", "7 2", &["title", "under `total`"]),
            (",a,All\nx,1,1\nAll,1,1\n,,", "1", &["title", "labels", "`All`", "this row"]),
        ],
    );
    assert_read("--plain --header", &[("a,Total\n7,7", "7 7", &["title"])]);
}

#[test]
fn empty_rows_and_columns() {
    for separator in [",", ";", "\t"] {
        let gap = "a,b\n7,1\n,\n5,2".replace(',', separator);
        assert_settled(&gap, &[("--no-data ''", "7 1/NaN NaN/5 2")]);
        let margin = ",7,1,\n,5,2,".replace(',', separator);
        assert_read("", &[(&margin, "7 1/5 2", &["an empty column at the side"])]);
        assert_read("--no-data ''", &[(&margin, "NaN 7 1 NaN/NaN 5 2 NaN", &[])]);
    }
    assert_settled("7 1 1\n2 2 2\n\n5 2 1", &[("--plain", "7 1 1/2 2 2/5 2 1")]);
    assert_settled(",a,b\nx,,\ny,1,2", &[("--no-data ''", "NaN NaN/1 2")]);
    assert_read(
        "--no-data ''",
        &[
            (",5,6\n,,\n1,\"\",", "NaN 5 6/NaN NaN NaN/1 NaN NaN", &[]),
            (",5,6\n1,2,3", "NaN 5 6/1 2 3", &[]),
            ("a,b\n,\n1,2", "NaN NaN/1 2", &["title"]),
            ("a\n1\n\"\"\n2", "1/NaN/2", &["title"]),
            ("a\tb\tc\n\t1,5\t\n2,5\t\t", "NaN 1.5 NaN/2.5 NaN NaN", &["title"]),
            (",0\n0,\n1,5", "NaN/5", &["title", "labels"]),
        ],
    );
}

#[test]
fn decimal_marks_and_thousands() {
    assert_read(
        "",
        &[
            (".5 -2.5e-1 +3.", "0.5 -0.25 3", &[]),
            ("0,5 1,250\n2 2,125", "0.5 1.25/2 2.125", &[]),
            ("\"0,5\",\"1,250\"", "0.5 1.25", &[]),
            ("1,250;7\n0,5;1", "1.25 7/0.5 1", &[]),
            ("1.250,7", "1.25 7", &[]),
            ("1.250 7.000", "1.25 7", &[]),
            ("1e+11,7", "100000000000 7", &[]),
            ("1 000\t2\n2\u{a0}500,5\t1", "1000 2/2500.5 1", &[]),
        ],
    );
    for input in ["1,250;7", "1,250\t7", "1.250 7", "1.250;7"] {
        assert_settled(input, &[("--plain", "1.25 7")]);
    }
    assert_settled("1,250\n125,500", &[("--plain", "1 250/125 500")]);
    assert_settled("7,1,050", &[("--plain", "7 1 50")]);
    assert_settled("1 000 7\n2 500 1", &[("--plain", "1 0 7/2 500 1")]);
    assert_settled(";a\n1;1,250", &[("--plain --header --row-labels", "1.25")]);
}

#[test]
fn missing_values() {
    assert_read(
        "",
        &[
            ("NA n/a #N/A NaN -nan NULL # 1", "NaN NaN NaN NaN NaN NaN NaN 1", &[]),
            ("nan nan\n1.5 2", "NaN NaN/1.5 2", &[]),
            ("NA,EU,AS\n1,2,3", "1 2 3", &["skipped 1 title"]),
        ],
    );
    assert_read(
        "--no-data -9999 --no-data ? --no-data 1e30 --no-data inf",
        &[(
            "? ? ? 1\n-9999.0 1.0000000150474662E+30 Inf 9999",
            "NaN NaN NaN 1/NaN NaN NaN 9999",
            &[],
        )],
    );
}

#[test]
fn esri_headers() {
    let with =
        |no_data: &str, cell: &str| format!("ncols 2\nnrows 1\nNODATA_value {no_data}\n{cell} 1");
    assert_read(
        "",
        &[
            ("NROWS 1\r\nNCOLS 2\r\nXLLCENTER 0,5\r\nnodata_value 0\r\n 0.0 1", "NaN 1", &[]),
            ("ncols 1\nnrows 2\n-9999\n3,125", "NaN/3.125", &[]),
            ("ncols 2\nnrows 1\n-9999 1", "NaN 1", &[]),
            ("ncols 2\nnrows 3\nNODATA_value 9\n1 2 3\n4\n5 6", "1 2/3 4/5 6", &[]),
            (&with("999.89999999999997726", "999.9000244140625"), "NaN 1", &[]),
            (&with("-3.4e+38", "-3.3999999521443642491e+38"), "NaN 1", &[]),
            (&with("1e+20", "1.0000000200408773427e+20"), "NaN 1", &[]),
            (&with("-3.4028234663852886e+38", "-3.4028235e+38"), "NaN 1", &[]),
            (&with("999.9", "999.8"), "999.8 1", &[]),
        ],
    );
}

#[test]
fn digits_and_lone_lines() {
    assert_settled("121\n405", &[("--digits", "1 2 1/4 0 5"), ("--plain", "121/405")]);
    assert_settled("2 3\n121\n4#5", &[("--digits", "1 2 1/4 NaN 5")]);
    assert_settled("1 2 3 4", &[("--plain", "1 2 3 4")]);
    assert_settled("3 5\n1 2\n4 4", &[("--plain", "3 5/1 2/4 4")]);
    assert_read("--digits --no-data .", &[("Day 8\n0.2\n345", "0 NaN 2/3 4 5", &["title"])]);
}

#[test]
fn faults_have_their_line_and_a_remedy() {
    for (input, start, remedy) in [
        ("? ? ? 50\n-1 2 3 4", "in:1: this line could be a row", "--no-data"),
        ("-,-\n1,2", "in:1: this line could be a row", "--no-data"),
        ("Week 12 rain\n-1 2 3", "in:1: this line could be a row", "--header"),
        ("a,b\n10%,20%\n1,2", "in:2: `10%` in column 1 is not a number", ""),
        ("a,b\nx,x\n1,2", "in:2: `x` in column 1 is not a number", "--no-data"),
        ("The weekly totals\n7 2 3", "in:1: the column `totals` may hold totals", "rename"),
        ("q,a,b\nOslo,n.a.,n.a.\nBonn,1,2", "in:2: `n.a.` in column 2", "--no-data"),
        (",year,a\n1,2019,5\n2,2020,1", "in:2: the column after the labels", "remove"),
        ("q;a;b\nx;1,250;7\nTotal;1,250;7", "in:2: `1,250`", "remove any titles and totals"),
        ("a,Total,b\n1,2,3", "in:1: the column `Total` may hold totals", "remove"),
        (",a\nx,1\nTotal,1\ny,2", "in:3: this row may hold totals", "remove"),
        ("inf inf 1\n1 2 3", "in:1: `inf` in column 1 cannot be summed", "--no-data"),
        ("#DIV/0!,#DIV/0!\n1,2", "in:1: `#DIV/0!` in column 1", "--no-data"),
        ("1,-3.4e38", "in:1: `-3.4e38` in column 2 is past the limit", "--no-data"),
        ("1,,2", "in:1: column 2 is an empty cell", "--no-data ''"),
        ("\ta\tb\nx\t1\t2\ny\t\t2", "in:3: column 2 is an empty cell", "--no-data ''"),
        ("1,about 2,3", "in:1: `about 2` in column 2", "--no-data"),
        ("a,1,2", "in:1: `a` in column 1 is not a number", "--row-labels"),
        ("0,5;7\n1.250;7", "in:2: `1.250` in column 1", "thousands"),
        ("0.5 1,250", "in:1: `1,250` in column 2", "thousands"),
        ("\"1,250.5\",2", "in:1: `1,250.5` in column 1", "thousands"),
        ("\"a,b\n1,2", "in:1: a quote on this line is not closed", ""),
        ("north: 9\nrows: 1\n1 2", "in:1: this is a GRASS ASCII grid", "convert"),
        ("P2\n2 1\n9\n1 2", "in:1: this is a Netpbm image", "convert"),
        ("X,Y,Z\n100,50,1", "in:2: this may be a list of points", "--plain --header"),
        ("0.5 9.5 1\n1.5 9.5 4\n0.5 8.5 2\n1.5 8.5 2", "in:1: this may be a list of points", ""),
        ("ncols 2\n1 2", "in:1: an ESRI header needs", "`nrows`"),
        ("ncols 0\nnrows 1", "in:1: expected `ncols` to be", "from 1"),
        ("ncols 2\nnrows 2\n1 2\n3", "in:4: the grid ends after 1 row", "says 2"),
        ("ncols 2\nnrows 1\n1 2 3", "in:3: the grid has 1 cell more", "line 1"),
    ] {
        let outcome = table(input.as_bytes(), &Dialect::default());
        let is_right = |message: &String| message.starts_with(start) && message.contains(remedy);
        assert!(outcome.as_ref().is_err_and(is_right), "{input:?}: {outcome:?}");
    }
}
