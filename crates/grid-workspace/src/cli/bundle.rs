//! `cargo xtask bundle`: a problem's solver as one source file that a judge can build.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use grid_judge::files::{self, shown};
use grid_judge::units;

use crate::bundle;
use crate::programs::{self, Request};
use crate::workspace::Workspace;

/// A little under the 64 KiB that many judges allow.
const DEFAULT_MAX_SIZE: &str = "64000";

/// Make one source file for a judge, and check it on the problem's cases
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// The problem whose solver to bundle
    problem: String,
    /// Where to write it, replacing nothing but a bundle; `-` is stdout
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// The judge's limit on a source, in bytes or as in 64K
    #[arg(long, value_name = "SIZE", default_value = DEFAULT_MAX_SIZE, value_parser = parse_size)]
    max_size: u64,
    /// A published crate that the judge has; may be repeated
    #[arg(long, value_name = "CRATE", value_delimiter = ',')]
    allow: Vec<String>,
    /// Check with this compiler, such as the judge's own version
    #[arg(long, value_name = "PATH", default_value = "rustc", conflicts_with = "allow")]
    rustc: PathBuf,
}

const EXAMPLES: &str = "\
Examples:
  cargo xtask bundle PROBLEM -o submission.rs
  cargo xtask bundle PROBLEM --allow itertools --max-size 32K";

pub(crate) fn run(options: Options) -> Result<ExitCode> {
    let workspace = Workspace::find()?;
    let member = workspace.member(&options.problem)?;
    let output = bundle::output_file(member, &options.output)?;
    let compiler = bundle::compiler_version(&options.rustc)?;
    let bundle = bundle::make(&workspace, member, options.max_size, &options.allow)?;

    let request = Request::for_cases(member, &member.problem, &workspace.cases(member)?);
    let tools = programs::build(&workspace, request)?;
    let warn = |warning: &str| eprintln!("warning: {warning}");
    let draft = workspace.scratch.join(format!("bundles/{}.rs", member.name()));
    let cases = bundle::check(&workspace, member, &tools, &bundle, &options.rustc, warn).or_else(
        |error| {
            grid_cli::write_whole(&draft, &bundle.text)?;
            Err(error
                .context(format!("the bundle, left in {}, is not fit to submit", shown(&draft))))
        },
    )?;
    files::remove(&draft)?;

    output.write(&bundle.text)?;
    let checked = match cases {
        0 => "but there is no case to run it on".to_owned(),
        1 => "and passes the one case".to_owned(),
        _ => format!("and passes all {cases} cases"),
    };
    eprintln!("The bundle has {} bytes, compiles with {compiler} {checked}.", bundle.text.len());
    Ok(ExitCode::SUCCESS)
}

fn parse_size(text: &str) -> Result<u64, String> {
    text.parse().or_else(|_| units::parse_size(text))
}
