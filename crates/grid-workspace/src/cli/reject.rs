//! `cargo xtask reject`: deletes pending snapshots.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use grid_judge::files;

use super::accept::Choice;
use crate::workspace::PENDING;

/// Delete .snap.new files, and leave the snapshots as they are
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cargo xtask reject
  cargo xtask reject PROBLEM/judge")]
pub struct Options {
    #[command(flatten)]
    choice: Choice,
}

pub(crate) fn run(options: Options) -> Result<ExitCode> {
    let workspace = options.choice.workspace()?;
    let mut report = String::new();
    for (member, cases) in options.choice.pending(&workspace)? {
        for case in cases {
            files::remove(&case.path(PENDING))?;
            report += &format!("rejected {}\n", member.title_of(&case));
        }
    }
    io::stdout().write_all(report.as_bytes())?;
    Ok(ExitCode::SUCCESS)
}
