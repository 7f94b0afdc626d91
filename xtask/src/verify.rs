//! `cargo xtask verify`: builds the solvers and judges them on their cases, in parallel.

mod selection;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{anyhow, bail, Result};
use itertools::Itertools;
use rayon::iter::{ParallelBridge, ParallelIterator};

use self::selection::Selection;
use crate::case::{Case, Part};
use crate::compare::Comparison;
use crate::judge::{Judge, Snapshots};
use crate::process::Limits;
use crate::program::Program;
use crate::report::{self, Entry, Terminal};
use crate::tools::Tools;
use crate::workspace::{shown, Workspace};
use crate::{files, text, units};

/// Judge the solvers, or your own solution, on the cases in testdata/
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Options {
    /// What to run: a problem, a folder of its cases or one case [default: everything]
    #[arg(value_name = "PROBLEM[/CASE]")]
    targets: Vec<String>,
    /// Write the snapshots of NEW and CHANGED cases
    #[arg(long, conflicts_with = "solver")]
    accept: bool,
    /// Judge this instead: a .rs, .c, .cpp, .java or .py file, a program or a command line
    #[arg(long, value_name = "S")]
    solver: Option<String>,
    /// How many cases to run at once [default: one per core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Take the cases from this folder instead of testdata/
    #[arg(long, value_name = "DIR")]
    testdata: Option<PathBuf>,
    /// CPU time per case, such as 2s or 500ms [default: the problem's]
    #[arg(long, value_name = "TIME", value_parser = units::parse_time)]
    time_limit: Option<Duration>,
    /// Memory per case, such as 64M or 1G [default: the problem's]
    #[arg(long, value_name = "SIZE", value_parser = units::parse_size)]
    memory_limit: Option<u64>,
    /// Also write a JSON report
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Also write a JUnit XML report
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

const EXAMPLES: &str = "\
Examples:
  cargo xtask verify
  cargo xtask verify PROBLEM/samples --accept
  cargo xtask verify PROBLEM --solver mine.cpp
  cargo xtask verify PROBLEM/samples/1 --solver 'pypy3 mine.py' --time-limit 10s";

pub(crate) fn run(options: Options) -> Result<ExitCode> {
    let workspace = Workspace::find()?.with_testdata(options.testdata.as_deref())?;
    let is_foreign = options.solver.is_some();
    let selections = selection::select(&workspace, &options.targets, is_foreign)?;
    if selections.iter().all(|selection| selection.cases.is_empty()) {
        bail!(
            "found no case in {}; a case is a file PROBLEM/FOLDER/NAME.in",
            shown(&workspace.testdata)
        );
    }

    let foreign = options.solver.as_deref().map(|value| Program::resolve(&workspace, value));
    let foreign = foreign.transpose()?;
    let tools: Vec<Tools> = selections
        .iter()
        .map(|selection| build(&workspace, selection, is_foreign))
        .try_collect()?;
    let (mut work, work_folder) = (Vec::new(), workspace.temporary_folder()?);
    for (Selection { problem, cases }, tools) in selections.iter().zip(&tools) {
        let judge = Judge {
            workspace: &workspace,
            problem,
            tools,
            solver: tools.solver(foreign.as_ref())?,
            limits: Limits {
                time: options.time_limit.unwrap_or(problem.limits.time),
                memory: options.memory_limit.unwrap_or(problem.limits.memory),
            },
            snapshots: match (is_foreign, options.accept) {
                (true, _) => Snapshots::AsAnswers,
                (false, true) => Snapshots::Accept,
                (false, false) => Snapshots::Check,
            },
            work_folder: work_folder.path(),
        };
        work.push((judge, cases));
    }

    let mut terminal = judge_all(&work, &options)?;
    if options.targets.is_empty() && !is_foreign {
        for entry in selection::folders_without_problem(&workspace)? {
            terminal.push(entry);
        }
    }
    let entries = terminal.finish(&resting_on_snapshots(&selections));
    if let Some(path) = &options.json {
        files::write_chosen(path, report::json(&entries)?)?;
    }
    if let Some(path) = &options.junit {
        files::write_chosen(path, report::junit(&entries)?)?;
    }
    report::github::summarise(&entries)?;
    Ok(if entries.iter().all(Entry::passed) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Builds no more than is needed, so that judging `--solver` seldom depends on our own crate.
fn build(workspace: &Workspace, selection: &Selection, is_foreign: bool) -> Result<Tools> {
    let Selection { problem, cases } = selection;
    if !is_foreign {
        Tools::build(workspace, problem)
    } else if problem.comparison == Comparison::Checker
        || cases.iter().any(|case| case.has(Part::Generator))
    {
        Tools::build_without_solver(workspace, problem)
    } else {
        Ok(Tools::default())
    }
}

fn judge_all(work: &[(Judge, &Vec<Case>)], options: &Options) -> Result<Terminal> {
    let all = work.iter().flat_map(|(judge, cases)| cases.iter().map(move |case| (judge, case)));
    let count = all.clone().count();
    let cores = || std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    let threads = options.jobs.unwrap_or_else(cores).get().min(count);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;

    let root = &work[0].0.workspace.root;
    let terminal = Mutex::new(Terminal::new(count, root));
    // A bridge hands out the cases in order, so results can be shown as they come.
    pool.install(|| {
        all.enumerate().par_bridge().for_each(|(index, (judge, case))| {
            let entry = entry(judge, case, options);
            terminal.lock().expect("no thread panics").insert(index, entry);
        });
    });
    Ok(terminal.into_inner().expect("no thread panics"))
}

fn entry(judge: &Judge, case: &Case, options: &Options) -> Entry {
    let file = case.main_file();
    let mut entry = Entry {
        problem: judge.problem.name.clone(),
        name: case.name.clone(),
        result: if case.is_runnable() {
            judge.judge(case)
        } else {
            Err(anyhow!(
                "{} has no case; delete it, or add its .in, .gen or .args file",
                shown(&file)
            ))
        },
        file,
        repeat: None,
    };
    if !entry.passed() {
        entry.repeat = Some(options.command_for(&format!("{}/{}", entry.problem, entry.name)));
    }
    entry
}

impl Options {
    /// The command that judges one case in the same way.
    fn command_for(&self, target: &str) -> String {
        let flags = [
            ("--solver", self.solver.clone()),
            ("--testdata", self.testdata.as_ref().map(|folder| folder.display().to_string())),
            ("--time-limit", self.time_limit.map(|time| format!("{}s", time.as_secs_f64()))),
            (
                "--memory-limit",
                self.memory_limit.map(|bytes| format!("{}M", bytes as f64 / units::MIB as f64)),
            ),
        ];
        let flags = flags
            .into_iter()
            .filter_map(|(flag, value)| Some(format!(" {flag} {}", text::shell_word(&value?))));
        text::visible(format!(
            "cargo xtask verify {}{}",
            text::shell_word(target),
            flags.format("")
        ))
    }
}

fn resting_on_snapshots(selections: &[Selection]) -> Vec<String> {
    let names = selections.iter().flat_map(|Selection { problem, cases }| {
        let resting = cases.iter().filter(|case| case.rests_on_snapshot(problem));
        resting.map(|case| format!("{}/{}", problem.name, case.name))
    });
    names.collect()
}
