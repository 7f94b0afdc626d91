//! Problems in which the solver runs several times on a case, as in the Kattis format. The tool
//! that accepts one pass may leave the input of the next in its feedback folder.

use anyhow::{bail, ensure, Result};
use fs_err as fs;

use super::{Fault, Judge, Judgement, Task};
use crate::process::{Input, Usage};

const NEXT_INPUT: &str = "nextpass.in";

impl Judge<'_> {
    /// The judgement of the last pass, with the most that any pass used.
    pub(super) fn judge_passes(&self, task: Task) -> Result<Judgement> {
        let feedback = self.scratch.temporary_folder()?;
        let next_file = feedback.path().join(NEXT_INPUT);
        let mut next_input: Option<Vec<u8>> = None;
        let mut most = Usage::default();
        for pass in 1..=self.problem.passes {
            let input = next_input.as_deref().map_or(task.input, Input::Bytes);
            let feedback = Some(feedback.path());
            let mut judgement = self.judge_pass(Task { input, feedback, ..task })?;
            let used = judgement.outcome.usage;
            most.cpu = most.cpu.max(used.cpu);
            most.wall = most.wall.max(used.wall);
            most.peak_bytes = most.peak_bytes.max(used.peak_bytes);

            let is_rejected = matches!(judgement.fault, Some(Fault::Rejected { .. }));
            let has_next = next_file.exists();
            ensure!(
                !(is_rejected && has_next),
                "the validator rejected a pass, but wrote {NEXT_INPUT}"
            );
            if judgement.fault.is_some() || !has_next {
                judgement.outcome.usage = most;
                judgement.pass = Some(pass);
                return Ok(judgement);
            }
            next_input = Some(fs::read(&next_file)?);
            fs::remove_file(&next_file)?;
        }
        bail!("the validator asks for more than the limit of {} passes", self.problem.passes)
    }
}
