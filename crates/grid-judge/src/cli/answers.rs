//! The flags of `answers`, which writes the answers that are missing from the reference.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::Mutex;

use anyhow::{ensure, Result};
use rayon::iter::{ParallelBridge, ParallelIterator};

use crate::files::shown;
use crate::judge::{Judge, Tools};
use crate::problem::{Allowance, Case, Kind, Problem, Role, Source};
use crate::report::{Account, Entry, Manner, Terminal};
use crate::{text, Scratch};

/// The flags of `answers`.
#[derive(clap::Args)]
pub struct Flags {
    /// Take the right answers from this program [default: the problem's reference]
    #[arg(long, value_name = "S")]
    pub reference: Option<String>,
    /// The limits that were asked for. The reference gets ten times as much.
    #[command(flatten)]
    pub limits: Allowance,
}

impl Flags {
    /// Gives the problem the reference and the limits that were asked for. An error means that the
    /// problem has no answers to write.
    pub fn apply(&self, problem: &mut Problem) -> Result<()> {
        ensure!(
            !problem.is_interactive && problem.passes == 1,
            "{} has no answers to write: its solver converses with a tool, which decides",
            problem.name
        );
        problem.replace_limits(self.limits);
        if let Some(reference) = &self.reference {
            problem.set_source(Role::Reference, Source::Typed(reference.clone()));
        }
        Ok(())
    }

    /// The programs that answering these cases needs.
    pub fn roles(problem: &Problem, cases: &[Case]) -> Vec<Role> {
        [problem.roles_for(cases), vec![Role::Reference]].concat()
    }

    /// Runs the reference on each case. An answer that is there is held against it, and one that
    /// is missing is written where `place` says.
    pub fn run(
        problem: &Problem,
        mut tools: Tools,
        cases: &[Case],
        place: impl Fn(&Case) -> Result<PathBuf> + Sync,
        scratch: &Scratch,
    ) -> Result<ExitCode> {
        let complaint = format!("{}, or give --reference", tools.complaint(Role::Reference));
        tools.if_missing(Role::Reference, complaint);
        let judge = Judge::new(problem, &tools, tools.require(Role::Reference)?, scratch);
        let judge = judge.for_answers();

        // A reference knows the statement's format and limits, and no flags.
        let is_plain = |case: &&Case| case.kind == Kind::Judge && case.arguments.is_none();
        let (cases, others): (Vec<_>, Vec<_>) = cases.iter().partition(is_plain);
        if !others.is_empty() {
            let count = others.len();
            text::note(format!("cases left out, as invalid, beyond or with arguments: {count}"));
        }
        ensure!(!cases.is_empty(), "found no cases to answer; expected inputs such as 1.in");

        let here = std::env::current_dir()?;
        let terminal = Mutex::new(Terminal::new(cases.len(), &here, Manner::default()));
        let written = AtomicUsize::new(0);
        cases.iter().enumerate().par_bridge().for_each(|(index, case)| {
            let result = answer(judge, case, &place);
            let entry = Entry::new(&problem.name, &case.name, &case.file, result);
            written.fetch_add((entry.passed() && case.answer.is_none()).into(), Ordering::Relaxed);
            terminal.lock().expect("no thread panics").insert(index, entry);
        });
        let mut terminal = terminal.into_inner().expect("no thread panics");
        terminal.explain_tally(format!("  answers written: {}", written.into_inner()));
        let (entries, printed) = terminal.finish();
        printed?;
        Ok(if entries.iter().all(Entry::passed) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

fn answer(judge: Judge, case: &Case, place: impl Fn(&Case) -> Result<PathBuf>) -> Result<Account> {
    let judgement = judge.judge(case)?;
    let mut account = Account::of(&judgement)?;
    let reason = account.reason.replacen("the solver", "the reference", 1);
    account.reason = match (&case.answer, &judgement.fault) {
        (Some(answer), Some(_)) if judgement.outcome.is_success() => {
            format!("the reference contradicts {}: {reason}", text::visible(shown(answer)))
        }
        (Some(_), _) => reason,
        (None, Some(_)) => format!("{reason}; no answer was written"),
        (None, None) => {
            let path = place(case)?;
            ensure!(path.symlink_metadata().is_err(), "{} exists already", shown(&path));
            grid_cli::write_whole(&path, &judgement.outcome.stdout)?;
            text::visible(format!("wrote {}", shown(&path)))
        }
    };
    Ok(account)
}
