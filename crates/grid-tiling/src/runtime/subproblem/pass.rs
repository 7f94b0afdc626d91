//! What an engine sees of a subproblem: where its counts go, and where it is saved.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use num_bigint::BigUint;
use web_time::Instant;

use super::{SavePlace, Subproblem};
use crate::runtime::checkpoint::index::{
    EntryKey, Label, LayerForm, Numbers, SavedLayer, Standing,
};
use crate::runtime::checkpoint::states::WriteStates;
use crate::runtime::checkpoint::store::count_bytes;
use crate::runtime::run_error::RunError;

/// A subproblem under way, with one kind of numbers.
pub(crate) struct Pass<'a> {
    pub(crate) subproblem: &'a Subproblem<'a>,
    pub(crate) numbers: Numbers,
    pub(super) output: &'a (dyn Fn(BigUint) -> Result<(), RunError> + Sync),
    /// The number of counts that have gone to the output.
    pub(super) recorded: AtomicUsize,
    /// Whether there has been a pause. At the first one, there is nothing new to save.
    pub(super) has_paused: AtomicBool,
}

impl Pass<'_> {
    /// Takes count number `position`, from 0. An engine that starts again may give one twice.
    pub(crate) fn record(&self, position: usize, count: BigUint) -> Result<(), RunError> {
        let recorded = self.recorded.load(Relaxed);
        if position < recorded {
            return Ok(());
        }
        if position > recorded {
            // The saved layer lies further on than the saved counts.
            return Err(self.subproblem.damaged());
        }
        self.recorded.store(recorded + 1, Relaxed);
        if let Some(place) = &self.subproblem.place {
            self.subproblem.run.memory.hold(count_bytes(&count))?;
            place.store.index().entries.entry(self.key()).or_default().counts.push(count.clone());
        }
        (self.output)(count)
    }

    /// The number of counts so far, with those that the checkpoint had.
    pub(crate) fn recorded(&self) -> usize {
        self.recorded.load(Relaxed)
    }

    /// Whether an engine that pauses only on request should do so now.
    pub(crate) fn wants_pause(&self) -> bool {
        let is_wanted =
            |place: &SavePlace<'_>| place.store.is_due() || self.subproblem.run.is_cancel_pending();
        self.subproblem.place.as_ref().is_some_and(is_wanted)
    }

    /// Calls `save` if it is time to, or if the run has been cancelled, which then stops it.
    pub(crate) fn pause(&self, save: &dyn Fn() -> Result<(), RunError>) -> Result<(), RunError> {
        const DUE: u64 = 1;
        const CANCELLED: u64 = 2;
        let Some(SavePlace { store, .. }) = self.subproblem.place else { return Ok(()) };
        let run = self.subproblem.run;
        let own = DUE * u64::from(store.is_due()) + CANCELLED * u64::from(run.is_cancel_pending());
        let reasons = run.ranks().union(own)?;

        let has_news = self.has_paused.swap(true, Relaxed);
        if !has_news {
            // From now on the engine stops only here, since half a step could not be saved.
            run.defer_cancelling();
        }
        if reasons != 0 && has_news {
            let start = Instant::now();
            save()?;
            store.commit()?;
            store.restart_clock(start);
            log::debug!("saved the checkpoint in {:.1?}", start.elapsed());
        }
        if reasons & CANCELLED != 0 {
            return Err(RunError::Cancelled);
        }
        Ok(())
    }

    /// The subproblem's cells, in the order of their numbers.
    pub(crate) fn labels(&self) -> &[Label] {
        &self.subproblem.place().labels
    }

    /// Saves a sweep, or a search that has `found` so many tilings, during a pause. `write` gives
    /// the states that this rank holds.
    pub(crate) fn save(
        &self,
        found: Option<BigUint>,
        form: &LayerForm,
        write: WriteStates<'_>,
    ) -> Result<(), RunError> {
        let SavePlace { store, labels, .. } = self.subproblem.place();
        let (number, files) = store.write_states(write)?;
        let layer = SavedLayer { order: labels.clone(), form: form.clone(), number, files };
        let standing = match found {
            Some(found) => Standing::Searching(found, layer),
            None => Standing::Sweeping(layer),
        };
        store.index().set_standing(self.key(), standing);
        Ok(())
    }

    pub(crate) fn saved_layer(&self) -> Option<SavedLayer> {
        self.subproblem.find(|numbers, standing| match standing {
            Standing::Sweeping(layer) if numbers == self.numbers => Some(layer.clone()),
            _ => None,
        })
    }

    pub(crate) fn saved_search(&self) -> Option<(BigUint, SavedLayer)> {
        self.subproblem.find(|numbers, standing| match standing {
            Standing::Searching(found, layer) if numbers == self.numbers => {
                Some((found.clone(), layer.clone()))
            }
            _ => None,
        })
    }

    /// Shows `visit` the key and the count of every state of a saved layer, in no set order.
    pub(crate) fn read_states(
        &self,
        layer: &SavedLayer,
        mut visit: impl FnMut(&[u64], &[u64]) -> Result<(), RunError>,
    ) -> Result<(), RunError> {
        let key_words = layer.form.key_words();
        let state_words = layer.form.state_words();
        self.subproblem.place().store.read_states(layer, &mut |words| {
            // The layer is saved already, so there is no reason to wait for a pause.
            if self.subproblem.run.is_cancel_pending() {
                return Err(RunError::Cancelled);
            }
            for state in words.chunks_exact(state_words) {
                let (key, count) = state.split_at(key_words);
                visit(key, count)?;
            }
            Ok(())
        })
    }

    fn key(&self) -> EntryKey {
        EntryKey { subproblem: self.subproblem.place().hash, numbers: self.numbers }
    }
}

impl Drop for Pass<'_> {
    fn drop(&mut self) {
        if self.has_paused.load(Relaxed) {
            self.subproblem.run.allow_cancelling();
        }
    }
}
