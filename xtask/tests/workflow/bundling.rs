//! `bundle`.

use crate::support::Sandbox;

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
//!
//! ```
//! an_example();
//! ```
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
            "#[path = \"elsewhere/ten.rs\"]\nmod number;\npub use crate::number::ten;",
        ),
        (
            "play/src/elsewhere/ten.rs",
            "\u{feff}pub fn ten() -> i32 {\r\n    tools::twice!(5)\r\n} // end",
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
    for kept in ["// 이 주석은 남는다.", "//! Tools.", "/// Two numbers."] {
        assert!(bundle.contains(kept), "{kept} is not in\n{bundle}");
    }
    for dropped in ["has_no_file", "bare_test", "an_example", "Unused", "Says why", "mod tests"] {
        assert!(!bundle.contains(dropped), "{dropped} is in\n{bundle}");
    }
}

#[test]
fn a_bundle_that_fails_is_not_handed_over() {
    let sandbox = sandbox("", "right\n");
    sandbox.write("old.rs", "kept");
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
        assert_eq!(sandbox.read("old.rs"), "kept");
    }
}

#[test]
fn doc_comments_give_way_to_the_size_limit() {
    let sandbox = sandbox(r#"fn main() { println!("{}", tools::WORD) }"#, "right\n");
    let docs = "/// A line of documentation, of which there are many.\n".repeat(1300);
    sandbox.write("crates/tool-box/src/lib.rs", docs + "pub const WORD: &str = \"right\";");
    sandbox.xtask(&["bundle", "play"]).exits(0).never_says("documentation");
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

#[test]
fn an_outside_crate_is_refused_by_name_unless_the_judge_has_it() {
    let sandbox = sandbox(r#"fn main() { println!("{}", far_away::word()) }"#, "right\n");
    let root = sandbox.read("Cargo.toml").replace("members", "exclude = ['vendor']\nmembers");
    sandbox.write("Cargo.toml", root);
    let manifest = sandbox.read("crates/play/Cargo.toml") + "far-away = { path = '../../vendor' }";
    sandbox.write("crates/play/Cargo.toml", manifest);
    sandbox.write("vendor/Cargo.toml", "[package]\nname = 'far-away'\nedition = '2021'");
    sandbox.write("vendor/src/lib.rs", "pub fn word() -> &'static str { \"right\" }");

    assert_eq!(sandbox.xtask(&["bundle", "play"]).exits(1).says("--allow far-away").stdout, "");
    sandbox.xtask(&["bundle", "play", "--allow", "far-away"]).exits(0).never_says("fn word");
}
