//! Runs the `console` examples of the manual, and checks its pictures and links.
//!
//! The guide to adding a problem changes its workspace, so it has a test of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::guide::assert_prints;
use crate::support::Finished;
use crate::{files_in, repository, xtask};

fn pages() -> Vec<(PathBuf, String)> {
    let folders =
        fs::read_dir(repository().join("crates")).unwrap().map(|entry| entry.unwrap().path());
    let readmes = folders.chain([repository().to_owned()]).map(|folder| folder.join("README.md"));
    let docs =
        files_in(&repository().join("docs")).into_keys().filter(|name| name.ends_with(".md"));
    let paths = readmes.chain(docs.map(|name| repository().join("docs").join(name)));
    paths.filter_map(|path| Some((path.clone(), fs::read_to_string(path).ok()?))).collect()
}

#[test]
fn the_examples_come_out_as_shown() {
    let scratch = tempfile::tempdir().unwrap();
    for (_, page) in pages().iter().filter(|(path, _)| !path.ends_with("adding-a-problem.md")) {
        let blocks =
            page.split("```console\n").skip(1).map(|rest| rest.split("```").next().unwrap());
        for step in blocks.flat_map(|block| block.split("$ ").skip(1)) {
            let (line, shown) = step.split_once('\n').unwrap();
            assert_prints(line, &Finished::of(&mut command(line, scratch.path())), shown);
        }
    }
    let (drawn, shown) = (files_in(scratch.path()), files_in(&repository().join("docs/images")));
    assert!(!drawn.is_empty() && drawn == shown, "docs/images is not what the examples draw");
}

/// The folder of the solvers. `verify` builds them, with the same features as for the other tests.
static SOLVERS: LazyLock<PathBuf> = LazyLock::new(|| {
    Finished::of(&mut xtask(&["verify", "boardcover/samples", "tetromino/samples"])).exits(0);
    Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("verify")
});

/// The command of one line, run from the top of the checkout, but with its SVG sent to `scratch`.
fn command(line: &str, scratch: &Path) -> Command {
    let words = Vec::from_iter(line.split(' '));
    if let ["cargo", "xtask", arguments @ ..] = &words[..] {
        return xtask(arguments);
    }
    let mut command = Command::new(SOLVERS.join(words[0]));
    for pair in words.windows(2) {
        command.arg(if pair[0] == "--svg" { scratch.join(pair[1]) } else { pair[1].into() });
    }
    command.current_dir(repository());
    command
}

#[test]
fn the_links_lead_somewhere() {
    let anchor = |heading: &str| {
        let kept = heading
            .trim_start_matches('#')
            .trim()
            .replace(|mark: char| !mark.is_alphanumeric() && !" -".contains(mark), "");
        kept.to_lowercase().replace(' ', "-")
    };
    for (path, page) in pages() {
        let targets = page.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for target in targets.filter(|target| !target.contains("://")) {
            let (file, heading) = target.split_once('#').unwrap_or((target, ""));
            let file = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_heading = |text: String| {
                text.lines().any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            let is_found = if heading.is_empty() {
                file.exists()
            } else {
                fs::read_to_string(&file).is_ok_and(has_heading)
            };
            assert!(is_found, "{} links to {target}", path.display());
        }
    }
}
