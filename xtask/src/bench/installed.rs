//! `bench --installed`: what `grid-judge` costs once it is installed, on cases whose answer is their
//! input.

use std::num::NonZeroUsize;

use anyhow::{ensure, Context, Result};
use grid_judge::{language, text};
use grid_workspace::workspace::Workspace;

use super::measure::{command_in, Subject};
use super::rows::{Experiment, Speed, Table, Yardstick};
use super::runner::{shell_script, write_cases};

const SOLVER: &str = "\
#include <cstdio>
int main() { for (int byte; (byte = getchar()) != EOF;) putchar(byte); }
";

/// The solver is the script's `$0`.
const BARE_RUNS: &str = r#"for input in ten/*.in; do "$0" < "$input"; done"#;

pub(super) fn measure(workspace: &Workspace, runs: Option<NonZeroUsize>) -> Result<Table> {
    let judge = install(workspace)?;
    let folder = workspace.scratch.temporary_folder()?;
    let root = folder.path();
    write_cases(&root.join("many"), 1000)?;
    write_cases(&root.join("ten"), 10)?;
    grid_cli::write_whole(&root.join("copy.cpp"), SOLVER)?;
    let solver =
        language::build(&root.join("copy.cpp"), &language::Options::default(), &workspace.scratch)?;
    let solver = solver.executable().to_string_lossy();

    let command = |name: &str, words: &[&str]| {
        command_in(root, words, &workspace.scratch).map(|program| Subject::new(name, program))
    };
    let yardstick =
        |name, words: &[&str], speed| anyhow::Ok(Yardstick::timed(command(name, words)?, speed));
    let mut peers = vec![shell_script(root, "many", 1000, &workspace.scratch)?];
    if which::which("oj").is_ok() {
        let oj = ["oj", "test", "-j2", "--directory=many", "--command=cat"];
        peers.push(yardstick("oj test -j2", &oj, Speed::Faster(8.0))?);
    } else {
        text::note("left out `oj test`; `pip install online-judge-tools` provides it");
    }
    let bare = yardstick("ten bare runs", &["sh", "-c", BARE_RUNS, &solver], Speed::Within(10.0))?;

    let mut table = Table::default();
    for (name, words, yardsticks) in [
        ("1000 cases, --solver cat", [&judge, "verify", "-j2", "many", "--solver=cat"], peers),
        (
            "10 cases, a built solver",
            [&judge, "verify", "-j2", "ten", "--solver=copy.cpp"],
            vec![bare],
        ),
    ] {
        let ours = command(name, &words)?;
        // This builds the solver, which is not what is measured.
        ours.run()?;
        table.add(&Experiment::new(ours, yardsticks), runs)?;
    }
    Ok(table)
}

/// Installs `grid-judge` in the scratch folder, and gives its path.
fn install(workspace: &Workspace) -> Result<String> {
    let root = workspace.scratch.join("installed");
    let mut cargo = workspace.cargo();
    cargo.args(["install", "--quiet", "--locked", "--path=crates/grid-judge", "--root"]).arg(&root);
    ensure!(cargo.status().context("cannot run cargo")?.success(), "cannot install grid-judge");
    let program = root.join("bin/grid-judge").with_extension(std::env::consts::EXE_EXTENSION);
    Ok(program.to_string_lossy().into_owned())
}
