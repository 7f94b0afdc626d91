//! A C or C++ solution and its own headers as one file, for a judge that takes no more.
//!
//! Nothing is preprocessed but `#include`, so macros and conditions mean at the judge what they
//! would have meant there. A header that is read only once is left out where it is sure to have
//! been read already: where an earlier copy lies in no branch of an `#if` that this one is outside.

mod lines;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};
use grid_cli::{Kind, OutputFile};

use self::lines::{Directive, Line};
use crate::files::{self, shown};
use crate::language::{self, Language, Options};
use crate::Scratch;

const SIGNATURE: &str = "// Made by `grid-judge bundle`.";

/// Far more than any judge takes. Headers with no guard can multiply without end.
const MAX_BYTES: usize = 16 << 20;

/// The place for a bundle, unless something else is there.
pub fn output_file(path: &Path) -> Result<OutputFile> {
    let is_bundle = |text: &str| text.lines().take(3).any(|line| line == SIGNATURE);
    Ok(OutputFile::new(path, Kind::new("a bundle", is_bundle))?)
}

/// Whether `source` is a file that [`make`] takes.
pub fn takes(source: &Path) -> bool {
    Language::of_file(source).is_some_and(|language| matches!(language.name(), "c" | "cpp"))
}

/// The bundle of a source that is built with `options`, once it has compiled by itself.
pub fn make(source: &Path, options: &Options, scratch: &Scratch) -> Result<String> {
    ensure!(takes(source), "{} is not a source file in C or C++", shown(source));
    let mut bundler = Bundler {
        folders: language::header_folders(source, options)?,
        text: format!("{SIGNATURE}\n"),
        ..Bundler::default()
    };
    bundler.add_file(source)?;

    let folder = scratch.join(format!("bundles/{}", files::tag(files::resolved(source))));
    let draft = folder.join("bundle").with_extension(source.extension().unwrap_or_default());
    grid_cli::write_whole(&draft, &bundler.text)?;
    let alone = Options { flags: options.flags.clone(), is_alone: true, ..Options::default() };
    language::build(&draft, &alone, scratch).map_err(|error| {
        let said = error.to_string();
        match bundler.unfound.iter().find(|(name, _)| said.contains(name)) {
            Some((name, place)) => error.context(format!("{place}: cannot find {name:?}")),
            None => error.context("the bundle does not compile by itself"),
        }
    })?;
    Ok(bundler.text)
}

#[derive(Default)]
struct Bundler {
    /// Where headers are looked for, after the folder of the file that includes them.
    folders: Vec<PathBuf>,
    text: String,
    /// The files that are being added, outermost first.
    open_files: Vec<PathBuf>,
    /// The branches of `#if` that are open, each known by where it starts in `text`.
    branches: Vec<usize>,
    /// The headers that are read only once.
    guarded: HashMap<PathBuf, Guarded>,
    /// Names in quotes that are left for the compiler to find, and where each stands.
    unfound: Vec<(String, String)>,
}

struct Guarded {
    macro_name: String,
    /// The branches that were open at each copy.
    copies: Vec<Vec<usize>>,
}

impl Bundler {
    fn add_file(&mut self, path: &Path) -> Result<()> {
        let file = fs_err::canonicalize(path)?;
        let mut copies = self.guarded.get(&file).into_iter().flat_map(|header| &header.copies);
        if copies.any(|branches| self.branches.starts_with(branches)) {
            return Ok(());
        }
        // A condition may end the cycle at the second round, and only the compiler can tell.
        if self.open_files.iter().filter(|open| **open == file).count() == 2 {
            let name = file.file_name().unwrap_or_default();
            self.text += &format!("#error {name:?} includes itself, and has no guard\n");
            return Ok(());
        }
        let source = files::read_text(path)?.replace("\r\n", "\n").replace('\r', "\n");
        let lines = lines::split(&source);
        let own_guard = lines::guard(&lines);
        let is_once = lines.iter().any(|line| line.directive() == Directive::PragmaOnce);
        // `#pragma once` means nothing in a bundle, so a guard takes its place.
        let needs_guard = is_once && own_guard.is_none();
        if is_once || own_guard.is_some() {
            let new_name = || format!("BUNDLED_HEADER_{}", self.text.len());
            let macro_name = own_guard.map_or_else(new_name, String::from);
            let header = Guarded { macro_name, copies: Vec::new() };
            let header = self.guarded.entry(file.clone()).or_insert(header);
            header.copies.push(self.branches.clone());
            if needs_guard {
                self.text += &format!("#ifndef {0}\n#define {0}\n", header.macro_name);
            }
        }
        self.open_files.push(file);
        self.add_lines(path, &lines, own_guard.is_some())?;
        self.open_files.pop();
        if needs_guard {
            self.text += "#endif\n";
        }
        Ok(())
    }

    fn add_lines(&mut self, path: &Path, lines: &[Line], has_guard: bool) -> Result<()> {
        let outer = self.branches.len();
        // A guard is no branch: what it holds is read here, or has been before.
        let mut is_at_guard = has_guard;
        for line in lines.iter().filter(|line| line.text != SIGNATURE) {
            let place = || format!("{}:{}", shown(path), line.number);
            match line.directive() {
                Directive::PragmaOnce => continue,
                Directive::Include { name, is_quoted } => match self.find(name, is_quoted, path) {
                    Some(header) => {
                        log::debug!("{} includes {}", place(), shown(&header));
                        self.add_file(&header)?;
                        continue;
                    }
                    None if is_quoted => self.unfound.push((name.to_owned(), place())),
                    None => {}
                },
                Directive::If { .. } if is_at_guard => is_at_guard = false,
                Directive::If { .. } => self.branches.push(self.text.len()),
                Directive::Else => {
                    let branch = self.branches[outer..].last_mut();
                    *branch.with_context(|| format!("{}: there is no #if", place()))? =
                        self.text.len();
                }
                Directive::EndIf if self.branches.len() > outer => drop(self.branches.pop()),
                Directive::Undefine(name) => self.guarded.retain(|_, one| one.macro_name != name),
                _ => {}
            }
            self.text += line.text;
            self.text += "\n";
            let limit = MAX_BYTES >> 20;
            ensure!(self.text.len() <= MAX_BYTES, "the bundle is over the limit of {limit} MiB");
        }
        Ok(())
    }

    /// The file that the compiler would take, unless that is one of the system's.
    fn find(&self, name: &str, is_quoted: bool, includer: &Path) -> Option<PathBuf> {
        let beside = includer.parent().filter(|_| is_quoted);
        let folders = beside.into_iter().chain(self.folders.iter().map(PathBuf::as_path));
        folders.map(|folder| folder.join(name)).find(|file| file.is_file())
    }
}
