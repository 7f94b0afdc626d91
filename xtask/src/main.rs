//! `cargo xtask`: the commands of `grid-workspace`, and this repository's own chores.

#[cfg(test)]
mod audit;
mod bench;
mod chores;
mod dist;
mod site;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
enum Command {
    #[command(flatten)]
    Workspace(Box<grid_workspace::cli::Command>),
    Bench(bench::Options),
    Site(site::Options),
    Dist(dist::Options),
}

fn main() -> ExitCode {
    grid_workspace::cli::main(|command| match command {
        Command::Workspace(command) => command.run(),
        Command::Bench(options) => bench::run(options),
        Command::Site(options) => site::run(&options),
        Command::Dist(options) => dist::run(&options),
    })
}
