//! All that a stage does to a layer of one shape, and a cache that lets later rows do it again.
//!
//! A plan knows nothing of the counts. Once a board's layers have filled up, their shapes repeat
//! every few rows, and the sweep goes round the same plans:
//!
//! ```text
//! shape 0 -> shape 1 -> shape 2 -> shape 3 -> shape 4
//!                          ^                     |
//!                          +---------------------+
//! ```

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::delivery::Delivery;
use super::executor::Executor;
use super::graph::StageGraph;
use super::program::{Compiler, Program, Slot};
use super::regroup::{regroup, Regrouped};
use super::schedule::Schedule;
use super::shape::{ClaimedShape, Class, Shape};
use super::stage::Stage;
use super::work::Work;
use super::StagedError;
use crate::engine::spares::Spares;

pub(super) struct StagePlan {
    stage: Stage,
    pub(super) before: Arc<ClaimedShape>,
    pub(super) after: Arc<ClaimedShape>,
    /// One for each class of `before`.
    pub(super) programs: Vec<Program>,
    /// For each class, the slots of its outputs in the order in which they are stored.
    pub(super) stored: Vec<Vec<Slot>>,
    /// No count is a sum of more old counts than this, with repeats.
    pub(super) gain: u64,
    /// The number of nodes in the stage's graph.
    pub(super) nodes: usize,
    /// `None` if no counts move, as when there is only one rank.
    pub(super) delivery: Option<Delivery>,
}

impl StagePlan {
    fn new(
        before: &Arc<ClaimedShape>,
        stage: Stage,
        executor: Executor<'_>,
    ) -> Result<Self, StagedError> {
        let memory = &executor.run.memory;
        let shape: &Shape = before;
        let graph = StageGraph::new(shape, &stage, memory)?;
        let compilers = Spares::<Compiler>::default();
        let compile = |class: &Class| -> Result<_, StagedError> {
            executor.run.stop_if_cancelled()?;
            let mut compiler = compilers.take();
            let compiled = compiler.compile(graph.inputs(shape, class), &graph, memory)?;
            compilers.give([compiler]);
            Ok(compiled)
        };
        let mut programs = Vec::new();
        let mut outputs = Vec::new();
        for compiled in executor.map(shape.classes.iter().collect(), compile) {
            let (program, class_outputs) = compiled?;
            programs.push(program);
            outputs.push(class_outputs);
        }
        let Regrouped { shape, stored, claim } = regroup(shape, &stage, &graph, outputs, memory)?;
        let after = Arc::new(ClaimedShape { shape, claim });
        let (gain, nodes) = (graph.gain, graph.len());
        let mut delivery = None;
        if !before.spread.stays {
            delivery = Some(Delivery::new(before, executor.run.ranks(), memory)?);
        }
        Ok(Self { stage, before: before.clone(), after, programs, stored, gain, nodes, delivery })
    }

    pub(super) fn bytes(&self) -> usize {
        let programs: usize = self.programs.iter().map(|program| program.claim.bytes()).sum();
        programs + self.after.claim.bytes() + self.delivery.as_ref().map_or(0, Delivery::bytes)
    }
}

/// The plans that may be needed again.
///
/// While the layers still grow, no plan is used twice. So only the latest plan for a stage is kept,
/// and those that were made for a layer of a size that had come before.
#[derive(Default)]
pub(super) struct PlanCache {
    kept: Vec<CachedPlan>,
    /// The size of each layer that has been planned for, with the local cells of its stage.
    seen: FxHashSet<(u64, u64)>,
}

struct CachedPlan {
    plan: Arc<StagePlan>,
    bytes: usize,
    is_lasting: bool,
}

/// More plans than this take too long to look through.
const MOST_KEPT: usize = 256;
/// A plan that may never be used again is kept only if there is room for so many like it.
const GUESSES: usize = 16;

impl PlanCache {
    /// The plan for the stage with this `index`. A new one adds to the `work`. It is kept if its span
    /// recurs, in place of older ones if they would take more than so many `bytes` together.
    pub(super) fn get(
        &mut self,
        before: &Arc<ClaimedShape>,
        schedule: &Schedule<'_>,
        index: usize,
        bytes: usize,
        work: &mut Work,
        executor: Executor<'_>,
    ) -> Result<Arc<StagePlan>, StagedError> {
        let (span, stage) = (&schedule.spans[index], schedule.stage(index));
        if let Some(plan) = self.find(before, &stage) {
            return Ok(plan);
        }
        self.kept.retain(|kept| kept.is_lasting || kept.plan.stage != stage);
        let plan = Arc::new(StagePlan::new(before, stage, executor)?);
        work.add_plan(&plan);
        if span.recurs {
            let is_lasting = !self.seen.insert((before.states as u64, span.local));
            let kept = CachedPlan { plan: plan.clone(), bytes: plan.bytes(), is_lasting };
            let most = if is_lasting { bytes } else { bytes / GUESSES };
            if kept.bytes <= most {
                self.kept.push(kept);
            }
            while self.kept.len() > MOST_KEPT || self.bytes() > bytes {
                self.kept.remove(0);
            }
        }
        Ok(plan)
    }

    fn find(&self, before: &Arc<ClaimedShape>, stage: &Stage) -> Option<Arc<StagePlan>> {
        let starts_right = |plan: &StagePlan| {
            Arc::ptr_eq(&plan.before, before) || plan.before.shape == before.shape
        };
        let mut plans = self.kept.iter().map(|kept| &kept.plan);
        plans.find(|plan| plan.stage == *stage && starts_right(plan)).cloned()
    }

    fn bytes(&self) -> usize {
        self.kept.iter().map(|kept| kept.bytes).sum()
    }
}
