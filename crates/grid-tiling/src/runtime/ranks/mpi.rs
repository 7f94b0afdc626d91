//! The ranks of an MPI job.

use std::sync::{Mutex, OnceLock};

use mpi::environment::Universe;
use mpi::traits::{Communicator, CommunicatorCollectives, Destination, Source};
use mpi::{Rank, Threading};

use super::{Ranks, Status, Transport};
use crate::runtime::threads::lock;

/// This process's part in an MPI job, for [`Tiler::spread_over`](crate::Tiler::spread_over).
///
/// Every rank must ask for the same counts in the same order, one at a time. After a failure on
/// any rank, every later count fails too. Dropping the job waits for all the ranks, and ends MPI.
pub struct MpiJob {
    pub(crate) ranks: Ranks,
}

impl MpiJob {
    /// Joins the job that started this process, or makes a job of one rank if none did.
    ///
    /// Returns `None` if MPI has been started already, or may not be called from several threads
    /// in turn.
    pub fn start() -> Option<Self> {
        let (universe, threading) = mpi::initialize_with_threading(Threading::Serialized)?;
        if threading < Threading::Serialized {
            return None;
        }
        let world = universe.world();
        let ranks = Ranks {
            own: world.rank() as usize,
            count: world.size() as usize,
            on_this_machine: world.split_shared(0).size() as usize,
            transport: Some(Box::new(World(Mutex::new(universe)))),
            failed: OnceLock::new(),
        };
        Some(Self { ranks })
    }

    /// The number of this rank, from 0.
    pub fn rank(&self) -> usize {
        self.ranks.own
    }

    /// Tells the other ranks that this one has failed, so that they do not wait for it.
    ///
    /// Returns whether this rank is the one that should say why. That is so on just one rank,
    /// however many fail, and never on one that stopped only because of another.
    pub fn fail(&self) -> bool {
        self.ranks.fail() == self.ranks.own
    }
}

impl Drop for MpiJob {
    fn drop(&mut self) {
        // Any rank that is still counting learns here that this one will not come again.
        let _ = self.ranks.meet_as(Status::Leaving, 0);
    }
}

/// The lock keeps the promise that only one thread calls MPI at a time.
struct World(Mutex<Universe>);

impl Transport for World {
    fn gather(&self, own: &[u64], all: &mut [u64]) {
        let universe = lock(&self.0);
        universe.world().all_gather_into(own, all);
    }

    fn swap(&self, sent: &[u64], to: usize, received: &mut [u64], from: usize) {
        let universe = lock(&self.0);
        let world = universe.world();
        mpi::request::scope(|scope| {
            let mut sending = None;
            if !sent.is_empty() {
                sending = Some(world.process_at_rank(to as Rank).immediate_send(scope, sent));
            }
            if !received.is_empty() {
                world.process_at_rank(from as Rank).receive_into(received);
            }
            if let Some(request) = sending {
                request.wait();
            }
        });
    }
}
