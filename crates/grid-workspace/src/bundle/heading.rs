//! The first lines of a bundle, and how a bundle is told from a file that somebody wrote.

use std::path::Path;

use anyhow::Result;
use grid_cli::{Kind, OutputFile};
use grid_judge::problem::Problem;
use grid_judge::{files, text};

use crate::workspace::Member;

const SIGNATURE: &str = "// Made by `cargo xtask bundle`.";

pub(super) fn of(problem: &Problem) -> String {
    format!("{}{SIGNATURE}\n\n", title_and_url(problem))
}

/// The place for a problem's bundle, unless something else is there.
///
/// Stored bundles may lack the signature. Such a one is known by the libraries at its end or, if it
/// has none, by holding just this problem's heading and its solution.
pub(crate) fn output_file(member: &Member, path: &Path) -> Result<OutputFile> {
    // A solution may itself have been pasted from a bundle.
    let is_solution = path.canonicalize().is_ok_and(|real| {
        let mut folders = real.ancestors();
        folders.any(|one| one.ends_with("src") && one.with_file_name("Cargo.toml").is_file())
    });
    let solution = member.binary().and_then(|binary| files::read_text(binary.src_path.as_ref()));
    let unsigned = title_and_url(&member.problem) + &solution.unwrap_or_default();
    let is_bundle = move |text: &str| {
        let is_signed = text.lines().take(3).any(|line| line == SIGNATURE);
        let is_copy = text.split_whitespace().eq(unsigned.split_whitespace());
        !is_solution && (is_signed || is_copy || ends_with_library(text))
    };
    Ok(OutputFile::new(path, Kind::new("a bundle", is_bundle))?)
}

fn title_and_url(problem: &Problem) -> String {
    let lines = [&problem.title].into_iter().chain(&problem.url);
    lines.map(|line| format!("// {}\n", text::visible(line))).collect()
}

/// Whether the text ends with a module as `assemble` writes one, in either layout.
fn ends_with_library(text: &str) -> bool {
    let Some(name) = text.lines().last().and_then(|line| line.strip_prefix("} // mod ")) else {
        return false;
    };
    let marks: String = text.split_whitespace().collect();
    marks.contains(&format!("#[allow(dead_code,unused_imports,unused_macros)]mod{name}{{"))
}
