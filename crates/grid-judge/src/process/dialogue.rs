//! Interactive runs: a solver and an interactor, each reading what the other prints.
//!
//! ```text
//! solver ──▶ relay ──▶ interactor
//!        ◀── relay ◀──
//! ```
//!
//! Each program is run and measured like any other. The relays record what is said, and keep each
//! program from noticing the other's end: they take whatever it prints, so it gets no `SIGPIPE`,
//! and they close its input only when the moderator says so, which is after that end has been
//! noted. The order of the endings is therefore right however the threads are scheduled.

mod moderator;
mod transcript;

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::sync::{Condvar, Mutex, MutexGuard};
use std::thread;

use anyhow::Result;

use self::moderator::Moderator;
use super::{Ending, Outcome, Run};

/// What came of an interactive run.
#[derive(Debug)]
pub struct Dialogue {
    /// How the solver fared. Its `stdout` is empty.
    pub solver: Outcome,
    /// How the interactor fared. Its `stdout` is empty.
    pub interactor: Outcome,
    /// Who ended first, in the order of cause and effect. A program that ends because its input
    /// closed is second, even if the solver has only closed its output. An interactor that rejects
    /// what a solver said before failing is first, even if the solver was quicker to exit. So is
    /// an interactor that hangs.
    pub first_to_end: Party,
    /// What was said, in order. Of a long conversation the first and the last 32 KiB are kept,
    /// and one utterance with no bytes stands for the rest.
    pub conversation: Vec<Utterance>,
    /// Whether each was waiting for the other. The solver's ending is then [`Ending::Stalled`], and
    /// the interactor's [`Ending::Stopped`].
    pub is_deadlock: bool,
}

/// One side of an interactive run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Party {
    /// The program that is judged.
    Solver,
    /// The program that answers it.
    Interactor,
}

/// All that one side printed before the other spoke.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Utterance {
    /// Who printed it.
    pub from: Party,
    /// What was printed. It is empty only where it marks the gap in a long conversation.
    pub bytes: Vec<u8>,
}

/// What ties a run to a conversation.
pub(super) struct Pipes<'a> {
    pub(super) stdin: PipeReader,
    pub(super) stdout: PipeWriter,
    pub(super) on_sample: OnSample<'a>,
}

/// Is told at every sample whether the program is busy, and may give a reason to stop it.
pub(super) type OnSample<'a> = &'a dyn Fn(bool) -> Option<Ending>;

/// Runs both programs to their ends, each under its own limits and with the other's stdout as its
/// stdin. An error means that one could not be started.
///
/// If the interactor ends first, and not with `accepting_status`, the solver is stopped at once,
/// with [`Ending::Stopped`]. Otherwise the solver runs on to its own end.
pub fn converse(solver: Run, interactor: Run, accepting_status: i32) -> Result<Dialogue> {
    let (solver_stdin, to_solver) = io::pipe()?;
    let (from_solver, solver_stdout) = io::pipe()?;
    let (interactor_stdin, to_interactor) = io::pipe()?;
    let (from_interactor, interactor_stdout) = io::pipe()?;
    let shared = SharedState {
        moderator: Mutex::new(Moderator::new(&solver, &interactor, accepting_status)),
        changed: Condvar::new(),
        inputs: [to_solver, to_interactor].map(|pipe| Mutex::new(Some(pipe))),
    };

    let (solver, interactor) = thread::scope(|scope| {
        scope.spawn(|| shared.relay(Party::Solver, from_solver));
        scope.spawn(|| shared.relay(Party::Interactor, from_interactor));
        let interactor = scope.spawn(|| {
            shared.run(Party::Interactor, interactor, interactor_stdin, interactor_stdout)
        });
        let solver = shared.run(Party::Solver, solver, solver_stdin, solver_stdout);
        (solver, interactor.join().expect("running a program does not panic"))
    });
    let dialogue = shared.moderator().conclude(solver?, interactor?);
    Ok(dialogue)
}

impl Party {
    fn other(self) -> Self {
        match self {
            Self::Solver => Self::Interactor,
            Self::Interactor => Self::Solver,
        }
    }
}

/// What the threads of one conversation share.
struct SharedState {
    moderator: Mutex<Moderator>,
    /// Signalled when the moderator may have changed its mind about closing an input.
    changed: Condvar,
    /// The way to each party's stdin, until that is closed.
    inputs: [Mutex<Option<PipeWriter>>; 2],
}

impl SharedState {
    fn moderator(&self) -> MutexGuard<'_, Moderator> {
        self.moderator.lock().expect("the moderator does not panic")
    }

    fn input(&self, party: Party) -> MutexGuard<'_, Option<PipeWriter>> {
        self.inputs[party as usize].lock().expect("a relay does not panic")
    }

    /// Runs one of the programs, and keeps the moderator informed.
    fn run(
        &self,
        party: Party,
        run: Run,
        stdin: PipeReader,
        stdout: PipeWriter,
    ) -> Result<Outcome> {
        let on_sample = |is_busy| self.on_sample(party, is_busy);
        let outcome = run.finish_with(Some(Pipes { stdin, stdout, on_sample: &on_sample }));
        let ending = outcome.as_ref().map_or(Ending::Stopped, |outcome| outcome.ending);
        self.moderator().ended(party, ending);
        self.changed.notify_all();
        outcome
    }

    fn on_sample(&self, party: Party, is_busy: bool) -> Option<Ending> {
        let mut moderator = self.moderator();
        if moderator.sampled(party, is_busy) {
            match self.inputs[Party::Solver as usize].try_lock() {
                Ok(mut input) => *input = None,
                // The pipe is full, so the solver is not waiting to read. It may wait to write.
                Err(_) => moderator.stop(Party::Solver, Ending::Stopped),
            }
        }
        self.changed.notify_all();
        moderator.reason_to_stop(party)
    }

    /// Carries all that `speaker` prints to the other program.
    fn relay(&self, speaker: Party, mut from: PipeReader) {
        let listener = speaker.other();
        let mut buffer = vec![0; 64 << 10];
        loop {
            let length = match from.read(&mut buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Ok(0) | Err(_) => break,
                Ok(length) => length,
            };
            if !self.moderator().heard(speaker, &buffer[..length]) {
                continue;
            }
            if let Some(input) = self.input(listener).as_mut() {
                // The listener may have left, which is no fault of the speaker's.
                let _ = input.write_all(&buffer[..length]);
            }
        }
        let mut moderator = self.moderator();
        moderator.fell_silent(speaker);
        drop(self.changed.wait_while(moderator, |moderator| !moderator.may_close_input(listener)));
        *self.input(listener) = None;
    }
}
