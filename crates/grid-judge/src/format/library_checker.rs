//! A problem of library-checker-problems, the repository behind the Library Checker judge.
//!
//! Such a problem ships generators, not cases, and its programs include a `params.h` that is made
//! from `info.toml`. So it is copied into the scratch folder, and completed there.

mod cases;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail, Context, Result};
use fs_err as fs;
use serde::Deserialize;

use super::manifest::LIBRARY_CHECKER;
use super::tree;
use crate::files::{self, shown};
use crate::problem::{Package, Problem, Requirement, Role, Solution, Verdict};
use crate::process::Limits;
use crate::units::{self, MIB};
use crate::Scratch;

/// The judge's limit on memory, which is the same for every problem.
const MEMORY_LIMIT: u64 = 1024 * MIB;
/// Some right answers pass our usual limit on output.
const OUTPUT_LIMIT: u64 = 512 * MIB;
/// The solution that makes the answers.
const CORRECT: &str = "correct.cpp";
/// The `main` for a solution that is only a function.
const GRADER: &str = "grader/grader.cpp";

#[derive(Deserialize)]
struct Info {
    title: Option<String>,
    timelimit: f64,
    checker: Option<PathBuf>,
    verifier: Option<PathBuf>,
    tests: Vec<cases::TestKeys>,
    #[serde(default)]
    solutions: Vec<SolutionKeys>,
    #[serde(default)]
    params: toml::Table,
    #[serde(flatten)]
    others: BTreeMap<String, toml::Value>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct SolutionKeys {
    name: String,
    expect: Option<ExpectedVerdict>,
    allow_wa: bool,
    allow_re: bool,
    allow_tle: bool,
    /// Whether it is a function, to be linked with the grader.
    function: bool,
    #[serde(flatten)]
    others: BTreeMap<String, toml::Value>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum ExpectedVerdict {
    Wa,
    Re,
    Tle,
}

pub(super) fn read(name: &str, folder: &Path, scratch: &Scratch) -> Result<Package> {
    let file = folder.join(LIBRARY_CHECKER);
    let info: Info = toml::from_str(&files::read_text(&file)?).with_context(|| shown(&file))?;
    let copy = copy_with_headers(name, folder, scratch)?;
    let params = params_header(&info.params).with_context(|| shown(&file))?;
    write_if_changed(&copy.join("params.h"), params.as_bytes())?;

    let mut package = describe(name, &info, &copy).with_context(|| shown(&file))?;
    let solution_keys = info.solutions.iter().flat_map(|keys| keys.others.keys());
    for key in info.others.keys().chain(solution_keys).filter(|key| *key != "forum") {
        let file = shown(&file);
        package.notes.push(format!("{file}: left out the key `{key}`, which is not supported"));
    }
    package.cases = cases::generate(&info.tests, &package, &folder.join("hash.json"), scratch)?;
    Ok(package)
}

/// The problem and its solutions, with their sources in `copy`.
fn describe(name: &str, info: &Info, copy: &Path) -> Result<Package> {
    let time = units::parse_time(&format!("{:.3}s", info.timelimit))
        .map_err(|error| anyhow!("timelimit: {error}"))?;
    let mut problem = Problem::new(name, Limits { time, memory: MEMORY_LIMIT });
    problem.title = info.title.clone().unwrap_or(problem.title);
    problem.url = Some(format!("https://judge.yosupo.jp/problem/{name}"));
    problem.output_limit = Some(OUTPUT_LIMIT);
    problem.build.include_folders.push(copy.join("common"));
    let inside = |path: &Path| {
        let path = copy.join(path);
        tree::require_inside(&path, copy).map(|()| path)
    };
    if copy.join(GRADER).exists() {
        problem.build.grader = Some(inside(GRADER.as_ref())?);
        problem.build.include_folders.push(copy.join("grader"));
    }
    let checker = info.checker.as_deref().unwrap_or("checker.cpp".as_ref());
    let verifier = info.verifier.as_deref().unwrap_or("verifier.cpp".as_ref());
    problem.set_source(Role::Checker, inside(checker)?);
    problem.set_source(Role::Validator, inside(verifier)?);
    problem.set_source(Role::Reference, inside(&Path::new("sol").join(CORRECT))?);

    let mut package = Package::new(problem, Vec::new(), copy);
    let correct = SolutionKeys { name: CORRECT.into(), ..SolutionKeys::default() };
    let others = info.solutions.iter().filter(|keys| keys.name != CORRECT);
    for keys in [&correct].into_iter().chain(others) {
        let name = format!("sol/{}", keys.name);
        let source = inside(name.as_ref())?;
        let mut solution = Solution::new(name, source, &package.problem);
        if keys.function {
            solution.build.more_sources.push(inside(GRADER.as_ref())?);
        }
        solution.requirements.push(keys.requirement());
        package.solutions.push(solution);
    }
    Ok(package)
}

impl SolutionKeys {
    fn requirement(&self) -> Requirement {
        let mut tolerated = Vec::new();
        for (failure, is_allowed) in [
            (ExpectedVerdict::Wa, self.allow_wa),
            (ExpectedVerdict::Re, self.allow_re),
            (ExpectedVerdict::Tle, self.allow_tle),
        ] {
            if is_allowed {
                tolerated.extend(failure.verdicts());
            }
        }
        Requirement::failing(self.expect.map_or(&[], ExpectedVerdict::verdicts), &tolerated)
    }
}

impl ExpectedVerdict {
    fn verdicts(self) -> &'static [Verdict] {
        match self {
            Self::Wa => &[Verdict::WrongAnswer, Verdict::OutputLimit],
            Self::Re => &[Verdict::RuntimeError, Verdict::MemoryLimit],
            Self::Tle => &[Verdict::TimeLimit],
        }
    }
}

/// Copies the problem's folder, with the repository's `common/` inside it, and gives the copy.
fn copy_with_headers(name: &str, folder: &Path, scratch: &Scratch) -> Result<PathBuf> {
    let repository = folder.ancestors().skip(1).find(|above| above.join("common").is_dir());
    let repository = repository.with_context(|| {
        format!(
            "{} needs the headers in common/ of library-checker-problems; judge it inside that \
             repository",
            shown(&folder.join(LIBRARY_CHECKER))
        )
    })?;
    let copy = scratch.join(format!("packages/{name}-{}", files::tag(folder)));
    for (source, start) in [(folder, folder), (&repository.join("common"), repository)] {
        for file in tree::files(source, repository)? {
            let path = file.strip_prefix(start)?;
            // What the repository's own script has generated is made again here, and checked.
            if !path.starts_with("in") && !path.starts_with("out") && path != Path::new("params.h")
            {
                write_if_changed(&copy.join(path), &fs::read(&file)?)?;
            }
        }
    }
    Ok(copy)
}

fn write_if_changed(path: &Path, contents: &[u8]) -> Result<()> {
    if std::fs::read(path).is_ok_and(|old| old == contents) {
        return Ok(());
    }
    Ok(grid_cli::write_whole(path, contents)?)
}

fn params_header(params: &toml::Table) -> Result<String> {
    let mut header = String::new();
    for (key, value) in params {
        header += &match value {
            toml::Value::Integer(number) => format!("#define {key} (long long){number}\n"),
            toml::Value::Float(number) => format!("#define {key} {number:?}\n"),
            toml::Value::String(text) => format!("#define {key} \"{text}\"\n"),
            _ => bail!("params.{key} is neither a number nor a string"),
        };
    }
    Ok(header)
}
