//! Recurrences, tables, counts and packings from the literature, as the command prints them.

use std::process::Command;

use itertools::Itertools;
use serde_json::Value;

fn stdout(command: &str, arguments: &[&str]) -> String {
    let mut boardcover = Command::new(env!("CARGO_BIN_EXE_boardcover"));
    let output = boardcover.arg(command).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The coefficients of the recurrence are those of the denominator, negated.
fn coefficients(arguments: &[&str]) -> Vec<String> {
    let json = stdout("recurrence", &[arguments, &["--json"]].concat());
    let json: Value = serde_json::from_str(&json).unwrap();
    assert_eq!((&json["proved"], &json["denominator"][0]), (&true.into(), &"1".into()));
    let negated = |number: &Value| -number.as_str().unwrap().parse::<boardcover::BigInt>().unwrap();
    json["denominator"].as_array().unwrap()[1..].iter().map(|c| negated(c).to_string()).collect()
}

fn tiles_in_a_best_packing(arguments: &[&str]) -> usize {
    let json = stdout("pack", &[arguments, &["--json"]].concat());
    let json: Value = serde_json::from_str(&json).unwrap();
    assert_eq!(json["optimal"], true);
    json["tiles"].as_array().unwrap().len()
}

#[test]
fn every_row_comes_out_right() {
    let rows = include_str!("published-values.tsv").lines().filter(|line| !line.starts_with('#'));
    let mut checked = 0;
    for row in rows {
        let (kind, board, tiles, flags, value, _) = row.split('\t').collect_tuple().unwrap();
        let mut arguments = vec![board, "--tiles", tiles];
        arguments.extend(flags.split(' ').filter(|&flag| flag != "-"));
        let found = match kind {
            "recurrence" => coefficients(&arguments).join(","),
            "order" => coefficients(&arguments).len().to_string(),
            "most" => tiles_in_a_best_packing(&arguments).to_string(),
            _ => stdout("count", &arguments)
                .lines()
                .filter_map(|l| l.split(' ').next_back())
                .join(","),
        };
        assert_eq!(found, value, "{row}");
        checked += 1;
    }
    assert_eq!(checked, 40);
}
