//! A folder of cases, which may have a `problem.toml` and solutions.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};
use fs_err as fs;
use walkdir::WalkDir;

use super::layout::{self, Side};
use super::manifest::{self, has_manifest};
use super::testdata::{CaseFiles, Part};
use super::tree::{self, Tally};
use super::{pairs, settings};
use crate::files::{self, shown};
use crate::problem::{
    Case, Kind, Package, Problem, Requirement, Role, Solution, Validator, Verdict, DEFAULT_LIMITS,
};

/// The folders that hold no cases, in a Polygon package whose settings a `problem.toml` replaces.
const POLYGON_FOLDERS: [&str; 5] =
    ["files", "solutions", "statements", "statement-sections", "stresses"];

const PACKED: [&str; 4] = ["gz", "xz", "bz2", "zst"];

pub(super) fn read(name: &str, folder: &Path) -> Result<Package> {
    let mut package = Package::new(Problem::new(name, DEFAULT_LIMITS), Vec::new(), folder);
    if folder.join(settings::FILE_NAME).is_file() {
        package.problem = settings::read(name, folder)?;
        package
            .problem
            .paths()
            .try_for_each(|path| tree::require_inside(path, folder))
            .with_context(|| shown(&folder.join(settings::FILE_NAME)))?;
        add_solutions(&mut package)?;
        if let Some(source) = package.problem.source_path(Role::Validator).cloned() {
            package.validators.push(Validator { source, arguments: Default::default() });
        }
    }

    let mut paths = files_in(folder)?;
    let is_workspaces = |path: &PathBuf| {
        let is_in = |name: &str| path.starts_with(folder.join(name));
        match Part::of(path) {
            Some((Part::Generator | Part::Arguments, _)) => true,
            Some(_) => is_in("beyond") || is_in("invalid"),
            None => false,
        }
    };
    if paths.iter().any(is_workspaces) {
        let stems = add_workspace_cases(&mut package)?;
        paths.retain(|path| Part::of(path).is_none_or(|(_, stem)| !stems.contains(&stem)));
    }
    let mut cases = pairs::cases(folder, &paths, &mut package.notes)?;
    let is_sample = |case: &Case| case.name.starts_with("sample");
    let order = |a: &Case, b: &Case| natord::compare(&a.name, &b.name);
    cases.sort_by(|a, b| is_sample(b).cmp(&is_sample(a)).then_with(|| order(a, b)));
    package.cases.extend(cases);

    let mut tally = Tally::default();
    for path in package.cases.iter().flat_map(|case| case.answer.iter().chain([&case.file])) {
        if path.is_symlink() {
            tree::require_inside(path, folder)?;
        }
        tally.add_file(fs::metadata(path)?.len()).with_context(|| shown(folder))?;
    }
    Ok(package)
}

/// The files below `folder`, but for those of build tools and the like.
fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_polygons = folder.join(manifest::POLYGON).is_file();
    let is_foreign = |inner: &Path| {
        is_polygons && POLYGON_FOLDERS.iter().any(|name| inner == folder.join(name))
            || files::is_made_by_tool(inner)
    };
    let mut paths = Vec::new();
    let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    for entry in walk.filter_entry(|entry| {
        let is_hidden = files::is_hidden(entry.file_name());
        !(is_hidden || entry.file_type().is_dir() && is_foreign(entry.path()))
    }) {
        let path = entry?.into_path();
        if path.is_dir() {
            ensure!(
                !has_manifest(&path),
                "{} is a problem of its own; give that folder",
                shown(&path)
            );
            // What a link within the folder leads to is found by its own path.
            if path.is_symlink() && tree::entries(&path)?.iter().any(|file| is_named_as_case(file))
            {
                tree::require_inside(&path, folder).context("its cases would not be judged")?;
            }
            continue;
        }
        let is_packed =
            path.extension().is_some_and(|found| PACKED.iter().any(|any| found == *any));
        let unpacked = path.with_extension("");
        let is_lost = is_packed && is_named_as_case(&unpacked) && !unpacked.exists();
        ensure!(!is_lost, "{} looks like a case, but is compressed; unpack it", shown(&path));
        paths.push(path);
    }
    Ok(paths)
}

fn is_named_as_case(path: &Path) -> bool {
    matches!(layout::classify(&tree::name_of(path)), Some((_, Side::Input | Side::Answer)))
}

/// Adds the cases that are as a workspace keeps them in `testdata/`, and gives their paths
/// without an extension.
fn add_workspace_cases(package: &mut Package) -> Result<HashSet<PathBuf>> {
    let mut all = CaseFiles::find(&package.folder)?;
    all.retain(CaseFiles::is_runnable);
    for files in all.iter().filter(|files| files.kind() == Kind::Judge) {
        package.cases.push(files.case()?);
    }
    let left_out = all.len() - package.cases.len();
    if left_out > 0 {
        package.notes.push(format!("left out the {left_out} cases in beyond/ and invalid/"));
    }
    Ok(all.iter().map(|files| files.main_file().with_extension("")).collect())
}

/// The problem's own solver, and those in `solutions/VERDICT/`.
fn add_solutions(package: &mut Package) -> Result<()> {
    let mut found = Vec::new();
    if let Some(source) = package.problem.source_path(Role::Solver) {
        found.push((source.clone(), Requirement::accepted()));
    }
    for folder in tree::entries(&package.folder.join("solutions"))? {
        let name = tree::name_of(&folder).to_uppercase();
        let requirement = match Verdict::FAILURES.iter().find(|verdict| verdict.to_string() == name)
        {
            Some(&verdict) => Requirement::failing(&[verdict], &Verdict::FAILURES),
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
