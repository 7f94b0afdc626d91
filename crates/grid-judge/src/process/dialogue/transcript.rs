//! The record of a conversation, which stays small however long that is.

use super::{Party, Utterance};
use crate::process::head_and_tail::HeadAndTail;

#[derive(Default)]
pub(super) struct Transcript {
    bytes: HeadAndTail,
    /// The speaker of each of those bytes.
    speakers: HeadAndTail,
}

impl Transcript {
    pub(super) fn push(&mut self, speaker: Party, bytes: &[u8]) {
        self.bytes.push(bytes);
        self.speakers.push(&vec![speaker as u8; bytes.len()]);
    }

    pub(super) fn utterances(&self) -> Vec<Utterance> {
        let mut utterances: Vec<Utterance> = Vec::new();
        for (mut bytes, speakers) in self.bytes.parts().into_iter().zip(self.speakers.parts()) {
            if let Some(before_gap) = utterances.last() {
                utterances.push(Utterance { from: before_gap.from, bytes: Vec::new() });
            }
            for turn in speakers.chunk_by(u8::eq) {
                let is_solver = turn[0] == Party::Solver as u8;
                let from = if is_solver { Party::Solver } else { Party::Interactor };
                let (said, rest) = bytes.split_at(turn.len());
                utterances.push(Utterance { from, bytes: said.to_vec() });
                bytes = rest;
            }
        }
        utterances
    }
}
