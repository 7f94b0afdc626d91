//! What a solver and an interactor said, line by line.

use crate::process::{Party, Utterance};
use crate::text;

/// Of a long conversation, this many lines are shown from its start and from its end.
const FIRST_LINES: usize = 6;
const LAST_LINES: usize = 20;

/// Lines that are safe to print, each with who said it.
pub(super) fn lines(conversation: &[Utterance]) -> Vec<String> {
    let mut lines = Vec::new();
    for turn in conversation.chunk_by(|a, b| a.from == b.from) {
        let speaker = match turn[0].from {
            Party::Solver => "solver:    ",
            Party::Interactor => "interactor:",
        };
        let bytes = Vec::from_iter(turn.iter().flat_map(|part| &part.bytes).copied());
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            let ending = if line.ends_with(b"\n") { "" } else { " (no line end)" };
            lines.push(format!("{speaker} {}{ending}", text::head(line, 1)));
        }
    }
    lines
}

/// The first and the last of those.
pub(super) fn excerpt(conversation: &[Utterance]) -> String {
    let mut lines = lines(conversation);
    if lines.len() > FIRST_LINES + LAST_LINES {
        lines.splice(FIRST_LINES..lines.len() - LAST_LINES, ["…".to_owned()]);
    }
    lines.join("\n")
}
