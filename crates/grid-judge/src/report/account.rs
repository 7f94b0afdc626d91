//! A judgement in words. An account is short, whatever the solver printed.

use std::fmt;
use std::path::Path;

use anyhow::Result;
use fs_err as fs;
use itertools::Itertools;

use super::conversation;
use crate::files::shown;
use crate::judge::{Fault, Judgement, Score, Verdict};
use crate::language::Language;
use crate::process::{Ending, Usage};
use crate::{text, units};

/// An input up to this size is shown with a failure.
const SMALL_BYTES: u64 = 2000;
const SMALL_LINES: usize = 30;

/// What a report says of one run. All its text is safe to print.
#[non_exhaustive]
pub struct Account {
    /// What the run came to.
    pub verdict: Verdict,
    /// What the caller has against a run that the judge accepted.
    pub objection: Option<Objection>,
    /// What it used.
    pub usage: Usage,
    /// The score that a checker or an interactor gave.
    pub score: Option<Score>,
    /// One line: why it failed, or a remark on a pass. It may be empty.
    pub(crate) reason: String,
    /// What there is to see of a failure.
    pub exhibits: Vec<Exhibit>,
}

/// A caller's own reason to fail a run. Every report shows it in the place of the verdict.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Objection {
    /// One word in capitals.
    pub label: &'static str,
    /// Whether there is nothing to look at. It then takes one line, and stops no run.
    pub is_minor: bool,
}

/// Something to look at, under a title.
pub struct Exhibit {
    pub(super) title: String,
    /// May be empty.
    pub(super) lines: String,
    pub(super) is_diff: bool,
}

impl Account {
    /// An account with nothing to show yet.
    pub fn new(verdict: Verdict, usage: Usage, reason: &str) -> Self {
        let reason = text::visible(reason);
        Self { verdict, objection: None, usage, score: None, reason, exhibits: Vec::new() }
    }

    /// The account of a run that the judge accepted, and its caller does not.
    pub fn objecting(objection: Objection, usage: Usage, reason: &str) -> Self {
        Self { objection: Some(objection), ..Self::new(Verdict::Accepted, usage, reason) }
    }

    pub(super) fn label(&self) -> String {
        match self.objection {
            Some(objection) => objection.label.to_owned(),
            None => self.verdict.to_string(),
        }
    }

    /// The whole account of a judgement. An error means that its input can no longer be read.
    pub fn of(judgement: &Judgement) -> Result<Self> {
        let mut account = Self::of_fault(judgement);
        if judgement.fault.is_some() {
            account.show_input(judgement)?;
            account.show_conversation(judgement);
            account.show_stderr(judgement);
        }
        Ok(account)
    }

    /// The verdict, its reason and the evidence for it.
    pub(crate) fn of_fault(judgement: &Judgement) -> Self {
        let mut account = Self::new(judgement.verdict(), judgement.outcome.usage, "");
        account.score = judgement.score;
        account.hint_at_files(judgement);
        let Some(fault) = &judgement.fault else { return account };
        account.reason = match fault {
            Fault::Ended(ending @ Ending::OutOfTime) => {
                let limit = units::time(judgement.limits.time);
                account.hint_at_allowance(judgement);
                format!("the solver {ending}: the limit is {limit} of CPU")
            }
            Fault::Ended(ending @ Ending::OutOfMemory) => {
                let limit = units::size(judgement.limits.memory);
                format!("the solver {ending}: the limit is {limit}")
            }
            Fault::Ended(ending) => format!("the solver {ending}"),
            Fault::Differs(mismatch) => {
                account.show("first difference", mismatch.evidence());
                mismatch.to_string()
            }
            Fault::Deadlock => {
                "the solver and the interactor wait for each other; flush the output after each \
                 line, and read no more than is sent"
                    .to_owned()
            }
            Fault::NoOutputFile(name) => {
                text::visible(format!("the solver must write its output to {name}, but did not"))
            }
            Fault::Rejected { by, message } => {
                let said = text::head(message, 10);
                let (first, rest) = said.split_once('\n').unwrap_or((&said, ""));
                account.show("and goes on", rest.to_owned());
                format!("the {by} says: {}", if first.is_empty() { "wrong" } else { first })
            }
            Fault::NotRefused => {
                "the input must be refused, but the solver exited with status 0".to_owned()
            }
            Fault::RefusedWithOutput => "a refusal must leave stdout empty".to_owned(),
            Fault::RefusedSilently => "a refusal must say why on stderr".to_owned(),
        };
        if let Some(pass) = judgement.pass {
            account.reason = format!("in pass {pass}, {}", account.reason);
        }
        account
    }

    /// Adds a line that names a likely cause.
    pub fn hint(&mut self, hint: &str) {
        self.exhibits.push(Exhibit::new(&format!("hint: {hint}"), String::new()));
    }

    fn hint_at_files(&mut self, judgement: &Judgement) {
        let stderr = String::from_utf8_lossy(&judgement.outcome.stderr);
        let (evidence, output) = match &judgement.stray_file {
            Some(name) => (format!("wrote {name}, and printed nothing"), text::shell_word(name)),
            // Python's error and Java's exception both start so.
            None if judgement.verdict() == Verdict::RuntimeError
                && stderr.contains("FileNotFound") =>
            {
                ("looked for a file".to_owned(), "OUT".into())
            }
            None => return,
        };
        self.hint(&format!(
            "the solver {evidence}; if the problem uses files, give --files IN {output}, or set \
             `files` for the problem"
        ));
    }

    fn hint_at_allowance(&mut self, judgement: &Judgement) {
        let language = judgement.language.and_then(Language::named);
        if let Some(name) = language.filter(|language| language.is_slow()).map(Language::name) {
            self.hint(&format!(
                "many judges allow {name} more time; give --time-limit, or set \
                 languages.{name}.time-limit for the problem"
            ));
        }
    }

    /// Adds the start and the end of what the solver and the interactor said.
    pub(super) fn show_conversation(&mut self, judgement: &Judgement) {
        self.show("conversation", conversation::excerpt(&judgement.conversation));
    }

    /// All that was kept of what the solver and the interactor said.
    pub(crate) fn whole_conversation(judgement: &Judgement) -> String {
        conversation::lines(&judgement.conversation).join("\n") + "\n"
    }

    /// Adds an exhibit, unless it has no lines. They must be safe to print.
    pub fn show(&mut self, title: &str, lines: String) {
        if !lines.is_empty() {
            self.exhibits.push(Exhibit::new(title, lines));
        }
    }

    /// Adds the solver's arguments and its input, or only the path of a large one.
    pub fn show_input(&mut self, judgement: &Judgement) -> Result<()> {
        let arguments = judgement.arguments.iter().map(|word| text::shell_word(word)).join(" ");
        self.show("arguments", text::head(arguments.as_bytes(), 3));
        if let Some(file) = &judgement.input_file {
            self.exhibits.push(Exhibit::of_input(file)?);
        }
        Ok(())
    }

    /// Adds the end of what the solver said on stderr.
    pub fn show_stderr(&mut self, judgement: &Judgement) {
        self.show("end of stderr", text::tail(&judgement.outcome.stderr, 10));
    }
}

impl Exhibit {
    pub(super) fn new(title: &str, lines: String) -> Self {
        Self { title: text::visible(title), lines, is_diff: false }
    }

    /// The lines of a unified diff, which must be safe to print.
    pub fn diff(title: &str, lines: String) -> Self {
        Self { is_diff: true, ..Self::new(title, lines) }
    }

    fn of_input(file: &Path) -> Result<Self> {
        let size = fs::metadata(file)?.len();
        let mut lines = String::new();
        if size <= SMALL_BYTES {
            let input = fs::read(file)?;
            if input.split_inclusive(|&byte| byte == b'\n').count() <= SMALL_LINES {
                lines = text::head(&input, SMALL_LINES);
            }
        }
        Ok(Self::new(&format!("input, {size} bytes, in {}", shown(file)), lines))
    }
}

/// Indented, with the lines behind a bar.
impl fmt::Display for Exhibit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.lines.is_empty() {
            writeln!(f, "  {}", self.title)
        } else {
            writeln!(f, "  {}:\n{}", self.title, text::quoted(&self.lines))
        }
    }
}
