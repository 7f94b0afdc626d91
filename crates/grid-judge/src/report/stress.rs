//! A counterexample in words.

use super::account::{Account, Exhibit};
use crate::judge::Fault;
use crate::stress::{Finding, History};
use crate::text;

/// In an output up to this long, the difference can be seen without help.
const SHORT_OUTPUT_BYTES: usize = 40;

/// The verdict, the input and both answers.
pub(crate) fn describe(finding: &Finding) -> String {
    let failure = &finding.failure;
    let output = &failure.judgement.outcome.stdout;
    let mut account = Account::of_fault(&failure.judgement);
    if output.len() <= SHORT_OUTPUT_BYTES
        && matches!(failure.judgement.fault, Some(Fault::Differs(_)))
    {
        account.exhibits.retain(|exhibit| exhibit.lines.is_empty());
    }
    account.show_conversation(&failure.judgement);
    account.show_stderr(&failure.judgement);

    let title = format!("input, {} bytes, {}", failure.input.len(), history(finding.history));
    let mut exhibits = vec![excerpt(&title, &failure.input, 40)];
    if let Some(answer) = &failure.answer {
        exhibits.push(excerpt("the reference's answer", answer, 20));
    }
    if failure.judgement.conversation.is_empty() {
        exhibits.push(excerpt("the solver's output", output, 20));
    }

    let mut report = format!("{} on case {}: {}\n", account.verdict, finding.case, account.reason);
    for exhibit in exhibits.iter().chain(&account.exhibits) {
        report += &exhibit.to_string();
    }
    report
}

fn excerpt(title: &str, bytes: &[u8], line_count: usize) -> Exhibit {
    let lines = text::head(bytes, line_count);
    if lines.is_empty() {
        return Exhibit::new(&format!("{title}: nothing"), lines);
    }
    Exhibit::new(title, lines)
}

fn history(history: History) -> String {
    match history {
        History::AsGenerated => "as it was generated".to_owned(),
        History::Shrunk { from_bytes } => format!("shrunk from {from_bytes} bytes"),
        History::NotReplayable => {
            "not shrunk: the generator does not draw only from `Choices`".to_owned()
        }
        History::Smallest { seed } => {
            format!("the smallest that failed, from the generator's seed {seed}")
        }
    }
}
