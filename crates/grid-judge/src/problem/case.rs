//! One input to judge a solver on.

use std::path::{Path, PathBuf};

use anyhow::{bail, Result};
use encoding_rs::{Encoding, UTF_8};

use super::Comparison;
use crate::files::shown;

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
    /// The file with the right answer.
    pub answer: Option<PathBuf>,
    /// A comparison for this case alone.
    pub comparison: Option<Comparison>,
    /// Arguments for the checker or the interactor, after the problem's own.
    pub checker_arguments: Vec<String>,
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// The input is within the statement's limits, and must be answered.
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
            answer,
            comparison: None,
            checker_arguments: Vec::new(),
        }
    }

    /// The right answer, byte for byte but for the byte order mark that some editors add.
    #[doc(hidden)]
    pub fn read_answer(&self) -> Result<Option<Vec<u8>>> {
        let Some(path) = &self.answer else { return Ok(None) };
        let mut answer = fs_err::read(path)?;
        // A compiler's usual output is `a.out`, which looks like the answer to `a.in`.
        if answer.starts_with(b"\x7fELF") || answer.starts_with(b"\xcf\xfa\xed\xfe") {
            bail!("{} is a compiled program, not an answer; move it", shown(path));
        }
        if let Some((encoding, mark_length)) = Encoding::for_bom(&answer) {
            if encoding != UTF_8 {
                bail!("{} is UTF-16; save it as UTF-8", shown(path));
            }
            answer.drain(..mark_length);
        }
        Ok(Some(answer))
    }
}
