//! The flags of `run`, which shows what a solver does with an input and holds it to no answer.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{ensure, Result};
use fs_err::File;
use itertools::Itertools;

use crate::files::{self, shown};
use crate::judge::{Judge, Judgement, Purpose, Tools};
use crate::problem::{Allowance, Case, Kind, Problem, Role};
use crate::report::{Account, Printer};
use crate::{text, units, Scratch};

const STDIN: &str = "-";

/// The inputs and the flags of `run`.
#[derive(clap::Args)]
pub struct Flags {
    /// A file, or the name of a case or of a group of them [default: stdin]
    #[arg(value_name = "INPUT", default_value = STDIN, hide_default_value = true)]
    inputs: Vec<PathBuf>,
    /// The limits that were asked for.
    #[command(flatten)]
    pub limits: Allowance,
    /// Build with overflow checks and assertions, or sanitizers, and relax the limits
    #[arg(long)]
    pub debug: bool,
}

impl Flags {
    /// Whether some input is no file, and so must be one of the problem's cases.
    pub fn names_cases(&self) -> bool {
        !self.inputs.iter().all(|input| is_readable(input))
    }

    /// The inputs that were asked for, which may be among the problem's `cases`.
    pub fn select(&self, cases: &[Case]) -> Result<Vec<Case>> {
        let mut selected = Vec::new();
        for input in &self.inputs {
            let name = files::with_slashes(input);
            let path = files::resolved(input);
            if is_readable(input) {
                let known = cases.iter().find(|case| case.file == path).cloned();
                selected.push(known.unwrap_or_else(|| Case::new(&name, input, None)));
                continue;
            }
            let is_named = |case: &&Case| case.is_named_by(&name) || case.file.starts_with(&path);
            let named = cases.iter().filter(is_named).cloned().collect_vec();
            ensure!(!named.is_empty(), "there is no file or case {}", shown(input));
            selected.extend(named);
        }
        Ok(selected)
    }

    /// The programs that running these cases needs.
    pub fn roles(problem: &Problem, selected: &[Case]) -> Vec<Role> {
        let mut roles = problem.roles_for(selected);
        // Between passes, it is the checker that gives the next input.
        roles.retain(|&role| role != Role::Checker || problem.passes > 1);
        roles.push(Role::Solver);
        roles
    }

    /// Runs the solver on each case in turn. The status is a success if every run ends well.
    pub fn run(
        &self,
        problem: &Problem,
        tools: &Tools,
        selected: Vec<Case>,
        scratch: &Scratch,
    ) -> Result<ExitCode> {
        let judge = Judge::new(problem, tools, tools.require(Role::Solver)?, scratch);
        let judge = super::limit(judge, self.limits, self.debug).with_purpose(Purpose::Showing);
        let folder = scratch.temporary_folder()?;
        let has_several = selected.len() > 1;
        let mut printer = Printer::default();
        let mut status = ExitCode::SUCCESS;
        for mut case in selected {
            if case.file == Path::new(STDIN) || !case.file.is_file() {
                case = spooled(&case.file, &folder.path().join("stdin"))?;
            }
            if case.kind == Kind::Invalid {
                case.kind = Kind::Beyond;
            }
            if !problem.is_interactive && problem.passes == 1 {
                case.answer = None;
            }
            if has_several {
                tell(&format!("--- {}\n", text::visible(&case.name)));
            }
            let judgement = judge.judge(&case)?;
            show_output(&judgement, &mut printer);
            tell(&summary(&case, &judgement));
            if judgement.fault.is_some() || !judgement.outcome.is_success() {
                status = ExitCode::FAILURE;
            }
        }
        printer.finish()?;
        Ok(status)
    }
}

fn is_readable(input: &Path) -> bool {
    input == Path::new(STDIN) || input.exists() && !input.is_dir()
}

/// Reads stdin or a pipe to its end, so that the time which that takes is not the solver's.
fn spooled(source: &Path, copy: &Path) -> Result<Case> {
    if source != Path::new(STDIN) {
        io::copy(&mut File::open(source)?, &mut File::create(copy)?)?;
        return Ok(Case::new(&shown(source), copy, None));
    }
    if io::stdin().is_terminal() {
        let key = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        text::note(format!("type the whole input, and then {key}"));
    }
    io::copy(&mut io::stdin(), &mut File::create(copy)?)?;
    Ok(Case::new("stdin", copy, None))
}

/// A file or a pipe gets the solver's bytes as they are. A terminal gets none that it would obey.
fn show_output(judgement: &Judgement, printer: &mut Printer) {
    let output = &judgement.outcome.stdout;
    if !judgement.conversation.is_empty() {
        printer.print(Account::whole_conversation(judgement));
    } else if io::stdout().is_terminal() {
        printer.print(inert(output));
    } else {
        printer.print(output);
    }
    let _ = io::stdout().flush();
}

/// Whole lines, in which only tabs and line ends are left of the control characters.
fn inert(bytes: &[u8]) -> String {
    let line = |line: &[u8]| {
        let fields = line.strip_suffix(b"\r").unwrap_or(line).split(|&byte| byte == b'\t');
        fields.map(text::visible).join("\t") + "\n"
    };
    text::lines(bytes).map(line).collect()
}

/// The solver's stderr, what it used, and how it ended if that was badly.
fn summary(case: &Case, judgement: &Judgement) -> String {
    let outcome = &judgement.outcome;
    let mut lines = String::new();
    if !outcome.stderr.is_empty() {
        lines += &format!("  stderr:\n{}\n", text::quoted(&inert(&outcome.stderr)));
    }
    let (time, memory) = (units::time(outcome.usage.cpu), units::size(outcome.usage.peak_bytes));
    lines += &format!("  {}: {time} of CPU, {memory}", text::visible(&case.name));
    let account = Account::of_fault(judgement);
    if judgement.fault.is_some() {
        lines += &format!("; {}: {}", account.verdict, account.reason);
    } else if !outcome.is_success() {
        lines += &format!("; the solver {}", outcome.ending);
    }
    format!("{lines}\n{}", account.exhibits.iter().format(""))
}

fn tell(lines: &str) {
    let _ = io::stderr().write_all(lines.as_bytes());
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_terminal_gets_tabs_and_lines_but_no_escapes() {
        assert_eq!(super::inert(b"1\t2\r\n\x1b[2J\ra\xff"), "1\t2\n\\x1b[2J\\ra\\xff\n");
    }
}
