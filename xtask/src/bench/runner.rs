//! `bench --runner`: what `verify` itself costs, on a made-up problem whose answer is its input.

use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::Result;
use fs_err as fs;
use grid_judge::Scratch;
use grid_workspace::workspace::Workspace;

use super::measure::{command_in, Subject};
use super::rows::{Experiment, Speed, Table, Yardstick};

const MANY: usize = 10_000;
const FEW: usize = MANY / 10;

const MANIFEST: &str = r#"
package = { name = "copy", edition = "2021", metadata.problem = { title = "Copy", time-limit = "1s", memory-limit = "64M" } }
workspace = {}
"#;
const SOLVER: &str =
    "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";

pub(super) fn measure(workspace: &Workspace, runs: Option<NonZeroUsize>) -> Result<Table> {
    let folder = workspace.scratch.temporary_folder()?;
    let root = folder.path();
    grid_cli::write_whole(&root.join("Cargo.toml"), MANIFEST)?;
    grid_cli::write_whole(&root.join("src/main.rs"), SOLVER)?;
    write_cases(&root.join(format!("{FEW}/copy")), FEW)?;
    write_cases(&root.join(format!("{MANY}/copy")), MANY)?;

    let runner = std::env::current_exe()?.to_string_lossy().into_owned();
    let verify = |count: usize, how: &str, flags: &[&str]| {
        let words = [&runner, "verify", "-j2", "--testdata", &count.to_string()];
        let program = command_in(root, &[&words, flags].concat(), &workspace.scratch)?;
        anyhow::Ok(Subject::new(&format!("{count} cases, {how}"), program))
    };
    let with_cat = |count| verify(count, "--solver cat", &["--solver=cat"]);
    let with_snapshots = |count| verify(count, "snapshots", &[]);
    for count in [FEW, MANY] {
        verify(count, "--accept", &["--accept"])?.run()?;
    }

    let script = shell_script(root, &format!("{MANY}/copy"), MANY, &workspace.scratch)?;
    let mut table = Table::default();
    for (ours, yardsticks) in [
        (with_cat(MANY)?, vec![script, Yardstick::timed(with_cat(FEW)?, Speed::Within(12.0))]),
        (with_snapshots(MANY)?, vec![Yardstick::timed(with_snapshots(FEW)?, Speed::Within(12.0))]),
    ] {
        table.add(&Experiment::new(ours, yardsticks), runs)?;
    }
    Ok(table)
}

/// The least that a shell script could do with `count` cases in `root/cases`: no limits, and no
/// measure of time or memory.
pub(super) fn shell_script(
    root: &Path,
    cases: &str,
    count: usize,
    scratch: &Scratch,
) -> Result<Yardstick> {
    let check = format!(r#"cat "{cases}/$0.in" | cmp - "{cases}/$0.out""#);
    let script = format!("seq 0 {} | xargs -P2 -n1 sh -c '{check}'", count - 1);
    let program = command_in(root, &["sh", "-c", &script], scratch)?;
    Ok(Yardstick::timed(Subject::new("xargs -P2, cat and cmp", program), Speed::Faster(2.0)))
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
