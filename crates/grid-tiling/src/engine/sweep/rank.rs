//! Finds the tiling that has a given number, from 0 up to the count.
//!
//! A state's count is the sum of its predecessors' counts. So a number below it falls to exactly
//! one predecessor, as a smaller number, and so on back to the first layer. Different numbers give
//! different tilings and no walk meets a dead end: a uniform number is a uniform tiling.
//!
//! Of `n` layers only every √n-th is kept. The rest are swept again, a stretch at a time, once for
//! a whole batch of numbers.

use std::sync::Arc;

use num_bigint::BigUint;

use super::layer::Layer;
use super::layout::{with_keys, Layout};
use super::plan::Plan;
use super::planner::Planner;
use super::step::Sweep;
use crate::math::arithmetic::{limbs, Exact};
use crate::math::bits::Bits;
use crate::puzzle::{Id, Part, Puzzle};
use crate::runtime::{Result, Run};

/// The tilings of a part of a puzzle, numbered.
pub(crate) struct Numbering {
    count: BigUint,
    history: Box<dyn Unrank>,
}

impl Numbering {
    /// Sweeps `part`. With `most_key_words`, it gives `None` once the keys of all its layers add up
    /// to so many words.
    pub(crate) fn new(
        puzzle: &Puzzle,
        part: &Part,
        most_key_words: Option<u64>,
        run: &Run<'_>,
    ) -> Result<Option<Self>> {
        let layout = Arc::new(Layout::new(puzzle, part.cells.clone(), part.cells.len()));
        with_keys!(layout, Key => {
            let sweep = Sweep::<Key>::new(puzzle, layout.clone(), part, &Exact, run);
            let words_per_key = (size_of::<Key>() / size_of::<u64>()) as u64;
            let most_states = most_key_words.map_or(u64::MAX, |words| words / words_per_key);
            let (part, stretches, ends) = (part.clone(), Vec::new(), Vec::new());
            let mut history = History { layout, part, stretches, ends };
            let count = sweep.enter(|| history.record(&sweep, most_states))?;
            Ok(count.map(|count| Self { count, history: Box::new(history) }))
        })
    }

    pub(crate) fn count(&self) -> &BigUint {
        &self.count
    }

    /// The placements of each tiling, in falling order. Every number must be below the count.
    pub(crate) fn tilings(
        &self,
        numbers: Vec<BigUint>,
        puzzle: &Puzzle,
        run: &Run<'_>,
    ) -> Result<Vec<Vec<Id>>> {
        self.history.tilings(numbers, puzzle, run)
    }
}

/// A [`History`], whatever the width of its keys.
trait Unrank: Send + Sync {
    fn tilings(
        &self,
        numbers: Vec<BigUint>,
        puzzle: &Puzzle,
        run: &Run<'_>,
    ) -> Result<Vec<Vec<Id>>>;
}

/// What is kept of a sweep in order to walk back through it.
struct History<K> {
    layout: Arc<Layout>,
    part: Part,
    stretches: Vec<Stretch<K>>,
    /// The last layer's states that are tilings, with their counts.
    ends: Vec<(K, BigUint)>,
}

/// Some consecutive steps, and the layer that they start from.
struct Stretch<K> {
    planner: Planner<K>,
    layer: Layer<K>,
    steps: usize,
}

impl<K: Bits> History<K> {
    /// Does the sweep and gives its count, unless its layers would have more than `most_states` in all.
    fn record(&mut self, sweep: &Sweep<'_, K>, most_states: u64) -> Result<Option<BigUint>> {
        let mut cursor = sweep.start()?;
        let mut states_left = most_states;
        let stride = sweep.steps().isqrt().max(1);
        for done in (0..sweep.steps()).step_by(stride) {
            let steps = stride.min(sweep.steps() - done);
            let kept = cursor.layer.copy(&sweep.run.memory)?;
            self.stretches.push(Stretch { planner: cursor.planner.clone(), layer: kept, steps });
            for step in 1..=steps {
                sweep.advance_to(done + step, &mut cursor, None)?;
                let states = cursor.layer.len() as u64;
                // Giving up while a layer is still a small share keeps a hopeless sweep small.
                if states > states_left / stride as u64 {
                    return Ok(None);
                }
                states_left -= states;
            }
        }
        for (key, stored) in cursor.planner.finished(&cursor.layer) {
            self.ends.push((key, limbs::number(stored)));
        }
        Ok(Some(self.ends.iter().map(|(_, count)| count).sum()))
    }

    /// The walk that starts from the end of the tiling with this `number`.
    fn start_walk(&self, mut number: BigUint) -> Trace<K> {
        for (key, count) in &self.ends {
            if falls_to(&mut number, count) {
                return Trace { key: *key, number, placements: Vec::new() };
            }
        }
        unreachable!("the number is below the count")
    }

    /// Sweeps a stretch again, keeping every layer, and takes the `walks` back to its start.
    fn walk_back(sweep: &Sweep<'_, K>, stretch: &Stretch<K>, walks: &mut [Trace<K>]) -> Result<()> {
        let mut planner = stretch.planner.clone();
        // Each step's plan, and the layer after it.
        let mut steps: Vec<(Plan<K>, Layer<K>)> = Vec::new();
        for _ in 0..stretch.steps {
            let mut plan = Plan::default();
            let before = steps.last().map_or(&stretch.layer, |(_, layer)| layer);
            let after = sweep.advance(&mut planner, &mut plan, before)?;
            steps.push((plan, after));
        }
        while let Some((plan, after)) = steps.pop() {
            sweep.recycle(after);
            let before = steps.last().map_or(&stretch.layer, |(_, layer)| layer);
            for walk in walks.iter_mut() {
                walk.undo(&plan, before);
            }
        }
        Ok(())
    }
}

impl<K: Bits> Unrank for History<K> {
    fn tilings(
        &self,
        numbers: Vec<BigUint>,
        puzzle: &Puzzle,
        run: &Run<'_>,
    ) -> Result<Vec<Vec<Id>>> {
        let sweep = Sweep::new(puzzle, self.layout.clone(), &self.part, &Exact, run);
        let mut walks = Vec::with_capacity(numbers.len());
        for number in numbers {
            walks.push(self.start_walk(number));
        }
        sweep.enter(|| {
            self.stretches
                .iter()
                .rev()
                .try_for_each(|stretch| Self::walk_back(&sweep, stretch, &mut walks))
        })?;
        let mut tilings = Vec::with_capacity(walks.len());
        for walk in walks {
            debug_assert_eq!(walk.number, BigUint::ZERO, "there is one way to reach the start");
            tilings.push(walk.placements);
        }
        Ok(tilings)
    }
}

/// The way back from a finished tiling: a state, and which of the ways to reach it is meant.
struct Trace<K> {
    key: K,
    number: BigUint,
    placements: Vec<Id>,
}

impl<K: Bits> Trace<K> {
    /// Goes back over one step, to a state of the layer `before` it.
    fn undo(&mut self, plan: &Plan<K>, before: &Layer<K>) {
        let successor = plan.slide_back(self.key);
        for transition in &plan.transitions {
            let Some(key) = transition.predecessor(successor) else { continue };
            if plan.traps_of(transition).iter().any(|trap| successor & trap.around == trap.walls) {
                continue;
            }
            let Some(count) = before.value_of(key) else { continue };
            if falls_to(&mut self.number, &limbs::number(count)) {
                self.key = key;
                self.placements.extend(transition.placement);
                return;
            }
        }
        unreachable!("a state's count is the sum of its predecessors' counts")
    }
}

/// Whether `number` is among the next `count` numbers. If it is not, those are taken off it.
fn falls_to(number: &mut BigUint, count: &BigUint) -> bool {
    if *number < *count {
        return true;
    }
    *number -= count;
    false
}
