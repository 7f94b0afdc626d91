//! Gridwork's runner, started as `cargo xtask`: the `grid-judge` library, applied to this workspace.
//!
//! | Module | Job |
//! |---|---|
//! | `workspace` | Finds the problems, and has Cargo build them |
//! | `filter` | Chooses problems by name, glob and tag |
//! | `snapshot` | Holds an output against what was printed before |
//! | `commands` | A module for each command |
//! | `audit` | Tests this workspace's own problems |

#[cfg(test)]
mod audit;
mod commands;
mod filter;
mod git;
mod snapshot;
mod spelling;
mod table;
mod workspace;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    grid_judge::process::init();
    grid_judge::cli::conclude(commands::Command::parse().run())
}
