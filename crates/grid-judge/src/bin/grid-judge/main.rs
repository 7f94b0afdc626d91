//! The judge on its own, for a folder of cases or a problem package anywhere.

mod answers;
mod bundle;
mod run;
mod source;
mod stress;
mod verify;

use std::process::ExitCode;

use clap::Parser;

/// Judges solutions to programming problems, offline.
#[derive(Parser)]
#[command(name = "grid-judge", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Log on stderr how the cases were found, the compilers' commands and the time of each phase
    #[arg(short, long, global = true)]
    verbose: bool,
}

#[derive(clap::Subcommand)]
enum Command {
    Verify(verify::Options),
    Run(run::Options),
    Stress(stress::Options),
    Answers(answers::Options),
    Bundle(bundle::Options),
    Completions(grid_cli::Completions),
}

const EXAMPLES: &str = "\
Examples:
  grid-judge verify mine.cpp             judge a solution on the cases in this folder
  grid-judge verify package.zip          judge the solutions that a package ships
  grid-judge run mine.cpp big.in         see what a solution prints
  grid-judge help stress                 more about one command";

fn main() -> ExitCode {
    grid_judge::process::init();
    let Arguments { command, verbose } = Arguments::parse();
    grid_cli::start_log(verbose);
    grid_judge::cli::conclude(match command {
        Command::Verify(options) => verify::run(options),
        Command::Bundle(options) => bundle::run(&options),
        Command::Run(options) => run::run(&options),
        Command::Answers(options) => answers::run(&options),
        Command::Stress(options) => stress::run(&options),
        Command::Completions(completions) => {
            completions.print::<Arguments>().map(|()| ExitCode::SUCCESS).map_err(Into::into)
        }
    })
}
