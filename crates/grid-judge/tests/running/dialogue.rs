//! Interactive runs, between two short Python programs.

use std::sync::LazyLock;
use std::time::Duration;

use grid_judge::language::{self, Options};
use grid_judge::process::{converse, Dialogue, Ending, Limits, Party, Program, Run, Utterance};
use grid_judge::Scratch;

use crate::support::{limits, SourceFolder, MIB};

const ACCEPTED: i32 = 42;

/// Runs the code in its argument.
static PYTHON: LazyLock<Program> = LazyLock::new(|| {
    let code = "import os, signal, sys, time
if hasattr(signal, 'SIGPIPE'): signal.signal(signal.SIGPIPE, signal.SIG_DFL)
sys.stdout.reconfigure(newline='\\n')
exit = sys.exit
def say(line): print(line, flush=True)
def hear(): return sys.stdin.readline().strip()
def work(seconds):
    while time.process_time() < seconds: pass
exec(sys.argv[1])";
    let scratch = Scratch::new(env!("CARGO_TARGET_TMPDIR"));
    grid_cli::write_whole(&scratch.join("party.py"), code).unwrap();
    language::build(&scratch.join("party.py"), &Options::default(), &scratch).unwrap()
});

fn run(code: &str, limits: Limits) -> Run<'static> {
    Run::new(&PYTHON).arguments([code]).limits(limits)
}

/// The solver may sleep for 1.6 s.
fn talk(solver: &str, interactor: &str) -> Dialogue {
    converse(run(solver, limits(300, 64)), run(interactor, limits(20_000, 256)), ACCEPTED).unwrap()
}

fn result(dialogue: &Dialogue) -> (Party, Ending, Ending) {
    (dialogue.first_to_end, dialogue.solver.ending, dialogue.interactor.ending)
}

#[test]
fn each_hears_the_other_and_all_is_recorded() {
    let dialogue = talk(
        "n = int(hear()); say('so'); say(2 * n); sys.stderr.write('done')",
        "say(21); hear(); exit(42 if hear() == '42' and hear() == '' else 43)",
    );
    assert_eq!(result(&dialogue), (Party::Solver, Ending::Exited(0), Ending::Exited(ACCEPTED)));
    let said = |from, bytes: &[u8]| Utterance { from, bytes: bytes.into() };
    let expected = [said(Party::Interactor, b"21\n"), said(Party::Solver, b"so\n42\n")];
    assert_eq!(dialogue.conversation, expected);
    assert_eq!(dialogue.solver.stderr, b"done");
    assert!(!dialogue.is_deadlock);
}

#[test]
fn whoever_fails_first_is_first_however_the_two_are_scheduled() {
    let cases = [
        ("os._exit(3)", "hear(); os._exit(43)", Party::Solver),
        ("time.sleep(0.2); os._exit(3)", "hear(); os._exit(43)", Party::Solver),
        ("input()", "os._exit(43)", Party::Interactor),
        ("hear(); os._exit(3)", "os._exit(42)", Party::Interactor),
        // The solver is the quicker to exit, but only after it has been rejected.
        ("say(0); hear(); os._exit(3)", "hear(); say(-1); work(0.1); exit(43)", Party::Interactor),
    ];
    std::thread::scope(|scope| {
        for (solver, interactor, first) in cases.repeat(5) {
            scope.spawn(move || {
                assert_eq!(talk(solver, interactor).first_to_end, first, "{solver}; {interactor}");
            });
        }
    });
}

#[test]
fn a_rejected_solver_is_stopped_and_an_accepted_one_runs_on() {
    let rejected = talk("say(0); time.sleep(100)", "hear(); exit(43)");
    assert_eq!(result(&rejected), (Party::Interactor, Ending::Stopped, Ending::Exited(43)));
    for (then, ending) in [
        ("work(9)", Ending::OutOfTime),
        ("time.sleep(100)", Ending::Stalled),
        ("exit(3)", Ending::Exited(3)),
        ("say('x' * 1000000)", Ending::Exited(0)),
    ] {
        let accepted = talk(&format!("say(0); hear(); {then}"), "hear(); exit(42)");
        assert_eq!(result(&accepted), (Party::Interactor, ending, Ending::Exited(ACCEPTED)));
        assert!(!accepted.is_deadlock);
    }
}

#[test]
fn the_interactor_outlives_a_solver_that_left() {
    let dialogue = talk("pass", "hear(); say('x' * 1000000); exit(42)");
    assert_eq!(result(&dialogue), (Party::Solver, Ending::Exited(0), Ending::Exited(ACCEPTED)));
}

#[test]
fn the_interactors_time_and_memory_are_its_own() {
    let dialogue = talk("hear()", "held = b'x' * (100 << 20); work(1.8); say(1); hear(); exit(42)");
    assert_eq!(result(&dialogue), (Party::Solver, Ending::Exited(0), Ending::Exited(ACCEPTED)));
    assert!(dialogue.solver.usage.peak_bytes < 64 * MIB);
    assert!(dialogue.interactor.usage.peak_bytes > 100 * MIB);
    assert!(dialogue.interactor.usage.cpu > Duration::from_millis(1700));
}

#[test]
fn waiting_for_each_other_is_a_deadlock() {
    let flood = "say('x' * 1000000)";
    let unflushed = "print(1); hear()";
    for (solver, interactor) in [(unflushed, "hear(); exit(43)"), (flood, flood)] {
        let dialogue = talk(solver, interactor);
        assert!(dialogue.is_deadlock, "{solver}");
        assert!(solver == flood || dialogue.conversation.is_empty());
        assert_eq!(dialogue.first_to_end, Party::Solver);
        assert_eq!(dialogue.solver.ending, Ending::Stalled);
    }
}

/// The JVM's own threads wake up many times a second.
#[test]
fn a_deadlock_is_seen_between_programs_that_are_never_quite_still() {
    let stir = "import threading
def stir():
    while True: time.sleep(0.1); sum(range(200000))
threading.Thread(target=stir, daemon=True).start(); hear()";
    let dialogue = converse(run(stir, limits(600, 64)), run(stir, Limits::TOOL), ACCEPTED).unwrap();
    assert!(dialogue.is_deadlock, "{dialogue:?}");
}

#[test]
fn a_solver_that_sleeps_is_in_no_deadlock() {
    let dialogue = talk("time.sleep(100)", "hear(); exit(43)");
    assert_eq!(result(&dialogue), (Party::Solver, Ending::Stalled, Ending::Stopped));
    assert!(!dialogue.is_deadlock);
}

#[test]
fn an_interactor_that_hangs_is_no_fault_of_the_solver() {
    let dialogue = talk("hear()", "time.sleep(100)");
    assert_eq!(result(&dialogue), (Party::Interactor, Ending::Stopped, Ending::Stalled));
    assert!(!dialogue.is_deadlock);
}

#[test]
fn short_sleeps_are_charged_to_the_sleeper() {
    let sleeper = "for _ in range(12): time.sleep(0.25); say(1); hear()";
    let answerer = "while hear(): say(1)";
    let dialogue = talk(sleeper, answerer);
    assert_eq!((dialogue.solver.ending, dialogue.is_deadlock), (Ending::Stalled, false));
    let dialogue = talk(answerer, &format!("{sleeper}\nexit(42)"));
    assert_eq!(dialogue.solver.ending, Ending::Exited(0));
}

#[test]
fn a_program_may_close_its_output_and_wait_for_a_reply() {
    let dialogue = talk(
        "say(len(sys.stdin.read()))",
        "say('abc'); os.close(1); os._exit(42 if hear() == '4' else 43)",
    );
    assert_eq!(dialogue.interactor.ending, Ending::Exited(ACCEPTED));
}

#[test]
fn of_a_long_conversation_the_ends_are_kept() {
    let solver = run("while n := hear(): say(n)", Limits::TOOL);
    let interactor = run("for n in range(10000): say(n); hear()\nexit(42)", Limits::TOOL);
    let conversation = converse(solver, interactor, ACCEPTED).unwrap().conversation;
    assert_eq!(conversation[0], Utterance { from: Party::Interactor, bytes: b"0\n".into() });
    let last = Utterance { from: Party::Solver, bytes: b"9999\n".into() };
    assert_eq!(conversation.last(), Some(&last));
    assert_eq!(conversation.iter().filter(|said| said.bytes.is_empty()).count(), 1);
    assert_eq!(conversation.iter().map(|said| said.bytes.len()).sum::<usize>(), 64 << 10);
}

#[test]
fn the_limit_on_output_holds() {
    let solver = run("say('x' * 2000)", Limits::TOOL).output_limit(1000);
    let dialogue = converse(solver, run("hear(); exit(42)", Limits::TOOL), ACCEPTED).unwrap();
    assert_eq!(dialogue.solver.ending, Ending::TooMuchOutput);
}

#[test]
fn a_program_that_cannot_start_is_an_error() {
    let missing = Program::new(SourceFolder::new().path("missing"));
    let waiting = || run("hear()", Limits::TOOL);
    for (solver, interactor) in [(Run::new(&missing), waiting()), (waiting(), Run::new(&missing))] {
        let error = converse(solver, interactor, ACCEPTED).unwrap_err();
        assert!(error.to_string().contains("missing"), "{error}");
    }
}
