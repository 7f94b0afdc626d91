//! The commands of `cargo xtask`.

mod accept;
mod add;
mod answers;
mod bundle;
mod init;
mod list;
mod new;
mod reject;
mod review;
mod run;
mod stress;
mod table;
mod verify;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

pub use self::table::markdown_table;

/// Judges solutions to the problems of this workspace, and keeps their snapshots.
#[derive(Parser)]
#[command(bin_name = "cargo xtask", after_help = EXAMPLES)]
struct Arguments<C: Subcommand> {
    #[command(subcommand)]
    command: C,
    /// Log the commands that are run, and the time of each phase, on stderr
    #[arg(long, global = true)]
    verbose: bool,
}

/// One of the commands that every workspace has. A runner with more holds this in a variant of its
/// own, with `#[command(flatten)]`.
#[derive(Subcommand)]
#[command(about = None, long_about = None)]
// Each variant has the text of its options, which a comment here would replace in `--help`.
#[allow(missing_docs)]
pub enum Command {
    Verify(verify::Options),
    Run(run::Options),
    List(list::Options),
    Review(review::Options),
    Accept(accept::Options),
    Reject(reject::Options),
    Init(init::Options),
    New(new::Options),
    Add(add::Options),
    Answers(answers::Options),
    Stress(stress::Options),
    Bundle(bundle::Options),
}

const EXAMPLES: &str = "\
Examples:
  cargo xtask verify                            check every solver on every case
  cargo xtask verify PROBLEM --solver mine.cpp  judge your own solution
  cargo xtask init ../contests                  start a repository of your own
  cargo xtask help verify                       more about one command";

/// The `main` of a runner: reads a command from the arguments, has `run` carry it out, and reports
/// any error.
pub fn main<C: Subcommand>(run: impl FnOnce(C) -> Result<ExitCode>) -> ExitCode {
    grid_judge::process::init();
    let mut parser = Arguments::<C>::command();
    let mut words = Vec::from_iter(std::env::args_os());
    // Cargo gives an installed subcommand its own name first.
    if words.get(1).is_some_and(|word| word == "gridwork") {
        words.remove(1);
        parser = parser.bin_name("cargo gridwork");
    }
    let parsed = Arguments::from_arg_matches(&parser.get_matches_from(words));
    let Arguments { command, verbose } = parsed.unwrap_or_else(|error| error.exit());
    grid_cli::start_log(verbose);
    grid_judge::cli::conclude(run(command))
}

impl Command {
    /// Carries it out in the workspace around the current folder.
    pub fn run(self) -> Result<ExitCode> {
        match self {
            Self::Verify(options) => verify::run(options),
            Self::Run(options) => run::run(options),
            Self::List(options) => list::run(options),
            Self::Review(options) => review::run(options),
            Self::Accept(options) => accept::run(options),
            Self::Reject(options) => reject::run(options),
            Self::Init(options) => init::run(options),
            Self::New(options) => new::run(options),
            Self::Add(options) => add::run(options),
            Self::Answers(options) => answers::run(options),
            Self::Stress(options) => stress::run(options),
            Self::Bundle(options) => bundle::run(options),
        }
    }
}
