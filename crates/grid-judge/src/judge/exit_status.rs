//! What a checker or an interactor means by the way in which it exits.

use std::cmp::Ordering;

use crate::problem::Protocol;
use crate::process::{Ending, Outcome};

/// Python, Java, Node and Go die of an uncaught error with a status that also rejects, unless the
/// protocol is Kattis's. A line of their stderr then starts with one of these.
const CRASH_REPORTS: [(i32, &str); 8] = [
    (1, "Traceback (most recent call last)"),
    (1, "SyntaxError: "),
    (1, "IndentationError: "),
    (1, "TabError: "),
    (1, "Exception in thread \""),
    (1, "Error: Could not find or load main class"),
    (1, "Node.js v"),
    (2, "goroutine "),
];

/// testlib's status for `quitp`.
const POINTS: i32 = 7;

#[derive(Debug, PartialEq)]
pub(super) enum Meaning {
    Accepts,
    Rejects,
    Crashed,
    /// It gave no ruling. The text may add why to the sentence "It exited with status N".
    Unclear(&'static str),
}

pub(super) fn meaning(protocol: Protocol, outcome: &Outcome) -> Meaning {
    let Ending::Exited(status) = outcome.ending else { return Meaning::Unclear("") };
    let stderr = String::from_utf8_lossy(&outcome.stderr);
    let after = |start: &str| stderr.lines().rev().find_map(|line| line.strip_prefix(start));
    if CRASH_REPORTS.iter().any(|&(usual, start)| status == usual && after(start).is_some()) {
        return Meaning::Crashed;
    }
    if protocol == Protocol::Testlib {
        // `_pc(N)` exits with status N, which could be any other.
        if let Some(percent) = after("partially correct (").and_then(number_at_start) {
            return match percent.total_cmp(&100.0) {
                Ordering::Less => Meaning::Rejects,
                Ordering::Equal => Meaning::Accepts,
                Ordering::Greater => Meaning::Unclear(", which gives more than 100 percent"),
            };
        }
        let points = after("points ").and_then(number_at_start);
        if status == POINTS && points.is_some_and(|points| points <= 0.0) {
            return Meaning::Rejects;
        }
    }
    match (protocol, status) {
        _ if status == protocol.accepting_status() => Meaning::Accepts,
        // A wrong answer, a presentation error, extra output, and an output that ends early.
        (Protocol::Testlib, 1 | 2 | 4 | 8) => Meaning::Rejects,
        (Protocol::Testlib, 3) => {
            Meaning::Unclear(", which says that it or the answer is at fault")
        }
        (Protocol::Testlib, POINTS) => {
            Meaning::Unclear(", which gives points, and nothing says how many are enough")
        }
        (Protocol::Testlib, 42 | 43) => Meaning::Unclear("; is its protocol \"kattis\"?"),
        (Protocol::Kattis, 43) | (Protocol::Plain, 1) => Meaning::Rejects,
        (Protocol::Kattis, _) => Meaning::Unclear(", but its protocol has only 42 and 43"),
        _ => Meaning::Unclear(""),
    }
}

fn number_at_start(text: &str) -> Option<f64> {
    text.split([' ', ')']).next()?.parse().ok()
}
