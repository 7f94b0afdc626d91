//! `cargo xtask stress`: hunts for an input on which a solver is wrong, and makes it small.

mod search;
mod shrink;
mod trial;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{bail, ensure, Context, Result};
use indicatif::{ProgressBar, ProgressStyle};

use self::search::{Finding, Search};
use self::trial::{Failure, Trial};
use crate::problem::Problem;
use crate::process::Limits;
use crate::program::{self, Program};
use crate::referee::Referee;
use crate::tools::{self, Tools};
use crate::workspace::{shown, Workspace};
use crate::{files, text, units};

/// Find a small input on which a solver disagrees with a reference, crashes or is too slow
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Options {
    /// The problem whose generator, reference and limits to use
    problem: String,
    /// Try this instead: a .rs, .c, .cpp, .java or .py file, a program or a command line
    #[arg(long, value_name = "S")]
    solver: Option<String>,
    /// Take the right answers from this program
    #[arg(long, value_name = "S")]
    reference: Option<String>,
    /// Take inputs from this program, which gets a seed as its argument; they are not shrunk
    #[arg(long, value_name = "S")]
    generator: Option<String>,
    /// Repeat an earlier run [default: a random one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How many inputs to try
    #[arg(long, value_name = "N", default_value_t = 2000)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    cases: u32,
    /// Write the counterexample to FILE, and the reference's answer beside it as .out
    #[arg(long, value_name = "FILE", value_parser = parse_save)]
    save: Option<PathBuf>,
    /// CPU time per input, such as 2s or 500ms [default: the problem's]
    #[arg(long, value_name = "TIME", value_parser = units::parse_time)]
    time_limit: Option<Duration>,
}

const EXAMPLES: &str = "\
Examples:
  cargo xtask stress PROBLEM
  cargo xtask stress PROBLEM --solver mine.cpp --save testdata/PROBLEM/judge/found.in
  cargo xtask stress PROBLEM --generator gen.py --reference slow.py --cases 300";

pub(crate) fn run(options: Options) -> Result<ExitCode> {
    let workspace = Workspace::find()?;
    let problem = workspace.problem(&options.problem)?;
    let outside = |value: &Option<String>| {
        value.as_deref().map(|value| Program::resolve(&workspace, value)).transpose()
    };
    let (solver, reference) = (outside(&options.solver)?, outside(&options.reference)?);
    let generator = outside(&options.generator)?;
    let is_own_reference = reference.is_none() && problem.reference_arguments.is_some();
    let tools = match solver.is_none() || is_own_reference {
        true => Tools::build(&workspace, problem)?,
        false => Tools::build_without_solver(&workspace, problem)?,
    };

    let lacks = |role| format!("{}, or give --{role}", tools::missing(problem, role));
    let referee = Referee::new(&workspace, problem, &tools)?;
    let trial = Trial {
        solver: tools.solver(solver.as_ref())?,
        reference: reference.as_ref().or(tools.reference.as_ref()),
        // Somebody's own generator may go past the statement's limits on purpose.
        validator: tools.validator.as_ref().filter(|_| generator.is_none()),
        referee: &referee,
        limits: Limits {
            time: options.time_limit.unwrap_or(problem.limits.time),
            ..problem.limits
        },
    };
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} cases, {elapsed} {msg}")?;
    let search = Search {
        workspace: &workspace,
        generator: generator.as_ref().or(tools.generator.as_ref()).context(lacks("generator"))?,
        trial,
        seed: options.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000),
        cases: options.cases.into(),
        progress: ProgressBar::new(options.cases.into()).with_style(style),
    };
    if search.trial.reference.is_none() && !referee.has_checker() {
        bail!(lacks("reference"));
    }

    if let Some(path) = &options.save {
        refuse_to_lose_files(&workspace, path, search.trial.reference.is_some())?;
    }

    // Said first, so that a run that is interrupted can be repeated too.
    say(&format!("seed {}, {} cases\n", search.seed, search.cases));
    let finding = match generator {
        Some(_) => search.without_shrinking(),
        None => search.with_shrinking(),
    };
    search.progress.finish_and_clear();
    let Some(finding) = finding? else {
        say(&format!("no counterexample in {} cases\n", search.cases));
        return Ok(ExitCode::SUCCESS);
    };
    say(&describe(&finding));
    say(&keep(&workspace, problem, &finding.failure, &options, search.seed)?);
    Ok(ExitCode::FAILURE)
}

/// A closed pipe is ignored, so that the exit status stays true.
fn say(text: &str) {
    let _ = io::stdout().write_all(text.as_bytes());
}

fn describe(Finding { failure, case, history }: &Finding) -> String {
    let mut report = format!("{} on case {case}: {}\n", failure.verdict, failure.reason);
    let mut show = |title: &str, lines: String| {
        report += &match lines.as_str() {
            "" => format!("  {title}: nothing\n"),
            lines => format!("  {title}:\n{}\n", text::quoted(lines)),
        };
    };
    show(
        &format!("input, {} bytes, {history}", failure.input.len()),
        text::head(&failure.input, 40),
    );
    if let Some(answer) = &failure.answer {
        show("the reference's answer", text::head(answer, 20));
    }
    show("the solver's output", text::head(&failure.outcome.stdout, 20));
    // In a short output the difference can be seen already.
    if !failure.evidence.is_empty() && failure.outcome.stdout.len() > 40 {
        show("first difference", failure.evidence.clone());
    }
    if !failure.outcome.stderr.is_empty() {
        show("end of stderr", text::tail(&failure.outcome.stderr, 10));
    }
    report
}

/// Saves the counterexample, and says where it is and how to get it again.
fn keep(
    workspace: &Workspace,
    problem: &Problem,
    failure: &Failure,
    options: &Options,
    seed: u64,
) -> Result<String> {
    let name = &problem.name;
    let folder = workspace.scratch.join(format!("stress/{name}-{seed}"));
    let path = options.save.clone().unwrap_or(folder.join(format!("stress-{seed}.in")));
    let answer_path = path.with_extension("out");
    let word = |path: &Path| text::visible(&*text::shell_word(&shown(path)));
    let mut lines = format!("  saved as: {}", word(&path));
    match &failure.answer {
        Some(answer) => {
            files::write_chosen(&answer_path, answer)?;
            lines += &format!(" and {}", word(&answer_path));
        }
        None if options.save.is_none() => files::remove(&answer_path)?,
        None => {}
    }
    files::write_chosen(&path, &failure.input)?;
    lines += "\n";
    if options.save.is_none() {
        lines += &format!("  keep it as a case: cargo xtask add {name} {}\n", word(&folder));
    }
    let mut repeat = format!("cargo xtask stress {name} --seed {seed} --cases {}", options.cases);
    let time_limit = options.time_limit.map(|time| format!("{}s", time.as_secs_f64()));
    for (flag, value) in [
        ("--solver", &options.solver),
        ("--reference", &options.reference),
        ("--generator", &options.generator),
        ("--time-limit", &time_limit),
    ] {
        repeat.extend(value.iter().map(|value| format!(" {flag} {}", text::shell_word(value))));
    }
    Ok(lines + &format!("  repeat: {}\n", text::visible(repeat)))
}

/// `--save` may replace what it saved before, but no case, source file or program. The answer's
/// file was not named by the user, and `a.out` is a common one.
fn refuse_to_lose_files(workspace: &Workspace, input: &Path, has_answer: bool) -> Result<()> {
    let answer = input.with_extension("out");
    let is_case = files::resolved(input).starts_with(&workspace.testdata);
    let may_be_earlier_save = input.exists() && !is_case;
    for (path, is_replaced) in [(input, true), (&answer, has_answer)] {
        let is_free =
            !path.exists() || (may_be_earlier_save && is_replaced && !program::is_program(path));
        ensure!(is_free, "{} exists already; give --save another name", shown(path));
    }
    Ok(())
}

fn parse_save(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    if text == "-"
        || path.is_dir()
        || path.file_name().is_none()
        || path.with_extension("out") == path
    {
        return Err("expected a file for the input, such as found.in");
    }
    Ok(path)
}
