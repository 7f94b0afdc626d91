//! The keys of `problem.toml`, which are also those of `[package.metadata.problem]` in a crate.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure, Context, Result};
use itertools::Itertools;
use serde::de::IgnoredAny;
use serde::Deserialize;

use crate::files::{self, shown};
use crate::language::Language;
use crate::problem::{Allowance, Comparison, Files, Problem, Protocol, Role, DEFAULT_LIMITS};
use crate::units::{Size, Time};

/// The name of the file that holds a problem's settings.
pub const FILE_NAME: &str = super::manifest::OWN;

/// A problem's keys, read by any `serde` format. All are optional.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    /// In place of the crate's, for a name that Cargo would refuse.
    name: Option<String>,
    title: Option<String>,
    url: Option<String>,
    #[serde(default)]
    tags: Vec<String>,
    time_limit: Option<Time>,
    memory_limit: Option<Size>,
    output_limit: Option<Size>,
    compare: Option<Comparison>,
    solver: Option<PathBuf>,
    checker: Option<PathBuf>,
    interactor: Option<PathBuf>,
    generator: Option<PathBuf>,
    validator: Option<PathBuf>,
    reference: Option<Reference>,
    #[serde(default)]
    protocol: Protocol,
    #[serde(default)]
    checker_flags: Vec<String>,
    #[serde(default)]
    include: Vec<PathBuf>,
    /// A workspace reads this key itself.
    #[serde(default, rename = "snapshot")]
    _of_workspace: IgnoredAny,
    #[serde(default)]
    files: Files,
    #[serde(default)]
    languages: BTreeMap<String, LanguageSettings>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a path, or a list of arguments for the solver")]
enum Reference {
    Path(PathBuf),
    Arguments(Vec<String>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct LanguageSettings {
    time_limit: Option<Time>,
    memory_limit: Option<Size>,
    #[serde(default)]
    flags: Vec<String>,
}

/// The problem that `folder/problem.toml` describes.
pub fn read(name: &str, folder: &Path) -> Result<Problem> {
    let path = folder.join(FILE_NAME);
    let text = files::read_text(&path)?;
    let settings: Settings = toml::from_str(&text).with_context(|| shown(&path))?;
    settings.into_problem(name, folder).with_context(|| shown(&path))
}

impl Settings {
    /// The problem that these keys describe, if they make sense. Paths start at `folder`.
    pub fn into_problem(self, name: &str, folder: &Path) -> Result<Problem> {
        let limits = allowance(self.time_limit, self.memory_limit).applied_to(DEFAULT_LIMITS);
        if let Some(name) = &self.name {
            let is_plain = name.chars().all(|mark| mark.is_alphanumeric() || "-_".contains(mark));
            ensure!(is_plain && !name.is_empty(), "`name` takes letters, digits, - and _ only");
        }
        let mut problem = Problem::new(self.name.as_deref().unwrap_or(name), limits);
        problem.title = self.title.unwrap_or(problem.title);
        problem.url = self.url;
        problem.tags = self.tags;
        problem.output_limit = self.output_limit.map(|size| size.0);
        problem.comparison = self.compare.unwrap_or_default().checked()?;
        problem.protocol = self.protocol;
        problem.checker_arguments = self.checker_flags;

        if self.checker.is_some() && self.compare.is_some_and(|mode| mode != Comparison::Checker) {
            bail!("a checker decides by itself; remove either `checker` or `compare`");
        }
        let mut reference = None;
        match self.reference {
            Some(Reference::Path(path)) => reference = Some(path),
            Some(Reference::Arguments(words)) => problem.reference_arguments = Some(words),
            None => {}
        }
        for (role, path) in [
            (Role::Solver, self.solver),
            (Role::Checker, self.checker),
            (Role::Interactor, self.interactor),
            (Role::Generator, self.generator),
            (Role::Validator, self.validator),
            (Role::Reference, reference),
        ] {
            if let Some(path) = path {
                problem.set_source(role, files::resolved(&folder.join(path)));
            }
        }
        for path in self.include {
            problem.build.include_folders.push(files::resolved(&folder.join(path)));
        }
        for (language, settings) in self.languages {
            check_language(&language)?;
            let allowance = allowance(settings.time_limit, settings.memory_limit);
            problem.allowances.insert(language.clone(), allowance);
            problem.build.flags.insert(language, settings.flags);
        }
        problem.set_files(self.files)?;
        Ok(problem)
    }
}

fn allowance(time: Option<Time>, memory: Option<Size>) -> Allowance {
    Allowance { time: time.map(|time| time.0), memory: memory.map(|size| size.0) }
}

fn check_language(name: &str) -> Result<()> {
    if Language::named(name).is_none() {
        let known = Language::all().iter().map(Language::name).join(", ");
        bail!("`languages` has no {name:?}; it has {known}");
    }
    Ok(())
}
