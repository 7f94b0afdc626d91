//! `cargo xtask bundle`: a problem's solver as one source file that a judge can build.
//!
//! | Step | Module |
//! |---|---|
//! | ask Cargo for the crates and their features | `crates` |
//! | fill in `mod` lines; drop tests and features that are off | `source`, `configuration` |
//! | point paths into the bundle, and join the crates | `paths`, `docs`, `assemble` |
//! | drop the items that the solver does not need, and spare white space | `prune`, `layout` |
//! | compile the result and run it on the cases | `check` |
//! | warn of what needs a newer Rust than some judges have | `newer` |

mod assemble;
mod check;
mod configuration;
mod crates;
mod docs;
mod edits;
mod layout;
mod newer;
mod paths;
mod prune;
mod source;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{bail, ensure, Context, Result};
use grid_judge::files::{self, shown};
use grid_judge::judge::Tools;
use grid_judge::problem::Role;
use grid_judge::{text, units};
use itertools::Itertools;

use self::assemble::{assemble, Bundle};
use self::crates::Tree;
use self::docs::LibraryDocs;
use self::layout::Layout;
use crate::workspace::{identifier, Member, Workspace};

/// A little under the 64 KiB that many judges allow.
const DEFAULT_MAX_SIZE: &str = "64000";

/// Make one source file for a judge, and check it on the problem's cases
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Options {
    /// The problem whose solver to bundle
    problem: String,
    /// Where to write it; `-` is stdout
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// The judge's limit on a source, in bytes or as in 64K
    #[arg(long, value_name = "SIZE", default_value = DEFAULT_MAX_SIZE, value_parser = parse_size)]
    max_size: u64,
    /// An outside crate that the judge has; may be repeated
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
    if let Some(source) = member.problem.source_path(Role::Solver) {
        bail!(
            "`bundle` joins a Rust crate with its libraries, but {} is solved by {}; submit that \
             as it is",
            member.name(),
            shown(source)
        );
    }
    member.package().context("only a Rust crate can be bundled")?;
    let compiler = check::version(&options.rustc)?;
    let bundle = fitted(&workspace, member, &Tree::of(&workspace, member)?, options.max_size)?;
    refuse_outside_crates(member, &bundle, &options.allow)?;

    let tools = check::build_tools(&workspace, member)?;
    let warn = |warning: &str| eprintln!("warning: {warning}");
    let draft = workspace.scratch.join(format!("bundles/{}.rs", member.name()));
    let cases =
        try_out(&workspace, member, &tools, &bundle, &options.rustc, warn).or_else(|error| {
            files::write(&draft, &bundle.text)?;
            Err(error
                .context(format!("the bundle, left in {}, is not fit to submit", shown(&draft))))
        })?;
    files::remove(&draft)?;

    files::write_chosen(&options.output, &bundle.text)?;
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

/// The bundle with as many comments and as much white space as fit.
fn fitted(workspace: &Workspace, member: &Member, tree: &Tree, max_size: u64) -> Result<Bundle> {
    let crates = crates::of(workspace, member, tree)?;
    let about = [&member.problem.title].into_iter().chain(&member.problem.url);
    let mut heading: String = about.map(|line| format!("// {}\n", text::visible(line))).collect();
    heading.push('\n');

    let mut size = 0;
    for (docs, layout) in [
        (LibraryDocs::Kept, Layout::Readable),
        (LibraryDocs::Dropped, Layout::Readable),
        (LibraryDocs::Dropped, Layout::Bare),
    ] {
        let mut bundle = assemble(&crates, docs, layout)?;
        bundle.text.insert_str(0, &heading);
        size = bundle.text.len();
        if size as u64 <= max_size {
            return Ok(bundle);
        }
    }
    bail!("the bundle has {size} bytes at its smallest, but the limit is {max_size}")
}

fn refuse_outside_crates(member: &Member, bundle: &Bundle, allowed: &[String]) -> Result<()> {
    let allowed = allowed.iter().map(|name| identifier(name)).collect_vec();
    let refused = bundle.outside.values().filter(|outside| {
        !allowed.contains(&identifier(&outside.package)) && !allowed.contains(&outside.library)
    });
    let refused = refused.map(|outside| &outside.package).collect_vec();
    ensure!(
        refused.is_empty(),
        "{} uses {}, which a bundle cannot hold; if the judge has it, add --allow {}",
        member.name(),
        refused.iter().join(" and "),
        refused.iter().join(",")
    );
    Ok(())
}

/// Compiles and runs the bundle, and gives the number of cases that it passed.
fn try_out(
    workspace: &Workspace,
    member: &Member,
    tools: &Tools,
    bundle: &Bundle,
    rustc: &Path,
    warn: impl Fn(&str),
) -> Result<usize> {
    let folder = workspace.scratch.temporary_folder()?;
    let source = folder.path().join("bundle.rs");
    files::write(&source, &bundle.text)?;
    let libraries = check::build_libraries(workspace, member, &bundle.outside)
        .context("cannot build the allowed crates")?;
    let (solver, warnings) = rayon::join(
        || check::compile(rustc, &source, &libraries),
        || newer::warnings(&bundle.text, &source, &libraries),
    );
    for warning in warnings? {
        warn(&warning);
    }
    check::judge(workspace, member, tools, &solver?)
}
