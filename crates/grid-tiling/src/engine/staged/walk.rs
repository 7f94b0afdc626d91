//! Takes a layer through the stages of a [`Course`].
//!
//! Between two stages, a sweep is just a [`Layer`] and the number of cells that are done. The plans
//! are only a cache.

use std::sync::Arc;

use num_bigint::BigUint;

use super::counts::{Counts, Workspace, MOST_GAIN};
use super::course::Course;
use super::crew::Crew;
use super::join::join;
use super::key::{self, Key};
use super::plan::{Plan, Plans, SharedShape};
use super::saved;
use super::work::Work;
use super::Halt;
use crate::engine::goal::Goal;
use crate::engine::seam::Seam;
use crate::runtime::checkpoint::index::SavedLayer;
use crate::runtime::memory::bytes_of;
use crate::runtime::ranks::Parting;
use crate::runtime::run::RunError;
use crate::runtime::subproblem::Pass;

/// A smaller layer is done before another thread would have woken.
const WORTH_THREADS: usize = 1 << 15;
/// The plans that are kept may take as much memory as the counts, and this much more.
const PLAN_ALLOWANCE: usize = 2 << 20;

pub(super) struct Layer {
    pub(super) shape: Arc<SharedShape>,
    pub(super) counts: Counts,
}

/// A sweep under way.
pub(super) struct Walk<'a> {
    course: &'a Course<'a>,
    pass: &'a Pass<'a>,
    crew: Crew<'a>,
    layer: Layer,
    /// The number of spans that are done.
    stages: usize,
    /// The number of cells that are done.
    cells: usize,
    most_states: usize,
    plans: Plans,
    workspace: Workspace,
    work: Work,
}

impl<'a> Walk<'a> {
    /// A walk from the `saved` layer, or else from the start. A span must begin there.
    pub(super) fn new(
        course: &'a Course<'a>,
        saved: Option<&SavedLayer>,
        pass: &'a Pass<'a>,
        crew: Crew<'a>,
    ) -> Result<Self, Halt> {
        let cells = saved.map_or(0, |layer| layer.form.done);
        let first = course.footprints.cells().start as usize + cells;
        let stages = course.spans.partition_point(|span| (span.cells.start as usize) < first);
        let layer = match saved {
            Some(saved) => saved::load(saved, course.spans[stages].local, pass, crew)
                .map_err(RunError::in_loading)?,
            None => saved::first_layer(pass.numbers, crew)?,
        };
        Ok(Self {
            course,
            pass,
            crew,
            most_states: layer.shape.shape.states,
            layer,
            stages,
            cells,
            plans: Plans::default(),
            workspace: Workspace::default(),
            work: Work::new(&course.footprints, cells),
        })
    }

    /// Goes on to the goal, and gives the pass its counts.
    pub(super) fn finish(mut self) -> Result<(), Halt> {
        let outcome = match self.course.goal {
            Goal::Prefixes(period) => self.count_prefixes(period),
            Goal::Halves(seam) => self.join_halves(seam),
        };
        match outcome {
            Err(Halt::OutOfMemory) => Err(self.remedy()),
            outcome => outcome,
        }
    }

    fn count_prefixes(&mut self, period: usize) -> Result<(), Halt> {
        let ranks = self.crew.run.ranks();
        while self.stages < self.course.spans.len() {
            let prefix = self.cells / period;
            self.advance_to((prefix + 1) * period)?;
            let share = match self.layer.shape.shape.flush_state() {
                Some((rank, position)) if rank == ranks.own => {
                    self.layer.counts.get(position).ok_or(Halt::Unsuited)?
                }
                _ => BigUint::ZERO,
            };
            self.record(prefix, ranks.sum(share)?)?;
        }
        Ok(())
    }

    fn join_halves(&mut self, seam: Seam) -> Result<(), Halt> {
        self.advance_to(seam.shorter_half())?;
        let shorter_local = self.last_local();
        let mut shorter = None;
        if seam.longer_half() > seam.shorter_half() {
            let counts = self.layer.counts.copy(self.crew)?;
            shorter = Some(Layer { shape: self.layer.shape.clone(), counts });
            self.advance_to(seam.longer_half())?;
        }
        if self.last_local() != shorter_local {
            // A shared cell was too far ahead of one of the spans to have a bit.
            return Err(Halt::Unsuited);
        }
        let shorter = shorter.as_ref().unwrap_or(&self.layer);
        let whole_seam = !Key::MAX.unbounded_shl(seam.width() as u32);
        let workspace = &mut self.workspace;
        let count = join(shorter, &self.layer, whole_seam, shorter_local, workspace, self.crew)?;
        self.record(0, count)
    }

    /// Starting again would not help the caller with a count, so any failure there is final.
    fn record(&self, position: usize, count: BigUint) -> Result<(), Halt> {
        self.pass.record(position, count).map_err(Halt::RunError)
    }

    /// The local cells of the last stage, in the next stage's keys.
    fn last_local(&self) -> Key {
        let last = self.course.spans[..self.stages].last();
        last.map_or(0, |span| key::slide(span.local, span.cells.len()))
    }

    fn advance_to(&mut self, cells: usize) -> Result<(), Halt> {
        while self.cells < cells {
            self.advance()?;
        }
        debug_assert_eq!(self.cells, cells, "a span ends at each stop");
        Ok(())
    }

    fn advance(&mut self) -> Result<(), Halt> {
        let cells = &self.course.spans[self.stages].cells;
        let states = self.layer.shape.shape.states;
        self.crew.run.report(cells.start as usize, self.course.puzzle.area(), states as u64)?;
        if self.course.goal.can_pause_after(self.cells) {
            self.pass.pause(&|| saved::save(&self.layer, self.cells, self.pass))?;
        }
        // Ranks whose plans differed would wait for ever for each other's counts.
        self.crew.run.ranks().agree_on(states as u64)?;
        let uses_threads = self.crew.uses_threads && states >= WORTH_THREADS;
        let crew = Crew { uses_threads, ..self.crew };

        let plan = self.next_plan(crew)?;
        if plan.gain > MOST_GAIN {
            return Err(Halt::StageTooLong);
        }
        self.work.add_stage(&plan, cells.len(), self.layer.counts.planes.len());
        if (self.course.gives_up)(&self.work) {
            return Err(Halt::Unsuited);
        }

        self.layer.counts.advance(&plan, &mut self.workspace, crew)?;
        self.layer.shape = plan.after.clone();
        self.most_states = self.most_states.max(plan.after.shape.states);
        self.stages += 1;
        self.cells += cells.len();
        Ok(())
    }

    fn next_plan(&mut self, crew: Crew<'a>) -> Result<Arc<Plan>, Halt> {
        let Layer { shape, counts } = &self.layer;
        let stage = self.course.stage(self.stages);
        if let Some(plan) = self.plans.find(shape, &stage) {
            return Ok(plan);
        }
        let own_states = self.most_states / crew.run.ranks().count;
        let room = bytes_of::<u64>(own_states * counts.planes.len()) + PLAN_ALLOWANCE;
        let plan = self.plans.make(shape, &self.course.spans[self.stages], stage, room, crew)?;
        self.work.add_plan(&plan);
        Ok(plan)
    }

    /// What might get further, now that the memory has run out.
    fn remedy(&self) -> Halt {
        let run = self.crew.run;
        // The merging sweep has no plans, but two layers with a key and a count for every state.
        let merged_bytes = bytes_of::<[u64; 4]>(self.most_states);
        if self.layer.counts.is_long {
            // The other ranks must be told, since they may have had room.
            match run.ranks().start_again() {
                Some(rank) => Parting::Failed(rank).into(),
                None => Halt::CountsTooLong,
            }
        } else if merged_bytes as u64 <= run.memory.limit() && !run.ranks().is_job() {
            Halt::Unsuited
        } else {
            Halt::OutOfMemory
        }
    }
}
