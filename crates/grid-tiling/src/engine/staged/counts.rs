//! The counts of a layer, in *planes*: one array of words for each digit.
//!
//! A stage only adds, so it can take each plane through on its own, as if its words were the whole
//! counts. A digit has 48 bits, and the 16 above them hold its carries for a few stages:
//!
//! ```text
//! plane 0    | carries |      digit      |     count = plane 0 + 2^48 * plane 1 + ...
//!                 \______________
//! plane 1    | carries |      digit      |
//! ```
//!
//! So no carry crosses a lane, a longer count is just one more plane, and a stage needs room for
//! only one plane more than the layer has. A remainder or a rounded count is a single plane.

use num_bigint::BigUint;
use num_traits::FromPrimitive;

use super::executor::Executor;
use super::kernel::{Job, Kernel, LANES};
use super::numbers::Numbers;
use super::plan::StagePlan;
use super::plane::Plane;
use super::StagedError;
use crate::engine::spares::Spares;
use crate::runtime::{Buffer, Memory, OutOfMemory};

pub(super) const DIGIT_BITS: usize = 48;
/// No word reaches this, so that a carry into it cannot overflow.
const CEILING: u128 = 1 << 63;
/// A stage may multiply a digit by this much.
pub(super) const MOST_GAIN: u64 = (CEILING >> DIGIT_BITS) as u64;
/// A new plane has room for one more state in so many.
const SPARE_ROOM: usize = 64;
/// A job has at least this many counts and this many contexts, unless its class has fewer.
const JOB_COUNTS: usize = 1 << 16;
const JOB_CONTEXTS: usize = 16 * LANES;

pub(super) struct Counts {
    pub(super) numbers: Numbers,
    /// The least digit first.
    pub(super) planes: Vec<Plane>,
    /// Whether they need several planes, even if there was no memory for the second.
    pub(super) is_long: bool,
}

/// The memory that the stages of one sweep use again.
#[derive(Default)]
pub(super) struct Workspace {
    plane: Option<Plane>,
    /// For what the other ranks send.
    inbox: Option<Plane>,
    scratch: Spares<Buffer<u64>>,
    /// The states that the latest new plane has room for.
    room: usize,
}

impl Workspace {
    /// Fresh memory costs more than a stage does. So a new plane has room for the largest layer of
    /// late, and for one that is a little larger.
    fn new_plane(&mut self, states: usize, memory: &Memory) -> Result<Plane, OutOfMemory> {
        if !(states..3 * states).contains(&self.room) {
            self.room = states + states / SPARE_ROOM;
        }
        Plane::zeros(states, self.room, memory)
    }

    fn inbox(&mut self, words: usize, memory: &Memory) -> Result<Plane, OutOfMemory> {
        match self.inbox.take().and_then(|inbox| inbox.reused(words)) {
            Some(inbox) => Ok(inbox),
            None => Plane::zeros(words, words + words / SPARE_ROOM, memory),
        }
    }

    /// A plane that may hold anything.
    pub(super) fn spare_plane(
        &mut self,
        states: usize,
        memory: &Memory,
    ) -> Result<Plane, OutOfMemory> {
        match self.plane.take().and_then(|spare| spare.reused(states)) {
            Some(plane) => Ok(plane),
            None => self.new_plane(states, memory),
        }
    }
}

impl Counts {
    /// So many `planes` of zeros, for so many `states`.
    pub(super) fn zeros(
        numbers: Numbers,
        planes: usize,
        states: usize,
        memory: &Memory,
    ) -> Result<Self, OutOfMemory> {
        let room = states + states / SPARE_ROOM;
        let is_long = planes > 1;
        let planes = (0..planes).map(|_| Plane::zeros(states, room, memory));
        Ok(Self { numbers, planes: planes.collect::<Result<_, _>>()?, is_long })
    }

    pub(super) fn copy(&self, executor: Executor<'_>) -> Result<Self, OutOfMemory> {
        let planes = self.planes.iter().map(|plane| plane.copy(executor));
        Ok(Self { planes: planes.collect::<Result<_, _>>()?, ..*self })
    }

    /// The count at `position`, unless it is rounded and has overflowed.
    pub(super) fn get(&self, position: usize) -> Option<BigUint> {
        if self.numbers == Numbers::Rounded {
            return BigUint::from_f64(f64::from_bits(self.planes[0][position]));
        }
        let digits = self.planes.iter().rev().map(|plane| plane[position]);
        Some(digits.fold(BigUint::ZERO, |high, digit| (high << DIGIT_BITS) + digit))
    }

    /// Takes the counts through a stage.
    pub(super) fn advance(
        &mut self,
        plan: &StagePlan,
        workspace: &mut Workspace,
        executor: Executor<'_>,
    ) -> Result<(), StagedError> {
        if self.numbers == Numbers::Exact {
            self.make_room(plan.gain, workspace, executor)?;
        }
        let (ranks, memory) = (executor.run.ranks(), &executor.run.memory);
        let shape = &plan.before;
        for plane in &mut self.planes {
            let mut sources = &shape.sources;
            let mut inbox = None;
            if let Some(delivery) = &plan.delivery {
                let received = inbox.insert(workspace.inbox(delivery.routes.words(), memory)?);
                delivery.routes.exchange(plane, received, ranks)?;
                sources = &delivery.sources;
            }

            let states = plan.after.spread.written_by(ranks.own);
            let mut new = workspace.spare_plane(states, memory)?;
            let kernel = Kernel {
                shape,
                sources,
                own_rank: ranks.own as u32,
                written: plane,
                received: inbox.as_deref().unwrap_or_default(),
                numbers: self.numbers,
                level: executor.level,
            };
            let run_job = |job: Job<'_>| -> Result<u64, StagedError> {
                executor.run.stop_if_cancelled()?;
                let mut scratch = workspace.scratch.take();
                scratch.fit(job.scratch_words(), 0, memory)?;
                let bits = kernel.run(job, &mut scratch);
                workspace.scratch.give([scratch]);
                Ok(bits)
            };
            let mut bound = 0;
            for bits in executor.map(jobs(plan, ranks.own, &mut new), run_job) {
                bound |= bits?;
            }
            new.bound = ranks.union(bound)?;
            workspace.plane = Some(std::mem::replace(plane, new));
            workspace.inbox = inbox.or(workspace.inbox.take());
        }
        Ok(())
    }

    /// Carries from every plane whose words could overflow if they grew by a factor of `gain`.
    fn make_room(
        &mut self,
        gain: u64,
        workspace: &mut Workspace,
        executor: Executor<'_>,
    ) -> Result<(), OutOfMemory> {
        debug_assert!(gain <= MOST_GAIN, "a digit has room for the stage");
        let mut index = 0;
        while let Some(plane) = self.planes.get(index) {
            if u128::from(plane.bound) * u128::from(gain) >= CEILING {
                if index + 1 == self.planes.len() {
                    self.is_long = true;
                    self.planes.push(workspace.new_plane(plane.len(), &executor.run.memory)?);
                }
                let [low, high, ..] = &mut self.planes[index..] else { unreachable!() };
                carry(low, high, executor);
            }
            index += 1;
        }
        Ok(())
    }
}

fn carry(low: &mut Plane, high: &mut Plane, executor: Executor<'_>) {
    const DIGIT: u64 = (1 << DIGIT_BITS) - 1;
    high.bound += low.bound >> DIGIT_BITS;
    low.bound = low.bound.min(DIGIT);
    let pieces = low.chunks_mut(JOB_COUNTS).zip(high.chunks_mut(JOB_COUNTS)).collect();
    let carry_piece = |(low, high): (&mut [u64], &mut [u64])| {
        for (low, high) in low.iter_mut().zip(high) {
            *high += *low >> DIGIT_BITS;
            *low &= DIGIT;
        }
    };
    executor.map(pieces, carry_piece).for_each(drop);
}

/// Shares out one rank's contexts of a stage, and the `new` plane that they fill.
fn jobs<'a>(plan: &'a StagePlan, rank: usize, mut new: &'a mut [u64]) -> Vec<Job<'a>> {
    let shape = &plan.before;
    let mut jobs = Vec::new();
    for ((class, program), stored) in shape.classes.iter().zip(&plan.programs).zip(&plan.stored) {
        if stored.is_empty() {
            continue;
        }
        let enough = JOB_CONTEXTS.max(JOB_COUNTS / stored.len());
        let bundles = shape.bundles_of(class, rank);
        let mut start = 0;
        let mut contexts = 0;
        for (end, &bundle) in (1..).zip(bundles) {
            contexts += shape.width(bundle);
            if contexts >= enough || end == bundles.len() {
                let new = new.split_off_mut(..contexts * stored.len()).expect("the plane has room");
                jobs.push(Job { bundles: &bundles[start..end], program, stored, new });
                start = end;
                contexts = 0;
            }
        }
    }
    debug_assert!(new.is_empty(), "the jobs fill the plane");
    jobs
}
