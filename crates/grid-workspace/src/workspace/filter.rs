//! Choosing problems by name, glob and tag, for the commands that take patterns.

use std::path::Path;

use anyhow::{anyhow, bail, Result};
use grid_judge::cli::CommandLine;
use grid_judge::files;
use grid_judge::format::testdata::{CaseFiles, Part};
use itertools::Itertools;

use super::member::{Broken, Member, PENDING, SNAPSHOT};
use super::problems::Workspace;
use super::spelling;

#[derive(Default, clap::Args)]
pub(crate) struct Filter {
    /// PROBLEM, PROBLEM/FOLDER or PROBLEM/CASE; each part may be a glob [default: everything]
    #[arg(value_name = "PATTERN")]
    patterns: Vec<String>,
    /// Only the problems with this tag; if repeated, with all of them
    #[arg(long = "tag", value_name = "T")]
    tags: Vec<String>,
}

/// Some cases of some problems.
pub struct Pattern {
    /// A name or a glob.
    pub problem: String,
    /// A case, a folder of cases or a glob; empty for all.
    pub path: String,
}

/// What a filter comes to in a workspace.
pub(crate) struct Chosen<'a> {
    /// Empty if any problem will do.
    pub(crate) patterns: Vec<Pattern>,
    pub(crate) members: Vec<&'a Member>,
    /// Their tags are unknown, so no tag rules them out.
    pub(crate) broken: Vec<&'a Broken>,
}

impl Chosen<'_> {
    /// Whether a case of one of the chosen problems is meant.
    pub(crate) fn covers(&self, member: &Member, case: &CaseFiles) -> bool {
        let covers = |pattern: &Pattern| pattern.names(member.name()) && pattern.covers(case);
        self.patterns.is_empty() || self.patterns.iter().any(covers)
    }
}

impl Filter {
    pub(crate) fn choose<'a>(&self, workspace: &'a Workspace) -> Result<Chosen<'a>> {
        let parse = |argument: &String| Pattern::parse(workspace, argument);
        let patterns: Vec<Option<Pattern>> = self.patterns.iter().map(parse).try_collect()?;
        let patterns: Vec<Pattern> = Option::from_iter(patterns).unwrap_or_default();
        let is_named =
            |name: &str| patterns.is_empty() || patterns.iter().any(|pattern| pattern.names(name));

        let mut members = workspace.members.iter().filter(|one| is_named(one.name())).collect_vec();
        let broken = workspace.broken.iter().filter(|one| is_named(&one.name)).collect_vec();
        for tag in &self.tags {
            members.retain(|member| member.problem.tags.contains(tag));
            if members.is_empty() && broken.is_empty() {
                return Err(lacking(workspace, tag));
            }
        }
        Ok(Chosen { patterns, members, broken })
    }

    pub(crate) fn has_tags(&self) -> bool {
        !self.tags.is_empty()
    }

    /// Adds to `command` the words that choose the same problems.
    pub(crate) fn repeat(&self, command: CommandLine) -> CommandLine {
        let command = self.patterns.iter().fold(command, CommandLine::word);
        self.tags.iter().fold(command, |command, tag| command.flag("--tag", Some(tag)))
    }
}

/// The error for a tag that leaves no problem.
fn lacking(workspace: &Workspace, tag: &str) -> anyhow::Error {
    let all = || workspace.members.iter().flat_map(|member| &member.problem.tags);
    if all().any(|known| known == tag) {
        return anyhow!("none of the chosen problems has the tag {tag:?}");
    }
    let advice = spelling::suggest(tag, all().map(String::as_str));
    let advice = advice.unwrap_or("see `cargo xtask list`".into());
    anyhow!("no problem has the tag {tag:?}; {advice}")
}

impl Pattern {
    /// Takes `PROBLEM[/CASE]`, or a path into the cases as a shell completes it. `None` is the
    /// folder of cases itself, which stands for everything.
    fn parse(workspace: &Workspace, argument: &str) -> Result<Option<Self>> {
        let is_known = |pattern: &Self| workspace.names().any(|name| pattern.names(name));
        let mut pattern = Self::split(&files::with_slashes(Path::new(argument)));
        if !is_known(&pattern) {
            let path = files::resolved(Path::new(argument));
            match path.strip_prefix(&workspace.testdata).map(files::with_slashes) {
                Ok(inside) if inside.is_empty() => return Ok(None),
                Ok(inside) => pattern = Self::split(&inside),
                Err(_) => {}
            }
        }
        if is_known(&pattern) {
            Ok(Some(pattern))
        } else if pattern.problem.contains(['*', '?', '[', '{']) {
            bail!("no problem matches {:?}; see `cargo xtask list`", pattern.problem)
        } else {
            Err(workspace.unknown(&pattern.problem))
        }
    }

    fn split(text: &str) -> Self {
        let (problem, path) = text.split_once('/').unwrap_or((text, ""));
        Self { problem: problem.into(), path: path.trim_end_matches('/').into() }
    }

    pub(crate) fn names(&self, problem: &str) -> bool {
        matches(&self.problem, problem)
    }

    /// Whether its path stands for the case, for one of its files, or for a folder above it.
    pub fn covers(&self, case: &CaseFiles) -> bool {
        let name = case.name();
        let mut folders = name.match_indices('/').map(|(end, _)| &name[..end]);
        self.path.is_empty()
            || matches(&self.path, name)
            || folders.any(|folder| matches(&self.path, folder))
            || Part::among(Path::new(&self.path), &[SNAPSHOT, PENDING])
                .is_some_and(|(_, stem)| matches(&files::with_slashes(&stem), name))
    }
}

/// A name may hold marks such as `[`, so it always matches itself.
fn matches(glob: &str, name: &str) -> bool {
    glob == name || fast_glob::glob_match(glob, name)
}
