//! Takes a layer through the stages of a [`Schedule`].

use std::sync::Arc;

use num_bigint::BigUint;

use super::counts::{Workspace, MOST_GAIN};
use super::executor::Executor;
use super::front::Middle;
use super::join::{join, Meeting, Rule};
use super::key::{self, Key};
use super::layer::StagedLayer;
use super::plan::{PlanCache, StagePlan};
use super::saved;
use super::schedule::Schedule;
use super::work::Work;
use super::StagedError;
use crate::engine::goal::Goal;
use crate::engine::pivot::Pivot;
use crate::engine::seam::Seam;
use crate::puzzle::Id;
use crate::runtime::checkpoint::index::SavedLayer;
use crate::runtime::ranks::Parting;
use crate::runtime::{bytes_of, Pass, Result, RunError};

/// A smaller layer is done before another thread would have woken.
const WORTH_THREADS: usize = 1 << 15;
/// The plans that are kept may take as much memory as the counts, and this much more.
const PLAN_ALLOWANCE: usize = 2 << 20;
/// The next stage is planned while this one runs, if the memory would hold this one so many times.
const ROOM_TO_PLAN_AHEAD: u64 = 8;

/// A plan, or why there is none.
type Planned = Result<Arc<StagePlan>, StagedError>;

/// Gives `pass` the counts that the goal asks for. If a stage proves too long, it starts again with
/// shorter ones. That shows in the first rows, so little is lost.
pub(super) fn sweep(
    schedule: &mut Schedule<'_>,
    pass: &Pass<'_>,
    executor: Executor<'_>,
) -> Result<(), StagedError> {
    loop {
        let saved = pass.saved_layer();
        schedule.cut(saved.as_ref().map_or(0, |layer| layer.form.done));
        let outcome =
            Driver::new(schedule, saved.as_ref(), pass, executor).and_then(Driver::finish);
        if !(matches!(outcome, Err(StagedError::StageTooLong)) && schedule.shorten()) {
            return outcome;
        }
    }
}

/// A sweep under way.
struct Driver<'a> {
    schedule: &'a Schedule<'a>,
    pass: &'a Pass<'a>,
    executor: Executor<'a>,
    layer: StagedLayer,
    /// The number of spans that are done.
    stages: usize,
    /// The number of cells that are done.
    cells: usize,
    most_states: usize,
    plans: PlanCache,
    /// The plan for the next stage, if it was made beside the last.
    next_plan: Option<Planned>,
    workspace: Workspace,
    work: Work,
}

impl<'a> Driver<'a> {
    /// Starts from the `saved` layer, or else from the start. A span must begin there.
    fn new(
        schedule: &'a Schedule<'a>,
        saved: Option<&SavedLayer>,
        pass: &'a Pass<'a>,
        executor: Executor<'a>,
    ) -> Result<Self, StagedError> {
        let cells = saved.map_or(0, |layer| layer.form.done);
        let first = schedule.footprints.cells().start as usize + cells;
        let stages = schedule.spans.partition_point(|span| (span.cells.start as usize) < first);
        let layer = match saved {
            Some(saved) => saved::load(saved, schedule.spans[stages].local, pass)
                .map_err(RunError::in_loading)?,
            None => StagedLayer::first(pass.numbers, executor.run)?,
        };
        Ok(Self {
            schedule,
            pass,
            executor,
            most_states: layer.shape.states,
            layer,
            stages,
            cells,
            plans: PlanCache::default(),
            next_plan: None,
            workspace: Workspace::default(),
            work: Work::new(&schedule.footprints, cells),
        })
    }

    /// Goes on to the goal, and gives the pass its counts.
    fn finish(mut self) -> Result<(), StagedError> {
        let outcome = match self.schedule.goal {
            Goal::Prefixes(period) => self.count_prefixes(period),
            Goal::Halves(seam) => self.join_halves(seam),
            Goal::Turned(pivot) => self.join_turned(pivot),
        };
        let is_at_pivot =
            self.schedule.goal.pivot().is_some_and(|pivot| self.next_end() > pivot.shared().start);
        let is_alone = !self.executor.run.ranks().is_job();
        match outcome {
            Err(StagedError::StageTooLong) if is_at_pivot => Err(StagedError::PivotTooWide),
            Err(StagedError::OutOfMemory)
                if is_at_pivot && is_alone && !self.layer.counts.is_long =>
            {
                Err(StagedError::PivotTooWide)
            }
            Err(StagedError::OutOfMemory) => Err(self.remedy()),
            outcome => outcome,
        }
    }

    /// The cell after the stage that is under way, or else after the last.
    fn next_end(&self) -> Id {
        let spans = &self.schedule.spans;
        spans[self.stages.min(spans.len() - 1)].cells.end
    }

    fn count_prefixes(&mut self, period: usize) -> Result<(), StagedError> {
        let ranks = self.executor.run.ranks();
        while self.stages < self.schedule.spans.len() {
            let prefix = self.cells / period;
            self.advance_to((prefix + 1) * period)?;
            let share = match self.layer.shape.flush_state() {
                Some((rank, position)) if rank == ranks.own => {
                    self.layer.counts.get(position).ok_or(StagedError::Unsuited)?
                }
                _ => BigUint::ZERO,
            };
            self.record(prefix, ranks.sum(share)?)?;
        }
        Ok(())
    }

    fn join_halves(&mut self, seam: Seam) -> Result<(), StagedError> {
        self.advance_to(seam.shorter_half())?;
        let shorter_local = self.last_local();
        let mut shorter = None;
        if seam.longer_half() > seam.shorter_half() {
            let counts = self.layer.counts.copy(self.executor)?;
            shorter = Some(StagedLayer { shape: self.layer.shape.clone(), counts });
            self.advance_to(seam.longer_half())?;
        }
        if self.last_local() != shorter_local {
            // A shared cell was too far ahead of one of the spans to have a bit.
            return Err(StagedError::Unsuited);
        }
        let shorter = shorter.as_ref().unwrap_or(&self.layer);
        let whole_seam = !Key::MAX.unbounded_shl(seam.width() as u32);
        let meeting = Meeting { rule: Rule::Seam(whole_seam), local: shorter_local };
        let count = join(shorter, &self.layer, &meeting, &mut self.workspace, self.executor)?;
        self.record(0, count)
    }

    fn join_turned(&mut self, pivot: Pivot) -> Result<(), StagedError> {
        while let Some(span) = self.schedule.spans.get(self.stages) {
            if span.cells.start >= pivot.shared().start {
                // No plan recurs from here on, and the layers are at their largest.
                self.plans = PlanCache::default();
            }
            self.advance()?;
        }
        let middle = Middle::new(self.schedule.puzzle, pivot);
        let meeting = Meeting { rule: Rule::Pivot(middle), local: self.last_local() };
        let count = join(&self.layer, &self.layer, &meeting, &mut self.workspace, self.executor)?;
        self.record(0, count)
    }

    /// Starting again would not help the caller with a count, so any failure there is final.
    fn record(&self, position: usize, count: BigUint) -> Result<(), StagedError> {
        self.pass.record(position, count).map_err(StagedError::Run)
    }

    /// The local cells of the last stage, in the next stage's keys.
    fn last_local(&self) -> Key {
        let last = self.schedule.spans[..self.stages].last();
        last.map_or(0, |span| key::slide(span.local, span.cells.len()))
    }

    fn advance_to(&mut self, cells: usize) -> Result<(), StagedError> {
        while self.cells < cells {
            self.advance()?;
        }
        debug_assert_eq!(self.cells, cells, "a span ends at each stop");
        Ok(())
    }

    fn advance(&mut self) -> Result<(), StagedError> {
        let cells = &self.schedule.spans[self.stages].cells;
        let states = self.layer.shape.states;
        self.executor.run.report(
            cells.start as usize,
            self.schedule.puzzle.area(),
            states as u64,
        )?;
        if self.schedule.goal.can_pause_after(self.cells) {
            self.pass.pause(&|| saved::save(&self.layer, self.cells, self.pass))?;
        }
        // Ranks whose plans differed would wait for ever for each other's counts.
        self.executor.run.ranks().agree_on(states as u64)?;
        let uses_threads = self.executor.uses_threads && states >= WORTH_THREADS;
        let executor = Executor { uses_threads, ..self.executor };

        let (schedule, room) = (self.schedule, self.room_for_plans());
        let (plans, work) = (&mut self.plans, &mut self.work);
        let plan = self.next_plan.take().unwrap_or_else(|| {
            plans.get(&self.layer.shape, schedule, self.stages, room, work, executor)
        })?;
        if plan.gain > MOST_GAIN {
            return Err(StagedError::StageTooLong);
        }
        self.work.add_stage(&plan, cells.len(), self.layer.counts.planes.len());
        if (self.schedule.gives_up)(&self.work) {
            return Err(StagedError::Unsuited);
        }

        self.most_states = self.most_states.max(plan.after.states);
        self.run(&plan, executor)?;
        self.layer.shape = plan.after.clone();
        self.stages += 1;
        self.cells += cells.len();
        Ok(())
    }

    /// Takes the counts through a stage. Much of planning needs one thread, so the others do this
    /// meanwhile, unless they must talk to other ranks or the memory is short.
    fn run(&mut self, plan: &StagePlan, executor: Executor<'a>) -> Result<(), StagedError> {
        let (schedule, next, room) = (self.schedule, self.stages + 1, self.room_for_plans());
        let plans_ahead = executor.uses_threads
            && !executor.run.ranks().is_job()
            && schedule.is_needed(next)
            && ROOM_TO_PLAN_AHEAD * (room + plan.bytes()) as u64 <= executor.run.memory.limit();
        let Self { layer, workspace, plans, work, .. } = self;
        let mut advance = || layer.counts.advance(plan, workspace, executor);
        if !plans_ahead {
            return advance();
        }
        let plan_next = || plans.get(&plan.after, schedule, next, room, work, executor);
        let (next_plan, advanced) = executor.run.threads().join(plan_next, advance);
        self.next_plan = Some(next_plan);
        advanced
    }

    fn room_for_plans(&self) -> usize {
        let own_states = self.most_states / self.executor.run.ranks().count;
        bytes_of::<u64>(own_states * self.layer.counts.planes.len()) + PLAN_ALLOWANCE
    }

    /// What might get further, now that the memory has run out.
    fn remedy(&self) -> StagedError {
        let run = self.executor.run;
        // The merging sweep has no plans, but two layers with a key and a count for every state.
        let merged_bytes = bytes_of::<[u64; 4]>(self.most_states);
        if self.layer.counts.is_long {
            // The other ranks must be told, since they may have had room.
            match run.ranks().start_again() {
                Some(rank) => Parting::Failed(rank).into(),
                None => StagedError::CountsTooLong,
            }
        } else if merged_bytes as u64 <= run.memory.limit() && !run.ranks().is_job() {
            StagedError::Unsuited
        } else {
            StagedError::OutOfMemory
        }
    }
}
