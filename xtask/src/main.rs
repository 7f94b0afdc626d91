//! `cargo xtask`: the commands of `grid-workspace`, and this repository's own chores.

#[cfg(test)]
mod audit;
mod bench;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
enum Command {
    #[command(flatten)]
    Workspace(Box<grid_workspace::cli::Command>),
    Bench(bench::Options),
}

fn main() -> ExitCode {
    grid_workspace::cli::main(|command| match command {
        Command::Workspace(command) => command.run(),
        Command::Bench(options) => bench::run(options),
    })
}
