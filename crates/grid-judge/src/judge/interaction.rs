//! Judging a solver that converses with an interactor. Whoever fails first decides the verdict,
//! since the other's failure may be only its consequence.

use anyhow::Result;

use super::referee::Referee;
use super::{Fault, Judge, Judgement, Purpose, Task};
use crate::problem::{Comparison, Role};
use crate::process::{self, Ending, Limits, Party};

impl Judge<'_> {
    pub(super) fn judge_conversation(&self, task: Task, limits: Limits) -> Result<Judgement> {
        let interactor = Referee::new(self, Role::Interactor, task)?;
        let work_folder = self.work_folder(task)?;
        let arguments = task.arguments.unwrap_or_default();
        let solver = self.run(self.solver, limits).arguments(arguments).folder(work_folder.path());
        let accepting_status = interactor.protocol.accepting_status();
        let dialogue = process::converse(solver, interactor.run(), accepting_status)?;

        let ending = dialogue.solver.ending;
        let own_fault = if ending == Ending::Exited(0) { None } else { Some(Fault::Ended(ending)) };
        let mut judgement = self.judgement(task, dialogue.solver, limits);
        judgement.conversation = dialogue.conversation;
        if dialogue.is_deadlock {
            judgement.fault = Some(Fault::Deadlock);
            return Ok(judgement);
        }
        if own_fault.is_some() && dialogue.first_to_end == Party::Solver {
            judgement.fault = own_fault;
            return Ok(judgement);
        }

        judgement.adopt(interactor.ruling(dialogue.interactor)?);
        judgement.fault = judgement.fault.or(own_fault);
        let output = || std::fs::read(interactor.output_file()).unwrap_or_default();
        if self.purpose == Purpose::Answering {
            judgement.outcome.stdout = output();
        }
        // As in Polygon, an interactor may leave the last word to a checker.
        let has_checker = self.problem.comparison == Comparison::Checker && self.checks_output();
        if judgement.fault.is_none() && has_checker {
            judgement.fault = Referee::new(self, Role::Checker, task)?.check(&output())?.fault;
        }
        Ok(judgement)
    }
}
