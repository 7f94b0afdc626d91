//! Moves runs of words from each rank's plane to the planes of the others.
//!
//! Every rank is told of every run, in the same order, so no message needs to say what it holds.
//! A rank lays out what it receives by sender, and each sender's words in that order.
//!
//! In round `k`, each rank sends to the one `k` after it, and receives from the one `k` before it.
//! The words go in pieces that fit the cache, which also keeps MPI's 32-bit lengths in range.

use std::ops::Range;

use crate::runtime::ranks::Ranks;
use crate::runtime::{Claim, Memory, OutOfMemory, Result};

const PIECE_WORDS: usize = 1 << 15;

pub(super) struct Routes {
    own_rank: usize,
    /// For each rank, the runs that this one sends to it. None is empty.
    sent: Vec<Vec<Range<usize>>>,
    /// For each rank, the number of words that this one receives from it.
    received: Vec<usize>,
    claim: Claim,
}

impl Routes {
    pub(super) fn new(ranks: &Ranks, memory: &Memory) -> Self {
        let (sent, received) = (vec![Vec::new(); ranks.count], vec![0; ranks.count]);
        Self { own_rank: ranks.own, sent, received, claim: Claim::new(memory) }
    }

    /// Adds a run of `words` in the sender's plane. If it comes to this rank, returns its position
    /// among the words from that sender.
    pub(super) fn add(
        &mut self,
        from: usize,
        to: usize,
        words: Range<usize>,
    ) -> Result<Option<usize>, OutOfMemory> {
        if from == self.own_rank && !words.is_empty() {
            self.claim.add(2 * size_of::<Range<usize>>())?;
            self.sent[to].push(words.clone());
        }
        if to != self.own_rank {
            return Ok(None);
        }
        let position = self.received[from];
        self.received[from] += words.len();
        Ok(Some(position))
    }

    /// Where the words from each rank start, once all the runs are added.
    pub(super) fn starts(&self) -> Vec<usize> {
        (0..self.received.len()).map(|rank| self.received[..rank].iter().sum()).collect()
    }

    /// The number of words that this rank receives.
    pub(super) fn words(&self) -> usize {
        self.received.iter().sum()
    }

    pub(super) fn bytes(&self) -> usize {
        self.claim.bytes()
    }

    /// Sends the runs of `old`, and fills `new`. Every rank must call this at the same point.
    pub(super) fn exchange(&self, old: &[u64], new: &mut [u64], ranks: &Ranks) -> Result<()> {
        let mut piece = vec![0; PIECE_WORDS];
        let starts = self.starts();
        let Ranks { own, count, .. } = *ranks;
        ranks.meet(0)?;

        for round in 0..count {
            let to = (own + round) % count;
            let from = (own + count - round) % count;
            let mut outgoing = RunReader { plane: old, runs: &self.sent[to], rest: &[] };
            let incoming = &mut new[starts[from]..][..self.received[from]];
            if round == 0 {
                outgoing.fill(incoming);
                continue;
            }
            let mut incoming = incoming.chunks_mut(PIECE_WORDS);
            loop {
                let length = outgoing.fill(&mut piece);
                let received = incoming.next().unwrap_or_default();
                if length == 0 && received.is_empty() {
                    break;
                }
                ranks.swap(&piece[..length], to, received, from);
            }
        }
        Ok(())
    }
}

/// Reads some runs of a plane as if they lay end to end.
struct RunReader<'a> {
    plane: &'a [u64],
    runs: &'a [Range<usize>],
    /// What is left of the run that was started last.
    rest: &'a [u64],
}

impl RunReader<'_> {
    /// Copies the next words to `piece`, and returns how many. Only the last piece is not full.
    fn fill(&mut self, piece: &mut [u64]) -> usize {
        let mut filled = 0;
        while filled < piece.len() {
            if self.rest.is_empty() {
                let Some(run) = self.runs.split_off_first() else { break };
                self.rest = &self.plane[run.clone()];
            }
            let (taken, rest) = self.rest.split_at(self.rest.len().min(piece.len() - filled));
            piece[filled..][..taken.len()].copy_from_slice(taken);
            filled += taken.len();
            self.rest = rest;
        }
        filled
    }
}
