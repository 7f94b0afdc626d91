//! Takes a sweep from one layer to the next.

use std::ops::Range;
use std::sync::Arc;

use super::batch::Batch;
use super::layer::{Block, Layer};
use super::layout::Layout;
use super::merge::Merger;
use super::plan::Plan;
use super::planner::Planner;
use super::saved::KeyMeaning;
use super::sums::Adder;
use super::writer::Writer;
use crate::engine::spares::Spares;
use crate::math::bits::Bits;
use crate::puzzle::parts::Part;
use crate::puzzle::{Id, Puzzle};
use crate::runtime::run::{Run, RunError};
use crate::runtime::subproblem::Pass;

/// A sweep with fewer estimated states than this is over before threads would have started.
const WORTH_THREADS: f64 = 200_000.0;
/// More pieces than threads even out the work; each leaves a block partly empty.
const PIECES_PER_THREAD: usize = 4;

/// What the steps of one sweep share. `K` is the type of its keys.
pub(super) struct Sweep<'a, K> {
    pub(super) run: &'a Run<'a>,
    puzzle: &'a Puzzle,
    layout: Arc<Layout>,
    cells: Range<Id>,
    adder: &'a dyn Adder<K>,
    uses_threads: bool,
    spare_blocks: Spares<Block<K>>,
    spare_mergers: Spares<Merger<K>>,
}

impl<'a, K: Bits> Sweep<'a, K> {
    pub(super) fn new(
        puzzle: &'a Puzzle,
        layout: Arc<Layout>,
        part: &Part,
        adder: &'a dyn Adder<K>,
        run: &'a Run<'a>,
    ) -> Self {
        debug_assert!(layout.bits() <= K::WIDTH, "a state fits its key");
        Self {
            run,
            puzzle,
            layout,
            cells: part.cells.clone(),
            adder,
            uses_threads: part.cost.states() > WORTH_THREADS,
            spare_blocks: Spares::default(),
            spare_mergers: Spares::default(),
        }
    }

    /// The steps in the whole sweep, one for each cell.
    pub(super) fn steps(&self) -> usize {
        self.cells.len()
    }

    /// Does `work` on the pool if the sweep uses threads, so that its steps need not wake them.
    pub(super) fn enter<R: Send>(&self, work: impl FnOnce() -> R + Send) -> R {
        self.run.threads().enter_if(self.uses_threads, work)
    }

    /// A planner at the first cell, and the layer that holds only the empty tiling.
    pub(super) fn start(&self) -> Result<(Planner<K>, Layer<K>), RunError> {
        let planner = Planner::new(self.puzzle, self.layout.clone(), self.cells.clone());
        let key = self.layout.counters.unused();
        let block = self.adder.first_block(key, &self.run.memory)?;
        Ok((planner, Layer::single(block)))
    }

    /// Like [`start`](Self::start), but at the layer that `pass` has saved, if there is one.
    pub(super) fn resume(
        &self,
        pass: Option<&Pass<'_>>,
    ) -> Result<(Planner<K>, Layer<K>), RunError> {
        let (mut planner, first) = self.start()?;
        let Some((pass, saved)) = pass.zip(pass.and_then(Pass::saved_layer)) else {
            return Ok((planner, first));
        };
        let mut plan = Plan::default();
        for _ in 0..saved.form.done {
            planner.plan_next(self.puzzle, &mut plan, 0);
        }
        let loaded = self.keys_at(&planner).load(&saved, pass, &self.run.memory);
        let mut layer = loaded.map_err(RunError::in_loading)?;
        self.make_room(&mut layer)?;
        Ok((planner, layer))
    }

    pub(super) fn steps_done(&self, planner: &Planner<K>) -> usize {
        (planner.cell() - self.cells.start) as usize
    }

    /// Goes on from `layer` until so many `steps` are done in all. Pauses for `pass` before each.
    pub(super) fn advance_to(
        &self,
        steps: usize,
        planner: &mut Planner<K>,
        plan: &mut Plan<K>,
        mut layer: Layer<K>,
        pass: Option<&Pass<'_>>,
    ) -> Result<Layer<K>, RunError> {
        while self.steps_done(planner) < steps {
            if let Some(pass) = pass {
                pass.pause(&|| self.keys_at(planner).save(&layer, pass))?;
            }
            layer = self.advance_by(1, planner, plan, layer)?;
        }
        Ok(layer)
    }

    /// Takes so many `steps` from `layer`, and uses the memory of each old layer again.
    pub(super) fn advance_by(
        &self,
        steps: usize,
        planner: &mut Planner<K>,
        plan: &mut Plan<K>,
        mut layer: Layer<K>,
    ) -> Result<Layer<K>, RunError> {
        for _ in 0..steps {
            let next = self.advance(planner, plan, &layer)?;
            self.recycle(layer);
            layer = next;
        }
        Ok(layer)
    }

    /// Plans the next cell into `plan`, and returns the layer that follows `layer`.
    pub(super) fn advance(
        &self,
        planner: &mut Planner<K>,
        plan: &mut Plan<K>,
        layer: &Layer<K>,
    ) -> Result<Layer<K>, RunError> {
        let states = layer.len();
        self.run.report(planner.cell() as usize, self.puzzle.area(), states as u64)?;
        planner.plan_next(self.puzzle, plan, states);

        let _segments_claim = self.run.memory.reserve(Batch::footprint(plan, layer))?;
        let whole = Batch::whole(plan, layer);
        let is_worth_sharing = whole.candidates() > 2 * self.layout.smallest_piece(layer.words());
        let blocks = if self.uses_threads && is_worth_sharing {
            self.sum_on_threads(whole)?
        } else {
            self.sum(whole)?
        };

        let mut next = Layer::new(blocks, layer.words());
        debug_assert!(next.keys().is_sorted_by(|one, other| one < other), "keys rise strictly");
        debug_assert!(
            next.keys().all(|key| !key.meets(plan.origin_bits | plan.guards)),
            "no key keeps its origin, or has used too many copies"
        );
        self.make_room(&mut next)?;
        Ok(next)
    }

    /// Widens the values of `layer` if the sums of the next step could overflow.
    fn make_room(&self, layer: &mut Layer<K>) -> Result<(), RunError> {
        let words = self.adder.words_needed(layer, self.layout.most_transitions());
        if words > layer.words() {
            layer.widen(words, &self.run.memory)?;
        }
        Ok(())
    }

    /// What the keys mean before the planner's next step.
    fn keys_at(&self, planner: &Planner<K>) -> KeyMeaning<'_> {
        let position = |&cell: &Id| (cell - self.cells.start) as usize;
        KeyMeaning {
            done: self.steps_done(planner),
            window: planner.window().iter().map(position).collect(),
            counters: &self.layout.counters,
            counter_forms: self.puzzle.counter_forms(),
        }
    }

    pub(super) fn recycle(&self, layer: Layer<K>) {
        self.spare_blocks.give(layer.into_blocks());
    }

    /// Like [`sum`](Self::sum), with a few pieces for each thread.
    fn sum_on_threads(&self, whole: Batch<'_, K>) -> Result<Vec<Block<K>>, RunError> {
        let threads = self.run.threads();
        let even_share = whole.candidates() / (PIECES_PER_THREAD * threads.count());
        let most_candidates = even_share.max(self.layout.smallest_piece(whole.words));
        let mut pieces = Vec::new();
        whole.split(most_candidates, usize::MAX, &mut |piece| {
            pieces.push(piece);
            Ok(())
        })?;
        let mut blocks = Vec::new();
        for sums in threads.map(pieces, |piece| self.sum(piece)) {
            blocks.append(&mut sums?);
        }
        Ok(blocks)
    }

    /// The states that one piece of a step leads to. It is done in batches that fit the cache.
    fn sum(&self, piece: Batch<'_, K>) -> Result<Vec<Block<K>>, RunError> {
        let memory = &self.run.memory;
        let mut writer = Writer::new(&piece, self.adder, &self.spare_blocks, memory);
        let mut merger = self.spare_mergers.take();
        piece.split(self.layout.batch_size::<K>(), self.layout.most_segments(), &mut |batch| {
            self.run.stop_if_cancelled()?;
            let successors = merger.successors(&batch, memory)?;
            Ok(writer.add(successors, &batch)?)
        })?;
        self.spare_mergers.give([merger]);
        Ok(writer.finish())
    }
}
