//! Every question can be cancelled, and honours each setting or refuses it.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use boardcover::{
    Boards, Checkpoint, Engine, Error, Options, Packer, Pattern, Question, Side, Tiler,
};

use crate::boards::{open, strips, tiles};

type Ask = fn(&Tiler<'_>, usize) -> Result<(), Error>;

/// Each question, by its name, about a board of this side.
const QUESTIONS: [(&str, Ask); 9] = [
    ("count", |tiler, side| tiler.count(&open(side, side)).map(drop)),
    ("terms", |tiler, side| strips(tiler, side as u64, 1..=2 * side as u64).map(drop)),
    ("table", |tiler, side| tiler.count_by(&open(side, side), &[0]).map(drop)),
    ("estimate", |tiler, side| tiler.estimate(&open(side, side), None).map(drop)),
    ("tilings", |tiler, side| tiler.tilings(&open(side, side))?.try_for_each(|it| it.map(drop))),
    ("draw", |tiler, side| {
        tiler.random_tilings(&open(side, side), 1)?.next().transpose().map(drop)
    }),
    ("recurrence", |tiler, side| {
        tiler.recurrence(Pattern::rectangle(Side::fixed(side as u64), Side::times(1))).map(drop)
    }),
    ("obstacle", |tiler, side| tiler.obstacle(&open(side, side)).map(drop)),
    ("pack", |tiler, side| Packer::new(tiler).pack(&open(side, side)).map(drop)),
];

fn ask(name: &str, tiler: &Tiler<'_>, side: usize) -> Result<(), Error> {
    let (_, ask) = QUESTIONS.iter().find(|(known, _)| *known == name).unwrap();
    ask(tiler, side)
}

#[test]
fn no_question_starts_once_it_is_cancelled() {
    let flag = AtomicBool::new(true);
    let tiler = Tiler::from(tiles("L3")).cancel_on(&flag);
    for (name, ask) in QUESTIONS {
        assert!(matches!(ask(&tiler, 4), Err(Error::Cancelled { .. })), "{name}");
    }
}

/// Each of these takes seconds at the least, or runs out of memory, unless it is cancelled.
#[test]
fn every_question_and_engine_stops_when_it_is_cancelled() {
    for (name, list, engine, side) in [
        ("count", "L3", Engine::Sweep, 60),
        ("count", "L3", Engine::Search, 18),
        ("count", "I2", Engine::Auto, 200),
        ("terms", "L3", Engine::Auto, 40),
        ("table", "L3", Engine::Auto, 60),
        ("estimate", "L3", Engine::Auto, 60),
        ("tilings", "Y5", Engine::Auto, 60),
        ("tilings", "I2", Engine::Auto, 60),
        ("draw", "L3", Engine::Auto, 60),
        ("draw", "L3", Engine::Search, 18),
        ("draw", "I2", Engine::Auto, 300),
        ("recurrence", "tetrominoes", Engine::Auto, 6),
        ("obstacle", "pentominoes", Engine::Auto, 500),
        ("pack", "S4", Engine::Auto, 60),
    ] {
        let flag = AtomicBool::new(false);
        let tiler = Tiler::from(tiles(list)).engine(engine).max_memory(1 << 30).cancel_on(&flag);
        let outcome = thread::scope(|scope| {
            scope.spawn(|| {
                thread::sleep(Duration::from_millis(20));
                flag.store(true, Relaxed);
            });
            ask(name, &tiler, side)
        });
        assert!(matches!(outcome, Err(Error::Cancelled { .. })), "{name} of {list}: {outcome:?}");
    }
}

#[test]
fn a_cancelled_listing_gives_its_error_and_then_ends() {
    for engine in [Engine::Sweep, Engine::Search] {
        let flag = AtomicBool::new(false);
        let tiler = Tiler::from(tiles("L3")).engine(engine).cancel_on(&flag);
        let mut draws = tiler.random_tilings(&open(6, 6), 1).unwrap();
        assert!(matches!(draws.next(), Some(Ok(_))));
        flag.store(true, Relaxed);
        assert!(matches!(draws.next(), Some(Err(Error::Cancelled { .. }))), "{engine:?}");
        assert!(draws.next().is_none());
    }
}

#[test]
fn a_listing_outlives_its_tiler_and_goes_on_in_another_thread() {
    let mut tilings = Tiler::from(tiles("L3")).tilings(&open(6, 6)).unwrap();
    let first = tilings.next().unwrap().unwrap();
    assert_eq!(thread::spawn(move || tilings.count()).join().unwrap(), 161);
    assert_eq!(first.name(&first.tiles()[0]), "L3");
}

#[test]
fn a_setting_that_cannot_be_honoured_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let refusing = |tiler: &Tiler<'_>, expected: &str| {
        let is_refused = |ask: &Ask| {
            let outcome = ask(tiler, 2);
            let _ = std::fs::remove_dir_all(folder.path().join("saved"));
            matches!(outcome, Err(Error::Refused { setting, .. }) if setting == expected)
        };
        Vec::from_iter(QUESTIONS.iter().filter(|(_, ask)| is_refused(ask)).map(|(name, _)| *name))
    };
    let checkpoint = Checkpoint::new(folder.path().join("saved"));
    let tiler = || Tiler::from(tiles("I2"));
    assert_eq!(refusing(&tiler().distinct(true), "distinct"), ["recurrence", "pack"]);
    assert_eq!(
        refusing(&tiler().engine(Engine::Sweep), "engine"),
        ["recurrence", "obstacle", "pack"]
    );
    assert_eq!(
        refusing(&tiler().checkpoint(&checkpoint), "checkpoint"),
        ["table", "estimate", "tilings", "draw", "recurrence", "obstacle", "pack"]
    );
}

#[test]
fn options_that_do_not_go_together_are_refused_by_name() {
    let tiler = Tiler::from(tiles("I2"));
    assert!(matches!(tiler.count_by(&open(2, 2), &[1]), Err(Error::Refused { setting: "by", .. })));
    let (terms, by) = (Some(1..=2), Some("I2".to_owned()));
    let none = Options::default;
    for (board, options, expected) in [
        ("2xn", none(), "terms"),
        ("2x2", Options { terms: terms.clone(), ..none() }, "terms"),
        ("2x1..2", Options { terms: terms.clone(), ..none() }, "terms"),
        ("2xn", Options { terms, estimate: true, ..none() }, "estimate"),
        ("2x2", Options { by: by.clone(), estimate: true, ..none() }, "by"),
        ("2x2", Options { by: Some("T4".to_owned()), ..none() }, "by"),
        ("2x2", Options { by, limit: Some(2.try_into().unwrap()), ..none() }, "limit"),
    ] {
        let question = Question::new(
            &tiler,
            Boards::parse(board, Default::default()).unwrap().unwrap(),
            &options,
        );
        let outcome = question.and_then(|question| question.answer(ControlFlow::Break));
        let is_named =
            matches!(outcome, Err(Error::Refused { setting, .. }) if setting == expected);
        assert!(is_named, "{board} with {options:?}: {outcome:?}");
    }
}
