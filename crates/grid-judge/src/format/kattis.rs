//! A Kattis problem package, in the legacy format or a later one.
//!
//! What would change a verdict and is not supported is an error.

mod constants;
mod data;
mod group_keys;
mod metadata;
mod programs;
mod submissions;
mod yaml;

use std::path::{Path, PathBuf};

use anyhow::{bail, ensure, Result};
use tempfile::TempDir;

use self::metadata::Metadata;
use self::programs::programs_in;
use super::{manifest, tree};
use crate::files::shown;
use crate::language::Language;
use crate::problem::{Package, Problem, Protocol, Role, Validator};
use crate::Scratch;

pub(super) fn read(name: &str, original: &Path, scratch: &Scratch) -> Result<Package> {
    let mut notes = Vec::new();
    let metadata = Metadata::read(original, &mut notes)?;
    refuse_unsupported_folders(original)?;
    let copy = metadata.constants.copy_programs(original, scratch)?;
    let folder = copy.as_ref().map_or(original, TempDir::path);

    let mut problem = Problem::new(name, metadata.limits);
    problem.title = metadata.title.clone().unwrap_or(problem.title);
    problem.protocol = Protocol::Kattis;
    problem.output_limit = metadata.output_limit;
    problem.passes = metadata.passes;
    problem.build.allowed_languages.clone_from(&metadata.languages);
    problem.build.max_code_bytes = metadata.max_code_bytes;
    problem.checker_time = Some(metadata.validation_time);
    if let Some(source) = output_validator(folder, &metadata, &mut notes)? {
        let role = if metadata.is_interactive { Role::Interactor } else { Role::Checker };
        problem.set_source(role, source);
    }

    let mut package = Package::new(problem, Vec::new(), folder);
    package.notes = notes;
    package.timing = metadata.timing;
    for parent in ["input_validators", "input_format_validators"] {
        for source in programs_in(&folder.join(parent))? {
            package.validators.push(Validator { source, arguments: Default::default() });
        }
    }
    let best_score = data::add_cases(&mut package, original, &metadata)?;
    submissions::add_solutions(&mut package, &metadata, best_score)?;
    choose_tools(&mut package);
    package.copies.extend(copy.map(|copy| (copy, scratch.clone())));
    Ok(package)
}

/// The format asks for an answer to each case, unless the solver converses with a tool.
pub(super) fn require_answers(package: &Package) -> Result<()> {
    let is_needed = !package.problem.is_interactive && package.problem.passes == 1;
    for case in package.cases.iter().filter(|_| is_needed) {
        ensure!(case.answer.is_some(), "{} has no .ans file", shown(&case.file));
    }
    Ok(())
}

/// The program that judges outputs, if the package has its own.
fn output_validator(
    folder: &Path,
    metadata: &Metadata,
    notes: &mut Vec<String>,
) -> Result<Option<PathBuf>> {
    let own_folder = folder.join("output_validator");
    let mut programs = programs_in(&folder.join("output_validators"))?;
    // The folder is the program, though in the drafts of 2023 it held one.
    match &tree::entries(&own_folder)?[..] {
        [] => {}
        [only] if only.is_dir() => programs.push(only.clone()),
        _ => programs.push(own_folder),
    }

    let manifest = shown(&folder.join(manifest::KATTIS));
    match (&programs[..], metadata.has_custom_validation) {
        ([], Some(true)) => bail!("{manifest} asks for an output validator, but there is none"),
        ([], _) => Ok(None),
        ([first, ..], Some(false)) => {
            let first = shown(first);
            notes.push(format!("left out {first}, since {manifest} has no `validation: custom`"));
            Ok(None)
        }
        ([only], _) => Ok(Some(only.clone())),
        ([_, second, ..], _) => {
            bail!("{} is a second output validator, which is not supported", shown(second))
        }
    }
}

fn refuse_unsupported_folders(folder: &Path) -> Result<()> {
    for (name, contents) in [
        ("include", "code to add to every solution"),
        ("static_validator", "a judge of source code"),
        ("static_validators", "a judge of source code"),
    ] {
        let path = folder.join(name);
        let is_empty = tree::entries(&path)?.is_empty();
        ensure!(is_empty, "{} holds {contents}, which is not supported", shown(&path));
    }
    Ok(())
}

/// Gives `stress` an accepted solution for a reference, and a validator that needs no flags.
fn choose_tools(package: &mut Package) {
    let mut accepted = Vec::new();
    for solution in package.solutions.iter().filter(|found| found.name.starts_with("accepted/")) {
        let is_plain = solution.build.entry_point.is_none() && solution.build.language.is_none();
        if let Some(language) = Language::of(&solution.source).filter(|_| is_plain) {
            accepted.push((language.name() != "cpp", language.is_slow(), &solution.source));
        }
    }
    if let Some((_, _, source)) = accepted.into_iter().min() {
        package.problem.set_source(Role::Reference, source.clone());
    }
    let is_usable = |validator: &&Validator| {
        Language::of(&validator.source).is_some() && validator.arguments.values().all(Vec::is_empty)
    };
    if let Some(validator) = package.validators.iter().find(is_usable) {
        package.problem.set_source(Role::Validator, validator.source.clone());
    }
}
