//! Keeping built programs.
//!
//! ```text
//! builds/KEY-RANDOM/lease          locked, shared, by whoever is building or using the entry
//!                   record.json    how to run the program, and the files that it was made from
//!                   …              whatever the compiler wrote
//! ```
//!
//! The key covers all that is known before compiling. The record covers what the compiler went on
//! to read, such as headers. It is written last and never changed, so nobody sees half an entry.
//! Two who want the same missing entry both build it. A hit reads files, but starts no process.

mod dependency;

use std::env;
use std::ffi::OsString;
use std::fmt::Debug;
use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use fs_err as fs;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use self::dependency::{Dependency, Stamp};
use crate::process::{Invocation, Program};
use crate::units::MIB;
use crate::{files, Scratch};

/// Beyond either of these, the entries that were used longest ago are removed.
const MOST_ENTRIES: usize = 200;
const MOST_BYTES: u64 = 512 * MIB;

/// An entry has no lease for a moment after it is made.
const SETUP_TIME: Duration = Duration::from_secs(60);

const LEASE: &str = "lease";
const RECORD: &str = "record.json";

/// A digest of all that makes one build differ from another.
pub(super) struct CacheKey(Sha256);

/// What a build must be repeated for if it changes.
#[derive(Default)]
pub(super) struct Dependencies {
    /// The files that it read.
    pub(super) read: Vec<PathBuf>,
    /// Files that it read, or would have read had they been there.
    pub(super) possible: Vec<PathBuf>,
    /// The variables in the environment that it read.
    pub(super) variables: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct BuildRecord {
    invocation: Invocation,
    files: Vec<Dependency>,
    variables: Vec<(String, Option<OsString>)>,
}

impl BuildRecord {
    fn is_up_to_date(&self) -> bool {
        self.variables.iter().all(|(name, value)| env::var_os(name) == *value)
            && self.files.iter().all(Dependency::is_unchanged)
    }
}

impl CacheKey {
    pub(super) fn new() -> Self {
        let mut key = Self(Sha256::new());
        // Another build of the judge may have other default flags.
        key.add(env::current_exe().ok().and_then(|judge| Stamp::of(&judge)));
        // A tool may be a script that looks for the real one.
        key.add(env::var_os("PATH"));
        key
    }

    pub(super) fn add(&mut self, value: impl Debug) {
        self.0.update(format!("{value:?}\n"));
    }

    pub(super) fn add_file(&mut self, file: &Path) -> Result<()> {
        self.add((file, files::digest(file)?));
        Ok(())
    }

    /// Tools are too large to read at every start.
    pub(super) fn add_tool(&mut self, tool: &Program) {
        self.add((&tool.invocation, Stamp::of(tool.executable())));
    }
}

/// The program that has this key. If there is none, `build` is given a folder to make it in.
pub(super) fn find_or_build(
    scratch: &Scratch,
    mut key: CacheKey,
    build: impl FnOnce(&Path) -> Result<(Program, Dependencies)>,
) -> Result<Program> {
    let builds = scratch.join("builds");
    // Records hold absolute paths, so a copy of the cache is of no use.
    key.add(&builds);
    let prefix = format!("{}-", hex::encode(&key.0.finalize()[..12]));
    let has_key = |entry: &PathBuf| {
        entry.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(prefix.as_bytes()))
    };
    for entry in entries(&builds).filter(has_key).filter(|entry| entry.join(RECORD).exists()) {
        match open(&entry) {
            Some(program) => return Ok(program),
            None => remove_unused(&entry),
        }
    }

    log::debug!("no build in the cache is up to date");
    fs::create_dir_all(&builds)?;
    let entry = tempfile::Builder::new().prefix(&prefix).tempdir_in(&builds);
    let entry = entry.with_context(|| format!("cannot make a folder in {}", builds.display()))?;
    let lease = fs::File::create(entry.path().join(LEASE))?.into_file();
    // Where the file system has no locks, `remove_unused` cannot get one either.
    let _ = lease.lock_shared();
    // This is the file system's clock, which is coarser than ours.
    let started = lease.metadata()?.modified()?;

    let (program, dependencies) = build(entry.path())?;
    if let Some(files) = dependency::survey(&dependencies, started) {
        let variables = dependencies.variables.iter().map(|name| (name.clone(), env::var_os(name)));
        let invocation = program.invocation.clone();
        let record = BuildRecord { invocation, files, variables: variables.collect() };
        grid_cli::write_whole(&entry.path().join(RECORD), serde_json::to_vec(&record)?)?;
    }
    let _kept = entry.keep();
    trim(&builds);
    let files = dependencies.read.into_iter().chain(dependencies.possible);
    Ok(program.built_from(files).keeping(lease))
}

fn entries(builds: &Path) -> impl Iterator<Item = PathBuf> {
    std::fs::read_dir(builds).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// The program in `entry`, if that is whole and up to date.
fn open(entry: &Path) -> Option<Program> {
    let lease = File::options().read(true).write(true).open(entry.join(LEASE)).ok()?;
    if let Err(TryLockError::WouldBlock) = lease.try_lock_shared() {
        return None;
    }
    let record: BuildRecord = serde_json::from_slice(&fs::read(entry.join(RECORD)).ok()?).ok()?;
    let is_up_to_date = record.is_up_to_date();
    let program = Program::invoked(record.invocation);
    if !is_up_to_date || !program.executable().is_file() {
        return None;
    }
    let _ = lease.set_modified(SystemTime::now());
    let files = record.files.into_iter().map(|file| file.path.into());
    Some(program.built_from(files).keeping(lease))
}

/// Brings the cache within its bounds. A failure only leaves it larger.
fn trim(builds: &Path) {
    let dated = entries(builds).filter_map(|entry| Some((last_used(&entry)?, entry)));
    let mut bytes = 0;
    for (newer, (_, entry)) in dated.sorted().rev().enumerate() {
        let contents = WalkDir::new(&entry).into_iter().flatten();
        bytes += contents.filter_map(|file| file.metadata().ok()).map(|m| m.len()).sum::<u64>();
        if newer >= MOST_ENTRIES || bytes > MOST_BYTES {
            remove_unused(&entry);
        }
    }
}

fn last_used(entry: &Path) -> Option<SystemTime> {
    let metadata = entry.join(LEASE).metadata().or_else(|_| entry.metadata());
    metadata.and_then(|metadata| metadata.modified()).ok()
}

fn remove_unused(entry: &Path) {
    let lease = File::options().read(true).write(true).open(entry.join(LEASE));
    let is_unused = match &lease {
        Ok(lease) => lease.try_lock().is_ok(),
        Err(_) => last_used(entry).is_some_and(|time| time + SETUP_TIME < SystemTime::now()),
    };
    // The record goes first, so that what an interruption leaves is not taken for a program.
    if is_unused && files::remove(&entry.join(RECORD)).is_ok() {
        let _ = fs::remove_dir_all(entry);
    }
}
