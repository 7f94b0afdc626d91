//! A Cargo workspace of contest problems, and the commands that work on one.
//!
//! A problem is a crate whose manifest has `[package.metadata.problem]`, or a folder in `testdata/`
//! with a `problem.toml`. Its cases are in `testdata/PROBLEM/`. This is the whole of an `xtask`:
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     grid_workspace::cli::main(grid_workspace::cli::Command::run)
//! }
//! ```
//!
//! Each layer uses only those above it in this table. Verdicts come from [`grid_judge`].
//!
//! | Layer | Job |
//! |---|---|
//! | `external` | Runs Cargo, git and compilers, and logs each command |
//! | [`workspace`] | Finds the problems and their cases, and chooses among them |
//! | [`programs`] | Builds their solvers and tools, in few runs of Cargo |
//! | `changes` | Finds the problems that differ from a revision |
//! | [`snapshot`] | Holds an output against what was printed before |
//! | `import` | Takes in cases and packages from elsewhere |
//! | `scaffold` | Writes a new problem, or a new workspace |
//! | [`bundle`] | Joins a solver and its libraries into one file for a judge |
//! | [`cli`] | A module for each command |

pub mod bundle;
mod changes;
pub mod cli;
mod external;
mod import;
pub mod programs;
mod scaffold;
pub mod snapshot;
pub mod workspace;
