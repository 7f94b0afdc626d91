//! Judges programs on cases, as an online judge would.
//!
//! Each layer uses only those above it in this table.
//!
//! | Layer | Job |
//! |---|---|
//! | [`text`], [`units`], [`files`] | Show text safely, and read limits and files as people write them |
//! | [`process`] | Runs a program under limits, and measures it |
//! | [`language`] | Turns a source file or a command line into a program |
//! | [`bundle`] | Makes one file of a C or C++ source and its headers |
//! | [`problem`] | Describes a problem and its cases, as plain data |
//! | [`judge`] | Takes a program and a case to a [`Judgement`](judge::Judgement) |
//! | [`mod@format`] | Reads problems and cases from where people keep them |
//! | [`stress`] | Judges generated inputs until one fails, and shrinks it |
//! | [`report`] | Puts judgements into words |
//! | [`cli`] | The flags of `verify`, `run`, `stress` and `answers`, for any program that offers them |
//!
//! A program that uses this crate must call [`process::init`] at the start of `main`.
//!
//! ```no_run
//! use std::path::Path;
//!
//! use grid_judge::judge::{Judge, Tools};
//! use grid_judge::{format, language, process, Scratch};
//!
//! fn main() -> anyhow::Result<()> {
//!     process::init();
//!     let scratch = Scratch::new(std::env::temp_dir().join("my-judge"));
//!     let package = format::open(Path::new("samples"), &scratch)?;
//!     let problem = &package.problem;
//!     let mut tools = Tools::default();
//!     tools.build(problem, &problem.deciding_roles(), &scratch)?;
//!
//!     let solver = language::build(Path::new("mine.cpp"), &problem.build, &scratch)?;
//!     let judge = Judge::new(problem, &tools, &solver, &scratch);
//!     for case in &package.cases {
//!         println!("{} {}", judge.judge(case)?.verdict(), case.name);
//!     }
//!     Ok(())
//! }
//! ```
//!
//! Errors are for people to read. An error is never the solver's fault: that is a verdict.

pub mod bundle;
pub mod cli;
pub mod files;
pub mod format;
pub mod judge;
pub mod language;
pub mod problem;
pub mod process;
pub mod report;
mod scratch;
pub mod stress;
pub mod text;
pub mod units;

pub use self::scratch::Scratch;
