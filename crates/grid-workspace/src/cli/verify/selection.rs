//! Which cases the arguments of `verify` ask for.

use std::path::PathBuf;

use anyhow::{anyhow, bail, Result};
use grid_judge::cli::shard::Shard;
use grid_judge::cli::CommandLine;
use grid_judge::files::{self, shown};
use grid_judge::format::settings;
use grid_judge::format::testdata::CaseFiles;
use grid_judge::problem::Kind;
use grid_judge::report::Entry;
use grid_judge::text;
use itertools::Itertools;
use rayon::prelude::*;

use crate::changes::Changes;
use crate::workspace::{Filter, Member, Pattern, SnapshotScope, Workspace, PENDING, SNAPSHOT};

#[derive(clap::Args)]
pub(super) struct Selector {
    #[command(flatten)]
    filter: Filter,
    /// Only the problems whose code, cases or dependencies differ from this revision
    #[arg(long, value_name = "REV")]
    changed: Option<String>,
    /// Only part I of N of the problems, counting from 1
    #[arg(long, value_name = "I/N")]
    pub(super) shard: Option<Shard>,
}

/// A problem and its chosen cases.
pub(super) struct Selection<'a> {
    pub(super) member: &'a Member,
    pub(super) cases: Vec<CaseFiles>,
}

/// What keeps a whole problem from being judged. It is reported as one `error`.
pub(super) struct Unusable {
    pub(super) problem: String,
    /// What stands in the place of a case's name.
    pub(super) name: String,
    pub(super) file: PathBuf,
    pub(super) error: anyhow::Error,
}

impl Unusable {
    pub(super) fn new(problem: &str, name: &str, file: PathBuf, error: anyhow::Error) -> Self {
        Self { problem: problem.into(), name: name.into(), file, error }
    }

    pub(super) fn entry(&self) -> Entry {
        Entry::new(&self.problem, &self.name, &self.file, Err(anyhow!("{:#}", self.error)))
    }
}

impl Selector {
    /// The chosen problems, in order of name, and then the folders that belong to none. A foreign
    /// solver is one that `--solver` gives.
    pub(super) fn select<'a>(
        &self,
        workspace: &'a Workspace,
        is_foreign: bool,
    ) -> Result<Vec<Result<Selection<'a>, Unusable>>> {
        let chosen = self.filter.choose(workspace)?;
        let mut all = Vec::new();
        for member in chosen.members {
            all.push(match choose_cases(workspace, member, &chosen.patterns, is_foreign) {
                Ok(cases) => Ok(Selection { member, cases }),
                Err(error) => Err(Unusable::new(member.name(), "cases", member.manifest(), error)),
            });
        }
        for broken in chosen.broken {
            let file = broken.manifest.clone();
            all.push(Err(Unusable::new(&broken.name, "manifest", file, broken.error())));
        }
        all.sort_by(|a, b| name_of(a).cmp(name_of(b)));
        for pattern in &chosen.patterns {
            require_a_case(workspace, pattern, &all, is_foreign)?;
        }

        let is_own_folder = workspace.testdata == workspace.root.join("testdata");
        for empty in all.extract_if(.., |one| one.as_ref().is_ok_and(|one| one.cases.is_empty())) {
            if is_own_folder && chosen.patterns.is_empty() {
                text::note(format!("{} has no case to run", name_of(&empty)));
            }
        }
        if all.is_empty() {
            let folder = shown(&workspace.testdata);
            bail!("found no case in {folder}; a case is a file PROBLEM/FOLDER/NAME.in");
        }
        if chosen.patterns.is_empty() && !self.filter.has_tags() && !is_foreign {
            all.extend(folders_without_problem(workspace)?.into_iter().map(Err));
        }
        self.narrow(workspace, all)
    }

    /// Applies `--changed`, and then `--shard`, so that the shards share what is left evenly.
    fn narrow<'a>(
        &self,
        workspace: &Workspace,
        mut all: Vec<Result<Selection<'a>, Unusable>>,
    ) -> Result<Vec<Result<Selection<'a>, Unusable>>> {
        if let Some(revision) = &self.changed {
            let changes = Changes::since(workspace, revision)?;
            let is_reached = |one: &Result<Selection, Unusable>| match one {
                Ok(selection) => changes.reach(selection.member),
                Err(failure) => changes.reach_name(&failure.problem, &failure.file),
            };
            all = all.into_par_iter().filter(is_reached).collect();
            if all.is_empty() {
                text::note(format!("no problem differs from {revision}"));
                return Ok(all);
            }
        }
        if let Some(shard) = self.shard {
            shard.keep_own(&mut all);
        }
        Ok(all)
    }

    /// Adds to `command` the words that choose the same cases.
    pub(super) fn repeat(&self, command: CommandLine) -> CommandLine {
        let command = self.filter.repeat(command);
        command.flag("--changed", self.changed.as_ref()).flag("--shard", self.shard)
    }
}

fn name_of<'a>(one: &'a Result<Selection, Unusable>) -> &'a str {
    match one {
        Ok(selection) => selection.member.name(),
        Err(failure) => &failure.problem,
    }
}

fn choose_cases(
    workspace: &Workspace,
    member: &Member,
    patterns: &[Pattern],
    is_foreign: bool,
) -> Result<Vec<CaseFiles>> {
    let everything = Pattern { problem: member.name().into(), path: String::new() };
    let mut own = patterns.iter().filter(|pattern| pattern.names(member.name())).collect_vec();
    if patterns.is_empty() {
        own.push(&everything);
    }
    let mut cases = workspace.cases(member)?;
    workspace.refuse_other_layouts(member, &cases)?;
    cases.retain(|case| own.iter().any(|pattern| asks_for(pattern, case, is_foreign)));

    // Files with no input are an error only where an answer or a snapshot goes unused.
    let keeps_snapshots = member.snapshots != SnapshotScope::None;
    let is_harmless = |leftover: &CaseFiles| {
        !(leftover.has_answer() || leftover.has(SNAPSHOT) && keeps_snapshots && !is_foreign)
    };
    for leftover in cases.extract_if(.., |case| !case.is_runnable() && is_harmless(case)) {
        if !is_foreign {
            files::remove(&leftover.path(PENDING))?;
        }
    }
    Ok(cases)
}

/// Somebody else's solver is spared `beyond/` and `invalid/`, unless they are asked for by name.
fn asks_for(pattern: &Pattern, case: &CaseFiles, is_foreign: bool) -> bool {
    let is_spared = is_foreign && pattern.path.is_empty() && case.kind() != Kind::Judge;
    pattern.covers(case) && !is_spared
}

fn require_a_case(
    workspace: &Workspace,
    pattern: &Pattern,
    all: &[Result<Selection, Unusable>],
    is_foreign: bool,
) -> Result<()> {
    let named = all.iter().filter(|one| pattern.names(name_of(one))).collect_vec();
    let is_unmet = |selection: &Selection| {
        !selection.cases.iter().any(|case| asks_for(pattern, case, is_foreign))
    };
    // If none is named, a tag has ruled them out.
    if !named.is_empty() && named.iter().all(|one| one.as_ref().is_ok_and(is_unmet)) {
        let place = workspace.testdata.join(&pattern.problem).join(&pattern.path);
        bail!("found no case at {}", shown(&place));
    }
    Ok(())
}

/// Folders of cases that nothing would ever run, as after a crate is renamed.
fn folders_without_problem(workspace: &Workspace) -> Result<Vec<Unusable>> {
    let mut unusable = Vec::new();
    let entries = std::fs::read_dir(&workspace.testdata).into_iter().flatten().flatten();
    for folder in entries.map(|entry| entry.path()).sorted() {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        if name.starts_with('.') || workspace.names().contains(&&*name) || !folder.is_dir() {
            continue;
        }
        if let Some(case) = CaseFiles::find_with(&folder, &[SNAPSHOT])?.first() {
            let error = anyhow!(
                "no problem is called {name:?}; rename or delete {}, or declare the problem in \
                 [package.metadata.problem] or a {}",
                shown(&folder),
                settings::FILE_NAME,
            );
            unusable.push(Unusable::new(&name, case.name(), case.main_file(), error));
        }
    }
    Ok(unusable)
}
