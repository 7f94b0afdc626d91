//! Several problems in one run of `verify`.

use crate::support::{Folder, MAX, SUM};

fn contests() -> Folder {
    Folder::with(&[
        ("2023/a/problem.toml", "solver = 'main.py'"),
        ("2023/a/main.py", SUM),
        ("2023/a/1.in", "1 2"),
        ("2023/a/1.out", "3"),
        ("2024/a/problem.toml", "solver = 'main.py'\ncompare = { float = 0.1 }"),
        ("2024/a/main.py", MAX),
        ("2024/a/2.in", "1 2"),
        ("2024/a/2.out", "2.01"),
    ])
}

#[test]
fn each_problem_has_its_own_settings_and_solutions() {
    let folder = contests();
    for line in ["verify", "verify 2023 2024/a 2023/a"] {
        folder.run(line).exits(0).gives("AC AC").says("2023/a/1 by").says("2024/a/2 by");
    }
    folder.run("verify --case 2").exits(0).gives("AC");
    folder.run("verify --case 3").refuses("has no case");
    let report = folder.run("verify 2023/a/main.py").exits(1).gives("AC WA");
    folder.run(report.repeat()).exits(1).gives("WA");
    folder.run("verify 2023/a/main.py --solver 2024/a/main.py").refuses("two solvers");
}

#[test]
fn a_broken_problem_hides_no_other_and_no_case_is_passed_over() {
    let folder = contests();
    folder.write(&[("2022/b/problem.toml", "solver ="), ("2024/c/1.in", ""), ("loose.in", "")]);
    folder.zip(
        "d.zip",
        &[
            ("d/problem.toml", "solver = 'a.py'"),
            ("d/a.py", SUM),
            ("d/1.in", "1"),
            ("d/1.out", "1"),
        ],
    );
    let report = folder.run("verify").exits(1).gives("AC AC AC error error error");
    report.says("2022/b/problem.toml").says("c has no solution").says("3 passed, 3 failed");
}
