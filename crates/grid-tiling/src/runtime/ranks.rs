//! The processes that share one count, and how they keep in step.
//!
//! Every process, or *rank*, runs the same code on the same puzzle, and holds a share of the states.
//! Before they exchange anything, they *meet*: each tells all the others whether it is still going.
//! A rank that fails comes to one more meeting, wherever the others are by then:
//!
//! ```text
//! rank 0    meet   exchange   work             meet: learns that rank 1 has failed, and stops
//! rank 1    meet   exchange   out of memory    meet: says that it has failed
//! ```
//!
//! Nothing can fail between a meeting and its exchange, so no rank waits for one that has gone.
//! A process on its own is a job of one rank, whose meetings cost nothing.

#[cfg(feature = "mpi")]
pub(crate) mod mpi;

use std::sync::OnceLock;

use num_bigint::BigUint;

/// Moves words between ranks.
pub(crate) trait Transport: Send + Sync {
    /// Fills `all` with the `own` words of each rank in turn. Every rank gives equally many.
    fn gather(&self, own: &[u64], all: &mut [u64]);

    /// Sends to one rank while it receives from another. An empty slice is no message at all.
    fn swap(&self, sent: &[u64], to: usize, received: &mut [u64], from: usize);
}

pub(crate) struct Ranks {
    /// The number of this rank, from 0.
    pub(crate) own: usize,
    pub(crate) count: usize,
    /// The ranks that share this machine's memory, this one included.
    pub(crate) on_this_machine: usize,
    transport: Option<Box<dyn Transport>>,
    /// The first rank that was known to have failed. There are no meetings after that.
    failed: OnceLock<usize>,
}

/// A process that is not part of a job.
pub(crate) static ALONE: Ranks =
    Ranks { own: 0, count: 1, on_this_machine: 1, transport: None, failed: OnceLock::new() };

/// What a rank says at a meeting. If they differ, the greatest counts.
#[derive(Clone, Copy)]
enum Status {
    Going = 0,
    StartingAgain = 1,
    Leaving = 2,
    Failed = 3,
}

/// Why the ranks do not go on from a meeting.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Parting {
    /// One of them has no room for exact counts, so all must start again with remainders.
    StartAgain,
    /// The rank with this number has failed.
    Failed(usize),
    /// They are not working on the same thing.
    Disagreement,
}

impl Ranks {
    /// Whether this process is part of a job, even of a job with one rank.
    pub(crate) fn is_job(&self) -> bool {
        self.transport.is_some()
    }

    /// Waits for all the ranks, and returns the `word` of each.
    pub(crate) fn meet(&self, word: u64) -> Result<Vec<u64>, Parting> {
        self.meet_as(Status::Going, word)
    }

    /// Meets, and checks that all the ranks have the same `word`.
    pub(crate) fn agree_on(&self, word: u64) -> Result<(), Parting> {
        if self.meet(word)?.iter().any(|&other| other != word) {
            return Err(Parting::Disagreement);
        }
        Ok(())
    }

    /// The bits that any rank has set.
    pub(crate) fn union(&self, bits: u64) -> Result<u64, Parting> {
        Ok(self.meet(bits)?.into_iter().fold(0, |all, bits| all | bits))
    }

    /// The sum of every rank's `share`.
    pub(crate) fn sum(&self, share: BigUint) -> Result<BigUint, Parting> {
        let Some(transport) = &self.transport else { return Ok(share) };
        let mut digits: Vec<u64> = share.iter_u32_digits().map(u64::from).collect();
        let longest = self.meet(digits.len() as u64)?.into_iter().fold(1, u64::max) as usize;
        digits.resize(longest, 0);
        let mut all = vec![0; longest * self.count];
        transport.gather(&digits, &mut all);
        let number = |digits: &[u64]| BigUint::new(digits.iter().map(|&it| it as u32).collect());
        Ok(all.chunks(longest).map(number).sum())
    }

    /// See [`Transport::swap`]. The ranks must have met since anything could last fail.
    pub(crate) fn swap(&self, sent: &[u64], to: usize, received: &mut [u64], from: usize) {
        let transport = self.transport.as_ref().expect("only a job has other ranks");
        transport.swap(sent, to, received, from);
    }

    /// Tells the other ranks to start again with remainders. Returns the rank that has failed
    /// instead, if there is one.
    pub(crate) fn start_again(&self) -> Option<usize> {
        match self.meet_as(Status::StartingAgain, 0) {
            Err(Parting::Failed(rank)) => Some(rank),
            _ => None,
        }
    }

    /// Tells the other ranks that this one has failed. Returns the one rank that is to report its
    /// failure, since several may fail at once.
    pub(crate) fn fail(&self) -> usize {
        match self.meet_as(Status::Failed, 0) {
            Err(Parting::Failed(rank)) => rank,
            _ => self.own,
        }
    }

    fn meet_as(&self, status: Status, word: u64) -> Result<Vec<u64>, Parting> {
        let Some(transport) = &self.transport else { return Ok(vec![word]) };
        if let Some(&rank) = self.failed.get() {
            return Err(Parting::Failed(rank));
        }
        let mut all = vec![[0; 2]; self.count];
        transport.gather(&[status as u64, word], all.as_flattened_mut());

        let gravest = all.iter().map(|&[status, _]| status).fold(0, u64::max);
        if gravest == Status::Going as u64 {
            return Ok(all.iter().map(|&[_, word]| word).collect());
        }
        if gravest == Status::StartingAgain as u64 {
            return Err(Parting::StartAgain);
        }
        let first_with = |wanted: &dyn Fn(u64) -> bool| all.iter().position(|it| wanted(it[0]));
        if gravest == Status::Leaving as u64 {
            // Those that leave have nothing to report, so one that meant to go on must.
            self.failed.get_or_init(|| first_with(&|status| status != gravest).unwrap_or(0));
            return Err(Parting::Disagreement);
        }
        let first = first_with(&|status| status == gravest).expect("a rank said so");
        Err(Parting::Failed(*self.failed.get_or_init(|| first)))
    }
}
