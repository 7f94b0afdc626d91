//! One input to judge a solver on.

use std::path::{Path, PathBuf};

use anyhow::{ensure, Result};

use super::Comparison;
use crate::files::{self, shown};

/// One input, and what is known of its answer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Case {
    /// Its name within the problem, such as `samples/1`.
    pub name: String,
    /// The file that stands for it in messages.
    pub file: PathBuf,
    /// What is expected of the solver.
    pub kind: Kind,
    /// What the solver finds on stdin.
    pub input: CaseInput,
    /// Arguments for the solver.
    pub arguments: Option<Vec<String>>,
    /// Where the solver must run, if its arguments may name files there.
    pub folder: Option<PathBuf>,
    /// A folder of files that the solver finds in its working folder.
    pub files: Option<PathBuf>,
    /// The file with the right answer.
    pub answer: Option<PathBuf>,
    /// A comparison for this case alone.
    pub comparison: Option<Comparison>,
    /// Arguments for the checker or the interactor, after the problem's own.
    pub checker_arguments: Vec<String>,
    /// Whether its package marks it as an example, apart from how it is named.
    pub is_sample: bool,
    /// What it is worth, if that is not a share of what its group is.
    pub(crate) points: Option<f64>,
}

/// Where a case's input comes from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum CaseInput {
    /// There is none.
    Empty,
    /// This file.
    File(PathBuf),
    /// What the problem's generator prints, given these arguments.
    Generated(Vec<String>),
}

/// What is expected of a solver on a case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// The input is within the statement's limits, and must be answered.
    #[default]
    Judge,
    /// A larger input, another form or flags. The limits are ten times the problem's.
    Beyond,
    /// The input must be refused.
    Invalid,
}

impl Case {
    /// A case within the statement's limits, whose input is a file.
    pub(crate) fn new(name: &str, input: &Path, answer: Option<PathBuf>) -> Self {
        Self {
            name: name.to_owned(),
            file: input.to_owned(),
            kind: Kind::Judge,
            input: CaseInput::File(input.to_owned()),
            arguments: None,
            folder: None,
            files: None,
            answer,
            comparison: None,
            checker_arguments: Vec::new(),
            is_sample: false,
            points: None,
        }
    }

    /// Whether `pattern` is its name, a glob that matches that, or a group that it lies in.
    pub(crate) fn is_named_by(&self, pattern: &str) -> bool {
        self.name == pattern || covers(pattern, &self.name)
    }

    /// The right answer, byte for byte; or as UTF-8 if it starts with a byte order mark.
    pub fn read_answer(&self) -> Result<Option<Vec<u8>>> {
        let Some(path) = &self.answer else { return Ok(None) };
        // A compiler's usual output is `a.out`, which looks like the answer to `a.in`.
        ensure!(
            !files::is_compiled(path),
            "{} is a compiled program, not an answer; move it",
            shown(path)
        );
        Ok(Some(match files::read_if_marked(path)? {
            Some(text) => text.into_bytes(),
            None => fs_err::read(path)?,
        }))
    }
}

/// Whether a pattern matches a path with `/` in it, or one of the folders above it.
pub(crate) fn covers(pattern: &str, path: &str) -> bool {
    let ends = path.match_indices('/').map(|(end, _)| end).chain([path.len()]);
    ends.into_iter().any(|end| fast_glob::glob_match(pattern.trim_end_matches('/'), &path[..end]))
}
