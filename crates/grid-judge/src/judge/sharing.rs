//! Keeping runs apart that must share a working folder.
//!
//! A command line runs where it was typed, and a case with arguments in its own folder, since any
//! word may name a file there. If such a run writes a file, another may read it by mistake. So a
//! failure is not believed if the folder was written to meanwhile: the run is repeated alone.

use std::path::Path;
use std::sync::{PoisonError, RwLock};
use std::time::{Duration, SystemTime};

use anyhow::Result;
use itertools::Itertools;
use walkdir::WalkDir;

use super::Judge;

/// A file system's clock may lag this far behind ours.
const CLOCK_LAG: Duration = Duration::from_millis(100);

/// Held shared by each run in such a folder, and exclusively by one that is repeated.
static TURN: RwLock<()> = RwLock::new(());

impl Judge<'_> {
    /// What `attempt` gives when no other run disturbs its files.
    pub(crate) fn undisturbed<T>(
        &self,
        case_folder: Option<&Path>,
        attempt: impl Fn() -> Result<T>,
        is_pass: impl Fn(&T) -> bool,
    ) -> Result<T> {
        let programs = self.tools.programs().chain([self.solver]);
        let folders = programs.filter_map(|program| program.folder.as_deref());
        let folders = folders.chain(case_folder).unique().collect_vec();
        if folders.is_empty() {
            return attempt();
        }
        let beside_others = TURN.read().unwrap_or_else(PoisonError::into_inner);
        let start = SystemTime::now() - CLOCK_LAG;
        let result = attempt();
        drop(beside_others);
        let is_disturbed = || folders.iter().any(|folder| was_written(folder, start));
        if result.as_ref().is_ok_and(is_pass) || !is_disturbed() {
            return result;
        }
        log::debug!("repeating a failed run alone, since its folder was written to");
        let _alone = TURN.write().unwrap_or_else(PoisonError::into_inner);
        attempt()
    }
}

/// Whether anything has changed in `folder`, or in a folder directly within it.
fn was_written(folder: &Path, since: SystemTime) -> bool {
    let entries = WalkDir::new(folder).max_depth(2).into_iter().flatten();
    let mut times = entries.filter_map(|entry| entry.metadata().ok()?.modified().ok());
    times.any(|time| time >= since)
}
