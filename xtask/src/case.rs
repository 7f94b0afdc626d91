//! Cases: the files in `testdata/PROBLEM/` that share a name.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{bail, Context, Result};
use itertools::Itertools;
use walkdir::WalkDir;

use crate::compare::Comparison;
use crate::problem::Problem;
use crate::tools::Tools;
use crate::workspace::{self, shown, Workspace};
use crate::{files, text};

pub(crate) struct Case {
    /// Its path in the problem's folder, without an extension: `samples/1`.
    pub(crate) name: String,
    pub(crate) kind: Kind,
    stem: PathBuf,
    parts: Vec<Part>,
}

/// What a case's folder says about it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    /// In `samples/`, `judge/` or any other folder: within the statement's limits.
    Judge,
    /// In `beyond/`: larger inputs, other forms and flags.
    Beyond,
    /// In `invalid/`: must be refused.
    Invalid,
}

/// One of a case's files.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Part {
    Input,
    Generator,
    Arguments,
    Out,
    Ans,
    Snapshot,
    /// A snapshot that waits for review.
    Pending,
}

impl Part {
    const ALL: [Self; 7] = [
        Self::Input,
        Self::Generator,
        Self::Arguments,
        Self::Out,
        Self::Ans,
        Self::Snapshot,
        Self::Pending,
    ];

    fn extension(self) -> &'static str {
        match self {
            Self::Input => "in",
            Self::Generator => "gen",
            Self::Arguments => "args",
            Self::Out => "out",
            Self::Ans => "ans",
            Self::Snapshot => "snap",
            Self::Pending => "snap.new",
        }
    }

    /// The part that a file is, and the stem of its case.
    pub(crate) fn of(file: &Path) -> Option<(Self, PathBuf)> {
        let stem = file.with_extension("");
        match file.extension()?.to_str()? {
            "new" if stem.extension()? == "snap" => Some((Self::Pending, stem.with_extension(""))),
            found => Some((Self::ALL.into_iter().find(|part| part.extension() == found)?, stem)),
        }
    }
}

impl Kind {
    pub(crate) fn of(case_name: &str) -> Self {
        match case_name.split_once('/') {
            Some(("beyond", _)) => Self::Beyond,
            Some(("invalid", _)) => Self::Invalid,
            _ => Self::Judge,
        }
    }
}

impl Case {
    /// The cases in a problem's folder: samples first, and 2 before 10. Among them are leftovers,
    /// such as a snapshot whose input is gone; see [`Case::is_runnable`].
    pub(crate) fn find(folder: &Path) -> Result<Vec<Self>> {
        if !folder.exists() {
            return Ok(Vec::new());
        }
        let is_hidden = |name: &OsStr| name.as_encoded_bytes().starts_with(b".");
        let walk = WalkDir::new(folder).min_depth(1).follow_links(true).into_iter();
        let mut by_stem: HashMap<PathBuf, Vec<Part>> = HashMap::new();
        for entry in walk.filter_entry(|entry| !is_hidden(entry.file_name())) {
            let entry = match entry {
                Ok(entry) => entry,
                // An editor's lock file is a link to nothing.
                Err(error) if error.path().and_then(Path::file_name).is_some_and(is_hidden) => {
                    continue
                }
                Err(error) => bail!("cannot list {}: {error}", shown(folder)),
            };
            if let Some((part, stem)) =
                Part::of(entry.path()).filter(|_| entry.file_type().is_file())
            {
                by_stem.entry(stem).or_default().push(part);
            }
        }
        let cases = by_stem.into_iter().map(|(stem, parts)| {
            let name = workspace::with_slashes(stem.strip_prefix(folder).unwrap_or(&stem));
            Self { kind: Kind::of(&name), name, stem, parts }
        });
        let rank = |case: &Self| (case.kind as u8, !case.name.starts_with("samples/"));
        let in_order = cases.sorted_unstable_by(|a, b| {
            let natural = || natord::compare(&a.name, &b.name).then_with(|| a.stem.cmp(&b.stem));
            rank(a).cmp(&rank(b)).then_with(natural)
        });
        Ok(in_order.collect())
    }

    /// Whether it has an input, a generator's arguments or the solver's.
    pub(crate) fn is_runnable(&self) -> bool {
        [Part::Input, Part::Generator, Part::Arguments].into_iter().any(|part| self.has(part))
    }

    pub(crate) fn has(&self, part: Part) -> bool {
        self.parts.contains(&part)
    }

    pub(crate) fn has_answer(&self) -> bool {
        self.has(Part::Out) || self.has(Part::Ans)
    }

    /// Whether it is within the statement's limits, yet nothing independent says what is right.
    pub(crate) fn rests_on_snapshot(&self, problem: &Problem) -> bool {
        let is_answered = self.has_answer() || problem.comparison == Comparison::Checker;
        self.kind == Kind::Judge && self.is_runnable() && !is_answered
    }

    /// Where a part is, or would be.
    pub(crate) fn path(&self, part: Part) -> PathBuf {
        let mut path = self.stem.clone().into_os_string();
        path.extend([".", part.extension()].map(OsStr::new));
        path.into()
    }

    /// The file that best stands for the case in a message.
    pub(crate) fn main_file(&self) -> PathBuf {
        self.path(Part::ALL.into_iter().find(|&part| self.has(part)).unwrap_or(Part::Input))
    }

    pub(crate) fn folder(&self) -> &Path {
        self.stem.parent().unwrap_or(&self.stem)
    }

    /// The file that holds the input, if there is one. A generated input is made afresh, and
    /// stays in the target directory for whoever wants to look at it.
    pub(crate) fn input(
        &self,
        workspace: &Workspace,
        problem: &Problem,
        tools: &Tools,
    ) -> Result<Option<PathBuf>> {
        match self.either(Part::Input, Part::Generator)? {
            Some(Part::Generator) => {
                let file =
                    workspace.scratch.join(format!("inputs/{}/{}.in", problem.name, self.name));
                tools.generate(problem, &self.words(Part::Generator)?, &file)?;
                Ok(Some(file))
            }
            part => Ok(part.map(|part| self.path(part))),
        }
    }

    pub(crate) fn answer(&self) -> Result<Option<Vec<u8>>> {
        let Some(part) = self.either(Part::Out, Part::Ans)? else { return Ok(None) };
        let answer = files::read(&self.path(part))?;
        // Editors on Windows add byte order marks, and its shell redirects into UTF-16.
        if answer.starts_with(b"\xff\xfe") || answer.starts_with(b"\xfe\xff") {
            bail!("{} is UTF-16; save it as UTF-8", shown(&self.path(part)));
        }
        Ok(Some(answer.strip_prefix("\u{feff}".as_bytes()).map(Vec::from).unwrap_or(answer)))
    }

    /// The words in the `.args` or `.gen` file; none if there is no such file.
    pub(crate) fn words(&self, part: Part) -> Result<Vec<String>> {
        if !self.has(part) {
            return Ok(Vec::new());
        }
        let path = self.path(part);
        text::split_words(&files::read_text(&path)?).with_context(|| shown(&path))
    }

    fn either(&self, first: Part, second: Part) -> Result<Option<Part>> {
        if self.has(first) && self.has(second) {
            let (path, other) = (shown(&self.path(first)), second.extension());
            bail!("{path} has a .{other} file beside it; delete or rename one of them");
        }
        Ok([first, second].into_iter().find(|&part| self.has(part)))
    }
}
