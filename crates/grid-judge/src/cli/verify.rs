//! The flags of `verify`, and the running and reporting that they steer.

use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock};
use std::time::Instant;

use anyhow::{ensure, Result};
use grid_cli::{Kind, OutputFile};
use rayon::iter::{ParallelBridge, ParallelIterator};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::CommandLine;
use crate::files::shown;
use crate::judge::Judge;
use crate::problem::{Allowance, Problem, Role, Source};
use crate::report::{self, github, Entry, GroupEntry, Manner, Terminal};
use crate::{text, units};

/// More threads than this would not run, whatever `--jobs` says.
const MOST_JOBS: usize = 256;

/// The flags of `verify`.
#[derive(clap::Args)]
pub struct Flags {
    /// Judge this: a source file, a program or a command line
    #[arg(long, value_name = "S")]
    pub solver: Option<String>,
    /// How many cases to run at once [default: one per core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// The limits that were asked for.
    #[command(flatten)]
    pub limits: Allowance,
    /// Build with overflow checks and assertions, or sanitizers, and relax the limits
    #[arg(long)]
    pub debug: bool,
    /// Show only the failures and the summary
    #[arg(short, long)]
    quiet: bool,
    /// Stop at the first failure
    #[arg(long)]
    pub fail_fast: bool,
    /// Also write a JSON report; with `-`, stdout holds it alone
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Also write a JUnit XML report; with `-`, stdout holds it alone
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    #[arg(skip)]
    pool: OnceLock<ThreadPool>,
}

impl Flags {
    /// Gives the problem the solver and the kind of build that were asked for.
    pub fn apply(&self, problem: &mut Problem) {
        problem.build.is_debug = self.debug;
        if let Some(solver) = &self.solver {
            problem.set_source(Role::Solver, Source::Typed(solver.clone()));
        }
    }

    /// Gives a judge the limits that were asked for.
    pub fn limit<'a>(&self, judge: Judge<'a>) -> Judge<'a> {
        super::limit(judge, self.limits, self.debug)
    }

    /// Refuses a report's file that may not be written. Call this before the work starts.
    pub fn check_reports(&self) -> Result<()> {
        if let (Some(json), Some(junit)) = (self.json_file()?, self.junit_file()?) {
            let place = if json.is_stdout() { "stdout".into() } else { shown(json.path()) };
            ensure!(!json.collides_with(&junit), "--json and --junit cannot both go to {place}");
        }
        Ok(())
    }

    fn json_file(&self) -> io::Result<Option<OutputFile>> {
        self.json.as_ref().map(|path| OutputFile::new(path, Kind::json_report())).transpose()
    }

    fn junit_file(&self) -> io::Result<Option<OutputFile>> {
        self.junit.as_ref().map(|path| OutputFile::new(path, Kind::junit_report())).transpose()
    }

    /// The files that reports are written to.
    pub(super) fn report_files(&self) -> impl Iterator<Item = &PathBuf> {
        self.json.iter().chain(&self.junit)
    }

    /// Adds to `command` the flags that bear on a verdict.
    pub fn repeat(&self, command: CommandLine) -> CommandLine {
        let command = command.flag("--solver", self.solver.as_ref()).limits(self.limits);
        if self.debug {
            command.word("--debug")
        } else {
            command
        }
    }

    /// Judges each piece of work in parallel, and shows the results in order as they come. Files
    /// are annotated by their paths from `root`.
    pub fn judge_all<T: Sync>(
        &self,
        work: &[T],
        root: &Path,
        judge: impl Fn(&T) -> Entry + Sync,
    ) -> Result<Terminal> {
        let is_on_stderr = self.report_files().any(|path| path == Path::new("-"));
        let manner = Manner { is_quiet: self.quiet, is_on_stderr };
        let terminal = Mutex::new(Terminal::new(work.len(), root, manner));

        // All that come before the first failure are judged, so the report is the same on any
        // number of threads.
        let last_wanted = AtomicUsize::new(usize::MAX);
        let judge_one = |(index, piece)| {
            if index > last_wanted.load(Ordering::Relaxed) {
                return;
            }
            let entry = judge(piece);
            let mut terminal = terminal.lock().expect("no thread panics");
            if self.fail_fast && entry.needs_a_look() && last_wanted.load(Ordering::Relaxed) > index
            {
                last_wanted.store(index, Ordering::Relaxed);
                terminal.forget_after(index);
            }
            if index <= last_wanted.load(Ordering::Relaxed) {
                terminal.insert(index, entry);
            }
        };
        let start = Instant::now();
        // A bridge hands out the work in order, so the first results come first.
        self.in_parallel(|| work.iter().enumerate().par_bridge().for_each(judge_one))?;
        log::debug!("judging took {}", units::time(start.elapsed()));

        let terminal = terminal.into_inner().expect("no thread panics");
        let left = work.len() - terminal.entries().len();
        if left > 0 {
            text::note(format!("stopped at the first failure, with {left} more to judge"));
        }
        Ok(terminal)
    }

    /// Does `work` with as many threads as were asked for.
    pub fn in_parallel<T: Send>(&self, work: impl FnOnce() -> T + Send) -> Result<T> {
        if let Some(pool) = self.pool.get() {
            return Ok(pool.install(work));
        }
        let cores = || std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        let threads = self.jobs.unwrap_or_else(cores).get().min(MOST_JOBS);
        let pool = ThreadPoolBuilder::new().num_threads(threads).build()?;
        Ok(self.pool.get_or_init(|| pool).install(work))
    }

    /// Ends the report, writes those that were asked for, and gives the exit status. `remedy` is
    /// Markdown for the top of a GitHub step's summary.
    pub fn finish(
        &self,
        terminal: Terminal,
        groups: &[GroupEntry],
        remedy: &str,
    ) -> Result<ExitCode> {
        let (entries, printed) = terminal.finish();
        if let Some(file) = self.json_file()? {
            file.write(report::json(&entries, groups)?)?;
        }
        if let Some(file) = self.junit_file()? {
            file.write(report::junit(&entries)?)?;
        }
        github::summarise(&entries, remedy)?;
        printed?;
        Ok(if entries.iter().all(Entry::passed) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}
