//! A problem in the form of library-checker-problems.

use sha2::{Digest, Sha256};

use crate::support::{Folder, MAX, SUM};

const INFO: &str = r#"
title = 'Sum'
timelimit = 9.0
checker = "checker.py"
verifier = "verifier.py"
tests = [{ name = "example.in", number = 1 }, { name = "ramp.cpp", number = 2 }]
solutions = [{ name = "max.py", expect = "WA" }, { name = "sum.py", allow_tle = true }]
params = { STEP = 10 }
"#;
const GENERATOR: &str = r#"
#include "print.h"
#include "../params.h"
int main(int, char** words) { printf("1 %lld\n", STEP * (words[1][0] - '0')); }
"#;
const CORRECT: &str = r#"
#include "print.h"
int main() { int a, b; scanf("%d %d", &a, &b); printf("%d\n", a + b); }
"#;
const CHECKER: &str = "import sys\nexit(open(sys.argv[2]).read() != open(sys.argv[3]).read())";

fn hashes(last_answer: &str) -> String {
    let files = [
        ("example_00.in", "2 3\n"),
        ("example_00.out", "5\n"),
        ("ramp_00.in", "1 0\n"),
        ("ramp_00.out", "1\n"),
        ("ramp_01.in", "1 10\n"),
        ("ramp_01.out", last_answer),
    ];
    let digests = files.map(|(name, text)| (name.into(), hex::encode(Sha256::digest(text)).into()));
    serde_json::Value::Object(digests.into_iter().collect()).to_string()
}

#[test]
fn cases_are_generated_and_checked_and_solutions_get_what_is_expected() {
    let folder = Folder::with(&[
        ("easy/sum/info.toml", INFO),
        ("easy/sum/hash.json", &hashes("11\n")),
        ("easy/sum/checker.py", CHECKER),
        ("easy/sum/verifier.py", ""),
        ("easy/sum/gen/example_00.in", "2 3\n"),
        ("easy/sum/gen/ramp.cpp", GENERATOR),
        ("easy/sum/sol/correct.cpp", CORRECT),
        ("easy/sum/sol/max.py", MAX),
        ("easy/sum/sol/sum.py", SUM),
    ]);
    folder.run("verify easy/sum").refuses("judge it inside that repository");

    folder.write(&[("common/print.h", "#include <stdio.h>\n")]);
    let before = folder.listing();
    folder.run("verify easy/sum").exits(0).gives("AC AC AC WA AC WA AC AC AC");
    folder.run("verify easy/sum --solver easy/sum/sol/max.py").exits(1).gives("WA AC WA");
    assert_eq!(folder.listing(), before);

    folder.write(&[
        ("easy/sum/grader/solve.h", "int solve(int, int);"),
        (
            "easy/sum/grader/grader.cpp",
            &format!("#include \"solve.h\"{}", CORRECT.replace("a + b", "solve(a, b)")),
        ),
        (
            "part.cpp",
            "#include \"solve.h\"\n// No main.\nint solve(int a, int b) { return a + b; }",
        ),
    ]);
    folder.run("verify easy/sum part.cpp").exits(0).gives("AC AC AC");
    folder.run("verify easy/sum easy/sum/sol/correct.cpp").exits(0).gives("AC AC AC");

    folder.write(&[("easy/sum/sol/sum.py", MAX)]);
    folder.run("verify easy/sum -q").exits(1).says("failed: WA sum/ramp_01 by sol/sum.py");
    folder.write(&[("easy/sum/hash.json", &hashes("12\n"))]);
    let run = folder.run("verify easy/sum");
    run.refuses("ramp_01.out, as it is generated here, does not match easy/sum/hash.json");
}
