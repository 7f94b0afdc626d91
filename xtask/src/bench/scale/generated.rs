//! A made-up workspace of small problems, in a git repository of its own. It stays in the scratch
//! folder, so that only the first benchmark has to build it.

use std::path::PathBuf;
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::Result;
use grid_judge::process::{Program, Run};
use grid_judge::{files, Scratch};
use grid_workspace::workspace::Workspace;

use crate::bench::measure::command_in;

/// How many cases each problem has.
pub(super) const CASES: usize = 5;

/// The problem whose solution is edited.
pub(super) const EDITED: &str = "sum-1";

const ROOT_MANIFEST: &str = r#"
[workspace]
resolver = "3"
members = ["crates/*", "xtask"]
package = { version = "0.1.0", edition = "2021" }
dependencies.numbers.path = "crates/numbers"

[profile.release]
codegen-units = 1
panic = "abort"
"#;

const PROBLEM_SETTINGS: &str = r#"
[package.metadata.problem]
time-limit = "2s"
memory-limit = "256M"

[dependencies]
numbers.workspace = true
"#;

const LIBRARY: &str = "pub fn read() -> Vec<u64> {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    text.split_whitespace().map(|word| word.parse().unwrap()).collect()
}
";

/// Stands in for the runner's crate, so that `cargo xtask` loads the workspace as it really does.
const LAUNCHER: &str = r#"fn main() {
    let mut runner = std::process::Command::new(RUNNER);
    runner.args(std::env::args_os().skip(1)).env("CARGO_TARGET_DIR", "target");
    std::process::exit(runner.status().unwrap().code().unwrap_or(1));
}
"#;

#[derive(Clone)]
pub(super) struct Generated {
    pub(super) root: PathBuf,
    pub(super) count: usize,
    scratch: Scratch,
}

impl Generated {
    /// Writes the problems, builds them, takes their snapshots and commits it all.
    pub(super) fn make(workspace: &Workspace, count: usize) -> Result<Self> {
        let root = workspace.scratch.join(format!("bench-workspaces/{count}"));
        let generated = Self { root, count, scratch: workspace.scratch.clone() };
        generated.write("Cargo.toml", ROOT_MANIFEST)?;
        generated.write(".gitignore", "/target\n")?;
        generated
            .write(".cargo/config.toml", "alias.xtask = 'run --quiet --package xtask --'\n")?;
        generated.write("crates/numbers/Cargo.toml", &manifest("numbers"))?;
        generated.write("crates/numbers/src/lib.rs", LIBRARY)?;
        generated.write("xtask/Cargo.toml", &manifest("xtask"))?;
        let runner = format!("{:?}", std::env::current_exe()?.to_string_lossy());
        generated.write("xtask/src/main.rs", &LAUNCHER.replace("RUNNER", &runner))?;
        for number in 1..=count {
            generated.write_problem(number)?;
        }

        let identity = ["-c", "user.name=bench", "-c", "user.email=bench@example.org"];
        let commit = ["commit", "--allow-empty", "--no-gpg-sign", "--no-verify", "-m", "Generate"];
        for program in [
            generated.verify(&["--accept"])?,
            generated.command(&["git", "init"])?,
            generated.command(&["git", "--git-dir=.git", "add", "."])?,
            generated.command(&[&["git", "--git-dir=.git"][..], &identity, &commit].concat())?,
        ] {
            Run::new(&program).finish()?.require_success("a step in making the workspace")?;
        }
        Ok(generated)
    }

    /// Problem N asks for N times the sum of its input.
    fn write_problem(&self, number: usize) -> Result<()> {
        let name = format!("sum-{number}");
        self.write(&format!("crates/{name}/Cargo.toml"), &(manifest(&name) + PROBLEM_SETTINGS))?;
        self.write(&format!("crates/{name}/src/main.rs"), &solution(number))?;
        for case in 1..=CASES {
            let stem = format!("testdata/{name}/judge/{case}");
            self.write(&format!("{stem}.in"), &format!("{case} 10\n"))?;
            self.write(&format!("{stem}.out"), &format!("{}\n", number * (case + 10)))?;
        }
        Ok(())
    }

    /// Leaves a file alone if it is right already, since Cargo would take it for a new one.
    fn write(&self, path: &str, contents: &str) -> Result<()> {
        let path = self.root.join(path);
        if files::read_text(&path).is_ok_and(|old| old == contents) {
            return Ok(());
        }
        Ok(grid_cli::write_whole(&path, contents)?)
    }

    /// Saves the solution of [`EDITED`] with a new comment, which makes Cargo build it again.
    pub(super) fn edit(&self) -> Result<()> {
        let now = SystemTime::now().duration_since(UNIX_EPOCH)?;
        self.write(&format!("crates/{EDITED}/src/main.rs"), &format!("{}// {now:?}\n", solution(1)))
    }

    pub(super) fn verify(&self, arguments: &[&str]) -> Result<Program> {
        let cargo = std::env::var("CARGO").unwrap_or("cargo".into());
        self.command(&[&[&cargo, "xtask", "verify"], arguments].concat())
    }

    fn command(&self, words: &[&str]) -> Result<Program> {
        command_in(&self.root, words, &self.scratch)
    }
}

fn manifest(name: &str) -> String {
    format!("[package]\nname = '{name}'\nversion.workspace = true\nedition.workspace = true\n")
}

fn solution(factor: usize) -> String {
    format!("fn main() {{ println!(\"{{}}\", {factor} * numbers::read().iter().sum::<u64>()); }}\n")
}
