//! `cargo xtask bundle`: a problem's solver as one source file that a judge can build.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{ensure, Context, Result};
use grid_judge::files::{self, shown};
use grid_judge::judge::Tools;
use grid_judge::problem::Role;
use grid_judge::{language, units};

use crate::bundle;
use crate::programs::{self, Request};
use crate::workspace::{Member, Workspace};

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
    /// Check with this compiler, such as the judge's own version [default: rustc]
    #[arg(long, value_name = "PATH", conflicts_with = "allow")]
    rustc: Option<PathBuf>,
}

const EXAMPLES: &str = "\
Examples:
  cargo xtask bundle PROBLEM -o submission.rs
  cargo xtask bundle PROBLEM --allow itertools --max-size 32K";

pub(crate) fn run(options: Options) -> Result<ExitCode> {
    let workspace = Workspace::find()?;
    let member = workspace.member(&options.problem)?;
    match member.problem.source_path(Role::Solver) {
        Some(source) if grid_judge::bundle::takes(source) => {
            options.bundle_source(&workspace, member, source)?;
        }
        _ => options.bundle_crate(&workspace, member)?,
    }
    Ok(ExitCode::SUCCESS)
}

impl Options {
    fn bundle_crate(&self, workspace: &Workspace, member: &Member) -> Result<()> {
        let output = bundle::output_file(member, &self.output)?;
        let rustc = self.rustc.as_deref().unwrap_or(Path::new("rustc"));
        let compiler = bundle::compiler_version(rustc)?;
        let bundle = bundle::make(workspace, member, self.max_size, &self.allow)?;
        let warn = |warning: &str| eprintln!("warning: {warning}");
        let passed = try_out(workspace, member, &bundle.text, "rs".as_ref(), |tools, _| {
            bundle::check(workspace, member, tools, &bundle, rustc, warn)
        })?;
        output.write(&bundle.text)?;
        eprintln!("The bundle has {} bytes, compiles with {compiler} {passed}.", bundle.text.len());
        Ok(())
    }

    /// For a solver in C or C++.
    fn bundle_source(&self, workspace: &Workspace, member: &Member, source: &Path) -> Result<()> {
        let is_for_rust = self.rustc.is_some() || !self.allow.is_empty();
        ensure!(!is_for_rust, "--allow and --rustc are for a crate, not for {}", shown(source));
        let output = grid_judge::bundle::output_file(&self.output)?;
        let options = &member.problem.build;
        let text = grid_judge::bundle::make(source, options, &workspace.scratch)?;
        let (size, limit) = (text.len(), self.max_size);
        ensure!(size as u64 <= limit, "the bundle has {size} bytes, but --max-size is {limit}");
        let extension = source.extension().unwrap_or_default();
        let passed = try_out(workspace, member, &text, extension, |tools, draft| {
            let solver = language::build(draft, options, &workspace.scratch)?;
            bundle::judge(workspace, member, tools, &solver)
        })?;
        output.write(&text)?;
        eprintln!("The bundle has {size} bytes, compiles by itself {passed}.");
        Ok(())
    }
}

/// Has `check` run a draft of the bundle on the cases, and says how many it passed. A draft that
/// fails is left to be read.
fn try_out(
    workspace: &Workspace,
    member: &Member,
    text: &str,
    extension: &OsStr,
    check: impl FnOnce(&Tools, &Path) -> Result<usize>,
) -> Result<String> {
    let request = Request::for_cases(member, &member.problem, &workspace.cases(member)?);
    let tools = programs::build(workspace, request)?;
    let draft =
        workspace.scratch.join(format!("bundles/{}.{}", member.name(), extension.display()));
    grid_cli::write_whole(&draft, text)?;
    let cases = check(&tools, &draft)
        .with_context(|| format!("the bundle, left in {}, is not fit to submit", shown(&draft)))?;
    files::remove(&draft)?;
    Ok(match cases {
        0 => "but there is no case to run it on".to_owned(),
        1 => "and passes the one case".to_owned(),
        _ => format!("and passes all {cases} cases"),
    })
}

fn parse_size(text: &str) -> Result<u64, String> {
    text.parse().or_else(|_| units::parse_size(text))
}
