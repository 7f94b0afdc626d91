//! The rules of a conversation: whom to stop, when to close an input, and who ended first.
//!
//! Waiting for a busy partner costs nothing. *Silence* is the time, since the last thing was said,
//! in which neither program was busy. Whoever speaks next woke by itself, so that was its sleep.
//!
//! A silence longer than the solver may sleep is a *standstill*, and the conversation is over. To
//! find its cause, each program's input is closed in turn. One that was waiting for the other then
//! wakes up, and one that is merely asleep does not.
//!
//! | The solver | The interactor | Cause |
//! |---|---|---|
//! | Wakes | Wakes | A deadlock |
//! | Sleeps on | Wakes | The solver overslept |
//! | Either | Sleeps on | The interactor has hung |

use std::mem;
use std::time::{Duration, Instant};

use super::transcript::Transcript;
use super::{Dialogue, Party};
use crate::process::monitor::{self, INTERVAL};
use crate::process::{Ending, Outcome, Run};

/// After so many idle samples, a program has done all that it will do with the input it has.
const SETTLING_TIME: Duration = INTERVAL.saturating_mul(5);

/// How long a program gets to wake up after a standstill. It has woken if it ends, speaks or is
/// busy for half this long: a virtual machine stirs now and then even in its sleep.
const WAKING_TIME: Duration = Duration::from_secs(1);

pub(super) struct Moderator {
    solver: PartyState,
    interactor: PartyState,
    accepting_status: i32,
    transcript: Transcript,
    silence: Duration,
    first_to_end: Option<Party>,
    is_standstill: bool,
}

struct PartyState {
    sleep_limit: Duration,
    output_limit: u64,
    slept: Duration,
    printed: u64,
    sampled: Instant,
    is_idle: bool,
    /// What it has done since the last event that it may react to.
    lately: Activity,
    is_input_closed: bool,
    /// Whether it slept on after a standstill.
    is_asleep: bool,
    reason_to_stop: Option<Ending>,
    ending: Option<Ending>,
}

#[derive(Default)]
struct Activity {
    busy: Duration,
    idle: Duration,
}

impl Moderator {
    pub(super) fn new(solver: &Run, interactor: &Run, accepting_status: i32) -> Self {
        Self {
            solver: PartyState::new(solver),
            interactor: PartyState::new(interactor),
            accepting_status,
            transcript: Transcript::default(),
            silence: Duration::ZERO,
            first_to_end: None,
            is_standstill: false,
        }
    }

    /// Takes note of what `speaker` printed, and says whether to pass it on.
    pub(super) fn heard(&mut self, speaker: Party, bytes: &[u8]) -> bool {
        if self.is_standstill {
            self.stop(speaker, Ending::Stopped);
            return false;
        }
        self.transcript.push(speaker, bytes);
        let silence = mem::take(&mut self.silence);
        let side = self.side(speaker);
        side.slept += silence;
        side.printed += bytes.len() as u64;
        if side.printed > side.output_limit {
            self.stop(speaker, Ending::TooMuchOutput);
        }
        true
    }

    /// All that `speaker` will print has been passed on.
    pub(super) fn fell_silent(&mut self, speaker: Party) {
        self.side(speaker).lately = Activity::default();
        self.side(speaker.other()).lately = Activity::default();
    }

    /// Takes a sample of a program. Returns true at the moment of a standstill, when the solver's
    /// input must be closed.
    pub(super) fn sampled(&mut self, party: Party, is_busy: bool) -> bool {
        let interval = self.side(party).record(is_busy);
        let is_alone = self.side(party.other()).ending.is_some();
        if self.is_standstill {
            if party == Party::Solver || is_alone {
                self.see_if_awake(party);
            }
            return false;
        }
        if self.solver.is_idle && self.interactor.is_idle && (party == Party::Solver || is_alone) {
            self.silence += interval;
        }
        let unbroken = if is_alone { self.silence } else { Duration::ZERO };
        let side = self.side(party);
        if side.slept + unbroken > side.sleep_limit {
            self.stop(party, Ending::Stalled);
        } else if !is_alone && self.silence > self.solver.sleep_limit {
            self.is_standstill = true;
            self.solver.lately = Activity::default();
        }
        self.is_standstill
    }

    fn see_if_awake(&mut self, party: Party) {
        let side = self.side(party);
        if side.lately.busy > WAKING_TIME / 2 {
            self.stop(party, Ending::Stopped);
        } else if side.lately.idle > WAKING_TIME && side.reason_to_stop.is_none() {
            side.is_asleep = true;
            self.stop(party, Ending::Stalled);
        }
    }

    /// The first reason stands.
    pub(super) fn stop(&mut self, party: Party, reason: Ending) {
        self.side(party).reason_to_stop.get_or_insert(reason);
    }

    pub(super) fn reason_to_stop(&mut self, party: Party) -> Option<Ending> {
        self.side(party).reason_to_stop
    }

    pub(super) fn ended(&mut self, party: Party, ending: Ending) {
        self.side(party).ending = Some(ending);
        self.side(party).is_idle = true;
        self.side(party.other()).lately = Activity::default();
        self.silence = Duration::ZERO;
        self.first_to_end.get_or_insert(party);

        // With its input still open it cannot have known of the solver's end or silence, so it
        // ended for a reason of its own. Otherwise the solver may yet fail by itself.
        let is_rejection = ending != Ending::Exited(self.accepting_status);
        if party == Party::Interactor && is_rejection && !self.interactor.is_input_closed {
            self.stop(Party::Solver, Ending::Stopped);
            self.first_to_end = Some(Party::Interactor);
        }
    }

    /// Whether `listener`, whose partner has fallen silent, may now be told so. It is taken that
    /// the caller then closes its input.
    pub(super) fn may_close_input(&mut self, listener: Party) -> bool {
        let speaker = self.side(listener.other());
        let speakers_ending = speaker.ending;
        let has_speaker_settled = speaker.lately.idle >= SETTLING_TIME;
        let side = self.side(listener);
        if side.ending.is_some() {
            return true;
        }
        // The interactor may yet reject what a solver said before it failed.
        let has_heard_all = listener == Party::Solver || side.lately.idle >= SETTLING_TIME;
        let may_close = match speakers_ending {
            _ if side.reason_to_stop.is_some() => false,
            // A program may close its output on its way out, or in order to wait for a reply.
            None => has_speaker_settled && has_heard_all,
            Some(Ending::Exited(0)) => true,
            Some(_) => has_heard_all,
        };
        side.is_input_closed = may_close;
        if may_close && listener == Party::Interactor {
            self.first_to_end.get_or_insert(Party::Solver);
        }
        may_close
    }

    pub(super) fn conclude(&self, mut solver: Outcome, mut interactor: Outcome) -> Dialogue {
        let mut first_to_end = self.first_to_end.unwrap_or(Party::Solver);
        if self.interactor.is_asleep {
            first_to_end = Party::Interactor;
            solver.ending = Ending::Stopped;
        } else if self.is_standstill {
            first_to_end = Party::Solver;
            solver.ending = Ending::Stalled;
            interactor.ending = Ending::Stopped;
        }
        // A program may print too much and exit between two samples.
        for (side, outcome) in [(&self.solver, &mut solver), (&self.interactor, &mut interactor)] {
            if side.printed > side.output_limit {
                outcome.ending = Ending::TooMuchOutput;
            }
        }
        let is_anyone_asleep = self.solver.is_asleep || self.interactor.is_asleep;
        let is_deadlock = self.is_standstill && !is_anyone_asleep;
        let conversation = self.transcript.utterances();
        Dialogue { solver, interactor, first_to_end, conversation, is_deadlock }
    }

    fn side(&mut self, party: Party) -> &mut PartyState {
        match party {
            Party::Solver => &mut self.solver,
            Party::Interactor => &mut self.interactor,
        }
    }
}

impl PartyState {
    fn new(run: &Run) -> Self {
        Self {
            sleep_limit: monitor::sleep_limit(run.limits),
            output_limit: run.output_limit,
            slept: Duration::ZERO,
            printed: 0,
            sampled: Instant::now(),
            is_idle: false,
            lately: Activity::default(),
            is_input_closed: false,
            is_asleep: false,
            reason_to_stop: None,
            ending: None,
        }
    }

    /// Returns the time that the sample stands for. Samples that were held up on their way arrive
    /// together, and stand for no more than one, since they are old news.
    fn record(&mut self, is_busy: bool) -> Duration {
        let interval = self.sampled.elapsed().min(2 * INTERVAL);
        self.sampled = Instant::now();
        self.is_idle = !is_busy;
        if is_busy {
            self.lately.busy += interval;
        } else {
            self.lately.idle += interval;
        }
        interval
    }
}
