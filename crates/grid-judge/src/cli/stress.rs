//! The flags of `stress`, and the search and the saving that they steer.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

use super::save::Save;
use super::CommandLine;
use crate::files::shown;
use crate::judge::{Judge, Tools};
use crate::problem::{Allowance, Problem, Role, Source};
use crate::report::{self, Printer};
use crate::stress::{self, Failure, Finding, Progress, Search};
use crate::{text, units, Scratch};

/// The flags of `stress`.
#[derive(clap::Args)]
pub struct Flags {
    /// Try this: a source file, a program or a command line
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
    /// Keep the generator's size, from 0 to 100, at most N, so that a slow reference keeps up
    #[arg(long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u64).range(..=stress::FULL_SIZE))]
    max_size: Option<u64>,
    /// Write the counterexample to FILE, and the reference's answer beside it as .out
    #[arg(long, value_name = "FILE", value_parser = parse_save)]
    save: Option<PathBuf>,
    /// The limits that were asked for.
    #[command(flatten)]
    pub limits: Allowance,
}

/// What `stress` must know of the program that offers it.
pub struct Caller<'a> {
    /// The problem, after [`Flags::apply`].
    pub problem: &'a Problem,
    /// Where counterexamples are kept.
    pub scratch: &'a Scratch,
    /// No file in this folder is ever replaced.
    pub cases_folder: &'a Path,
    /// The start of the command that repeats this run.
    pub command: CommandLine,
    /// The start of the command that makes cases of a folder, if there is such a command.
    pub add_command: Option<CommandLine>,
}

impl Flags {
    /// Gives the problem the programs and the limits that were asked for.
    pub fn apply(&self, problem: &mut Problem) {
        problem.replace_limits(self.limits);
        let given = [
            (Role::Solver, &self.solver),
            (Role::Reference, &self.reference),
            (Role::Generator, &self.generator),
        ];
        for (role, value) in given {
            if let Some(value) = value {
                problem.set_source(role, Source::Typed(value.clone()));
            }
        }
    }

    /// The programs that the search needs, if the problem has them.
    pub fn roles(&self) -> Vec<Role> {
        let mut roles = [&[Role::Solver], Role::TOOLS].concat();
        // Somebody's own generator may go past the statement's limits on purpose.
        if self.generator.is_some() {
            roles.retain(|&role| role != Role::Validator);
        }
        roles
    }

    /// Searches, and reports what was found.
    pub fn run(&self, caller: &Caller, mut tools: Tools) -> Result<ExitCode> {
        for role in [Role::Solver, Role::Reference, Role::Generator] {
            tools.if_missing(role, format!("{}, or give --{role}", tools.complaint(role)));
        }
        let judge =
            Judge::new(caller.problem, &tools, tools.require(Role::Solver)?, caller.scratch);
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
        let mut search = Search::new(judge, seed, self.cases.into())?;
        if let Some(max_size) = self.max_size {
            search = search.up_to_size(max_size)?;
        }
        let has_answer = tools.get(Role::Reference).is_some() && !caller.problem.is_interactive;
        let save = self
            .save
            .as_ref()
            .map(|path| Save::new(path, has_answer, caller.cases_folder, caller.scratch));
        let save = save.transpose()?;

        // Said first, so that a run that is interrupted can be repeated too.
        let mut printer = Printer::default();
        printer.print(format!("seed {seed}, {} cases\n", self.cases));
        let Some(finding) = self.search(search)? else {
            printer.print(format!("no counterexample in {} cases\n", self.cases));
            printer.finish()?;
            return Ok(ExitCode::SUCCESS);
        };
        printer.print(report::stress::describe(&finding));
        printer.print(keep(&finding.failure, save.as_ref(), caller, seed)?);
        if finding.is_repeatable {
            printer.print(format!("  repeat: {}\n", self.repeat(caller.command.clone(), seed)));
        } else {
            text::note(
                "the generator prints another input for the same seed, so no command repeats this \
                 run; seed it with its argument",
            );
        }
        printer.finish()?;
        Ok(ExitCode::FAILURE)
    }

    /// Runs the search under a progress bar, or with lines in its place.
    fn search(&self, search: Search) -> Result<Option<Finding>> {
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len} cases, {elapsed} {msg}")?;
        let bar = ProgressBar::new(self.cases.into()).with_style(style);
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(200));
        }
        let show = |progress| match progress {
            Progress::Tried(count) => bar.inc(count),
            Progress::Shrinking => bar.set_message("(one failed; looking for a smaller one)"),
        };
        let search = search.on_progress(&show);
        let finding = thread::scope(|scope| {
            let (_searching, ended) = mpsc::channel();
            if bar.is_hidden() {
                scope.spawn(|| log_progress(&bar, ended));
            }
            search.run()
        });
        bar.finish_and_clear();
        log::debug!("searching took {}", units::time(bar.elapsed()));
        if matches!(finding, Ok(None)) && search.lacks_variety() {
            let _ = writeln!(
                io::stderr(),
                "warning: the inputs were all the same; the generator should take its seed from \
                 its first argument"
            );
        }
        finding
    }

    fn repeat(&self, command: CommandLine, seed: u64) -> CommandLine {
        command
            .flag("--seed", Some(seed))
            .flag("--cases", Some(self.cases))
            .flag("--max-size", self.max_size)
            .flag("--solver", self.solver.as_ref())
            .flag("--reference", self.reference.as_ref())
            .flag("--generator", self.generator.as_ref())
            .limits(self.limits)
    }
}

/// Says on stderr what a hidden bar would show, ever less often, until the sender is dropped.
fn log_progress(bar: &ProgressBar, ended: Receiver<()>) {
    let mut pause = Duration::from_secs(2);
    while ended.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
        let (tried, all) = (bar.position(), bar.length().unwrap_or_default());
        let line = format!("{tried}/{all} cases, {} s {}", bar.elapsed().as_secs(), bar.message());
        let _ = writeln!(io::stderr(), "{}", line.trim_end());
        pause = Duration::from_secs(60).min(pause * 2);
    }
}

/// Saves the counterexample, and gives the lines that say where it is.
fn keep(failure: &Failure, save: Option<&Save>, caller: &Caller, seed: u64) -> Result<String> {
    let (input, answer) = (&failure.input, failure.answer.as_deref());
    let paths = match save {
        Some(save) => save.write(input, answer)?,
        None => {
            let path = stress::keep(caller.scratch, &caller.problem.name, seed, input, answer)?;
            let answer_path = answer.map(|_| path.with_extension("out"));
            Vec::from_iter([path].into_iter().chain(answer_path))
        }
    };

    let mut saved = CommandLine::new("  saved as:").word(shown(&paths[0]));
    if let Some(answer_path) = paths.get(1) {
        saved = saved.word("and").word(shown(answer_path));
    }
    let mut lines = format!("{saved}\n");
    if let (None, Some(add), Some(folder)) = (save, &caller.add_command, paths[0].parent()) {
        lines += &format!("  keep it as a case: {}\n", add.clone().word(shown(folder)));
    }
    Ok(lines)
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
