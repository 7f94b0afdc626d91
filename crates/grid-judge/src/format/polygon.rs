//! A package of Polygon, the system in which the problems of Codeforces are set.

mod cases;
mod groups;
mod xml;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail, ensure, Context, Result};

use self::xml::{Descriptor, Testset};
use super::manifest::POLYGON;
use super::tree;
use crate::files::{self, shown};
use crate::problem::{Files, Package, Problem, Requirement, Role, Solution, Validator, Verdict};
use crate::process::Limits;
use crate::{units, Scratch};

/// The testset that decides. Others, such as `pretests`, are for use during a contest.
const MAIN_TESTSET: &str = "tests";

pub(super) fn read(name: &str, folder: &Path, scratch: &Scratch) -> Result<Package> {
    let file = folder.join(POLYGON);
    let text = files::read_text(&file)?;
    let read = || {
        let descriptor: Descriptor = quick_xml::de::from_str(&text)?;
        let testsets = &descriptor.judging.testsets;
        let main = testsets.iter().find(|testset| testset.name == MAIN_TESTSET);
        let testset = main.or(testsets.first()).context("there is no testset")?;
        let problem = problem(name, &descriptor, testset, folder)?;
        let mut package = Package::new(problem, Vec::new(), folder);
        for other in testsets.iter().filter(|other| other.name != testset.name) {
            package.notes.push(format!("left out the testset {:?}", other.name));
        }
        add_solutions(&mut package, &descriptor)?;
        package.cases = cases::make(&package, &descriptor, testset, &text, scratch)?;
        add_validators(&mut package, &descriptor, testset)?;
        groups::add(&mut package, testset)?;
        anyhow::Ok(package)
    };
    read().with_context(|| shown(&file))
}

fn problem(
    name: &str,
    descriptor: &Descriptor,
    testset: &Testset,
    folder: &Path,
) -> Result<Problem> {
    let Descriptor { judging, assets, files, .. } = descriptor;
    ensure!(judging.run_count.unwrap_or(1) == 1, "a solution that runs twice is not supported");
    let is_grader = |file: &&xml::Resource| file.assets.iter().any(|one| one.name == "solution");
    if let Some(grader) = files.resources.iter().find(is_grader) {
        bail!("solutions are built with {}, which is not supported", grader.path);
    }
    let time = units::parse_time(&format!("{}ms", testset.time_limit));
    let time = time.map_err(|why| anyhow!("time-limit: {why}"))?;
    let memory = units::parse_size(&format!("{}B", testset.memory_limit));
    let memory = memory.map_err(|why| anyhow!("memory-limit: {why}"))?;
    let mut problem = Problem::new(name, Limits { time, memory });
    let english = descriptor.names.iter().find(|title| title.language == "english");
    if let Some(title) = english.or(descriptor.names.first()) {
        problem.title.clone_from(&title.value);
    }
    problem.tags = descriptor.tags.iter().map(|tag| tag.value.clone()).collect();
    // The package's own `testlib.h` is there, for solutions too.
    if folder.join("files").is_dir() {
        problem.build.include_folders.push(inside(folder, "files")?);
    }
    for (role, tool) in [(Role::Checker, &assets.checker), (Role::Interactor, &assets.interactor)] {
        if let Some(tool) = tool {
            problem.set_source(role, inside(folder, &tool.source.path)?);
        }
    }
    // In an interactive problem, the files are the interactor's.
    if !problem.is_interactive {
        let is_file = |name: &String| !matches!(name.as_str(), "" | "stdin" | "stdout");
        let input = judging.input_file.clone().filter(is_file);
        problem.set_files(Files { input, output: judging.output_file.clone().filter(is_file) })?;
    }
    Ok(problem)
}

fn add_solutions(package: &mut Package, descriptor: &Descriptor) -> Result<()> {
    for xml::Solution { tag, source } in descriptor.assets.solutions.iter() {
        let Some(requirement) = requirement(tag) else {
            package.notes.push(format!("left out {}, whose tag is {tag:?}", source.path));
            continue;
        };
        let path = inside(&package.folder, &source.path)?;
        if tag == "main" {
            package.problem.set_source(Role::Reference, path.clone());
        }
        let mut solution = Solution::new(source.path.clone(), path, &package.problem);
        solution.build = source.build_options(&package.problem);
        solution.requirements.push(requirement);
        package.solutions.push(solution);
    }
    Ok(())
}

/// What a solution with this tag must get. `None` is one that is not to be run.
fn requirement(tag: &str) -> Option<Requirement> {
    use Verdict::{MemoryLimit, TimeLimit, WrongAnswer};
    Some(match tag {
        "main" | "accepted" => Requirement::accepted(),
        "wrong-answer" | "presentation-error" => Requirement::failing(&[WrongAnswer], &[]),
        "time-limit-exceeded" => Requirement::failing(&[TimeLimit], &[]),
        "memory-limit-exceeded" => Requirement::failing(&[MemoryLimit], &[]),
        "time-limit-exceeded-or-accepted" => Requirement::failing(&[], &[TimeLimit]),
        "time-limit-exceeded-or-memory-limit-exceeded" => {
            Requirement::failing(&[TimeLimit, MemoryLimit], &[])
        }
        "rejected" | "failed" => Requirement::failing(&Verdict::FAILURES, &[]),
        _ => return None,
    })
}

fn add_validators(package: &mut Package, descriptor: &Descriptor, testset: &Testset) -> Result<()> {
    let mut arguments = HashMap::new();
    for (case, test) in package.cases.iter().zip(testset.tests.iter()) {
        let mut words = vec!["--testset".to_owned(), testset.name.clone()];
        words.extend(test.group.iter().flat_map(|group| ["--group".to_owned(), group.clone()]));
        arguments.insert(case.name.clone(), words);
    }
    for tool in descriptor.assets.validators.iter().chain(&descriptor.assets.validator) {
        let source = inside(&package.folder, &tool.source.path)?;
        package.validators.push(Validator { source, arguments: arguments.clone() });
    }
    // One that expects a group cannot be asked about an input that has none.
    let has_groups = testset.tests.iter().any(|test| test.group.is_some());
    if let Some(first) = package.validators.first().filter(|_| !has_groups) {
        package.problem.set_source(Role::Validator, first.source.clone());
    }
    Ok(())
}

/// A file of the package that must be there.
fn inside(folder: &Path, path: &str) -> Result<PathBuf> {
    let path = folder.join(path);
    tree::require_inside(&path, folder)?;
    Ok(path)
}
