//! One engine's work on one puzzle, as the checkpoint knows it.
//!
//! An engine gives its counts to a [`Pass`], and [pauses](Pass::pause) wherever it could be saved.
//! If the run has no checkpoint, a pass only hands the counts on.

mod pass;

use std::sync::Mutex;

use num_bigint::BigUint;
use web_time::Instant;

use crate::runtime::checkpoint::index::{EntryKey, Label, Numbers, Standing};
use crate::runtime::checkpoint::store::{Store, ENTRY_BYTES, INDEX_COPIES};
use crate::runtime::memory::{bytes_of, Claim, OutOfMemory};
use crate::runtime::run::Run;
use crate::runtime::run_error::RunError;
use crate::runtime::threads::lock;
pub(crate) use pass::Pass;

/// Takes the counts of a subproblem, in order. An error ends the run.
pub(crate) type Record<'r> = &'r mut (dyn FnMut(BigUint) -> Result<(), RunError> + Send);

/// The one count that `work` records.
pub(crate) fn only_count(
    work: impl FnOnce(Record<'_>) -> Result<(), RunError>,
) -> Result<BigUint, RunError> {
    let mut only = BigUint::ZERO;
    work(&mut |count| {
        only = count;
        Ok(())
    })?;
    Ok(only)
}

pub(crate) struct Subproblem<'a> {
    pub(crate) run: &'a Run<'a>,
    place: Option<SavePlace<'a>>,
}

/// A subproblem's place in the checkpoint.
struct SavePlace<'a> {
    store: &'a Store<'a>,
    hash: u64,
    /// The subproblem's cells, in the order of their numbers.
    labels: Vec<Label>,
    _claim: Claim,
}

impl<'a> Subproblem<'a> {
    /// A subproblem that is never saved.
    pub(crate) fn unsaved(run: &'a Run<'a>) -> Self {
        Self { run, place: None }
    }

    /// One that is saved in `store`. Two with the same `hash` must have the same counts.
    pub(crate) fn saved(
        run: &'a Run<'a>,
        store: &'a Store<'a>,
        hash: u64,
        labels: Vec<Label>,
    ) -> Result<Self, OutOfMemory> {
        let _claim = run.memory.reserve(bytes_of::<Label>(labels.len() * (1 + INDEX_COPIES)))?;
        Ok(Self { run, place: Some(SavePlace { store, hash, labels, _claim }) })
    }

    /// The order of the cells in the subproblem's saved layer, if that is not their order now.
    pub(crate) fn other_order(&self) -> Option<Vec<Label>> {
        let labels = &self.place.as_ref()?.labels;
        self.find(|_, standing| match standing {
            Standing::Sweeping(layer) if layer.order != *labels => Some(layer.order.clone()),
            _ => None,
        })
    }

    /// The cells that the subproblem's saved layer has passed, if it has one.
    pub(crate) fn cells_done(&self) -> Option<usize> {
        self.find(|_, standing| match standing {
            Standing::Sweeping(layer) => Some(layer.form.done),
            _ => None,
        })
    }

    pub(crate) fn has_saved_search(&self) -> bool {
        self.find(|_, it| matches!(it, Standing::Searching(..)).then_some(())).is_some()
    }

    /// Whether an earlier run had turned from exact counts to remainders.
    pub(crate) fn has_turned_to_remainders(&self) -> bool {
        // The entry for exact counts is the first.
        let found = self.find(|numbers, standing| match (numbers, standing) {
            (Numbers::Exact, Standing::Sweeping(_)) => Some(false),
            (Numbers::Rounded, Standing::Sweeping(_) | Standing::Finished) => Some(true),
            _ => None,
        });
        found == Some(true)
    }

    /// The count of a subproblem that has only one. `work` finds it, unless the checkpoint has it.
    pub(crate) fn count(
        &self,
        numbers: Numbers,
        work: impl FnOnce(&Pass<'_>) -> Result<BigUint, RunError>,
    ) -> Result<BigUint, RunError> {
        only_count(|record| self.pass(numbers, record, |pass| pass.record(0, work(pass)?)))
    }

    /// Gives `record` all the counts as such `numbers`: first those that the checkpoint
    /// has, and then, unless those are all, the ones that `work` finds.
    pub(crate) fn pass<E: From<RunError>>(
        &self,
        numbers: Numbers,
        record: Record<'_>,
        work: impl FnOnce(&Pass<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let Some(SavePlace { store, hash, .. }) = self.place else {
            return self.work_on(numbers, 0, record, work);
        };
        let key = EntryKey { subproblem: hash, numbers };
        if !store.index().entries.contains_key(&key) {
            self.run.memory.hold(ENTRY_BYTES).map_err(RunError::from)?;
        }
        let known = store.index().entries.entry(key).or_default().counts.len();
        for position in 0..known {
            // `record` may start another subproblem, so the index must not be locked while it runs.
            let count = store.index().entries[&key].counts[position].clone();
            record(count)?;
        }
        if store.index().entries[&key].standing == Standing::Finished {
            return Ok(());
        }

        self.work_on(numbers, known, record, work)?;

        let start = Instant::now();
        let has_dropped_layer = store.index().set_standing(key, Standing::Finished);
        // This may be the last subproblem, and a full disk must not cost its count. If there are more,
        // the next pause fails in the same way, and says so.
        if (has_dropped_layer || store.is_due()) && store.commit().is_ok() {
            store.restart_clock(start);
        }
        Ok(())
    }

    fn work_on<E>(
        &self,
        numbers: Numbers,
        recorded: usize,
        record: Record<'_>,
        work: impl FnOnce(&Pass<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let record = Mutex::new(record);
        let pass = Pass {
            subproblem: self,
            numbers,
            output: &|count| lock(&record)(count),
            recorded: recorded.into(),
            has_paused: false.into(),
        };
        work(&pass)
    }

    /// For a checkpoint whose checksums are right, but which cannot be of this puzzle.
    pub(crate) fn damaged(&self) -> RunError {
        self.place().store.damaged()
    }

    /// The first thing that `pick` finds in an entry of this subproblem.
    fn find<T>(&self, pick: impl Fn(Numbers, &Standing) -> Option<T>) -> Option<T> {
        let place = self.place.as_ref()?;
        let index = place.store.index();
        let mut entries = index.entries.range(EntryKey::all_of(place.hash));
        entries.find_map(|(key, entry)| pick(key.numbers, &entry.standing))
    }

    fn place(&self) -> &SavePlace<'a> {
        self.place.as_ref().expect("only a saved subproblem is written or read")
    }
}
