//! `bundle`.

use crate::sandbox_with_grid_core;
use crate::support::{Finished, Sandbox};

/// A workspace whose problem `play` must print `answer`, with a library called `tool-box`.
fn sandbox(main: &str, answer: &str) -> Sandbox {
    let sandbox = Sandbox::empty();
    let settings = "\n[features]\ndefault = ['fast']\nfast = []\n\n[dependencies]\n\
                    tools = { package = 'tool-box', path = '../tool-box', features = ['on'] }";
    sandbox.problem("play", settings, main);
    sandbox.case("samples/1", "", answer);
    let manifest = "[package]\nname = 'tool-box'\nedition = '2021'\n[features]\non = []\noff = []";
    sandbox.write("crates/tool-box/Cargo.toml", manifest);
    sandbox.write("crates/tool-box/src/lib.rs", "");
    sandbox
}

const MAIN: &str = r#"#![doc = include_str!("../README.md")]
#[cfg(feature = "fast")]
mod has_no_file;
mod inner;

use tools::{twice, Pair};

// 이 주석은 남는다.
fn main() {
    #[cfg(feature = "fast")]
    has_no_file::run();
    let text = "tools::kept crate::kept
  mod kept;";
    let sum = twice!(Pair(1, 2).sum()) + inner::deep::three() + play::ten();
    println!("{sum} {} {} {text}", env!("CARGO_PKG_NAME"), ::tools::twice::flags());
}

#[test]
fn bare_test() {
    dev_dependency::check();
}
"#;

const LIBRARY: &str = r#"//! Tools.
mod adds_methods;
mod pair;
pub mod twice;
// Says why it is unused.
mod unused;

pub use pair::*;
pub use unused::Unused;
"#;

const TWICE: &str = r#"mod deeper {
    #[macro_export]
    macro_rules! twice {
        ($value:expr) => { $crate::twice::double($value) };
    }
}

pub fn double(value: i32) -> i32 { 2 * value }

#[cfg(all(feature = "on", not(feature = "off")))]
pub fn flags() -> bool { cfg!(feature = "on") && !cfg!(feature = "off") }

#[cfg(any(test, feature = "off"))]
pub fn flags() -> bool { crate::Unused::FLAG }
"#;

#[test]
fn the_traps_of_bundling_are_avoided() {
    let sandbox = sandbox(MAIN, "19 play true tools::kept crate::kept\n  mod kept;\n");
    for (path, text) in [
        (
            "play/src/lib.rs",
            "//! Play.\n//! ```\n//! an_example();\n//! ```\n#[path = \"elsewhere/ten.rs\"]\nmod number;\npub use crate::number::ten;",
        ),
        (
            "play/src/elsewhere/ten.rs",
            "\u{feff}/// Ten.\r\npub fn ten() -> i32 {\r\n    tools::twice!(5)\r\n} // end",
        ),
        ("play/src/inner.rs", "pub mod deep;\n#[cfg(test)]\nmod tests;"),
        ("play/src/inner/deep/mod.rs", "pub fn three() -> i32 { use tools as t; t::Pair(3, 0).0 }"),
        ("tool-box/src/lib.rs", LIBRARY),
        (
            "tool-box/src/adds_methods.rs",
            "impl crate::Pair { pub fn sum(&self) -> i32 { self.0 + self.1 } }",
        ),
        ("tool-box/src/pair.rs", "/// Two numbers.\npub struct Pair(pub i32, pub i32);"),
        ("tool-box/src/twice.rs", TWICE),
        ("tool-box/src/unused.rs", "pub struct Unused;"),
    ] {
        sandbox.write(&format!("crates/{path}"), text);
    }
    let bundle = sandbox.xtask(&["bundle", "play"]).exits(0).says("passes the one case").stdout;
    for kept in ["// 이 주석은 남는다.", "//! Play.", "/// Ten."] {
        assert!(bundle.contains(kept), "{kept} is not in\n{bundle}");
    }
    for dropped in
        ["has_no_file", "bare_test", "an_example", "Unused", "Says why", "mod tests", "Two numbers"]
    {
        assert!(!bundle.contains(dropped), "{dropped} is in\n{bundle}");
    }
}

#[test]
fn a_bundle_that_fails_is_not_handed_over() {
    let sandbox = sandbox("", "right\n");
    let old = "// Old\n// Made by `cargo xtask bundle`.\n";
    sandbox.write("old.rs", old);
    let filler = "// A line of commentary, of which there are many.\n".repeat(1300);
    for (main, reason) in [
        (r#"fn main() { println!("wrong") }"#, "it fails play/samples/1"),
        // Cargo sets this for the tests, and so for the runner, but no judge does.
        (
            r#"fn main() { println!("right{}", &env!("CARGO_MANIFEST_DIR")[..0]) }"#,
            "does not compile",
        ),
        ("fn main() {}\nfn 1", "main.rs:2: expected identifier"),
        (&format!("{filler}fn main() {{}}"), "the limit is 64000"),
    ] {
        sandbox.write("crates/play/src/main.rs", main);
        sandbox.xtask(&["bundle", "play", "-o", "old.rs"]).exits(1).says(reason);
        assert_eq!(sandbox.read("old.rs"), old);
    }
}

#[test]
fn a_bundle_replaces_only_a_bundle() {
    let main = "fn main() { println!(\"right\") }\n";
    let sandbox = sandbox(main, "right\n");
    let bundle = |path: &str| sandbox.xtask(&["bundle", "play", "-o", path]);
    let library = "#[allow(dead_code,unused_imports,unused_macros)]\nmod a{\n} // mod a\n";
    sandbox.write("with-library.rs", format!("// Another\n\nfn main() {{}}\n\n{library}"));
    sandbox.write("with-heading.rs", format!("// 놀이\n\n{main}"));
    for path in ["with-library.rs", "with-heading.rs", "with-heading.rs"] {
        bundle(path).exits(0);
        assert!(sandbox.read(path).ends_with(main));
    }

    sandbox.write("mine.rs", "// 놀이\n\nfn main() {}\nmod a {\n} // mod a\n");
    // The refusal comes first, so this mistake is never met.
    sandbox.write("crates/play/src/lib.rs", "fn 1");
    for path in ["mine.rs", "crates/play/src/main.rs", "testdata/play/samples/1.out", "Cargo.toml"]
    {
        let before = sandbox.read(path);
        bundle(path).exits(1).says("is not a bundle");
        assert_eq!(sandbox.read(path), before);
    }
}

#[test]
fn doc_comments_give_way_to_the_size_limit() {
    let sandbox = sandbox(r#"fn main() { println!("{}", play::WORD) }"#, "right\n");
    let docs = "/// A summary of many lines.\n".repeat(50);
    sandbox.write("crates/play/src/lib.rs", docs + "pub const WORD: &str = \"right\";");
    sandbox.xtask(&["bundle", "play"]).exits(0).says("summary");
    sandbox.xtask(&["bundle", "play", "--max-size", "1K"]).exits(0).never_says("summary");
    sandbox.xtask(&["bundle", "play", "--max-size", "99"]).exits(1).says("the limit is 99");
}

#[test]
fn reading_two_integers_is_small_and_the_same_in_a_bundle() {
    let sandbox = sandbox_with_grid_core();
    sandbox.xtask(&["new", "sum"]).exits(0);
    let starter = sandbox.read("crates/sum/src/main.rs");
    let solution = "input.read::<i64>()? + input.read::<i64>()?";
    sandbox.write("crates/sum/src/main.rs", starter.replace("input.word()?", solution));
    sandbox.write("testdata/sum/samples/1.in", "1 2\n");
    sandbox.write("testdata/sum/samples/1.out", "3\n");
    sandbox.write("testdata/sum/judge/saved.in", "1\r\n2 \r\n\r\n");
    sandbox.write("testdata/sum/judge/saved.out", "3\n");
    sandbox.xtask(&["verify", "sum", "--accept"]).exits(0).says("2 passed");

    let bundle = sandbox.xtask(&["bundle", "sum"]).exits(0).says("all 2 cases").stdout;
    assert!(bundle.len() <= 4000, "{} bytes:\n{bundle}", bundle.len());
    assert!(!bundle.contains("Grid"), "{bundle}");
}

#[test]
fn a_solver_that_is_no_crate_is_named_and_not_bundled() {
    let sandbox = Sandbox::with_puppet("solver = 'main.py'");
    sandbox.xtask(&["bundle", "play"]).exits(1).says("main.py; submit that as it is");
    sandbox.write("testdata/bare/problem.toml", "");
    sandbox.xtask(&["bundle", "bare"]).exits(1).says("there is no solver to bundle");
}

#[test]
fn a_newer_standard_library_than_the_oldest_judge_has_is_pointed_out() {
    let sandbox =
        sandbox(r#"fn main() { println!("{}", Some(1).is_none_or(|n| n > 0)) }"#, "true\n");
    sandbox
        .xtask(&["bundle", "play", "-o", "out.rs"])
        .exits(0)
        .says("Rust 1.75")
        .says("is_none_or");
}

const FAR_AWAY: &str =
    "package = { name = 'far-away-rs', version = '1.0.0' }\nlib.name = 'far_away'";
const WORD: &str = "pub fn word() -> &'static str { \"right\" }";

#[test]
fn a_library_that_no_judge_can_have_is_bundled_even_if_it_is_allowed() {
    let library = Sandbox::empty();
    library.write("Cargo.toml", FAR_AWAY);
    library.write("src/lib.rs", WORD);
    library.commit();
    let folder = library.root.display().to_string().replace('\\', "/");
    for source in [format!("path = '{folder}'"), format!("git = 'file://{folder}'")] {
        let sandbox = sandbox(r#"fn main() { println!("{}", far_away::word()) }"#, "right\n");
        let manifest = sandbox.read("crates/play/Cargo.toml") + "far-away-rs." + &source;
        sandbox.write("crates/play/Cargo.toml", manifest);
        let mut bundle = sandbox.command(&["bundle", "play", "--allow=far_away", "-o", "out.rs"]);
        let bundle = bundle.env("CARGO_HOME", sandbox.root.join("home"));
        Finished::of(bundle).exits(0).says("no judge has it");
        Finished::of(sandbox.run("rustc").args(["--edition=2021", "out.rs"])).exits(0);
    }
}

#[test]
fn an_outside_crate_is_refused_by_name_unless_the_judge_has_it() {
    let sandbox = sandbox(r#"fn main() { println!("{}", far_away::word()) }"#, "right\n");
    let manifest = sandbox.read("crates/play/Cargo.toml") + "far-away-rs = '1'";
    sandbox.write("crates/play/Cargo.toml", manifest);
    // A folder stands in for the registry.
    let sources = "source.crates-io.replace-with = 'here'\nsource.here.directory = 'vendor'";
    sandbox.write(".cargo/config.toml", sources);
    sandbox.write("vendor/far/.cargo-checksum.json", r#"{"files": {}}"#);
    sandbox.write("vendor/far/Cargo.toml", FAR_AWAY);
    sandbox.write("vendor/far/src/lib.rs", WORD);

    assert_eq!(sandbox.xtask(&["bundle", "play"]).exits(1).says("--allow far-away-rs").stdout, "");
    for name in ["far-away-rs", "far_away"] {
        sandbox.xtask(&["bundle", "play", "--allow", name]).exits(0).never_says("fn word");
    }
}
