//! `--watch`: judging again after each save.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use itertools::Itertools;
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use super::verify::Flags;
use crate::files::{self, shown};
use crate::format::testdata::Part;
use crate::language::{is_header, Language};
use crate::problem::{Problem, Source};
use crate::process::Program;
use crate::report::Entry;
use crate::text;

/// An editor saves in several steps. A round starts once nothing has changed for this long.
const CALM: Duration = Duration::from_millis(15);

/// What is watched, and what failed last time.
pub struct Watch {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    /// Folders, with all that is in them.
    folders: Vec<PathBuf>,
    files: HashSet<PathBuf>,
    ignored: HashSet<PathBuf>,
    ignored_endings: Vec<&'static str>,
    /// By problem and case.
    failures: HashSet<(String, String)>,
}

/// Runs `round` now and after each save, until the user interrupts. Its errors are only shown,
/// since the next save may mend them; but one that comes before it follows anything is final.
pub fn repeat(
    flags: &Flags,
    mut round: impl FnMut(&mut Watch) -> Result<ExitCode>,
) -> Result<ExitCode> {
    let mut watch = Watch::new(flags)?;
    loop {
        match round(&mut watch) {
            Err(error) if watch.folders.is_empty() && watch.files.is_empty() => return Err(error),
            Err(error) => super::print_error(&error),
            Ok(_) => {}
        }
        text::note("watching for changes; Ctrl-C ends it");
        watch.wait()?;
    }
}

impl Watch {
    fn new(flags: &Flags) -> Result<Self> {
        let (sender, events) = mpsc::channel();
        Ok(Self {
            watcher: notify::recommended_watcher(sender).context("cannot watch files")?,
            events,
            folders: Vec::new(),
            files: HashSet::new(),
            ignored: flags.report_files().map(|file| canonical(file)).collect(),
            ignored_endings: Vec::new(),
            failures: HashSet::new(),
        })
    }

    /// Watches these files and folders from now on.
    pub fn follow(&mut self, paths: impl IntoIterator<Item = PathBuf>) -> Result<()> {
        for path in paths.into_iter().map(|path| canonical(&path)) {
            if self.folders.iter().any(|folder| path.starts_with(folder)) {
                continue;
            }
            let cannot = || format!("cannot watch {}", shown(&path));
            if path.is_dir() {
                self.watcher.watch(&path, RecursiveMode::Recursive).with_context(cannot)?;
                self.folders.push(path);
            } else if let Some(folder) = path.parent().filter(|folder| folder.is_dir()) {
                // Editors replace a file, which would end a watch on the file itself.
                self.watcher.watch(folder, RecursiveMode::NonRecursive).with_context(cannot)?;
                self.files.insert(path);
            }
        }
        Ok(())
    }

    /// Watches what a problem's programs are built from.
    pub fn follow_programs(&mut self, problem: &Problem) -> Result<()> {
        for source in problem.sources.values() {
            match source {
                Source::Path(path) => self.follow([path.clone()])?,
                Source::Typed(command) => self.follow(files_in_command(command))?,
            }
        }
        self.follow(problem.build.include_folders.clone())
    }

    /// Watches what the builds of these programs went on to read, such as headers.
    pub fn follow_built<'a>(&mut self, programs: impl Iterator<Item = &'a Program>) -> Result<()> {
        let files: HashSet<&PathBuf> = programs.flat_map(Program::source_files).collect();
        let is_wanted = |file: &&PathBuf| file.is_file() && !self.is_ignored(file);
        self.follow(files.into_iter().filter(is_wanted).cloned().collect_vec())
    }

    /// Takes no notice of a folder that the run itself writes in.
    pub fn ignore(&mut self, folder: &Path) {
        self.ignored.insert(canonical(folder));
    }

    /// Takes no notice of the files whose names end so, which the run itself writes.
    pub fn ignore_ending(&mut self, ending: &'static str) {
        self.ignored_endings.push(ending);
    }

    /// Keeps the failures of this round for the next.
    pub fn remember(&mut self, entries: &[Entry]) {
        let failed = entries.iter().filter(|entry| entry.needs_a_look());
        self.failures = failed.map(|entry| (entry.problem.clone(), entry.name.clone())).collect();
    }

    /// Whether this case failed in the last round.
    pub fn failed(&self, problem: &str, case: &str) -> bool {
        self.failures.contains(&(problem.to_owned(), case.to_owned()))
    }

    /// Returns after the next save, or at once if there was one during the round.
    fn wait(&self) -> Result<()> {
        // The round may have written files itself, such as a log, and must not set off the next.
        // So of what changed meanwhile, only sources, settings and cases count.
        let mut is_saved = false;
        while let Ok(event) = self.events.recv_timeout(CALM) {
            if self.has_change(event, |path| self.is_surely_input(path)) {
                is_saved = true;
                break;
            }
        }
        while !is_saved {
            is_saved = self.has_change(self.events.recv()?, |_| true);
        }
        let mut latest = Instant::now();
        while let Ok(event) = self.events.recv_timeout(CALM.saturating_sub(latest.elapsed())) {
            if self.has_change(event, |_| true) {
                latest = Instant::now();
            }
        }
        Ok(())
    }

    fn has_change(&self, event: notify::Result<Event>, counts: impl Fn(&Path) -> bool) -> bool {
        let Ok(event) = event else { return false };
        let is_changed = |path: &PathBuf| self.is_followed(path) && counts(path);
        !event.kind.is_access() && event.paths.iter().any(is_changed)
    }

    fn is_followed(&self, path: &Path) -> bool {
        if self.files.contains(path) {
            return true;
        }
        if self.is_ignored(path) {
            return false;
        }
        match self.folders.iter().find_map(|folder| path.strip_prefix(folder).ok()) {
            Some(inside) => !inside.iter().any(|name| is_litter(&name.to_string_lossy())),
            // It lies beside a followed file, which may include it.
            None => {
                is_source(path)
                    && !is_litter(&path.file_name().unwrap_or_default().to_string_lossy())
            }
        }
    }

    fn is_ignored(&self, path: &Path) -> bool {
        self.ignored_endings.iter().any(|ending| path.to_string_lossy().ends_with(ending))
            || path.ancestors().any(|above| self.ignored.contains(above))
    }

    fn is_surely_input(&self, path: &Path) -> bool {
        self.files.contains(path) || is_source(path) || Part::of(path).is_some()
    }
}

fn is_source(path: &Path) -> bool {
    let extension = path.extension().and_then(|extension| extension.to_str());
    Language::of_file(path).is_some()
        || is_header(path)
        || matches!(extension, Some("toml" | "yaml"))
}

/// Whether a file is hidden or an editor's backup.
fn is_litter(name: &str) -> bool {
    name.starts_with(['.', '#']) || name.ends_with('~')
}

/// What a flag such as `--solver` names: a file or a folder, or else the files in a command line.
fn files_in_command(command: &str) -> Vec<PathBuf> {
    if Path::new(command).exists() {
        return vec![command.into()];
    }
    let words = text::split_words(command).unwrap_or_default();
    words.into_iter().map(PathBuf::from).filter(|word| word.is_file() || is_source(word)).collect()
}

/// The path that the system reports changes by. It need not exist yet.
fn canonical(path: &Path) -> PathBuf {
    let path = files::resolved(path);
    match (path.canonicalize(), path.parent(), path.file_name()) {
        (Ok(found), ..) => found,
        (_, Some(folder), Some(name)) => canonical(folder).join(name),
        _ => path,
    }
}
