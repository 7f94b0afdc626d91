//! Whether an output is right: by comparison with an answer, or by the problem's checker.

use std::path::Path;

use anyhow::{bail, Context, Result};

use crate::compare::{Comparison, Mismatch};
use crate::problem::Problem;
use crate::process::{Ending, Input, Run};
use crate::program::Program;
use crate::tools::{self, Tools};
use crate::workspace::Workspace;
use crate::{files, text};

pub(crate) struct Referee<'a> {
    workspace: &'a Workspace,
    comparison: Comparison,
    checker: Option<Program>,
}

impl<'a> Referee<'a> {
    pub(crate) fn new(workspace: &'a Workspace, problem: &Problem, tools: &Tools) -> Result<Self> {
        let checker = (problem.comparison == Comparison::Checker)
            .then(|| tools.checker.clone().with_context(|| tools::missing(problem, "checker")));
        Ok(Self { workspace, comparison: problem.comparison, checker: checker.transpose()? })
    }

    /// Whether an output can be judged with no answer to compare it with.
    pub(crate) fn has_checker(&self) -> bool {
        self.checker.is_some()
    }

    /// What is wrong with `output`, if anything. With neither a checker nor an answer, nothing
    /// is. An error is the checker's own failure.
    pub(crate) fn check(
        &self,
        input: Input,
        output: &[u8],
        answer: Option<&[u8]>,
    ) -> Result<Option<Mismatch>> {
        let Some(checker) = &self.checker else {
            return Ok(answer.and_then(|answer| self.comparison.mismatch(answer, output)));
        };
        let folder = self.workspace.temporary_folder()?;
        let save = |name: &str, bytes: &[u8]| {
            let path = folder.path().join(name);
            files::write(&path, bytes).map(|()| path)
        };
        let input = match input {
            Input::Empty => save("input", b"")?,
            Input::Bytes(bytes) => save("input", bytes)?,
            Input::File(path) | Input::Pipe(path) => Path::to_path_buf(path),
        };
        let answer = answer.map(|answer| save("answer", answer)).transpose()?;
        let run = Run::new(checker).arguments([input, save("output", output)?]).arguments(answer);
        let outcome = run.finish()?;
        let said = text::head(&outcome.stderr, 10);
        match outcome.ending {
            Ending::Exited(0) => Ok(None),
            Ending::Exited(1) => {
                let (first, rest) = said.split_once('\n').unwrap_or((&said, ""));
                let reason = format!("the checker says: {first}");
                Ok(Some(Mismatch { reason, evidence: rest.to_owned() }))
            }
            ending => bail!("the checker {ending}\n{said}"),
        }
    }
}
