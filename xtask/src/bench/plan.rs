//! From a declared benchmark to programs that are built and inputs that are on disk.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use fs_err as fs;
use grid_judge::judge::{Judge, Tools};
use grid_judge::problem::Role;
use grid_judge::process::Program;
use grid_judge::{files, language};
use grid_workspace::programs::{self, Request};
use grid_workspace::workspace::{Member, Workspace};
use itertools::Itertools;

use super::manifest::{Benchmark, DeclaredYardstick, Kind, Source, INPUT_PATH};
use super::measure::{command_in, Stdin, Subject};
use super::rows::{Experiment, Reference, Yardstick};

pub(super) struct Planner<'a> {
    workspace: &'a Workspace,
    member: &'a Member,
    benchmarks: &'a [Benchmark],
    tools: Tools,
}

impl<'a> Planner<'a> {
    pub(super) fn new(
        workspace: &'a Workspace,
        member: &'a Member,
        benchmarks: &'a [Benchmark],
    ) -> Result<Self> {
        let roles = vec![Role::Solver, Role::Generator];
        let tools =
            programs::build(workspace, Request { member, problem: &member.problem, roles })?;
        Ok(Self { workspace, member, benchmarks, tools })
    }

    /// `given` is the value of `--solver` and its program.
    pub(super) fn plan(
        &self,
        benchmark: &Benchmark,
        given: Option<&(&str, Program)>,
    ) -> Result<Experiment> {
        let mut yardsticks: Vec<Yardstick> = benchmark
            .against
            .iter()
            .map(|declared| self.yardstick(benchmark, declared))
            .try_collect()?;
        if let Some((name, program)) = given {
            let given = self.subject(name, program, &benchmark.arguments, None, benchmark)?;
            yardsticks
                .push(Yardstick { same_output: true, ..Yardstick::new(Reference::Program(given)) });
        }
        Ok(Experiment {
            ours: self.ours(benchmark)?,
            comparison: self.member.problem.comparison,
            answer: benchmark.answer.clone(),
            max_time: benchmark.max_time.map(|time| time.0),
            max_memory: benchmark.max_memory.map(|size| size.0),
            yardsticks,
        })
    }

    fn ours(&self, benchmark: &Benchmark) -> Result<Subject> {
        let solver = self.tools.require(Role::Solver)?;
        self.subject(&benchmark.name, solver, &benchmark.arguments, None, benchmark)
    }

    fn yardstick(&self, benchmark: &Benchmark, declared: &DeclaredYardstick) -> Result<Yardstick> {
        let program = |name: &str, program: &Program, first: &[String]| {
            let arguments = [first, &declared.arguments].concat();
            let label = [name].into_iter().chain(arguments.iter().map(String::as_str)).join(" ");
            let subject =
                self.subject(&label, program, &arguments, declared.input.as_ref(), benchmark);
            subject.map(Reference::Program)
        };
        let reference = match &declared.kind {
            Kind::Baseline(name) => {
                let baseline = self.build(&self.member.folder.join("baselines").join(name))?;
                program(name, &baseline, &[])?
            }
            Kind::Command(words) => {
                let (name, rest) = words.split_at(words.len().min(1));
                let command = command_in(&self.member.folder, name, &self.workspace.scratch)?;
                program(&name[0], &command, rest)?
            }
            Kind::Benchmark(name) => {
                let other = self.benchmarks.iter().find(|other| other.name == *name);
                Reference::Program(self.ours(other.context("no such benchmark")?)?)
            }
            Kind::Nothing => {
                Reference::Program(Subject::new("doing nothing", self.empty_program()?))
            }
            Kind::TimeLimit => Reference::TimeLimit(self.member.problem.limits.time),
        };
        let DeclaredYardstick { speed, memory, same_output, .. } = *declared;
        Ok(Yardstick { reference, speed, memory, same_output })
    }

    fn build(&self, source: &Path) -> Result<Program> {
        language::build(source, &language::Options::default(), &self.workspace.scratch)
    }

    /// The system's `true`, or else an empty Rust program.
    fn empty_program(&self) -> Result<Program> {
        which::which("true").map(Program::new).or_else(|_| {
            let source = self.workspace.scratch.join("nothing.rs");
            grid_cli::write_whole(&source, "fn main() {}")?;
            self.build(&source)
        })
    }

    /// Gives a program its own input, or else the benchmark's: as a path if the arguments ask for
    /// one, and otherwise on stdin.
    fn subject(
        &self,
        name: &str,
        program: &Program,
        arguments: &[String],
        own_input: Option<&Source>,
        benchmark: &Benchmark,
    ) -> Result<Subject> {
        let source = own_input.or(benchmark.input.as_ref());
        let file = source.map(|source| self.input(source)).transpose()?;
        let filled = arguments.iter().map(|argument| match argument.as_str() {
            INPUT_PATH => file.clone().map(OsString::from).context("{input} needs an input"),
            _ => Ok(argument.into()),
        });
        let program = program.clone().with_arguments(filled.collect::<Result<Vec<_>>>()?);
        let stdin = match file.filter(|_| !arguments.iter().any(|word| word == INPUT_PATH)) {
            None => Stdin::Empty,
            Some(file) if benchmark.pipe => Stdin::Pipe(file),
            Some(file) => Stdin::File(file),
        };
        Ok(Subject::with_stdin(name, program, stdin))
    }

    fn input(&self, source: &Source) -> Result<PathBuf> {
        let folder = self.workspace.scratch.join("bench").join(self.member.name());
        let file = |key: &[String]| folder.join(files::tag(key) + ".in");
        match source {
            Source::Case(name) => {
                let cases = self.workspace.cases(self.member)?;
                let missing = || format!("no case {name:?} has an input");
                let case = cases.iter().find(|case| case.name() == name).with_context(missing)?;
                let solver = self.tools.require(Role::Solver)?;
                let scratch = &self.workspace.scratch;
                let judge = Judge::new(&self.member.problem, &self.tools, solver, scratch);
                judge.input_file(&case.case()?)?.with_context(missing)
            }
            Source::Text(text) => {
                let file = file(&["text".into(), text.clone()]).with_extension("txt");
                grid_cli::write_whole(&file, text)?;
                Ok(file)
            }
            // These can be gigabytes, so one is kept until its generator is rebuilt.
            Source::Generate(arguments) => {
                let generator = self.tools.require(Role::Generator)?;
                let built = fs::metadata(generator.executable())?.modified()?;
                let file = file(arguments);
                if !fs::metadata(&file)
                    .and_then(|kept| kept.modified())
                    .is_ok_and(|made| made > built)
                {
                    self.tools.generate(arguments, &file)?;
                    // Otherwise the system would write it out during the measurement.
                    fs::OpenOptions::new().append(true).open(&file)?.sync_all()?;
                }
                Ok(file)
            }
        }
    }
}
