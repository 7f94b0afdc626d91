//! The source files of one program, and their language.

use std::path::{Path, PathBuf};

use anyhow::{bail, ensure, Context, Result};
use itertools::Itertools;
use walkdir::WalkDir;

use super::table::Language;
use super::toolchain::MissingToolchain;
use super::Options;
use crate::files::{self, is_hidden, shown};

pub(super) struct SourceFiles {
    /// The file or the folder that is the program.
    pub(super) path: PathBuf,
    pub(super) language: &'static Language,
    /// There is at least one.
    pub(super) files: Vec<PathBuf>,
    /// The file or the class to start at, if the options name one.
    pub(super) start: Option<String>,
}

impl SourceFiles {
    pub(super) fn at(path: &Path, options: &Options) -> Result<Self> {
        let walk = WalkDir::new(path).sort_by_file_name().into_iter();
        let mut files = Vec::new();
        let mut languages = Vec::new();
        for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.file_name()))
        {
            let file = entry?.into_path();
            let Some(language) = Language::of_file(&file) else { continue };
            let is_stated = |code: &str| {
                Language::with_code(code).is_some_and(|stated| stated.takes_in(language))
            };
            if file.is_file() && options.language.as_deref().is_none_or(is_stated) {
                files.push(file);
                languages.push(language);
            }
        }
        let others = languages.clone();
        languages.retain(|&language| {
            !others.iter().any(|&other| other != language && other.takes_in(language))
        });
        let names = Vec::from_iter(languages.iter().map(|language| language.name()).unique());
        let start = options.entry_point.clone();
        match names.len() {
            0 => Err(MissingToolchain::for_unknown_language(path).into()),
            1 => Ok(Self { path: path.into(), language: languages[0], files, start }),
            _ => bail!("{} is not one program: it holds {}", shown(path), names.join(" and ")),
        }
    }

    /// Refuses a program that its problem would not take.
    pub(super) fn require_allowed(&self, options: &Options) -> Result<()> {
        let path = shown(&self.path);
        let codes = &options.allowed_languages;
        let is_allowed = codes.iter().any(|code| Language::with_code(code) == Some(self.language));
        ensure!(
            is_allowed || codes.is_empty(),
            "{path}: the problem takes only {}",
            codes.join(", ")
        );
        if let Some(limit) = options.max_code_bytes {
            let mut bytes = 0;
            for file in &self.files {
                bytes += fs_err::metadata(file)?.len();
            }
            ensure!(bytes <= limit, "{path} has {bytes} bytes of code, but the limit is {limit}");
        }
        Ok(())
    }

    /// Adds those of `files` that this language's compiler takes.
    pub(super) fn add(&mut self, files: &[PathBuf]) -> Result<()> {
        for file in files {
            let file = std::path::absolute(file)?;
            let fits = Language::of_file(&file).is_some_and(|other| self.language.takes_in(other));
            if fits && !self.files.contains(&file) {
                self.files.push(file);
            }
        }
        Ok(())
    }

    /// Whether it asks for Python 2, by its extension or its `#!` line.
    pub(super) fn is_python_2(&self) -> Result<bool> {
        if self.language.name() != "python" {
            return Ok(false);
        }
        let source = self.entry_point()?;
        let asks = files::interpreter_line(source)?.is_some_and(|line| line.contains("python2"));
        Ok(asks || source.extension().is_some_and(|extension| extension == "py2"))
    }

    /// The folder that is the program, or that its one file is in.
    pub(super) fn folder(&self) -> &Path {
        match self.path.parent() {
            Some(parent) if self.path.is_file() => parent,
            _ => &self.path,
        }
    }

    /// The file where the program starts: the stated one, its only one, or the one called `main`.
    pub(super) fn entry_point(&self) -> Result<&Path> {
        let own = Vec::from_iter(self.files.iter().filter(|file| file.starts_with(&self.path)));
        if let Some(start) = &self.start {
            let stated = own.iter().find(|file| **file == &self.folder().join(start));
            let stated = stated.map(|file| file.as_path());
            return stated
                .with_context(|| format!("{} has no {start} to start at", shown(&self.path)));
        }
        if let [only] = own[..] {
            return Ok(only);
        }
        let called = |stem: &str| {
            let is_called = |file: &&PathBuf| {
                file.file_stem().is_some_and(|found| found.eq_ignore_ascii_case(stem))
            };
            own.iter().copied().filter(is_called).min_by_key(|file| file.components().count())
        };
        let entry_point = called("__main__").or_else(|| called("main"));
        entry_point.map(PathBuf::as_path).with_context(|| {
            let extension = self.language.extensions[0];
            format!("{} has several files, but no main.{extension} to start at", shown(&self.path))
        })
    }
}
