//! `bench --init`: what `verify` costs in a workspace from `init`, the first time and from then on.

use std::num::NonZeroUsize;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{ensure, Result};
use grid_judge::process::{Ending, Outcome, Usage};
use grid_judge::text;
use grid_workspace::workspace::Workspace;

use super::measure::Subject;
use super::rows::{Experiment, Speed, Table, Yardstick};

const VERIFY: &[&str] = &["xtask", "verify"];

pub(super) fn measure(workspace: &Workspace, runs: Option<NonZeroUsize>) -> Result<Table> {
    let folder = workspace.scratch.temporary_folder()?;
    let own = folder.path().join("own");
    let mut init = Command::new(std::env::current_exe()?);
    timed(init.arg("init").arg(&own).arg("--git").arg(&workspace.root))?;
    // Downloads are not what is measured.
    for root in [&own, &workspace.root] {
        timed(workspace.cargo().arg("fetch").current_dir(root))?;
    }

    let cargo = |name: &str, root: &Path, target: &str, words: &'static [&str], is_cold: bool| {
        let (cargo, root) = (workspace.cargo().get_program().to_owned(), root.to_owned());
        let target = folder.path().join(target);
        Subject::custom(name, move || {
            if is_cold && target.exists() {
                fs_err::remove_dir_all(&target)?;
            }
            let mut cargo = Command::new(&cargo);
            timed(cargo.args(words).current_dir(&root).env("CARGO_TARGET_DIR", &target))
        })
    };
    let first = cargo("the first verify", &own, "target", VERIFY, true);
    let here = cargo("the same in this repository", &workspace.root, "cold", VERIFY, true);
    let again = cargo("verify, with nothing to build", &own, "target", VERIFY, false);
    let build = cargo("cargo build", &own, "target", &["build"], false);

    text::note("building both workspaces from nothing, which takes minutes");
    let mut table = Table::default();
    let cold = Experiment::new(first, vec![Yardstick::timed(here, Speed::Within(0.5))]);
    table.add(&cold, Some(NonZeroUsize::MIN))?;
    build.run()?;
    table.add(&Experiment::new(again, vec![Yardstick::timed(build, Speed::Within(4.0))]), runs)?;
    Ok(table)
}

fn timed(command: &mut Command) -> Result<Outcome> {
    let started = Instant::now();
    let output = command.output()?;
    let usage = Usage { wall: started.elapsed(), ..Usage::default() };
    let said = text::head(&[output.stderr, output.stdout].concat(), 40);
    ensure!(output.status.success(), "{command:?} failed\n{said}");
    Ok(Outcome { ending: Ending::Exited(0), usage, stdout: Vec::new(), stderr: Vec::new() })
}
