//! The checkpoint of a run: opens it, knows when a save is due, and makes the save.
//!
//! A save writes new files of states, and then replaces the index. Only then are the old files
//! removed. So at every moment the index names only complete files. In a job, each rank writes its
//! own states, and rank 0 alone does the rest.
//!
//! A lock keeps other runs out, but the file systems of many clusters have none. So a run replaces
//! only the index that it last read or wrote, and does so before it writes states as well as after.
//! Of two runs in one folder, the second to save is stopped before it touches a file.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use num_bigint::BigUint;
use web_time::Instant;
use xxhash_rust::xxh64::xxh64;

use super::folder::{cannot, states_files, states_name, take_lock, write_index, Lock, INDEX};
use super::index::{Entry, EntryKey, Fingerprint, Index, SavedLayer, Standing, StatesFile};
use super::states::{self, StatesReader, StatesWriter, WriteStates};
use super::{encoding, hash, Checkpoint};
use crate::error::CheckpointFault;
use crate::runtime::memory::Memory;
use crate::runtime::ranks::{Parting, Ranks};
use crate::runtime::run_error::RunError;
use crate::runtime::threads::lock;

const DEFAULT_INTERVAL: Duration = Duration::from_secs(600);
/// By default, the work between two saves takes at least so many times as long as the last save.
const WORK_PER_SAVE: u32 = 25;
/// What an index holds is in memory as it is, as bytes during a save, and for a moment as a copy.
pub(crate) const INDEX_COPIES: usize = 3;
/// What an entry takes in memory besides its counts and its layer.
pub(crate) const ENTRY_BYTES: usize = 2 * size_of::<(EntryKey, Entry)>();

/// What a count in an index takes in memory.
pub(crate) fn count_bytes(count: &BigUint) -> usize {
    INDEX_COPIES * (size_of::<BigUint>() + count.bits() as usize / 8)
}

pub(crate) struct Store<'a> {
    settings: &'a Checkpoint,
    ranks: &'a Ranks,
    index: Mutex<Index>,
    /// The checksum of the index in the folder, as this run last saw it.
    committed: Mutex<u64>,
    last_save: Mutex<LastSave>,
    _lock: Option<Lock>,
}

struct LastSave {
    ended: Instant,
    took: Duration,
}

impl<'a> Store<'a> {
    /// Opens the checkpoint of `question`, or starts one. It changes none that it refuses.
    pub(crate) fn open(
        settings: &'a Checkpoint,
        question: Fingerprint,
        ranks: &'a Ranks,
        memory: &Memory,
    ) -> Result<Self, RunError> {
        let folder = &settings.folder;
        let mut _lock = None;
        if ranks.own == 0 {
            fs::create_dir_all(folder).map_err(cannot("make", folder))?;
            _lock = Some(take_lock(folder)?);
            if !settings.exists() {
                // An index is written before any states, so these have lost theirs.
                if !states_files(folder)?.is_empty() {
                    return Err(RunError::Checkpoint(folder.join(INDEX), CheckpointFault::Damaged));
                }
                let empty = Index { question, layers: 0, entries: BTreeMap::new() };
                write_index(folder, &encoding::encode(&empty))?;
            }
        }
        ranks.meet(0)?;

        let path = folder.join(INDEX);
        let length = fs::metadata(&path).map_err(cannot("read", &path))?.len();
        let reading = memory.reserve((length as usize).saturating_mul(2))?;
        let bytes = fs::read(&path).map_err(cannot("read", &path))?;
        let index = encoding::decode(&bytes).map_err(|fault| RunError::Checkpoint(path, fault))?;
        let committed = Mutex::new(xxh64(&bytes, 0));
        drop((bytes, reading));
        let counts = index.entries.values().flat_map(|entry| &entry.counts);
        memory.hold(index.entries.len() * ENTRY_BYTES + counts.map(count_bytes).sum::<usize>())?;
        if let Some(fault) = difference(index.question, question) {
            return Err(RunError::Checkpoint(folder.clone(), fault));
        }
        // The ranks share the work of checking the states.
        for layer in index.saved_layers() {
            for (rank, &file) in layer.files.iter().enumerate().skip(ranks.own).step_by(ranks.count)
            {
                let path = folder.join(states_name(layer.number, rank));
                let is_intact = states::is_intact(&path, file, layer.form.state_words());
                if !is_intact.map_err(cannot("read", &path))? {
                    return Err(RunError::Checkpoint(path, CheckpointFault::Damaged));
                }
            }
        }
        // If each machine had a folder of its own, the ranks would have different indices.
        ranks.agree_on(hash([index.layers, length]))?;

        log::debug!("the checkpoint has {} saved layers", index.saved_layers().count());
        let last_save = LastSave { ended: Instant::now(), took: Duration::ZERO };
        Ok(Self {
            settings,
            ranks,
            index: Mutex::new(index),
            committed,
            last_save: Mutex::new(last_save),
            _lock,
        })
    }

    pub(crate) fn index(&self) -> MutexGuard<'_, Index> {
        lock(&self.index)
    }

    /// Whether any subproblem has saved a search.
    pub(crate) fn has_search(&self) -> bool {
        self.index().entries.values().any(|entry| matches!(entry.standing, Standing::Searching(..)))
    }

    /// Refuses a run that must use only the search, or only the sweep, if it would drop the work
    /// that the other has saved.
    pub(crate) fn check_engine(&self, is_search: bool) -> Result<(), RunError> {
        let is_of_other = |entry: &Entry| match entry.standing {
            Standing::Sweeping(_) => is_search,
            Standing::Searching(..) => !is_search,
            Standing::AtStart | Standing::Finished => false,
        };
        if self.index().entries.values().any(is_of_other) {
            let folder = self.settings.folder.clone();
            return Err(RunError::Checkpoint(folder, CheckpointFault::OtherEngine));
        }
        Ok(())
    }

    /// Whether it is time for a save. In a job, only rank 0 watches the clock.
    pub(crate) fn is_due(&self) -> bool {
        let last_save = lock(&self.last_save);
        let default = DEFAULT_INTERVAL.max(last_save.took * WORK_PER_SAVE);
        let interval = self.settings.interval.unwrap_or(default);
        self.ranks.own == 0 && last_save.ended.elapsed() >= interval
    }

    /// Starts the next interval, after a save that began at `start`.
    pub(crate) fn restart_clock(&self, start: Instant) {
        *lock(&self.last_save) = LastSave { ended: Instant::now(), took: start.elapsed() };
    }

    /// Writes each rank's states, and returns their number and files. No index names them yet.
    pub(crate) fn write_states(
        &self,
        write: WriteStates<'_>,
    ) -> Result<(u64, Vec<StatesFile>), RunError> {
        let number = {
            let mut index = self.index();
            index.layers = index.layers.wrapping_add(1);
            index.layers
        };
        self.replace_index()?;
        // Rank 0 may still be removing the files of an earlier layer, and would take these too.
        self.ranks.meet(0)?;
        let path = self.settings.folder.join(states_name(number, self.ranks.own));
        let write_file = || {
            let mut writer = StatesWriter::create(&path)?;
            write(&mut writer)?;
            writer.finish()
        };
        // What was written may have filled the disk.
        let own = write_file().inspect_err(|_| drop(fs::remove_file(&path)));
        let own = own.map_err(cannot("write", &path))?;
        let all = self.ranks.meet(own.states)?.into_iter().zip(self.ranks.meet(own.checksum)?);
        let files = Vec::from_iter(all.map(|(states, checksum)| StatesFile { states, checksum }));
        // If each machine had its own copy of the folder, the index would name files that are not there.
        let is_missing =
            |rank| File::open(self.settings.folder.join(states_name(number, rank))).is_err();
        if self.ranks.own == 0 && (1..files.len()).any(is_missing) {
            return Err(Parting::Disagreement.into());
        }
        Ok((number, files))
    }

    /// Shows `visit` the words of all the states of `layer`, many states at a time.
    pub(crate) fn read_states(
        &self,
        layer: &SavedLayer,
        visit: &mut dyn FnMut(&[u64]) -> Result<(), RunError>,
    ) -> Result<(), RunError> {
        for rank in 0..layer.files.len() {
            let path = self.settings.folder.join(states_name(layer.number, rank));
            let reader = StatesReader::open(&path, layer.form.state_words());
            let mut reader = reader.map_err(cannot("read", &path))?;
            loop {
                match reader.next_words().map_err(cannot("read", &path))? {
                    [] => break,
                    words => visit(words)?,
                }
            }
        }
        Ok(())
    }

    /// Makes the index in memory the checkpoint, and removes the files that it does not name.
    pub(crate) fn commit(&self) -> Result<(), RunError> {
        self.replace_index()?;
        let index = self.index();
        let is_named = |number| index.saved_layers().any(|layer| layer.number == number);
        if self.ranks.own == 0 {
            for (number, path) in states_files(&self.settings.folder)? {
                if !is_named(number) {
                    fs::remove_file(&path).map_err(cannot("remove", &path))?;
                }
            }
        }
        Ok(())
    }

    /// Writes the index, unless another run has written one since this run last saw it.
    fn replace_index(&self) -> Result<(), RunError> {
        if self.ranks.own > 0 {
            return Ok(());
        }
        let folder = &self.settings.folder;
        let path = folder.join(INDEX);
        let mut committed = lock(&self.committed);
        if xxh64(&fs::read(&path).map_err(cannot("read", &path))?, 0) != *committed {
            return Err(RunError::Checkpoint(folder.clone(), CheckpointFault::InUse));
        }
        let bytes = encoding::encode(&self.index());
        write_index(folder, &bytes)?;
        *committed = xxh64(&bytes, 0);
        Ok(())
    }

    /// For a checkpoint whose checksums are right, but which cannot be of this puzzle.
    pub(crate) fn damaged(&self) -> RunError {
        RunError::Checkpoint(self.settings.folder.join(INDEX), CheckpointFault::Damaged)
    }
}

fn difference(saved: Fingerprint, asked: Fingerprint) -> Option<CheckpointFault> {
    // A modulus comes first, since it can make a caller ask for a rectangle as a term of a strip.
    if saved.rules != asked.rules {
        Some(CheckpointFault::OtherRules)
    } else if saved.board != asked.board {
        Some(CheckpointFault::OtherBoard)
    } else if saved.tiles != asked.tiles {
        Some(CheckpointFault::OtherTiles)
    } else {
        None
    }
}
