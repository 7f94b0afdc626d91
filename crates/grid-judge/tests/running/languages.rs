//! Each language, as a file and as a folder.

use grid_judge::language::{self, Language, MissingToolchain, Options};
use grid_judge::process::{Ending, Run};
use walkdir::WalkDir;

use crate::support::{flags, output, unless_missing, SourceFolder};

/// Builds the folder that holds `files`, and checks that it prints 42 and that nothing is added.
#[track_caller]
fn assert_folder_works(language: &str, files: &[(&str, &str)]) {
    let folder = SourceFolder::new();
    for (name, code) in files {
        folder.write(&format!("program/{name}"), code);
    }
    assert_eq!(Language::of(&folder.path("program")), Language::named(language));
    let Some(program) = unless_missing(folder.built("program")) else { return };
    assert_eq!(output(&program), "42");
    assert_eq!(program.language().unwrap_or("scripts"), language);
    let found = WalkDir::new(folder.path("")).into_iter().flatten();
    assert_eq!(found.filter(|entry| entry.file_type().is_file()).count(), files.len());
}

#[test]
fn c_and_cpp_files_make_one_program() {
    let main = "#include <cstdio>\n#include <lib/n.h>\nint main() { std::printf(\"%d\", n()); }";
    let n = "#include <lib/n.h>\nint n(void) { return 42; }";
    assert_folder_works("cpp", &[("a.cc", main), ("lib/n.c", n), ("lib/n.h", "int n(void);")]);
}

#[test]
fn python_starts_at_main() {
    for main in ["main.py", "__main__.py"] {
        assert_folder_works("python", &[("a.py", "N = 42"), (main, "import a; print(a.N)")]);
    }
}

#[test]
fn a_run_gets_the_programs_data_but_not_its_build_folder() {
    let main = "import os\nprint(*os.listdir())";
    let files = [("main.py", main), ("42", ""), ("target/CACHEDIR.TAG", "")];
    assert_folder_works("python", &files);
}

#[test]
fn rust_starts_at_main() {
    let main = "mod a; fn main() { print!(\"{}\", a::N) }";
    assert_folder_works("rust", &[("src/a.rs", "pub const N: u8 = 42;"), ("src/main.rs", main)]);
}

#[test]
fn java_starts_at_main_and_knows_that_it_is_judged() {
    let main = "class Helper { public static void main(String[] words) {} }
        class Main { public static void main(String[] words) {
            if (System.getProperty(\"ONLINE_JUDGE\") != null) System.out.print(A.n);
        } }";
    let other = "public class A { static int n = 42; public static void main(String[] words) {} }";
    assert_folder_works("java", &[("A.java", other), ("mine.java", main)]);
}

#[test]
fn javascript_has_a_deep_stack() {
    let depth = if cfg!(target_os = "linux") { 500_000 } else { 1000 };
    let main = format!("console.log(require('./a.js')({depth}))");
    let deep = "const deep = n => n ? deep(n - 1) + 0 : 42; module.exports = deep";
    assert_folder_works("javascript", &[("a.js", deep), ("main.js", &main)]);
}

#[test]
fn go_files_make_one_program() {
    let main = "package main\nimport \"os\"\nfunc main() { os.Stdout.WriteString(n) }";
    assert_folder_works("go", &[("a.go", "package main\nconst n = \"42\""), ("b.go", main)]);
}

#[test]
fn a_go_file_may_have_any_name_but_must_be_a_program() {
    let folder = SourceFolder::new();
    let main = "import \"os\"\nfunc main() { os.Stdout.WriteString(\"42\") }";
    folder.write("parity_test.go", &format!("package main\n{main}"));
    let Some(program) = unless_missing(folder.built("parity_test.go")) else { return };
    assert_eq!(output(&program), "42");
    let error = folder.write("a.go", &format!("package round3\n{main}")).built("a.go").unwrap_err();
    assert!(error.to_string().starts_with("compile error"), "{error}");
}

#[test]
fn kotlin_starts_at_main() {
    let other = "const val N = 42\nfun main(words: Array<String>) {}";
    assert_folder_works("kotlin", &[("a.kt", other), ("main.kt", "fun main() = print(N)")]);
}

#[test]
fn scripts_are_run_in_a_copy() {
    let build = "#!/bin/sh\necho \"echo $(cat n.py)\" > run";
    assert_folder_works("scripts", &[("build", build), ("n.py", "42")]);
    assert_folder_works("scripts", &[("run", "#!/bin/sh\necho 42")]);
}

#[test]
fn a_java_file_finds_what_it_imports_but_ignores_its_neighbours() {
    let folder = SourceFolder::new();
    let main = |body: &str| {
        format!(
            "import java.util.*; public class Main {{
                public static void main(String[] words) {{ System.out.print({body}); }} }}"
        )
    };
    folder.write("Random.java", "not Java").write("a.java", &main("new Random().nextInt(1)"));
    let Some(alone) = unless_missing(folder.built("a.java")) else { return };
    assert_eq!(output(&alone), "0");

    folder.write("b.java", &main("util.K.N"));
    for n in ["1", "2"] {
        let code = format!("package util; public class K {{ public static final int N = {n}; }}");
        assert_eq!(output(&folder.write("util/K.java", &code).built("b.java").unwrap()), n);
    }
}

#[test]
fn a_script_may_ask_for_python_2() {
    let folder = SourceFolder::new();
    folder.write("a.py", "#!/usr/bin/env python2\nprint 7 / 2");
    let Some(program) = unless_missing(folder.built("a.py")) else { return };
    assert_eq!(output(&program), "3");
}

#[test]
fn options_reach_the_compiler_and_the_interpreter() {
    let folder = SourceFolder::new();
    folder.write("common/a.h", "int a(void);").write("more.c", "int a(void) { return A; }");
    folder.write(
        "main.c",
        "#include <stdio.h>\n#include \"a.h\"\nint main() { printf(\"%d\", a()); }",
    );
    folder.write("common/a.py", "A = 7").write("main.py", "import a; print(a.A, __debug__)");
    let with_folders = |options| Options {
        include_folders: vec![folder.path("common")],
        more_sources: vec![folder.path("more.c")],
        ..options
    };
    assert_eq!(
        output(&folder.build("main.c", &with_folders(flags("c", &["-DA=7"]))).unwrap()),
        "7"
    );
    let python = folder.build("main.py", &with_folders(flags("python", &["-O"]))).unwrap();
    assert_eq!(output(&python), "7 False");
}

#[test]
fn a_debug_build_checks_for_overflow() {
    let folder = SourceFolder::new();
    folder.write("a.rs", "fn main() { print!(\"{}\", std::env::args().len() as u8 + 255) }");
    let options = flags("rust", &["--edition=2018"]);
    assert_eq!(output(&folder.build("a.rs", &options).unwrap()), "0");
    let checked = folder.build("a.rs", &Options { is_debug: true, ..options }).unwrap();
    assert_eq!(Run::new(&checked).finish().unwrap().ending, Ending::Exited(101));
}

#[test]
fn a_compile_error_names_a_standard_that_would_do() {
    let folder = SourceFolder::new();
    let error = |code, options| folder.write("a.cpp", code).build("a.cpp", &options).unwrap_err();
    let old = "#include <array>\nusing namespace std; int size; int main() { return size; }";
    let said = error(old, Options::default()).to_string();
    assert!(said.contains("built as C++20, but is valid C++14"), "{said}");
    let said =
        error("consteval int f() { return 0; } int main() {}", flags("cpp", &["-std=c++11"]));
    assert!(said.to_string().contains("is valid C++20"), "{said}");
    for broken in ["int main() { oops; }", "int f(); int main() { return f(); }"] {
        let said = error(broken, Options::default()).to_string();
        assert!(said.starts_with("compile error") && !said.contains("is valid"), "{said}");
    }
}

#[test]
fn a_missing_toolchain_is_told_apart_from_a_broken_program() {
    let folder = SourceFolder::new();
    folder
        .write("a.hs", "")
        .write("prolog/a.pl", "")
        .write("odd/run", "#!/usr/bin/env no-such-tool");
    folder.write("mixed/a.py", "").write("mixed/b.rs", "").write("broken.py", "(");
    folder.write("headless/a.py", "").write("headless/b.py", "");
    for (name, is_missing) in [
        ("a.hs", true),
        ("prolog", true),
        ("odd", true),
        ("mixed", false),
        ("broken.py", false),
        ("headless", false),
        ("absent.cpp", false),
    ] {
        let error = folder.built(name).unwrap_err();
        assert_eq!(error.is::<MissingToolchain>(), is_missing, "{error}");
        assert!(error.to_string().contains(name), "{error}");
    }
}

#[test]
fn the_language_of_a_command_is_guessed_from_its_source() {
    let folder = SourceFolder::new();
    let tool = format!("\"{}\"", env!("CARGO"));
    let language = |line: &str| {
        language::resolve(line, &Options::default(), &folder.scratch).unwrap().language()
    };
    assert_eq!(language(&format!("{tool} -O mine.py")), Some("python"));
    assert_eq!(language(&format!("{tool} mine.txt")), None);
}
