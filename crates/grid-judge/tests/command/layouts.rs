//! Which files of a folder are cases, and which settings beside them may not be passed over.

use crate::support::{Folder, MAX, SUM};

fn one_case() -> Folder {
    Folder::with(&[("sample.in", "0 2\n"), ("sample.out", "2\n"), ("sum.py", SUM), ("max.py", MAX)])
}

#[test]
fn every_layout_is_judged_in_either_letter_case() {
    let pairs = [
        ("UP.IN", "UP.OUT"),
        ("tests/01", "tests/01.a"),
        ("x.in", "x.sol"),
        ("input3.txt", "output3.txt"),
        ("in/big.txt", "out/big.txt"),
        ("I.1", "O.1"),
        ("sampleInput1.txt", "sampleOutput1.txt"),
        ("001.dat", "001.ans"),
        ("case7.TXT", "case7.ANS"),
    ];
    let folder = one_case();
    for (input, answer) in pairs {
        folder.write(&[(input, "1 2\n"), (answer, "3\n")]);
    }
    folder.run("verify --solver max.py").exits(1).says("1 passed, 9 failed");
    std::fs::rename(folder.path("x.sol"), folder.path("x.ans")).unwrap();
    folder.write(&[("extra.args", ""), ("extra.in", "0 1\n"), ("extra.out", "1\n")]);
    folder.run("verify --solver sum.py").exits(0).says("11 passed");
}

#[test]
fn what_else_lies_in_a_working_folder_is_passed_over() {
    let folder = one_case();
    for name in [
        "README.md",
        "notes.txt",
        "day1.txt",
        "day1.md",
        "1000",
        "a.out",
        "output.txt",
        "max.out",
        "my_output.txt",
        "paper.tex",
        "paper.out",
        "sample.in~",
        "sum.in.2~",
        "#input1#",
        "sample.in.bak",
        ".sample.in.swp",
        "config.json",
        "target/CACHEDIR.TAG",
        "target/1/output",
    ] {
        folder.write(&[(name, "text")]);
    }
    folder.write(&[("sol1", "\x7fELF"), ("brute1", "\x7fELF"), ("b.out", "\x7fELF")]);
    folder.run("verify --solver sum.py").exits(0).gives("AC");
}

#[test]
fn a_file_that_looks_like_a_case_is_never_passed_over() {
    for (names, message) in [
        (&["2.out"][..], "2.out looks like an answer, but has no input"),
        (&["big.x", "big.ans"], "big.ans looks like an answer"),
        (&["q1.txt", "a1.txt"], "look like a case"),
        (&["1.test", "1.result"], "look like a case"),
        (&["given/1.txt", "right/1.txt"], "look like a case"),
        (&["1.in.gz"], "is compressed"),
        (&["1.dat"], "nothing to judge by"),
        (&["01", "01.a", "02"], "add the right answer to 02"),
    ] {
        let folder = one_case();
        names.iter().for_each(|name| folder.write(&[(name, "3")]));
        folder.run("verify --solver sum.py").exits(1).says(message);
    }
}

#[test]
#[cfg(unix)]
fn a_link_to_cases_elsewhere_is_refused() {
    let folder = one_case();
    folder.write(&[("../more/1.in", "1 1\n"), ("../more/1.out", "2\n")]);
    std::os::unix::fs::symlink("../more", folder.path("more")).unwrap();
    folder.run("verify --solver sum.py").refuses("more leads out of the package");
}

#[test]
fn a_byte_order_mark_is_no_part_of_an_input_or_an_answer() {
    let folder = one_case();
    folder.write(&[("1.in", "\u{feff}1 2\n"), ("1.out", "\u{feff}3\n")]);
    let write = |name, bytes: &[u8]| std::fs::write(folder.path(name), bytes).unwrap();
    write("2.in", b"\xff\xfe1\0 \x002\0\r\0\n\0");
    write("2.out", b"\xfe\xff\x003\0\r\0\n");
    folder.run("verify --solver sum.py").exits(0).gives("AC AC AC");
    write("2.in", b"\xff\xfe\0\x001\0\0\0");
    folder
        .run("verify --solver max.py")
        .gives("AC WA error")
        .says("in 1.in")
        .says("2.in: it holds");
}

#[test]
fn another_judges_settings_must_be_replaced_by_flags() {
    let polygon = "<time-limit>1000</time-limit><memory-limit>1</memory-limit><checker/>";
    for (file, settings, flags) in [
        ("init.yml", "checker:\n  name: floats", &["--compare float"][..]),
        ("problem.xml", polygon, &["--compare tokens", "--time-limit 9s", "--memory-limit 1G"]),
        ("../task.yaml", "time_limit: 1", &["--compare tokens", "--time-limit 9s"]),
        ("config.yaml", "type: default\ntime: 1s", &["--compare lines", "--time-limit 9s"]),
        ("../problem.yaml", "name: Sum", &["--compare kattis"]),
        ("../problem.toml", "checker = 'any.py'", &["--checker any.py"]),
    ] {
        let folder = one_case();
        folder.write(&[(file, settings), ("any.py", "")]);
        let name = file.trim_start_matches("../");
        for left_out in flags {
            let others = Vec::from_iter(flags.iter().copied().filter(|flag| flag != left_out));
            let run = folder.run(&format!("verify --solver sum.py {}", others.join(" ")));
            run.refuses(&format!("{name} is not read")).says(left_out.split(' ').next().unwrap());
        }
        folder.run(&format!("verify --solver sum.py {}", flags.join(" "))).exits(0).gives("AC");
    }
    let folder = one_case();
    folder.write(&[("problem.xml", "<checker/><interactor/>")]);
    folder.run("verify --solver sum.py --compare tokens").refuses("give --interactor");
    folder.write(&[("problem.xml", "<judging input-file='' output-file='sum.out'/>")]);
    folder.run("verify --solver sum.py --compare tokens").refuses("verdicts; give --files");
    folder.write(&[("problem.xml", "<judging input-file='' output-file='stdout'/>")]);
    folder.run("verify --solver sum.py").exits(0);
    folder.write(&[("a/init.yml", "checker: floats"), ("a/1.in", "0 0"), ("a/1.out", "0")]);
    folder.run("verify --solver sum.py").refuses("a/init.yml is not read");
    folder.write(&[("problem.toml", "")]);
    folder.run("verify --solver sum.py").exits(0);
    folder.write(&[("inner/problem.yaml", "")]);
    folder.run("verify --solver sum.py").refuses("inner is a problem of its own");
}

#[test]
fn only_tests_are_cases_where_a_problem_xml_lists_none() {
    let folder = Folder::with(&[("problem.xml", "<problem/>"), ("sum.py", SUM)]);
    folder.write(&[("tests/01", "1 2\n"), ("tests/01.a", "3\n")]);
    for name in ["files/tests/checker-tests/01", "statements/english/example.01"] {
        folder.write(&[(name, "1 2\n"), (&format!("{name}.a"), "5\n")]);
    }
    folder.run("verify --solver sum.py").exits(0).gives("AC");
}
