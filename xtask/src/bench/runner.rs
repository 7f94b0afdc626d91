//! `bench --runner`: what `verify` itself costs, on a made-up problem whose answer is its input.

use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::Result;
use fs_err as fs;
use grid_judge::{language, Scratch};
use grid_workspace::workspace::Workspace;

use super::measure::Subject;
use super::rows::{Experiment, Speed, Table, Yardstick};

const MANY: usize = 10_000;
const FEW: usize = MANY / 10;

const MANIFEST: &str = r#"
package = { name = "copy", edition = "2021", metadata.problem = { title = "Copy", time-limit = "1s", memory-limit = "64M" } }
workspace = {}
"#;
const SOLVER: &str =
    "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";

/// The least that a shell script could do: no limits, and no measure of time or memory.
const SCRIPT: &str = r#"xargs -P2 -n1 sh -c 'cat "$0.in" | cmp - "$0.out"' < names"#;

pub(super) fn measure(workspace: &Workspace, runs: Option<NonZeroUsize>) -> Result<Table> {
    let folder = workspace.scratch.temporary_folder()?;
    let root = folder.path();
    grid_cli::write_whole(&root.join("Cargo.toml"), MANIFEST)?;
    grid_cli::write_whole(&root.join("src/main.rs"), SOLVER)?;
    write_cases(&root.join(format!("{FEW}/copy")), FEW)?;
    write_cases(&root.join(format!("{MANY}/copy")), MANY)?;
    grid_cli::write_whole(
        &root.join("names"),
        String::from_iter((0..MANY).map(|n| format!("{MANY}/copy/{n}\n"))),
    )?;

    let runner = std::env::current_exe()?.to_string_lossy().into_owned();
    let command = |name: &str, words: &[&str]| command(name, words, root, &workspace.scratch);
    let verify = |count: usize, how: &str, flags: &[&str]| {
        let words = [&runner, "verify", "-j2", "--testdata", &count.to_string()];
        command(&format!("{count} cases, {how}"), &[&words, flags].concat())
    };
    let with_cat = |count| verify(count, "--solver cat", &["--solver=cat"]);
    let with_snapshots = |count| verify(count, "snapshots", &[]);
    for count in [FEW, MANY] {
        verify(count, "--accept", &["--accept"])?.run()?;
    }

    let script = Yardstick::timed(
        command("xargs -P2, cat and cmp", &["sh", "-c", SCRIPT])?,
        Speed::Faster(2.0),
    );
    let mut table = Table::default();
    for (ours, yardsticks) in [
        (with_cat(MANY)?, vec![script, Yardstick::timed(with_cat(FEW)?, Speed::Within(12.0))]),
        (with_snapshots(MANY)?, vec![Yardstick::timed(with_snapshots(FEW)?, Speed::Within(12.0))]),
    ] {
        table.add(&Experiment::new(ours, yardsticks), runs)?;
    }
    Ok(table)
}

/// A command line that runs in `folder`.
pub(super) fn command(
    name: &str,
    words: &[&str],
    folder: &Path,
    scratch: &Scratch,
) -> Result<Subject> {
    Ok(Subject::new(
        name,
        language::from_words(words, folder, &language::Options::default(), scratch)?,
    ))
}

pub(super) fn write_cases(folder: &Path, count: usize) -> Result<()> {
    fs::create_dir_all(folder)?;
    for number in 0..count {
        for extension in ["in", "out"] {
            fs::write(folder.join(format!("{number}.{extension}")), format!("{number}\n"))?;
        }
    }
    Ok(())
}
