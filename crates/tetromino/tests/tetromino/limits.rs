//! Each limit refuses clearly, even with little memory. Other outputs are under `testdata/`.
#![cfg(target_os = "linux")]

use std::process::Command;

#[test]
fn a_limit_is_an_error_and_not_an_abort() {
    let cases = [
        ("printf '4 4000000000\\n1 2 3 4\\n'", "limit of 10 million columns"),
        ("printf '4000000000 10000000\\n1 2 3 4\\n'", "row 1 has 4 cells"),
        ("printf '4000000000 4\\n1 2 3 4\\n'", "ends after 1 row"),
        ("printf '1 4\\n1 2 3 1000000000000001\\n'", "limit of ±10^15"),
        ("yes 1 | tr '\\n' ' '", "the limit is 256 MiB"),
        ("cat /dev/zero", "binary data"),
    ];
    for (input, message) in cases {
        for arguments in ["", "--method dfs", "best -"] {
            let script = format!("ulimit -v 100000; {input} | \"$0\" {arguments}");
            let output = Command::new("sh")
                .args(["-c", &script, env!("CARGO_BIN_EXE_tetromino")])
                .output()
                .unwrap();
            let stderr = String::from_utf8(output.stderr).unwrap();
            assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0), "{script}");
            assert!(stderr.contains(message), "{script}: {stderr}");
        }
    }
}

/// The limit is on address space, of which the program and its libraries take about 8 MB.
#[test]
fn memory_grows_with_neither_the_grids_nor_the_rows() {
    let cases = [
        ("yes '1 4\n1 2 3 4' | head -n 60000", "", "10\n"),
        ("yes '1 4\n1 2 3 4' | head -n 60000", "best - --json", "{\"sum\":10,"),
        ("(yes 1,2,3,4 | head -n 500000; echo 1,2,3,4.5)", "best -", "16.5\n"),
        ("yes 1,2,3,4 | head -n 500000", "best - --top 20 --disjoint", "16\n"),
    ];
    for (input, arguments, start) in cases {
        let script = format!("{input} | (ulimit -v 16000; \"$0\" {arguments})");
        let program = env!("CARGO_BIN_EXE_tetromino");
        let output = Command::new("sh").args(["-c", &script, program]).output().unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.success() && output.stdout.starts_with(start.as_bytes()),
            "{script}: {stderr}"
        );
    }
}

#[test]
fn an_svg_replaces_no_input() {
    let folder = tempfile::tempdir().unwrap();
    let script = "echo 1,2,3,4 > grid; echo '##' > tile; \"$0\" best - --svg grid < grid; \
                  \"$0\" best grid --tiles-file tile --svg tile; \
                  cat grid | \"$0\" best - --svg grid; \"$0\" best --svg g* tile; cat grid tile";
    let mut command = Command::new("sh");
    command.args(["-c", script, env!("CARGO_BIN_EXE_tetromino")]).current_dir(&folder);
    let output = command.output().unwrap();
    assert_eq!(output.stdout, b"1,2,3,4\n##\n");
    assert_eq!(String::from_utf8_lossy(&output.stderr).matches("is not an SVG").count(), 4);
}
