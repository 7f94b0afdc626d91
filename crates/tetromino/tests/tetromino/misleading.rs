//! Files that are easy to misread give the right sum, or are refused with the flag that gives it.

use std::process::Command;

/// The first line of stdout if the command succeeds, and all of stderr.
fn best(file: &str, flags: &[&str]) -> (Option<String>, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tetromino"));
    command.arg("best").arg(format!("tests/grids/{file}")).args(flags);
    if file != "digits.txt" {
        command.args(["--tiles", "2x2"]);
    }
    let output = command.output().unwrap();
    let sum = String::from_utf8(output.stdout).unwrap().lines().next().map(str::to_owned);
    assert_eq!(output.status.code(), Some(i32::from(sum.is_none())), "{file}");
    (sum, String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_clear_file_needs_no_flag() {
    for (file, sum, note) in [
        ("sites-and-years.csv", "150", "left out as labels"),
        ("total-column.csv", "150", "the totals under `Total` are left out"),
        ("empty-column.tsv", "150", "an empty column at the side is left out"),
        ("thousands.tsv", "3503", ""),
        ("float32.asc", "4", ""),
    ] {
        let (found, stderr) = best(file, &[]);
        assert_eq!(found.as_deref(), Some(sum), "{file}: {stderr}");
        assert!(stderr.contains(note), "{file}: {stderr}");
    }
}

#[test]
fn a_refusal_names_the_flag_that_settles_it() {
    for (file, flags, sum) in [
        ("years.csv", &["--header"][..], "150"),
        ("numbered-columns.csv", &["--header"], "-18"),
        ("plot-numbers.csv", &["--row-labels"], "150"),
        ("empty-row.csv", &["--no-data", ""], "102"),
        ("digits.txt", &["--digits"], "29"),
    ] {
        let (found, stderr) = best(file, &[]);
        assert!(found.is_none() && stderr.contains(flags[0]), "{file}: {stderr}");
        assert_eq!(best(file, flags).0.as_deref(), Some(sum), "{file}");
    }
}

#[test]
fn what_is_no_grid_of_numbers_is_refused_by_name() {
    for (file, cause) in [
        ("percentages.csv", "`10%`"),
        ("grass.asc", "GRASS"),
        ("points.csv", "XYZ"),
        ("tiny.pgm", "PGM"),
    ] {
        for flags in [&[][..], &["--header"]] {
            let (found, stderr) = best(file, flags);
            assert!(found.is_none() && stderr.contains(cause), "{file}: {stderr}");
        }
    }
}
