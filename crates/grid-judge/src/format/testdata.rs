//! A problem's folder of cases, in which the files of one case share a name.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{bail, Context, Result};
use walkdir::WalkDir;

use crate::files::{self, is_hidden, shown};
use crate::problem::{Case, CaseInput, Kind};
use crate::text;

/// The files that share a name. They may be leftovers, such as an answer whose input is gone.
#[derive(Debug)]
pub struct CaseFiles {
    name: String,
    stem: PathBuf,
    /// The files as they are spelled, since an extension may be in either letter case.
    parts: Vec<(Part, PathBuf)>,
}

/// One of a case's files.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Part {
    /// `.in`: the input.
    Input,
    /// `.gen`: the generator's arguments.
    Generator,
    /// `.args`: the solver's arguments.
    Arguments,
    /// `.out`: the right answer.
    Out,
    /// `.ans`: the right answer.
    Ans,
    /// A file that a caller keeps with a case, by its extension, which may hold dots.
    Other(&'static str),
}

impl Part {
    const ALL: [Self; 5] = [Self::Input, Self::Generator, Self::Arguments, Self::Out, Self::Ans];

    fn extension(self) -> &'static str {
        match self {
            Self::Input => "in",
            Self::Generator => "gen",
            Self::Arguments => "args",
            Self::Out => "out",
            Self::Ans => "ans",
            Self::Other(extension) => extension,
        }
    }

    /// The part that a file is, and its path without the extension.
    pub fn of(file: &Path) -> Option<(Self, PathBuf)> {
        Self::among(file, &[])
    }

    /// Like [`of`](Self::of), for a file that may also be one of `others`.
    pub fn among(file: &Path, others: &[Self]) -> Option<(Self, PathBuf)> {
        Self::ALL.iter().chain(others).find_map(|&part| Some((part, part.stem_of(file)?)))
    }

    fn stem_of(self, file: &Path) -> Option<PathBuf> {
        let mut stem = Cow::Borrowed(file);
        for word in self.extension().rsplit('.') {
            if !stem.extension()?.eq_ignore_ascii_case(word) {
                return None;
            }
            stem = stem.with_extension("").into();
        }
        Some(stem.into_owned())
    }
}

impl CaseFiles {
    /// All that are in a problem's folder: samples first, and 2 before 10.
    pub fn find(folder: &Path) -> Result<Vec<Self>> {
        Self::find_with(folder, &[])
    }

    /// Like [`find`](Self::find), and also gathers the files that are among `others`.
    pub fn find_with(folder: &Path, others: &[Part]) -> Result<Vec<Self>> {
        if !folder.exists() {
            return Ok(Vec::new());
        }
        let walk = WalkDir::new(folder).min_depth(1).follow_links(true).into_iter();
        let mut by_stem: HashMap<PathBuf, Vec<(Part, PathBuf)>> = HashMap::new();
        for entry in walk.filter_entry(|entry| !is_hidden(entry.file_name())) {
            let entry = match entry {
                Ok(entry) => entry,
                // An editor's lock file is a link to nothing.
                Err(error) if error.path().and_then(Path::file_name).is_some_and(is_hidden) => {
                    continue
                }
                Err(error) => bail!("cannot list {}: {error}", shown(folder)),
            };
            if !entry.file_type().is_file() {
                continue;
            }
            if let Some((part, stem)) = Part::among(entry.path(), others) {
                by_stem.entry(stem).or_default().push((part, entry.into_path()));
            }
        }

        let mut cases = Vec::new();
        for (stem, parts) in by_stem {
            let name = files::with_slashes(stem.strip_prefix(folder).unwrap_or(&stem));
            cases.push(Self { name, stem, parts });
        }
        let rank = |case: &Self| (case.kind(), !case.name.starts_with("samples/"));
        cases.sort_unstable_by(|a, b| {
            let by_name = || natord::compare(&a.name, &b.name);
            rank(a).cmp(&rank(b)).then_with(by_name).then_with(|| a.stem.cmp(&b.stem))
        });
        Ok(cases)
    }

    /// Their path in the problem's folder, without an extension: `samples/1`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What their folder says of the case.
    pub fn kind(&self) -> Kind {
        match self.name.split_once('/') {
            Some(("beyond", _)) => Kind::Beyond,
            Some(("invalid", _)) => Kind::Invalid,
            _ => Kind::Judge,
        }
    }

    /// Whether there is an input, a generator's arguments or the solver's.
    pub fn is_runnable(&self) -> bool {
        self.has(Part::Input) || self.has(Part::Generator) || self.has(Part::Arguments)
    }

    /// Whether this file was there when the folder was listed.
    pub fn has(&self, part: Part) -> bool {
        self.parts.iter().any(|(found, _)| *found == part)
    }

    /// Whether a right answer is among them.
    pub fn has_answer(&self) -> bool {
        self.has(Part::Out) || self.has(Part::Ans)
    }

    /// Where a part is, or would be.
    pub fn path(&self, part: Part) -> PathBuf {
        if let Some((_, path)) = self.parts.iter().find(|(found, _)| *found == part) {
            return path.clone();
        }
        let mut path = self.stem.clone().into_os_string();
        path.push(".");
        path.push(part.extension());
        path.into()
    }

    /// The file that best stands for the case in a message.
    pub fn main_file(&self) -> PathBuf {
        let first = Part::ALL.into_iter().find(|&part| self.has(part));
        let other = || self.parts.iter().map(|(part, _)| *part).min_by_key(|part| part.extension());
        self.path(first.or_else(other).unwrap_or(Part::Input))
    }

    /// The case that these files describe.
    pub fn case(&self) -> Result<Case> {
        let file = self.main_file();
        if !self.is_runnable() {
            bail!("{} has no case; delete it, or add its .in, .gen or .args file", shown(&file));
        }
        if let Some((_, path)) = self.parts.iter().find(|(part, path)| self.path(*part) != *path) {
            bail!(
                "{} has a twin that differs only in letter case; delete one of them",
                shown(path)
            );
        }
        let input = match self.either(Part::Input, Part::Generator)? {
            Some(Part::Generator) => CaseInput::Generated(self.words(Part::Generator)?),
            Some(part) => CaseInput::File(self.path(part)),
            None => CaseInput::Empty,
        };
        let arguments =
            if self.has(Part::Arguments) { Some(self.words(Part::Arguments)?) } else { None };
        let answer = self.either(Part::Out, Part::Ans)?.map(|part| self.path(part));
        let has_words = arguments.as_ref().is_some_and(|words| !words.is_empty());
        let folder = file.parent().filter(|_| has_words).map(Path::to_owned);
        Ok(Case {
            kind: self.kind(),
            input,
            arguments,
            folder,
            ..Case::new(&self.name, &file, answer)
        })
    }

    fn words(&self, part: Part) -> Result<Vec<String>> {
        let path = self.path(part);
        text::split_words(&files::read_text(&path)?).with_context(|| shown(&path))
    }

    fn either(&self, first: Part, second: Part) -> Result<Option<Part>> {
        if self.has(first) && self.has(second) {
            let path = shown(&self.path(first));
            let other = second.extension();
            bail!("{path} has a .{other} file beside it; delete or rename one of them");
        }
        Ok([first, second].into_iter().find(|&part| self.has(part)))
    }
}
