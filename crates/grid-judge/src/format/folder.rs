//! A folder of cases, which may have a `problem.toml` and solutions.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};
use fs_err as fs;

use super::testdata::{CaseFiles, Part};
use super::tree::{self, Tally};
use super::{has_manifest, layout, pairs, settings};
use crate::files::{self, shown};
use crate::problem::{
    Case, Kind, Package, Problem, Requirement, Role, Solution, Validator, Verdict, DEFAULT_LIMITS,
};

/// The verdicts that a folder in `solutions/` may be named for, besides `AC`.
const FAILURES: [Verdict; 5] = [
    Verdict::WrongAnswer,
    Verdict::TimeLimit,
    Verdict::MemoryLimit,
    Verdict::OutputLimit,
    Verdict::RuntimeError,
];

pub(super) fn read(name: &str, folder: &Path) -> Result<Package> {
    let mut package = Package::new(Problem::new(name, DEFAULT_LIMITS), Vec::new(), folder);
    if folder.join(settings::FILE_NAME).is_file() {
        package.problem = settings::read(name, folder)?;
        check_paths(&package.problem, folder)
            .with_context(|| shown(&folder.join(settings::FILE_NAME)))?;
        add_solutions(&mut package)?;
        if let Some(source) = package.problem.source_path(Role::Validator).cloned() {
            package.validators.push(Validator { source, arguments: Default::default() });
        }
    } else {
        note_settings_nearby(folder, &mut package.notes);
    }

    let paths = case_files(folder, &mut package.notes)?;
    let is_workspaces = |path: &PathBuf| {
        matches!(Part::of(path), Some((Part::Generator | Part::Arguments, _)))
            || path.starts_with("beyond")
            || path.starts_with("invalid")
    };
    if paths.iter().any(is_workspaces) {
        add_workspace_cases(&mut package)?;
        for path in paths.iter().filter(|path| Part::of(path).is_none()) {
            package.notes.push(format!(
                "left out {path:?}: beside .gen, .args, beyond/ or invalid/, cases must end in .in and .out"
            ));
        }
    } else {
        add_paired_cases(&mut package, &paths)?;
    }
    Ok(package)
}

/// Settings that are not read may hold a checker or a tolerance, without which verdicts are wrong.
fn note_settings_nearby(folder: &Path, notes: &mut Vec<String>) {
    for name in ["problem.xml", "problem.yml"] {
        if folder.join(name).is_file() {
            notes.push(format!("{name} is not read; give its checker and its limits as flags"));
        }
    }
    if let Some(above) = folder.ancestors().skip(1).take(3).find(|above| has_manifest(above)) {
        notes.push(format!(
            "the settings in {} are not read; give that folder to use them",
            shown(above)
        ));
    }
}

fn check_paths(problem: &Problem, folder: &Path) -> Result<()> {
    for path in problem.paths() {
        tree::require_inside(path, folder)?;
    }
    Ok(())
}

/// The files that are named as parts of cases, by their paths from `folder`. It may be somebody's
/// working folder, so other files count for nothing.
fn case_files(folder: &Path, notes: &mut Vec<String>) -> Result<Vec<PathBuf>> {
    let mut tally = Tally::default();
    let mut paths = Vec::new();
    for entry in tree::walk(folder) {
        let entry = entry?;
        let path = entry.path().strip_prefix(folder)?;
        let is_part =
            layout::classify(&files::with_slashes(path)).is_some() || Part::of(path).is_some();
        if entry.path().is_dir() {
            let shown = shown(entry.path());
            ensure!(
                !has_manifest(entry.path()),
                "{shown} is a problem of its own; give that folder"
            );
            if entry.path_is_symlink() && holds_cases(entry.path()) {
                notes.push(format!(
                    "left out {shown}, which is a link; give the folder that it leads to"
                ));
            }
            continue;
        }
        if !is_part {
            continue;
        }
        if entry.path_is_symlink() {
            tree::require_inside(entry.path(), folder)?;
        }
        ensure!(entry.path().is_file(), "{} is not a regular file", shown(entry.path()));
        tally.add_file(entry.metadata()?.len()).with_context(|| shown(folder))?;
        paths.push(path.to_owned());
    }
    Ok(paths)
}

fn holds_cases(folder: &Path) -> bool {
    let is_case = |path: &PathBuf| layout::classify(&tree::name_of(path)).is_some();
    tree::entries(folder).is_ok_and(|entries| entries.iter().any(is_case))
}

fn add_paired_cases(package: &mut Package, paths: &[PathBuf]) -> Result<()> {
    let folder = &package.folder;
    let paths = paths.iter().map(|path| files::with_slashes(path));
    let are_equal = |a: &str, b: &str| Ok(fs::read(folder.join(a))? == fs::read(folder.join(b))?);
    let mut names = HashSet::new();
    for pair in pairs::pair(paths, are_equal, &mut package.notes)? {
        let mut name = pair.words.join("/");
        if name.is_empty() || !names.insert(name.clone()) {
            name.clone_from(&pair.input);
        }
        let answer = pair.answer.map(|path| folder.join(path));
        package.cases.push(Case::new(&name, &folder.join(pair.input), answer));
    }
    let is_sample = |case: &Case| case.name.starts_with("sample");
    let order = |a: &Case, b: &Case| natord::compare(&a.name, &b.name);
    package.cases.sort_by(|a, b| is_sample(b).cmp(&is_sample(a)).then_with(|| order(a, b)));
    Ok(())
}

/// Cases as a workspace keeps them in `testdata/`.
fn add_workspace_cases(package: &mut Package) -> Result<()> {
    let mut all = CaseFiles::find(&package.folder)?;
    all.retain(CaseFiles::is_runnable);
    for files in all.iter().filter(|files| files.kind() == Kind::Judge) {
        package.cases.push(files.case()?);
    }
    let left_out = all.len() - package.cases.len();
    if left_out > 0 {
        package.notes.push(format!("left out the {left_out} cases in beyond/ and invalid/"));
    }
    Ok(())
}

/// The problem's own solver, and those in `solutions/VERDICT/`.
fn add_solutions(package: &mut Package) -> Result<()> {
    let mut found = Vec::new();
    if let Some(source) = package.problem.source_path(Role::Solver) {
        found.push((source.clone(), Requirement::accepted()));
    }
    for folder in tree::entries(&package.folder.join("solutions"))? {
        let name = tree::name_of(&folder);
        let requirement = match FAILURES.iter().find(|verdict| verdict.to_string() == name) {
            Some(&verdict) => Requirement::failing(&[verdict], &FAILURES),
            None if name == Verdict::Accepted.to_string() => Requirement::accepted(),
            None => {
                package.notes.push(format!("left out {}, which names no verdict", shown(&folder)));
                continue;
            }
        };
        for source in tree::entries(&folder)? {
            found.push((source, requirement.clone()));
        }
    }
    for (source, requirement) in found {
        tree::require_inside(&source, &package.folder)?;
        let name = files::with_slashes(source.strip_prefix(&package.folder).unwrap_or(&source));
        let mut solution = Solution::new(name, source, &package.problem);
        solution.requirements.push(requirement);
        package.solutions.push(solution);
    }
    Ok(())
}
