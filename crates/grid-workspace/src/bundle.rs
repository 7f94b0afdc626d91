//! A problem's crate as one source file that a judge can build. [`grid_judge::bundle`] does the same
//! for C and C++.
//!
//! | Step | Module |
//! |---|---|
//! | ask Cargo for the crates and their features | `crates` |
//! | fill in `mod` lines; drop tests and features that are off | `source`, `configuration` |
//! | point paths into the bundle, and join the crates | `paths`, `docs`, `assemble` |
//! | drop the items that the solver does not need, and spare white space | `prune`, `layout` |
//! | name the problem, and know a bundle again | `heading` |
//! | compile the result and run it on the cases | `check` |
//! | warn of what needs a newer Rust than some judges have | `newer` |

mod assemble;
mod check;
mod configuration;
mod crates;
mod docs;
mod edits;
mod heading;
mod layout;
mod newer;
mod paths;
mod prune;
mod source;

use std::path::Path;

use anyhow::{bail, ensure, Context, Result};
use grid_judge::files::shown;
use grid_judge::judge::Tools;
use grid_judge::problem::Role;
use grid_judge::text;
use itertools::Itertools;

use self::assemble::assemble;
pub use self::assemble::Bundle;
pub(crate) use self::check::{compiler_version, judge};
use self::crates::Crate;
use self::docs::LibraryDocs;
pub(crate) use self::heading::output_file;
use self::layout::Layout;
use crate::external::phase;
use crate::workspace::{identifier, Member, Workspace};

/// Joins a problem's solver and its libraries, in at most `max_size` bytes. `allowed` names the
/// outside crates that the judge has.
pub fn make(
    workspace: &Workspace,
    member: &Member,
    max_size: u64,
    allowed: &[String],
) -> Result<Bundle> {
    if let Some(source) = member.problem.source_path(Role::Solver) {
        bail!(
            "`bundle` joins a Rust crate, or C or C++ and its headers, but {} is solved by {}; submit that \
             as it is",
            member.name(),
            shown(source)
        );
    }
    member.package().context("there is no solver to bundle")?;
    let crates = crates::of(workspace, member)?;
    let allowed = allowed.iter().map(|name| identifier(name)).collect_vec();
    for module in crates.iter().flat_map(|krate| &krate.module).filter(|one| allowed.contains(one))
    {
        text::note(format!(
            "{module} is from no registry, so no judge has it; the bundle holds it"
        ));
    }
    let bundle = phase("joining the crates", || fitted(member, &crates, max_size))?;
    refuse_outside_crates(member, &bundle, &allowed)?;
    Ok(bundle)
}

/// The bundle with as many comments and as much white space as fit.
fn fitted(member: &Member, crates: &[Crate], max_size: u64) -> Result<Bundle> {
    let mut size = 0;
    for (docs, layout) in [
        (LibraryDocs::Kept, Layout::Readable),
        (LibraryDocs::Dropped, Layout::Readable),
        (LibraryDocs::Dropped, Layout::Bare),
    ] {
        let mut bundle = assemble(crates, docs, layout)?;
        bundle.text.insert_str(0, &heading::of(&member.problem));
        size = bundle.text.len();
        if size as u64 <= max_size {
            return Ok(bundle);
        }
    }
    bail!("the bundle has {size} bytes at its smallest, but the limit is {max_size}")
}

fn refuse_outside_crates(member: &Member, bundle: &Bundle, allowed: &[String]) -> Result<()> {
    if let Some(outside) = bundle.outside.values().find(|outside| !outside.is_published) {
        bail!(
            "{} uses {}, which no judge has and no bundle can hold",
            member.name(),
            outside.package
        );
    }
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

/// Compiles the bundle with `rustc` and runs it, and gives the number of cases that it passed.
/// `tools` must have those that decide, and the generator. `warn` hears of code that is too new for
/// some judges.
pub fn check(
    workspace: &Workspace,
    member: &Member,
    tools: &Tools,
    bundle: &Bundle,
    rustc: &Path,
    warn: impl Fn(&str),
) -> Result<usize> {
    let folder = workspace.scratch.temporary_folder()?;
    let source = folder.path().join("bundle.rs");
    grid_cli::write_whole(&source, &bundle.text)?;
    let libraries = check::build_libraries(workspace, member, &bundle.outside)
        .context("cannot build the allowed crates")?;
    let (solver, warnings) = phase("compiling the bundle", || {
        rayon::join(
            || check::compile(rustc, &source, &libraries),
            || newer::warnings(&bundle.text, &source, &libraries),
        )
    });
    for warning in warnings? {
        warn(&warning);
    }
    phase("judging the bundle", || check::judge(workspace, member, tools, &solver?))
}
