//! `cargo xtask list`: the problems, their limits and how many cases each has.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use grid_judge::problem::Problem;
use grid_judge::{cli, text, units};
use serde::Serialize;

use super::table;
use crate::workspace::{Filter, Workspace};

/// Show the problems, their limits and how many cases each has
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    #[command(flatten)]
    filter: Filter,
    /// Print one JSON object instead of a table
    #[arg(long)]
    json: bool,
    /// Count the cases in this folder instead of testdata/
    #[arg(long, value_name = "DIR")]
    testdata: Option<PathBuf>,
}

const EXAMPLES: &str = "\
Examples:
  cargo xtask list
  cargo xtask list 'cses-*' --tag bfs --json";

/// Programs read this, so a key may be added, but never changed or removed.
#[derive(Serialize)]
struct Listing<'a> {
    problems: Vec<Listed<'a>>,
}

#[derive(Serialize)]
struct Listed<'a> {
    name: &'a str,
    title: &'a str,
    url: Option<&'a str>,
    tags: &'a [String],
    time_limit_seconds: f64,
    memory_limit_bytes: u64,
    compare: String,
    cases: String,
}

pub(crate) fn run(options: Options) -> Result<ExitCode> {
    let workspace = Workspace::find()?.with_testdata(options.testdata.as_deref())?;
    let chosen = options.filter.choose(&workspace)?;
    let mut counted = Vec::new();
    for member in &chosen.members {
        let mut cases = workspace.cases(member)?;
        cases.retain(|case| case.is_runnable() && chosen.covers(member, case));
        counted.push((&member.problem, cases.len()));
    }
    let listing = if options.json { json(&counted)? } else { plain(&counted) };
    io::stdout().write_all(listing.as_bytes())?;
    for broken in &chosen.broken {
        cli::print_error(&broken.error());
    }
    Ok(if chosen.broken.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn plain(counted: &[(&Problem, usize)]) -> String {
    let has_tags = counted.iter().any(|(problem, _)| !problem.tags.is_empty());
    let tags = if has_tags { "tags" } else { "" };
    let heading = ["problem", "time", "memory", "compare", "cases", "title", "url", tags];
    let mut rows = vec![heading.map(String::from)];
    for (problem, cases) in counted {
        rows.push([
            text::visible(&problem.name),
            units::time(problem.limits.time),
            units::size(problem.limits.memory),
            decided_by(problem),
            cases.to_string(),
            text::visible(&problem.title),
            text::visible(problem.url.as_deref().unwrap_or_default()),
            text::visible(problem.tags.join(", ")),
        ]);
    }
    table::plain(&rows)
}

fn json(counted: &[(&Problem, usize)]) -> Result<String> {
    let problems = counted.iter().map(|(problem, cases)| Listed {
        name: &problem.name,
        title: &problem.title,
        url: problem.url.as_deref(),
        tags: &problem.tags,
        time_limit_seconds: problem.limits.time.as_secs_f64(),
        memory_limit_bytes: problem.limits.memory,
        compare: decided_by(problem),
        cases: cases.to_string(),
    });
    Ok(serde_json::to_string(&Listing { problems: problems.collect() })? + "\n")
}

fn decided_by(problem: &Problem) -> String {
    if problem.is_interactive {
        "interactor".into()
    } else {
        problem.comparison.to_string()
    }
}
