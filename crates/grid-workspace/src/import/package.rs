//! Taking in what the judge can open: cases, and the settings and the tools that judge them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail, ensure, Result};
use fs_err::File;
use grid_judge::files::{self, shown};
use grid_judge::problem::{Case, CaseInput, Comparison, Package, Problem, Protocol, Role};
use grid_judge::units::{self, MIB};
use grid_judge::{format, judge, language, text, Scratch};
use toml::{Table, Value};
use walkdir::WalkDir;

use super::model::{Import, Quota, Sample, Statement, ToolFile};

/// The folder, beside the new manifest, that gets the tools.
const TOOLS: &str = "tools";

/// How much of a package to take.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Wanted {
    Cases,
    /// The cases, and all that is needed to judge them as the package would.
    Problem,
}

/// Reads a folder or a zip.
pub(super) fn read(source: &Path, wanted: Wanted, scratch: &Scratch) -> Result<Import> {
    let overrides = if wanted == Wanted::Cases { &format::Override::ALL[..] } else { &[] };
    let mut package = format::open_with(source, overrides, scratch).inspect_err(|_| {
        let has_cases = || format::open_with(source, &format::Override::ALL, scratch).is_ok();
        if wanted == Wanted::Problem && has_cases() {
            text::note(
                "to set the limits and tools yourself, leave out --from, and `add` the cases",
            );
        }
    })?;
    package.notes.drain(..).for_each(text::note);
    let has_manifest = format::has_manifest(&package.folder);
    ensure!(
        has_manifest || !package.cases.is_empty(),
        "found no cases; expected pairs such as 1.in and 1.out, or input1.txt and output1.txt"
    );
    let mut samples = samples(&package, scratch)?;
    if has_manifest {
        for (sample, case) in samples.iter_mut().zip(&package.cases) {
            sort_by_folder(sample);
            sample.is_secret &= !case.is_sample;
        }
    }
    if wanted == Wanted::Cases || !has_manifest {
        return Ok(Import { samples, ..Import::default() });
    }

    ensure!(
        package.problem.passes == 1,
        "a workspace cannot keep a problem of several passes; judge it in place with grid-judge"
    );
    let is_special = |case: &&Case| case.comparison.is_some() || !case.checker_arguments.is_empty();
    if let Some(case) = package.cases.iter().find(is_special) {
        bail!(
            "{} has validator flags that other cases lack, which a workspace cannot keep; judge \
             the package in place with grid-judge",
            case.name
        );
    }
    if !package.has_time_limit() {
        let mut tools = judge::Tools::default();
        tools.build(&package.problem, &package.problem.deciding_roles(), scratch)?;
        let time = judge::infer_time_limit(&package, &tools, scratch).map_err(|error| {
            log::debug!("{error:#}");
            anyhow!(
                "it states no time limit, and none of its accepted solutions passes here to work \
                 one out from; set limits.time_limit in its problem.yaml"
            )
        })?;
        package.problem.limits.time = time.unwrap_or(package.problem.limits.time);
    }
    let rules = &package.problem.build;
    if !rules.allowed_languages.is_empty() {
        text::note(format!("the judge takes only {}", rules.allowed_languages.join(", ")));
    }
    if package.is_scored() {
        text::note("left out the groups and their scores; in a workspace every case must pass");
    }
    if !package.solutions.is_empty() {
        text::note("left out the package's solutions, but for one that is the reference");
    }

    let problem = &package.problem;
    let statement = Statement {
        title: Some(problem.title.clone()).filter(|title| *title != problem.name),
        url: problem.url.clone(),
        time_limit_milliseconds: Some(problem.limits.time.as_millis() as u64),
        memory_limit_megabytes: Some(problem.limits.memory.div_ceil(MIB)),
        is_interactive: problem.is_interactive,
    };
    Ok(Import { samples, statement, settings: settings(&package), tools: tool_files(&package)? })
}

/// Reads one input, and its answer.
pub(super) fn read_lone(case: &Case) -> Result<Import> {
    let mut quota = Quota::default();
    let input = quota.read(File::open(&case.file)?)?;
    Ok(Import { samples: vec![sample(case, input, &mut quota)?], ..Import::default() })
}

fn samples(package: &Package, scratch: &Scratch) -> Result<Vec<Sample>> {
    let mut tools = judge::Tools::default();
    let mut quota = Quota::default();
    let mut samples = Vec::new();
    for case in &package.cases {
        ensure!(case.arguments.is_none(), "{} has arguments, which cannot be taken in", case.name);
        ensure!(
            case.files.is_none(),
            "{} has a .files folder, which cannot be taken in",
            case.name
        );
        let input = match &case.input {
            CaseInput::Empty => Vec::new(),
            CaseInput::File(path) => quota.read(File::open(path)?)?,
            CaseInput::Generated(arguments) => {
                tools.build(&package.problem, &[Role::Generator], scratch)?;
                let folder = scratch.temporary_folder()?;
                let path = folder.path().join("input");
                tools.generate(arguments, &path)?;
                quota.read(File::open(path)?)?
            }
            _ => bail!("{} has an input of a kind that cannot be taken in", case.name),
        };
        samples.push(sample(case, input, &mut quota)?);
    }
    Ok(samples)
}

fn sample(case: &Case, input: Vec<u8>, quota: &mut Quota) -> Result<Sample> {
    let answer = case.answer.as_ref().map(|path| quota.read(File::open(path)?)).transpose()?;
    Ok(Sample { name: case.name.clone(), input, answer, is_secret: false })
}

/// In a package, the first folder of a case's name says whether it is one of the examples.
fn sort_by_folder(sample: &mut Sample) {
    let (name, is_secret) = match sample.name.split_once('/') {
        Some(("sample" | "samples", rest)) => (rest, false),
        Some(("secret" | "judge", rest)) => (rest, true),
        _ => (sample.name.as_str(), !sample.name.starts_with("example")),
    };
    (sample.name, sample.is_secret) = (name.to_owned(), is_secret);
}

/// Where a file or a folder of the package goes, from the new manifest's folder.
fn new_path(package: &Package, path: &Path) -> PathBuf {
    let within = path.strip_prefix(&package.folder).unwrap_or(path);
    Path::new(TOOLS).join(within.strip_prefix(TOOLS).unwrap_or(within))
}

/// The keys of a manifest, apart from the title, the URL and the two limits.
fn settings(package: &Package) -> Table {
    let problem = &package.problem;
    let path_value = |path: &Path| Value::from(files::with_slashes(&new_path(package, path)));
    let mut keys = Table::new();
    let mut set = |key: &str, value: Value| keys.insert(key.to_owned(), value);
    for &role in Role::TOOLS {
        if let Some(path) = problem.source_path(role) {
            set(&role.to_string(), path_value(path));
        }
    }
    match problem.comparison {
        Comparison::Checker => None,
        _ if problem.is_interactive => None,
        Comparison::Float(tolerance) => set("compare", one_key("float", tolerance)),
        Comparison::Kattis(rules) => set("compare", one_key("kattis", rules.to_string())),
        plain => set("compare", plain.to_string().into()),
    };
    if problem.protocol == Protocol::Kattis {
        set("protocol", "kattis".into());
    }
    if let Some(bytes) = problem.output_limit {
        set("output-limit", units::exact_size(bytes).into());
    }
    let folders = Vec::from_iter(problem.build.include_folders.iter().map(|path| path_value(path)));
    set("include", folders.into());
    set("checker-flags", problem.checker_arguments.clone().into());
    set("tags", problem.tags.clone().into());
    set("languages", languages(problem).into());
    let names = [("input", &problem.files.input), ("output", &problem.files.output)];
    let names =
        names.into_iter().filter_map(|(key, name)| Some((key.into(), name.clone()?.into())));
    set("files", Table::from_iter(names).into());

    keys.retain(|_, value| {
        !value.as_array().is_some_and(Vec::is_empty)
            && !value.as_table().is_some_and(Table::is_empty)
    });
    keys
}

fn languages(problem: &Problem) -> Table {
    let mut languages = Table::new();
    for (name, allowance) in &problem.allowances {
        let mut keys = Table::new();
        if let Some(time) = allowance.time {
            keys.insert("time-limit".into(), units::exact_time(time).into());
        }
        if let Some(bytes) = allowance.memory {
            keys.insert("memory-limit".into(), units::exact_size(bytes).into());
        }
        if let Some(flags) = problem.build.flags.get(name).filter(|flags| !flags.is_empty()) {
            keys.insert("flags".into(), flags.clone().into());
        }
        languages.insert(name.clone(), keys.into());
    }
    languages
}

fn one_key(key: &str, value: impl Into<Value>) -> Value {
    Table::from_iter([(key.to_owned(), value.into())]).into()
}

/// The tools' sources, and what they may include or import.
fn tool_files(package: &Package) -> Result<Vec<ToolFile>> {
    let problem = &package.problem;
    let roots = Vec::from_iter(Role::TOOLS.iter().filter_map(|&role| problem.source_path(role)));
    if roots.is_empty() {
        return Ok(Vec::new());
    }
    // In a Polygon package, programs and the statement's files lie among the headers.
    let is_includable = |file: &Path| {
        let is_code = file.extension().is_none() || language::Language::of(file).is_some();
        is_code && problem.build.include_folders.iter().any(|folder| file.starts_with(folder))
    };

    let mut wanted = BTreeSet::new();
    let bounds = fs_err::canonicalize(&package.folder)?;
    let walk = WalkDir::new(&package.folder).min_depth(1).follow_links(true).into_iter();
    // A link could bring in any file of this machine.
    let is_inside = |path: &Path| path.canonicalize().is_ok_and(|real| real.starts_with(&bounds));
    let walk = walk.filter_entry(|one| !files::is_hidden(one.file_name()) && is_inside(one.path()));
    for entry in walk.flatten().filter(|entry| entry.file_type().is_file()) {
        let file = entry.into_path();
        let extension = file.extension().unwrap_or_default();
        let is_module_of = |root: &Path| {
            extension == "py"
                && root.extension() == Some(extension)
                && root.parent() == file.parent()
        };
        if language::is_header(&file)
            || is_includable(&file)
            || roots.iter().any(|root| file.starts_with(root) || is_module_of(root))
        {
            wanted.insert(file);
        }
    }
    let mut quota = Quota::default();
    let mut tools: Vec<ToolFile> = Vec::new();
    for file in wanted {
        let path = new_path(package, &file);
        ensure!(tools.iter().all(|other| other.path != path), "{} has a twin", shown(&file));
        let bytes = quota.read(File::open(&file)?)?;
        tools.push(ToolFile { path, bytes, permissions: fs_err::metadata(&file)?.permissions() });
    }
    Ok(tools)
}
