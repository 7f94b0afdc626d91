//! `cargo xtask init`: a workspace of one's own.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use grid_judge::cli::CommandLine;
use grid_judge::text;

use crate::external::git;
use crate::scaffold::{workspace, Origin};

/// Start a repository of your own, with Gridwork as a dependency and one solved example
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// The folder to make or to fill; no file in it is replaced
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Gridwork's repository [default: this checkout's origin, or else its path]
    #[arg(long, value_name = "URL")]
    git: Option<String>,
    /// The commit or tag to depend on [default: the newest, which Cargo.lock then pins]
    #[arg(long, value_name = "REV", requires = "git")]
    rev: Option<String>,
}

const EXAMPLES: &str = "\
Examples:
  cargo xtask init ../contests
  cargo gridwork init . --git https://host.example/gridwork.git --rev v0.2.0";

pub(crate) fn run(options: Options) -> Result<ExitCode> {
    let origin = match &options.git {
        Some(address) => Origin::git(address, options.rev, Path::new("."))?,
        None => Origin::own()?,
    };
    let folder = &options.folder;
    workspace::write(folder, &origin)?;
    if let Err(error) = git::init(folder) {
        text::note(format!("`review` and `--changed` need a git repository: {error:#}"));
    }

    let source = match origin {
        Origin::Git { url, .. } => url,
        Origin::Checkout(top) => {
            text::note("the workflow cannot reach a path on this machine; for CI, give --git URL");
            top.display().to_string()
        }
    };
    let place = text::visible(folder.display().to_string());
    let mut stdout = io::stdout().lock();
    writeln!(stdout, "Made a workspace in {place}, with Gridwork from {}.", text::visible(source))?;
    writeln!(stdout, "\nNext:")?;
    if folder != Path::new(".") {
        writeln!(stdout, "  {}", CommandLine::new("cd").word(folder.display()))?;
    }
    writeln!(stdout, "  cargo xtask verify\n  cargo xtask new NAME")?;
    Ok(ExitCode::SUCCESS)
}
