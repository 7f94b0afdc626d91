//! One input through the validator, the reference and the solver.

use anyhow::Result;

use crate::judge::{Judge, Judgement, Task, REFERENCE_FACTOR};
use crate::problem::Role;
use crate::process::{Input, Limits};

pub(super) struct Trial<'a> {
    pub(super) judge: Judge<'a>,
}

/// An input that the solver gets wrong.
pub(crate) struct Failure {
    /// What the generator printed.
    pub(crate) input: Vec<u8>,
    /// What the reference printed.
    pub(crate) answer: Option<Vec<u8>>,
    /// What the solver did.
    pub(crate) judgement: Judgement,
}

impl<'a> Trial<'a> {
    /// An error means that nothing could say whether an output is right.
    pub(super) fn new(judge: Judge<'a>) -> Result<Self> {
        let mut needed = judge.problem.deciding_roles();
        if needed.is_empty() {
            needed.push(Role::Reference);
        }
        for role in needed {
            judge.tools.require(role)?;
        }
        Ok(Self { judge })
    }

    /// How the solver fails on `input`, if it does. An error is a fault of one of the tools.
    pub(super) fn run(&self, input: &[u8]) -> Result<Option<Failure>> {
        self.judge.undisturbed(None, || self.run_once(input), Option::is_none)
    }

    fn run_once(&self, input: &[u8]) -> Result<Option<Failure>> {
        let stdin = Input::Bytes(input);
        self.judge.validate(stdin)?;
        let answer = self.answer(stdin)?;
        let task = Task { input: stdin, answer: answer.as_deref(), ..Task::default() };
        let judgement = self.judge.judge_input(task)?;
        if judgement.fault.is_none() {
            return Ok(None);
        }
        Ok(Some(Failure { input: input.to_vec(), answer, judgement }))
    }

    fn answer(&self, input: Input) -> Result<Option<Vec<u8>>> {
        let Some(reference) = self.judge.tools.get(Role::Reference) else { return Ok(None) };
        // It would need the interactor to speak to, and that decides by itself.
        if self.judge.problem.is_interactive {
            return Ok(None);
        }
        let limits = self.judge.problem.limits_for(reference);
        let limits = Limits { time: limits.time.max(self.judge.limits.time), ..limits };
        self.judge.run_reference(reference, input, limits.times(REFERENCE_FACTOR)).map(Some)
    }
}
