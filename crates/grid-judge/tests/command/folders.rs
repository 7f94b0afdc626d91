//! Folders and zips of cases, with no settings or with a `problem.toml`.

use crate::support::{Folder, Report, MAX, SUM};

fn samples() -> Folder {
    Folder::with(&[
        ("1.in", "0 2\n"),
        ("1.out", "2\n"),
        ("2.in", "3 4\n"),
        ("2.out", "7\n"),
        ("sum.py", SUM),
        ("max.py", MAX),
    ])
}

#[test]
fn a_folder_of_samples_needs_no_settings_and_is_left_as_it_was() {
    let folder = samples();
    let before = folder.listing();
    folder.run("verify --solver sum.py").exits(0).gives("AC AC").says("2 passed, 0 failed");
    let wrong = folder.run("verify --solver max.py").exits(1).gives("AC WA");
    assert!(wrong.stdout.ends_with("  failed: WA sum/2\n1 passed, 1 failed\n"), "{}", wrong.text);
    folder.run(wrong.repeat()).exits(1).gives("WA").says("expected \"7\"");
    folder.run("verify").refuses("give one with --solver");
    assert_eq!(folder.listing(), before);
}

#[test]
fn verbose_logs_on_stderr() {
    let run = samples().run("verify --solver sum.py --verbose").gives("AC AC");
    assert!(!run.stdout.contains("took"));
    run.says("the case 2 is 2.in, with 2.out").says("] running ").says("judging took");
}

#[test]
fn a_case_that_cannot_be_judged_is_no_verdict() {
    let folder = Folder::with(&[("a.in", "1 2\n"), ("sum.py", SUM)]);
    folder.run("verify --solver sum.py").exits(1).gives("error").says("nothing to judge by");
    folder.write(&[("a.out", "\x7fELF")]);
    folder.run("verify --solver sum.py").gives("error").says("a.out is a compiled program");
    folder.write(&[("a.ans", "3\n")]);
    folder.run("verify --solver sum.py").refuses("differ, but name one case");
    folder.run("verify missing --solver sum.py").refuses("there is no folder or zip missing");
}

#[test]
fn a_zip_is_judged_unless_a_path_leads_out_of_it() {
    let folder = samples();
    let linked =
        [("p/1.in", "1 2\n"), ("p/1.out", "3\n"), ("p/2.in", "-> 1.in"), ("p/2.out", "-> 1.out")];
    folder.zip("good.zip", &linked);
    folder.run("verify good.zip --solver sum.py").exits(0).gives("AC AC").says("good/2");
    for file in [("../1.in", ""), ("/1.in", ""), ("1.in", "-> ../secret"), ("1.in", "-> /secret")] {
        folder.zip("bad.zip", &[file]);
        folder.run("verify bad.zip --solver sum.py").refuses("leads out of the package");
    }
    folder.write(&[("notes.txt", "")]);
    folder.run("verify notes.txt --solver sum.py").refuses("expected a folder or a zip");
}

#[test]
fn a_package_past_the_limit_on_size_is_refused() {
    let folder = samples();
    std::fs::File::create(folder.path("3.in")).unwrap().set_len(5 << 30).unwrap();
    folder.run("verify --solver sum.py").refuses("more than the limit of 4 GiB");
}

#[test]
fn the_comparison_can_be_chosen() {
    let folder = Folder::with(&[("1.in", ""), ("1.out", "YES 0.5\n")]);
    folder.write(&[("near.py", "print('YES\\n0.5001')"), ("small.py", "print('yes 0.5')")]);
    for (arguments, verdict) in [
        ("near.py --compare float", "WA"),
        ("near.py --compare float=1e-3", "AC"),
        ("small.py --compare tokens", "WA"),
        ("small.py --compare kattis", "AC"),
    ] {
        folder.run(&format!("verify --solver {arguments}")).gives(verdict);
    }
    folder.run("verify --solver near.py --compare float=2").exits(2);
}

#[test]
fn a_language_may_have_its_own_limits_which_flags_override() {
    let slow = "import time\nwhile time.process_time() < 0.4: pass";
    let folder = Folder::with(&[("1.in", ""), ("1.out", ""), ("slow.py", slow)]);
    folder.write(&[("problem.toml", "time-limit = '200ms'\nsolver = 'slow.py'")]);
    folder.run("verify").gives("TLE").says("set languages.python.time-limit");
    let allowance = "time-limit = '200ms'\nsolver = 'slow.py'\nlanguages.python.time-limit = '8s'";
    folder.write(&[("problem.toml", allowance)]);
    folder.run("verify").exits(0).gives("AC");
    folder.run("verify --time-limit 200ms").gives("TLE");
}

#[test]
fn shipped_solutions_must_get_the_verdict_of_their_folder() {
    let folder = samples();
    folder.write(&[("problem.toml", "solver = 'sum.py'"), ("solutions/WA/max.py", MAX)]);
    let report = folder.run("verify --json -").exits(0).json();
    assert_eq!(report["cases"][3]["solver"], "solutions/WA/max.py");
    assert_eq!(report["cases"][3]["verdict"], "WA");
    folder.write(&[("solutions/TLE/sum.py", SUM)]);
    folder.run("verify -q").exits(1).gives("error").says("it should get TLE on some case");
}

#[test]
fn bad_settings_are_named() {
    let folder = samples();
    folder.write(&[("../outside.py", SUM)]);
    for (settings, message) in [
        ("time-limit = ", "problem.toml: TOML parse error at line 1"),
        ("timelimit = '1s'", "unknown field `timelimit`, expected one of"),
        ("protocol = 'plain'", "expected `testlib` or `kattis`"),
        ("languages.pyton.flags = []", "has no \"pyton\"; it has c, cpp"),
        ("checker = '../outside.py'", "outside.py leads out of the package"),
        ("checker = 'gone.py'", "gone.py is missing"),
        ("checker = 'sum.py'\ncompare = 'exact'", "remove either"),
        ("files.output = '../x'", "plain names"),
    ] {
        folder.write(&[("problem.toml", settings)]);
        folder.run("verify --solver sum.py").refuses(message).says("problem.toml");
    }
}

#[test]
fn a_problem_may_use_files_in_place_of_streams() {
    let folder = samples();
    let with_files = "print(sum(map(int, open('a.in').read().split())), file=open('a.out', 'w'))";
    let half = "print(sum(map(int, open('a.in').read().split())))";
    let settings = "files = { input = 'a.in', output = 'a.out' }";
    folder.write(&[("problem.toml", settings), ("files.py", with_files), ("half.py", half)]);
    folder.run("verify --solver files.py").exits(0).gives("AC AC");
    folder.run("verify --solver half.py").gives("WA WA").says("must write its output to a.out");
    folder.run("verify --solver sum.py").gives("RE RE");
}

#[test]
fn each_run_has_a_working_folder_of_its_own() {
    let first_here = "import os\nassert not os.listdir()\nopen('scratch', 'w')\n".to_owned() + SUM;
    let folder = samples();
    folder.write(&[("scratch.py", &first_here)]);
    folder.run("verify --solver scratch.py -j2").exits(0).gives("AC AC");
}

#[test]
fn fail_fast_stops_at_the_first_failure_on_any_number_of_threads() {
    let folder = samples();
    folder.write(&[("3.in", "1 1\n"), ("3.out", "2\n"), ("4.in", "0 1\n"), ("4.out", "1\n")]);
    for jobs in [1, 4] {
        let run = folder.run(&format!("verify --solver max.py --fail-fast -j{jobs}"));
        run.exits(1).gives("AC WA").says("2 more to judge");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_report_that_cannot_be_written_is_a_failure() {
    let folder = samples();
    let full = std::fs::File::create("/dev/full").unwrap();
    Report::of(folder.command("verify --solver sum.py").stdout(full))
        .refuses("cannot write the report: No space left");
}

#[test]
fn a_report_replaces_only_a_report_and_that_is_checked_first() {
    let folder = samples();
    folder.write(&[("broken.py", "if")]);
    for flags in ["--json sum.py", "--json 1.out", "--junit 1.in", "--junit new/../max.py"] {
        folder.run(&format!("verify --solver broken.py {flags}")).refuses("it exists and is not a");
    }
    folder.run("verify --solver sum.py --json r --junit ./r").refuses("cannot both go to r");
    folder.run("verify --solver sum.py --json - --junit -").refuses("cannot both go to stdout");
    for _ in 0..2 {
        folder.run("verify --solver sum.py --json r.json --junit r.xml").exits(0).gives("AC AC");
    }
    folder.run("verify --solver sum.py --json r.xml").refuses("is not a JSON report");
}

#[test]
fn a_command_line_is_not_failed_by_another_cases_scratch_file() {
    let solver = "import time\nprint(input(), file=open('tmp.txt', 'w'), flush=True)\n\
                  time.sleep(0.3)\nprint(sum(map(int, open('tmp.txt').read().split())))";
    let folder = samples();
    folder.write(&[("mine.py", solver), ("tmp.txt", "left by a run by hand")]);
    folder.run("verify --solver './mine.py typed' -j2").exits(0).gives("AC AC");
    folder.run("verify --solver './max.py typed' -j2").exits(1).gives("AC WA");
}

#[test]
#[cfg(target_os = "linux")]
fn the_next_run_removes_the_work_folders_of_an_interrupted_one() {
    let folder = samples();
    let waits = "import sys, time\nopen(sys.path[0] + '/started', 'w')\ntime.sleep(99)";
    folder.write(&[("waits.py", waits)]);
    let mut judge = folder.command("verify --solver waits.py --time-limit 99s").spawn().unwrap();
    while !folder.path("started").exists() {
        assert!(judge.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    judge.kill().unwrap();
    judge.wait().unwrap();
    let left = || std::fs::read_dir(folder.path("../cache/grid-judge/temporary")).unwrap().count();
    assert_eq!(left(), 1);
    folder.run("verify --solver sum.py").exits(0);
    assert_eq!(left(), 0);
}
