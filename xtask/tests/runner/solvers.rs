//! What `--solver` takes.

use std::fs;

use crate::support::{puppet, Finished, Sandbox};

const CPP: &str = "#include <iostream>
#ifndef FACTOR
#define FACTOR 2
#endif
int main() { long long n; std::cin >> n; std::cout << FACTOR * n << std::endl; }";

/// A problem whose answer is twice its input.
fn doubling() -> Sandbox {
    let sandbox = Sandbox::with_puppet("");
    sandbox.case("samples/1", "21\n", "42\n");
    sandbox
}

fn judge_source(name: &str, source: &str) -> Finished {
    let sandbox = doubling();
    sandbox.write(name, source);
    sandbox.xtask(&["verify", "play", "--solver", name])
}

#[test]
fn builds_rust() {
    let source = "fn main() { for line in std::io::stdin().lines() {
        assert!(!cfg!(debug_assertions));
        println!(\"{}\", 2 * line.unwrap().parse::<i32>().unwrap());
    } }";
    judge_source("내 풀이 v1.2.rs", source).exits(0);
}

#[test]
fn builds_c_with_the_maths_library() {
    let source = "#include <math.h>\n#include <stdio.h>
        int main(void) { double n; scanf(\"%lf\", &n); printf(\"%.0f\\n\", sqrt(4 * n * n)); }";
    judge_source("my solution.c", source).exits(0);
}

#[test]
fn builds_cpp_and_honours_its_variables() {
    let sandbox = doubling();
    sandbox.write("-mine.cpp", CPP);
    let verify = || sandbox.command(&["verify", "--solver=-mine.cpp"]);
    Finished::of(&mut verify()).exits(0);
    Finished::of(verify().env("CXXFLAGS", "'-DFACTOR=(1 + 2)'")).exits(1).says("found    \"63\"");
    Finished::of(verify().env("CXX", "no-such-compiler -O3"))
        .exits(1)
        .says("no C++ compiler: CXX names");
}

#[test]
fn builds_java_whatever_its_file_is_called() {
    let source = "// 두 배\npublic class Main { public static void main(String[] words) {
        System.out.println(2 * new java.util.Scanner(System.in).nextInt());
    } }";
    if which::which("javac").is_ok() {
        judge_source("boj-14500.java", source).exits(0);
    } else {
        assert!(std::env::var_os("CI").is_none(), "CI must have a JDK, so that Java is tested");
        judge_source("boj-14500.java", source).exits(1).says("no Java compiler");
    }
}

#[test]
fn a_compile_error_is_that_and_no_verdict() {
    for (name, source) in
        [("a.rs", "fn main() { oops }"), ("a.cpp", "int main() { oops; }"), ("a.py", "oops(")]
    {
        let run = judge_source(name, source)
            .exits(1)
            .says(&format!("compile error in {name}"))
            .says("oops");
        assert_eq!(run.stdout, "");
    }
}

#[test]
fn takes_a_path_with_spaces_or_a_command_line_without_a_shell() {
    let sandbox = Sandbox::with_puppet("");
    sandbox.case("samples/1", "say $HOME; a|b", "$HOME; a|b");
    // A link, since a file that is being copied cannot be run by a test that forks meanwhile.
    let links = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let spaced = links.path().join("it's my solver.exe");
    fs::hard_link(puppet(), &spaced).unwrap();
    sandbox.xtask(&["verify", "--solver", spaced.to_str().unwrap()]).exits(0);

    sandbox.write("answer.txt", "$HOME; a|b");
    for order in ["say $HOME; a|b", "show answer.txt"] {
        sandbox.xtask(&["verify", "--solver", &format!("\"{}\" '{order}'", puppet())]).exits(0);
    }
}

#[test]
fn what_cannot_be_run_is_refused_before_any_case() {
    let sandbox = doubling();
    sandbox.write("mine.hs", "");
    for (solver, cause) in [
        ("missing.cpp", "\"missing.cpp\" is neither a file nor a program"),
        ("mine.hs", "give the command that runs it"),
        ("", "the command is empty"),
        ("run 'this", "a quote is not closed"),
    ] {
        assert_eq!(sandbox.xtask(&["verify", "--solver", solver]).exits(1).says(cause).stdout, "");
    }
}

#[test]
fn a_solver_that_opens_files_does_not_meet_those_of_the_cases() {
    let sandbox = doubling();
    sandbox.write("mine.py", "open('1.out', 'w'); open('debug.out', 'w')");
    sandbox.xtask(&["verify", "--solver=mine.py"]).exits(1).gives(&["WA play/samples/1"]);
    assert_eq!(sandbox.read("testdata/play/samples/1.out"), "42\n");
    assert!(!sandbox.exists("testdata/play/samples/debug.out"));
}

#[test]
fn java_prints_utf_8_whatever_the_locale() {
    if which::which("javac").is_err() {
        return eprintln!("skipped: there is no javac");
    }
    let sandbox = Sandbox::with_puppet("");
    sandbox.case("1", "", "예");
    let source = "class Main { public static void main(String[] w) { System.out.print(\"예\"); } }";
    sandbox.write("Main.java", source);
    Finished::of(sandbox.command(&["verify", "--solver=Main.java"]).env("LC_ALL", "C")).exits(0);
}

#[test]
fn the_interpreter_may_be_python_2() {
    let python2 = std::process::Command::new("python2").arg("-V").output();
    if !python2.is_ok_and(|output| output.status.success()) {
        return eprintln!("skipped: there is no python2");
    }
    let sandbox = doubling();
    sandbox.write("two.py", "print 2 * input()");
    Finished::of(sandbox.command(&["verify", "--solver=two.py"]).env("PYTHON", "python2")).exits(0);
}

#[test]
fn rust_is_built_again_when_a_variable_that_it_reads_changes() {
    let sandbox = doubling();
    sandbox.write("a.rs", "fn main() { print!(\"{}\", option_env!(\"ANSWER\").unwrap_or(\"\")) }");
    let verify = || sandbox.command(&["verify", "--solver=a.rs"]);
    Finished::of(&mut verify()).exits(1).gives(&["WA play/samples/1"]);
    Finished::of(verify().env("ANSWER", "42")).exits(0);
}

/// A compiler or an interpreter that is a shell script.
#[cfg(unix)]
fn tool(script: &str) -> String {
    shlex::try_join(["sh", "-c", script, "tool"]).unwrap()
}

#[cfg(unix)]
#[test]
fn a_program_that_is_built_already_starts_no_tool() {
    let sandbox = doubling();
    sandbox.write("a.c", "#include <stdio.h>\nint main() { puts(\"42\"); }");
    let compiler = tool("echo started >> log; exec cc \"$@\"");
    for _ in 0..2 {
        Finished::of(sandbox.command(&["verify", "--solver=a.c"]).env("CC", &compiler)).exits(0);
    }
    assert_eq!(sandbox.read("log"), "started\n");
}

#[cfg(unix)]
#[test]
fn a_tool_that_hangs_or_is_broken_is_not_the_sources_fault() {
    let sandbox = doubling();
    sandbox.write("a.c", "");
    sandbox.write("a.py", "");
    for (source, variable, script, cause) in [
        ("a.c", "CC", "sleep 600", "slept or waited for too long; set GRID_JUDGE_BUILD_TIME"),
        ("a.c", "CC", "no-such-compiler", "does not work"),
        ("a.py", "PYTHON", "exit 1", "does not work"),
    ] {
        let mut verify = sandbox.command(&["verify", "--solver", source]);
        verify.env(variable, tool(script)).env("GRID_JUDGE_BUILD_TIME", "100ms");
        assert_eq!(Finished::of(&mut verify).exits(1).says(source).says(cause).stdout, "");
    }
}
