//! `cargo xtask verify`: builds the solvers and judges them on their cases, in parallel.

mod advice;
mod selection;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use grid_judge::cli::verify::Flags;
use grid_judge::cli::watch::{self, Watch};
use grid_judge::cli::CommandLine;
use grid_judge::format::testdata::CaseFiles;
use grid_judge::judge::{Judge, Tools};
use grid_judge::problem::{Problem, Role};
use grid_judge::process::Program;
use grid_judge::report::Entry;
use itertools::{izip, Itertools};

use self::selection::{Selection, Selector, Unusable};
use crate::changes;
use crate::external::phase;
use crate::programs::{self, Request};
use crate::snapshot::SnapshotMode;
use crate::workspace::{Member, Workspace};

/// Judge the solvers, or your own solution, on the cases in testdata/
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    #[command(flatten)]
    selector: Selector,
    /// Judge again after each save, failures first
    #[arg(long)]
    watch: bool,
    /// Write the snapshots of NEW and CHANGED cases
    #[arg(long, conflicts_with_all = ["solver", "debug", "watch"])]
    accept: bool,
    /// Take the cases from this folder instead of testdata/
    #[arg(long, value_name = "DIR")]
    testdata: Option<PathBuf>,
    #[command(flatten)]
    flags: Flags,
}

const EXAMPLES: &str = "\
Examples:
  cargo xtask verify
  cargo xtask verify PROBLEM/samples --accept
  cargo xtask verify PROBLEM --solver mine.cpp --watch
  cargo xtask verify PROBLEM/samples/1 --solver 'pypy3 mine.py' --time-limit 10s
  cargo xtask verify 'cses-*' --tag bfs --quiet
  cargo xtask verify --changed main --shard 1/4";

/// A problem whose programs are built.
struct Ready<'a> {
    member: &'a Member,
    problem: Problem,
    tools: Tools,
    solver: Program,
    cases: Vec<CaseFiles>,
}

/// One line of the report.
enum Work<'a> {
    Case(&'a Member, Judge<'a>, &'a CaseFiles),
    Report(&'a Unusable),
}

pub(crate) fn run(options: Options) -> Result<ExitCode> {
    options.flags.check_reports()?;
    if options.watch {
        watch::repeat(&options.flags, |watch| options.verify(Some(watch)))
    } else {
        options.verify(None)
    }
}

impl Options {
    fn verify(&self, mut watch: Option<&mut Watch>) -> Result<ExitCode> {
        let workspace = Workspace::find()?.with_testdata(self.testdata.as_deref())?;
        let selected = phase("choosing the cases", || {
            self.selector.select(&workspace, self.flags.solver.is_some())
        })?;
        if let Some(watch) = &mut watch {
            watch.ignore(&workspace.target);
            watch.ignore_ending(".snap.new");
            let folders = workspace.folders();
            let outside = folders.iter().flat_map(|folder| changes::named_outside(folder));
            watch.follow(outside.filter(|path| path.exists()).collect_vec())?;
            watch.follow(folders)?;
            for selection in selected.iter().flatten() {
                watch.follow_programs(&self.problem_of(selection))?;
            }
        }
        let (selections, mut unusable): (Vec<_>, Vec<_>) = selected.into_iter().partition_result();
        let built = self.flags.in_parallel(|| self.build(&workspace, selections))??;
        let (ready, unbuilt): (Vec<_>, Vec<_>) = built.into_iter().partition_result();
        unusable.extend(unbuilt);

        let mut work = Vec::new();
        let mut cases = Vec::new();
        for one in &ready {
            let judge = Judge::new(&one.problem, &one.tools, &one.solver, &workspace.scratch);
            work.extend(
                one.cases.iter().map(|case| Work::Case(one.member, self.flags.limit(judge), case)),
            );
            cases.extend(one.cases.iter().map(|case| (one.member, case)));
        }
        // These are known already. They come last, where they are seen, unless they end the run.
        let place = if self.flags.fail_fast { 0 } else { work.len() };
        work.splice(place..place, unusable.iter().map(Work::Report));
        if let Some(watch) = &mut watch {
            watch.follow_built(ready.iter().flat_map(|one| one.tools.programs()))?;
            work.sort_by_cached_key(|work| !work.failed_before(watch));
        }
        let mut terminal = self.flags.judge_all(&work, &workspace.root, |work| self.judge(work))?;

        if let Some(watch) = watch {
            watch.remember(terminal.entries());
        }
        advice::note_doubtful_cases(&cases);
        if let Some(lines) = advice::first_snapshots(terminal.entries(), &self.accept_command()) {
            terminal.explain_tally(lines);
        }
        let remedy = advice::remedy(terminal.entries(), self.selector.shard);
        self.flags.finish(terminal, &[], &remedy)
    }

    /// The problem, with what the flags change.
    fn problem_of(&self, selection: &Selection) -> Problem {
        let mut problem = selection.member.problem.clone();
        self.flags.apply(&mut problem);
        problem
    }

    /// Builds no more than the chosen cases need, so that judging somebody's solver seldom depends
    /// on our crate. If that solver does not build, there is nothing to judge at all.
    fn build<'a>(
        &self,
        workspace: &Workspace,
        selections: Vec<Selection<'a>>,
    ) -> Result<Vec<Result<Ready<'a>, Unusable>>> {
        let problems = selections.iter().map(|selection| self.problem_of(selection)).collect_vec();
        let mut requests = Vec::new();
        for (Selection { member, cases }, problem) in selections.iter().zip(&problems) {
            if self.flags.solver.is_some() {
                Tools::default().build(problem, &[Role::Solver], &workspace.scratch)?;
            }
            requests.push(Request::for_cases(member, problem, cases).with_solver());
        }
        let built = programs::build_all(workspace, &requests)?;

        let mut all = Vec::new();
        for (Selection { member, cases }, problem, tools) in izip!(selections, problems, built) {
            let ready = tools.and_then(|tools| {
                let solver = tools.require(Role::Solver)?.clone();
                Ok(Ready { member, problem, tools, solver, cases })
            });
            let failure = |error| Unusable::new(member.name(), "build", member.manifest(), error);
            all.push(ready.map_err(failure));
        }
        Ok(all)
    }

    fn judge(&self, work: &Work) -> Entry {
        let (member, judge, case) = match work {
            Work::Case(member, judge, case) => (member, judge, case),
            Work::Report(failure) => return failure.entry(),
        };
        let mut entry = self.snapshots().judge(member, judge, case);
        if !entry.passed() {
            let target = format!("{}/{}", entry.problem, entry.name);
            let command = CommandLine::new("cargo xtask verify").word(target);
            entry.repeat = Some(self.in_the_same_way(command).to_string());
        }
        entry
    }

    fn snapshots(&self) -> SnapshotMode {
        if self.flags.solver.is_some() || self.flags.debug {
            SnapshotMode::AsAnswers
        } else if self.accept {
            SnapshotMode::Accept
        } else {
            SnapshotMode::Check
        }
    }

    /// Adds the flags that bear on a verdict.
    fn in_the_same_way(&self, command: CommandLine) -> CommandLine {
        let testdata = self.testdata.as_ref().map(|folder| folder.display());
        self.flags.repeat(command).flag("--testdata", testdata)
    }

    /// The command that writes the snapshots of this run's cases, and of no others.
    fn accept_command(&self) -> CommandLine {
        let command = self.selector.repeat(CommandLine::new("cargo xtask verify"));
        self.in_the_same_way(command).word("--accept")
    }
}

impl Work<'_> {
    fn failed_before(&self, watch: &Watch) -> bool {
        match self {
            Self::Case(member, _, case) => watch.failed(member.name(), case.name()),
            Self::Report(failure) => watch.failed(&failure.problem, &failure.name),
        }
    }
}
