//! A program that is judged, and what is expected of it.

use std::sync::{Mutex, MutexGuard};

use anyhow::{ensure, Result};
use grid_judge::files::shown;
use grid_judge::judge::{self, Judge, Results, Tools};
use grid_judge::language::MissingToolchain;
use grid_judge::problem::{Case, Package, Solution, Verdict};
use grid_judge::process::Program;
use grid_judge::report::{Account, Entry, GroupEntry, Terminal};
use grid_judge::{text, Scratch};
use itertools::Itertools;
use rayon::prelude::*;

pub(super) struct Contestant {
    pub(super) program: Program,
    /// `None` for the user's own solver, which must pass every case.
    solution: Option<Solution>,
    results: Mutex<Results>,
}

impl Contestant {
    pub(super) fn new(program: Program, solution: Option<Solution>) -> Self {
        Self { program, solution, results: Mutex::default() }
    }

    /// The package's solutions that this machine can run, and an entry for each that does not
    /// compile.
    pub(super) fn shipped(
        package: &Package,
        is_debug: bool,
        scratch: &Scratch,
    ) -> Result<(Vec<Self>, Vec<Entry>)> {
        let build = |solution| judge::build_solution(solution, is_debug, scratch);
        let built: Vec<_> = package.solutions.par_iter().map(build).collect();
        let mut contestants = Vec::new();
        let mut failures = Vec::new();
        for (solution, built) in package.solutions.iter().zip(built) {
            match built {
                Ok(program) => {
                    contestants.push(Self::new(program, Some(solution.clone())));
                }
                Err(error) if error.is::<MissingToolchain>() => {
                    let path = format!("{}: ", shown(&solution.source));
                    let cause = error.to_string().replacen(&path, "", 1);
                    text::note(format!("skipped {}: {cause}", solution.name));
                }
                Err(error) => failures.push(failure(package, Some(solution), error)),
            }
        }
        ensure!(
            !contestants.is_empty() || !failures.is_empty(),
            "none of the problem's solutions can be run here; give one with --solver"
        );
        Ok((contestants, failures))
    }

    fn name(&self) -> Option<String> {
        self.solution.as_ref().map(|solution| solution.name.clone())
    }

    fn results(&self) -> MutexGuard<'_, Results> {
        self.results.lock().expect("no thread panics")
    }

    fn account(&self, judge: Judge, case: &Case) -> Result<Account> {
        let judgement = judge.judge(case)?;
        ensure!(
            !judgement.is_unchecked,
            "there is nothing to judge by; add the right answer to {}, or give --checker",
            shown(&case.file)
        );
        self.results().insert(case.name.clone(), (&judgement).into());
        Account::of(&judgement)
    }

    /// Judges it on a case.
    pub(super) fn entry(&self, judge: Judge, case: &Case) -> Entry {
        let result = self.account(judge, case);
        let mut entry = Entry::new(&judge.problem().name, &case.name, &case.file, result);
        entry.solver = self.name();
        if let (Some(solution), Some(verdict)) = (&self.solution, entry.verdict()) {
            entry.is_expected =
                verdict != Verdict::Accepted && solution.permits(&case.name, verdict);
        }
        entry
    }

    /// Reports what its cases come to as a whole, and gives its scored groups.
    pub(super) fn sum_up(
        &self,
        package: &Package,
        tools: &Tools,
        terminal: &mut Terminal,
    ) -> Vec<GroupEntry> {
        let name = self.name();
        let is_own = |entry: &&Entry| entry.solver == name && entry.problem == package.problem.name;
        let own = terminal.entries().iter().filter(is_own).collect_vec();
        let verdicts = own.iter().filter_map(|entry| entry.verdict()).collect_vec();
        // A case that was not judged has failed the run already, and leaves no whole to speak of.
        if verdicts.len() < package.cases.len() {
            return Vec::new();
        }
        let is_permitted = own.iter().all(|entry| entry.passed());
        let failures = verdicts.into_iter().filter(|&verdict| verdict != Verdict::Accepted);
        let failures = failures.sorted().dedup();
        let verdicts = Some(failures.format(" and ").to_string()).filter(|all| !all.is_empty());

        let results = self.results();
        let (mut scores, mut outcome) = match judge::score(package, tools, &results) {
            Ok(scores) => (scores, Ok(())),
            Err(error) => (Vec::new(), Err(error)),
        };
        if let Some(solution) = &self.solution {
            outcome =
                outcome.and_then(|()| judge::check_solution(package, solution, &results, &scores));
        }
        if !package.is_scored() {
            scores.clear();
        }
        let entry = |score| GroupEntry::new(&package.problem.name, name.clone(), score);
        let groups = scores.into_iter().map(entry).collect_vec();
        for group in &groups {
            terminal.show_group(group);
        }
        match (outcome, name) {
            (Err(error), _) => terminal.push(failure(package, self.solution.as_ref(), error)),
            (Ok(()), Some(name)) if is_permitted => {
                let verdicts = verdicts.unwrap_or(Verdict::Accepted.to_string());
                let title = text::visible(format!("{}: {name}", package.problem.name));
                terminal.say(&format!("  {title} gets {verdicts}, as expected"));
            }
            (Ok(()), _) => {}
        }
        groups
    }
}

/// An entry for a failure that belongs to no one case.
fn failure(package: &Package, solution: Option<&Solution>, error: anyhow::Error) -> Entry {
    let file = solution.map_or(&package.cases[0].file, |solution| &solution.source);
    let mut entry = Entry::new(&package.problem.name, "total", file, Err(error));
    entry.solver = solution.map(|solution| solution.name.clone());
    entry
}
