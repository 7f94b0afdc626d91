//! The tests of a Polygon package. A standard package leaves out the generated inputs and all the
//! answers, so those are made in the scratch folder, and kept until what they come from changes.

use std::path::{Path, PathBuf};

use anyhow::{bail, ensure, Context, Result};
use fs_err as fs;
use itertools::Itertools;
use rayon::prelude::*;

use super::inside;
use super::xml::{Descriptor, Test, Testset};
use crate::files::{self, shown};
use crate::format::tree;
use crate::judge::{Judge, Tools};
use crate::language::{self, Language};
use crate::problem::{Case, Comparison, Package, Role};
use crate::process::{Program, Run};
use crate::{text, Scratch};

/// `xml` is the text that the descriptor was read from.
pub(super) fn make(
    package: &Package,
    descriptor: &Descriptor,
    testset: &Testset,
    xml: &str,
    scratch: &Scratch,
) -> Result<Vec<Case>> {
    let count = testset.tests.len();
    let stated = testset.test_count.unwrap_or(count);
    ensure!(stated == count, "test-count is {stated}, but {count} tests are listed");
    let folder = &package.folder;
    let numbered = |pattern| (1..=count).map(|number| fill(pattern, number)).try_collect();
    let inputs: Vec<String> = numbered(&testset.input_path_pattern)?;
    let answers: Vec<String> = numbered(&testset.answer_path_pattern)?;

    let origin = origin(package, xml, inputs.iter().chain(&answers))?;
    let made = scratch.join(format!("packages/{}-{origin}", package.problem.name));

    let has_main = package.problem.source_path(Role::Reference).is_some();
    let mut cases = Vec::new();
    for ((test, input), answer) in testset.tests.iter().zip(&inputs).zip(&answers) {
        let name = tree::name_of(input.as_ref());
        let input = with_plain_line_ends(folder.join(input), made.join(&name))?;
        let answer = with_plain_line_ends(folder.join(answer), made.join(format!("{name}.a")))?;
        // With no main solution to make one, a tool may still decide without it.
        let answer = Some(answer).filter(|answer| answer.exists() || has_main);
        let points = Some(test.points.unwrap_or(0.0));
        cases.push(Case { is_sample: test.is_sample, points, ..Case::new(&name, &input, answer) });
    }
    ensure!(cases.iter().map(|case| &case.name).all_unique(), "two tests have one file name");

    let mut missing = Vec::new();
    for ((test, case), input) in testset.tests.iter().zip(&cases).zip(&inputs) {
        if !case.file.exists() {
            let command = test.command.as_deref().with_context(|| format!("{input} is missing"))?;
            missing.push((command, (test, case)));
        }
    }
    generate_inputs(package, descriptor, missing, scratch)?;
    write_answers(package, &cases, scratch)?;
    Ok(cases)
}

/// A tag that changes with anything that tests are made from. `tests` need not exist.
fn origin<'a>(
    package: &Package,
    xml: &str,
    tests: impl Iterator<Item = &'a String>,
) -> Result<String> {
    let folder = &package.folder;
    let mut sources = tree::files(folder, folder)?;
    sources.retain(|file| {
        let is_tool = Language::of_file(file).is_some() && file.starts_with(folder.join("files"));
        is_tool || language::is_header(file)
    });
    sources.extend(package.problem.source_path(Role::Reference).cloned());
    for name in tests.filter(|name| folder.join(name).exists()) {
        sources.push(inside(folder, name)?);
    }
    let digests = sources.par_iter().map(|file| files::digest(file));
    Ok(files::tag((xml, digests.collect::<Result<Vec<_>>>()?)))
}

/// Puts a number in the place of `%d`, or of `%02d` and its like.
fn fill(pattern: &str, number: usize) -> Result<String> {
    let parts = || {
        let (before, rest) = pattern.split_once('%')?;
        let (width, after) = rest.split_once('d')?;
        Some((before, usize::from(format!("0{width}").parse::<u8>().ok()?), after))
    };
    let (before, width, after) = parts().with_context(|| format!("{pattern:?} has no %d"))?;
    Ok(format!("{before}{number:0width$}{after}"))
}

/// The package's file, or else `copy`. Polygon runs on Windows, where a program reads CRLF as LF,
/// so a file that has CRLF is copied without.
fn with_plain_line_ends(file: PathBuf, copy: PathBuf) -> Result<PathBuf> {
    if copy.exists() || !file.exists() {
        return Ok(copy);
    }
    let bytes = fs::read(&file)?;
    if !bytes.contains(&b'\r') {
        return Ok(file);
    }
    write_plain(&copy, &bytes)?;
    Ok(copy)
}

fn write_plain(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut plain = Vec::with_capacity(bytes.len());
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        match line.strip_suffix(b"\r\n") {
            Some(line) => plain.extend(line.iter().chain(b"\n")),
            None => plain.extend(line),
        }
    }
    Ok(grid_cli::write_whole(path, plain)?)
}

/// Runs each command once, however many tests it writes.
fn generate_inputs(
    package: &Package,
    descriptor: &Descriptor,
    missing: Vec<(&str, (&Test, &Case))>,
    scratch: &Scratch,
) -> Result<()> {
    if !missing.is_empty() {
        text::note(format!("generating {} tests of {}", missing.len(), package.problem.name));
    }
    let mut runs = Vec::new();
    for (command, tests) in
        missing.into_iter().into_group_map().into_iter().sorted_by_key(|run| run.0)
    {
        let mut words = text::split_words(command)?.into_iter();
        runs.push((words.next().unwrap_or_default(), (words.collect_vec(), tests)));
    }
    runs.into_iter().into_group_map().into_par_iter().try_for_each(|(name, runs)| {
        let mut sources = descriptor.files.executables.iter().map(|tool| &tool.source);
        let source = sources.find(|one| Path::new(&one.path).file_stem() == Some(name.as_ref()));
        let source = source.with_context(|| format!("there is no generator {name:?}"))?;
        let options = source.build_options(&package.problem);
        let generator =
            language::build(&inside(&package.folder, &source.path)?, &options, scratch)?;
        runs.par_iter().try_for_each(|(arguments, tests)| {
            generate(&generator, arguments, tests, scratch)
                .with_context(|| format!("cannot make a test by `{name} {}`", arguments.join(" ")))
        })
    })
}

fn generate(
    generator: &Program,
    arguments: &[String],
    tests: &[(&Test, &Case)],
    scratch: &Scratch,
) -> Result<()> {
    let temporary = scratch.temporary_folder()?;
    let folder = temporary.path();
    let run = Run::new(generator).arguments(arguments).folder(folder).output_limit(tree::MAX_BYTES);
    let printed = run.finish()?.require_success("the generator")?.stdout;
    for (test, case) in tests {
        let Some(name) = &test.from_file else {
            write_plain(&case.file, &printed)?;
            continue;
        };
        // Polygon takes the files 7, 07 and 007 alike.
        let names = ["", "0", "00"].map(|zeros| format!("{zeros}{name}"));
        let found = names.iter().find(|name| folder.join(name).is_file());
        let found = found.with_context(|| format!("the generator wrote no file {name:?}"))?;
        write_plain(&case.file, &fs::read(inside(folder, found)?)?)?;
    }
    Ok(())
}

/// The main solution gives the answers that are missing, through the interactor if there is one.
fn write_answers(package: &Package, cases: &[Case], scratch: &Scratch) -> Result<()> {
    let missing = cases.iter().filter_map(|case| Some((case, case.answer.as_ref()?)));
    let missing = missing.filter(|(_, answer)| !answer.exists()).collect_vec();
    let source = package.problem.source_path(Role::Reference);
    let main = package.solutions.iter().find(|solution| Some(&solution.source) == source);
    let Some(main) = main.filter(|_| !missing.is_empty()) else { return Ok(()) };
    let program = language::build(&main.source, &main.build, scratch)?;

    let mut problem = package.problem.clone();
    problem.comparison = Comparison::default();
    let mut tools = Tools::default();
    tools.build(&problem, &problem.deciding_roles(), scratch)?;
    let judge = Judge::new(&problem, &tools, &program, scratch).for_answers();
    missing.par_iter().try_for_each(|&(case, answer)| {
        let judgement = judge.judge(&Case { answer: None, ..case.clone() })?;
        if judgement.fault.is_some() {
            let (verdict, stderr) =
                (judgement.verdict(), text::tail(&judgement.outcome.stderr, 10));
            bail!("the main solution gets {verdict} on {}\n{stderr}", shown(&case.file));
        }
        write_plain(answer, &judgement.outcome.stdout)
    })
}
