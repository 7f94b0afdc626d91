//! Takes a sweep from one layer to the next.

use std::iter;
use std::ops::Range;
use std::sync::Arc;

use super::batch::Batch;
use super::layer::{Block, Layer, States};
use super::layout::Layout;
use super::merge::Merger;
use super::plan::Plan;
use super::planner::Planner;
use super::saved::KeyMeaning;
use super::sums::Adder;
use super::writer::Writer;
use crate::engine::spares::Spares;
use crate::math::bits::Bits;
use crate::puzzle::{Id, Part, Puzzle};
use crate::runtime::{Pass, Result, Run, RunError};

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

/// How far a sweep has got.
pub(super) struct Cursor<K> {
    pub(super) planner: Planner<K>,
    /// The last step's plan, whose memory the next one uses.
    pub(super) plan: Plan<K>,
    pub(super) layer: Layer<K>,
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

    /// The first cell, and the layer that holds only the empty tiling.
    pub(super) fn start(&self) -> Result<Cursor<K>> {
        let planner = Planner::new(self.puzzle, self.layout.clone(), self.cells.clone());
        let key = self.layout.counters.key_with(iter::repeat(0)).expect("no supply is below 0");
        let one = self.adder.stored_one();
        let state = States { keys: &[key], values: &one, words: one.len() };
        // The empty tiling is far from overflowing, so it has no high bits that matter.
        let layer = Layer::new(vec![Block::copy_of(state, 0, &self.run.memory)?], one.len());
        Ok(Cursor { planner, plan: Plan::default(), layer })
    }

    /// Like [`start`](Self::start), but at the layer that `pass` has saved, if there is one.
    pub(super) fn resume(&self, pass: &Pass<'_>) -> Result<Cursor<K>> {
        let mut cursor = self.start()?;
        if let Some(saved) = pass.saved_layer() {
            for _ in 0..saved.form.done {
                cursor.planner.plan_next(self.puzzle, &mut cursor.plan, 0);
            }
            let loaded = self.keys_at(&cursor.planner).load(&saved, pass, &self.run.memory);
            cursor.layer = loaded.map_err(RunError::in_loading)?;
            self.make_room(&mut cursor.layer)?;
        }
        Ok(cursor)
    }

    pub(super) fn steps_done(&self, planner: &Planner<K>) -> usize {
        (planner.cell() - self.cells.start) as usize
    }

    /// Goes on until so many `steps` are done in all. With a `pass`, it pauses before each.
    pub(super) fn advance_to(
        &self,
        steps: usize,
        Cursor { planner, plan, layer }: &mut Cursor<K>,
        pass: Option<&Pass<'_>>,
    ) -> Result<()> {
        while self.steps_done(planner) < steps {
            if let Some(pass) = pass {
                pass.pause(&|| self.keys_at(planner).save(layer, pass))?;
            }
            let next = self.advance(planner, plan, layer)?;
            self.recycle(std::mem::replace(layer, next));
        }
        Ok(())
    }

    /// Plans the next cell into `plan`, and returns the layer that follows `layer`.
    pub(super) fn advance(
        &self,
        planner: &mut Planner<K>,
        plan: &mut Plan<K>,
        layer: &Layer<K>,
    ) -> Result<Layer<K>> {
        let states = layer.len();
        self.run.report(planner.cell() as usize, self.puzzle.area(), states as u64)?;
        planner.plan_next(self.puzzle, plan, states);

        let _segments_claim = self.run.memory.reserve(Batch::footprint(plan, layer))?;
        let whole = Batch::whole(plan, layer);
        let blocks = self.sum_in_pieces(whole)?;

        let mut next = Layer::new(blocks, layer.words);
        debug_assert!(next.keys().is_sorted_by(|one, other| one < other), "keys rise strictly");
        debug_assert!(
            next.keys().all(|key| !key.meets(plan.origin_bits | plan.guards)),
            "no key keeps its origin, or has used too many copies"
        );
        self.make_room(&mut next)?;
        Ok(next)
    }

    /// Widens the values of `layer` if the sums of the next step could overflow.
    fn make_room(&self, layer: &mut Layer<K>) -> Result<()> {
        let terms = self.layout.most_transitions;
        let words = self.adder.words_for_sum(layer.words, layer.high_bits(), terms);
        if words > layer.words {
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

    /// The states that a step leads to. A large one is cut into a few pieces for each thread.
    fn sum_in_pieces(&self, whole: Batch<'_, K>) -> Result<Vec<Block<K>>> {
        let smallest_piece = self.layout.smallest_piece(whole.words);
        if !self.uses_threads || whole.candidates <= 2 * smallest_piece {
            return self.sum(whole);
        }
        let threads = self.run.threads();
        let even_share = whole.candidates / (PIECES_PER_THREAD * threads.count());
        let mut pieces = Vec::new();
        whole.split(even_share.max(smallest_piece), usize::MAX, &mut |piece| {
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
    fn sum(&self, piece: Batch<'_, K>) -> Result<Vec<Block<K>>> {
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
