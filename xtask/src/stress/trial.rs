//! One input through the solver and the reference.

use anyhow::Result;

use crate::process::{Input, Limits, Outcome, Run};
use crate::program::Program;
use crate::referee::Referee;
use crate::verdict::Verdict;

/// A reference is written to be plainly right, so it gets more time and memory.
const REFERENCE_ALLOWANCE: u32 = 10;

pub(super) struct Trial<'a> {
    pub(super) solver: &'a Program,
    /// A problem with a checker needs none.
    pub(super) reference: Option<&'a Program>,
    pub(super) validator: Option<&'a Program>,
    pub(super) referee: &'a Referee<'a>,
    pub(super) limits: Limits,
}

/// An input that the solver gets wrong.
pub(super) struct Failure {
    pub(super) verdict: Verdict,
    /// One line, made visible.
    pub(super) reason: String,
    /// The first difference, made visible; may be empty.
    pub(super) evidence: String,
    pub(super) input: Vec<u8>,
    pub(super) outcome: Outcome,
    /// What the reference printed.
    pub(super) answer: Option<Vec<u8>>,
}

impl Trial<'_> {
    /// How the solver fails on `input`, if it does. An error is a fault of one of the tools.
    pub(super) fn run(&self, input: &[u8]) -> Result<Option<Failure>> {
        let stdin = Input::Bytes(input);
        if let Some(validator) = self.validator {
            let outcome = Run::new(validator).input(stdin).finish()?;
            outcome
                .require_success("the input is outside the statement's limits: the validator")?;
        }
        let answer = self.reference.map(|reference| {
            let run =
                Run::new(reference).input(stdin).limits(self.limits.times(REFERENCE_ALLOWANCE));
            anyhow::Ok(run.finish()?.require_success("the reference")?.stdout)
        });
        let answer = answer.transpose()?;

        let outcome = Run::new(self.solver).input(stdin).limits(self.limits).finish()?;
        let (verdict, reason, evidence) = match Verdict::of_ending(outcome.ending) {
            Some(verdict) => (verdict, format!("the solver {}", outcome.ending), String::new()),
            None => match self.referee.check(stdin, &outcome.stdout, answer.as_deref())? {
                Some(mismatch) => (Verdict::WrongAnswer, mismatch.reason, mismatch.evidence),
                None => return Ok(None),
            },
        };
        Ok(Some(Failure { verdict, reason, evidence, input: input.to_vec(), outcome, answer }))
    }
}
