//! `grid-judge verify`: judges one solver, or each solution that the problems ship.

mod contest;
mod contestant;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{bail, Result};
use grid_judge::cli::shard::Shard;
use grid_judge::cli::verify::Flags;
use grid_judge::cli::watch::{self, Watch};
use grid_judge::files::{self, shown};
use grid_judge::judge::Judge;
use grid_judge::report::Entry;
use grid_judge::{format, language};
use itertools::{iproduct, Itertools};

use self::contest::Contest;
use crate::source::{self, ProblemFlags};

/// Judge a solution on a folder of cases, a problem package or a folder of problems
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Options {
    /// Folders or zips to judge [default: the current folder], and a source file or a program to
    /// judge on them [default: their own solutions]
    #[arg(value_name = "DIR|SOLVER")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    problem: ProblemFlags,
    /// Only this case, or those in this group, or those that this glob matches
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    /// Only part I of N of the cases, counting from 1; groups are not scored
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Judge again after each save, failures first
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    flags: Flags,
}

const EXAMPLES: &str = "\
Examples:
  grid-judge verify mine.cpp --watch
  grid-judge verify samples mine.py --time-limit 10s --compare float=1e-9
  grid-judge verify tests mine.cpp --interactor interactor.cpp
  grid-judge verify mine.cpp --files input.txt output.txt
  grid-judge verify package.zip contest/";

pub(crate) fn run(mut options: Options) -> Result<ExitCode> {
    for solver in options.paths.extract_if(.., |path| language::is_program(path)) {
        if let Some(other) = options.flags.solver.replace(solver.display().to_string()) {
            bail!("{other} and {} are two solvers; give one", shown(&solver));
        }
    }
    if options.paths.is_empty() {
        options.paths.push(".".into());
    }
    options.flags.check_reports()?;
    if options.watch {
        watch::repeat(&options.flags, |watch| verify(&options, Some(watch)))
    } else {
        verify(&options, None)
    }
}

fn verify(options: &Options, mut watch: Option<&mut Watch>) -> Result<ExitCode> {
    let flags = &options.flags;
    let scratch = source::scratch()?;
    let folders = options.paths.iter().flat_map(|path| format::problems_in(path));
    let folders = folders.unique_by(|folder| files::resolved(folder)).collect_vec();
    let has_several = folders.len() > 1;
    if let Some(watch) = &mut watch {
        watch.ignore(&scratch.join(""));
        watch.follow(options.paths.iter().filter(|_| has_several).cloned())?;
    }

    let mut contests = Vec::new();
    let mut broken = Vec::new();
    for folder in &folders {
        let name = has_several.then(|| name_among(folder, &folders));
        let contest =
            Contest::prepare(folder, name.as_deref(), options, watch.as_deref_mut(), &scratch);
        match (contest, name) {
            (Err(error), Some(name)) => broken.push(Entry::new(&name, "total", folder, Err(error))),
            (contest, _) => contests.extend(contest?),
        }
    }
    if let Some(pattern) =
        options.case.as_ref().filter(|_| contests.is_empty() && broken.is_empty())
    {
        bail!(
            "{} has no case {pattern:?}",
            options.paths.iter().map(|path| shown(path)).join(" or ")
        );
    }

    let runs =
        contests.iter().flat_map(|one| iproduct!([one], &one.contestants, &one.package.cases));
    let mut work = runs.collect_vec();
    if let Some(watch) = &watch {
        work.sort_by_cached_key(|(one, _, case)| {
            !watch.failed(&one.package.problem.name, &case.name)
        });
    }
    let here = std::env::current_dir()?;
    let mut terminal = flags.judge_all(&work, &here, |&(contest, contestant, case)| {
        let judge =
            Judge::new(&contest.package.problem, &contest.tools, &contestant.program, &scratch);
        let mut entry = contestant.entry(flags.limit(judge), case);
        if !entry.passed() {
            let command = options.problem.repeat("grid-judge verify", contest.folder);
            entry.repeat = Some(flags.repeat(command.flag("--case", Some(&case.name))).to_string());
        }
        entry
    })?;

    let mut groups = Vec::new();
    for contest in contests {
        for contestant in &contest.contestants {
            groups.extend(contestant.sum_up(&contest.package, &contest.tools, &mut terminal));
        }
        broken.extend(contest.unbuilt);
    }
    for entry in broken {
        terminal.push(entry);
    }
    if let Some(watch) = watch {
        watch.remember(terminal.entries());
    }
    flags.finish(terminal, &groups, "")
}

/// The shortest end of a problem's path that tells it from the others, such as `2024/a`.
fn name_among(folder: &Path, all: &[PathBuf]) -> String {
    let path = files::resolved(folder);
    let is_unique =
        |end: &&Path| all.iter().filter(|one| files::resolved(one).ends_with(end)).count() == 1;
    let mut ends = path.ancestors().skip(1).filter_map(|above| path.strip_prefix(above).ok());
    files::with_slashes(ends.find(is_unique).unwrap_or(&path))
}
