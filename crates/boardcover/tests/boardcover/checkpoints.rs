//! Counts that are stopped, saved and taken up again. Every expected count is a published one.

#[cfg(unix)]
mod processes;
mod refusals;

use std::fs;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use boardcover::{BigUint, Checkpoint, Engine, Error, Modulus, Progress, Tiler};
use grid_core::space::{Geometry, Lattice, Outline, Wrap};
use grid_core::tiles::TileSet;
use grid_core::Turns;
use tempfile::TempDir;

use crate::boards::{board, open, strips, tiles};
use crate::command::boardcover;

/// OEIS A351322.
pub(crate) const L3_15X15: &str = "458324092996867592192";

/// Asks `question` again and again with one checkpoint, on one thread or several. Each run is
/// cancelled after so many `reports` of progress, so only runs that go on from the last can end.
fn in_short_runs<T>(
    tiles: &TileSet,
    reports: u64,
    question: impl Fn(Tiler<'_>) -> Result<T, Error>,
) -> T {
    let folder = tempfile::tempdir().unwrap();
    let checkpoint = Checkpoint::new(folder.path().join("new/folder"));
    for run in 0..200 {
        let (seen, flag) = (AtomicU64::new(0), AtomicBool::new(false));
        let watch = |_: Progress| flag.store(seen.fetch_add(1, Relaxed) >= reports, Relaxed);
        let tiler = Tiler::new(tiles).threads(NonZeroUsize::new(run % 3 + 1).unwrap());
        match question(tiler.checkpoint(&checkpoint).on_progress(&watch).cancel_on(&flag)) {
            Ok(answer) => {
                assert!(run >= 2, "{tiles} took only {} runs", run + 1);
                assert_eq!(names(&folder.path().join("new/folder")), ["index", "lock"]);
                return answer;
            }
            Err(error) => assert!(matches!(error, Error::Cancelled { .. }), "{error}"),
        }
    }
    panic!("the runs of {tiles} get nowhere");
}

fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names =
        Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

/// A copy of a checkpoint that an earlier version saved.
pub(crate) fn sample(name: &str) -> TempDir {
    let original = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/checkpoints").join(name);
    let copy = tempfile::tempdir().unwrap();
    for name in names(&original) {
        fs::copy(original.join(&name), copy.path().join(name)).unwrap();
    }
    copy
}

#[test]
fn every_engine_goes_on_from_where_it_stopped() {
    let cases = [
        ("L3", 15, 15, Engine::Auto, 3, L3_15X15),
        ("L3", 7, 33, Engine::Auto, 20, "10807663334085120512"),
        ("pentominoes", 6, 30, Engine::Auto, 40, "74280211349600198206855422647223"),
        ("L3,I1:1", 11, 11, Engine::Sweep, 15, "480585761344"),
        ("pentominoes:1", 3, 20, Engine::Sweep, 9, "8"),
        ("pentominoes:1", 6, 10, Engine::Search, 10, "9356"),
    ];
    for (list, rows, columns, engine, reports, expected) in cases {
        let count = |tiler: Tiler<'_>| tiler.engine(engine).count(&open(rows, columns));
        let count = in_short_runs(&tiles(list), reports, count);
        assert_eq!(count.to_string(), expected, "{list} on {rows}x{columns}");
    }
}

#[test]
fn a_count_goes_on_in_any_space() {
    let on = |lattice, wrap| Geometry { lattice, wrap, gaps: false };
    // OEIS A341741, A028454 and A008793.
    for (outline, geometry, expected) in [
        (Outline::Rectangle([10, 6]), on(Lattice::Square, Some(Wrap::Torus)), "114557000"),
        (Outline::Box([4, 4, 5]), on(Lattice::Cube, None), "2132137503232"),
        (Outline::Hexagon(4), on(Lattice::Triangle, None), "232848"),
    ] {
        let region = outline.region(geometry).unwrap();
        let tiles = TileSet::parse_on(geometry.lattice, "any2", Turns::Free).unwrap();
        let count = in_short_runs(&tiles, 1, |it| it.engine(Engine::Sweep).count(&region));
        assert_eq!(count.to_string(), expected);
    }
}

#[test]
fn a_checkpoint_tells_spaces_apart() {
    let folder = tempfile::tempdir().unwrap();
    let count = |flags: &str| {
        let mut command = boardcover(&format!("count 4x6 --checkpoint . {flags}"));
        command.current_dir(&folder).output().unwrap().status.success()
    };
    assert!(count("--wrap torus") && count("--wrap torus"));
    assert!(!count("--wrap klein") && !count("--wrap torus --gaps") && !count("--threads 1"));
}

#[test]
fn a_determinant_keeps_its_remainders() {
    let dominoes = tiles("I2");
    let expected = Tiler::new(&dominoes).count(&open(30, 32)).unwrap();
    assert_eq!(in_short_runs(&dominoes, 1, |tiler| tiler.count(&open(30, 32))), expected);
}

#[test]
fn a_count_of_several_tasks_keeps_those_that_are_finished() {
    let distinct = |tiler: Tiler<'_>| tiler.distinct(true).count(&open(4, 4));
    assert_eq!(in_short_runs(&tiles("tetrominoes"), 3, distinct), 22u32.into());

    let three_rooms = board(6, 20, |_, column| column % 7 != 6);
    let count = in_short_runs(&tiles("L3"), 10, |tiler| tiler.count(&three_rooms));
    assert_eq!(count, 162u32.pow(3).into());

    let modulus = Modulus::new(1000).unwrap();
    let remainder = in_short_runs(&tiles("L3"), 3, |it| it.count_modulo(&open(15, 15), modulus));
    assert_eq!(remainder, 192);
}

#[test]
fn a_sequence_gives_the_terms_of_earlier_runs_too() {
    let counts = in_short_runs(&tiles("trominoes"), 12, |tiler| strips(&tiler, 12, 7..=14));
    let published = [
        (7, "1949314526229"),
        (8, "193553900967497"),
        (11, "178792253082742021463"),
        (14, "163105210594579645492072521"),
    ];
    for (columns, expected) in published {
        assert_eq!(counts[columns - 7].to_string(), expected);
    }
}

/// Under this limit there is room for one word of each count, but not for the whole of it.
#[test]
fn a_count_from_remainders_keeps_its_passes() {
    let set = tiles("I1,I2");
    let expected = Tiler::new(&set).count(&open(16, 17)).unwrap();
    let passes = AtomicU64::new(0);
    let count_passes = |progress: Progress| {
        passes.fetch_add((progress.done == 0).into(), Relaxed);
    };
    let tight = |tiler: Tiler<'_>| tiler.max_memory(9 << 19).count(&open(16, 17));
    assert_eq!(tight(Tiler::new(&set).on_progress(&count_passes)).as_ref(), Ok(&expected));
    assert!(passes.into_inner() > 3, "the limit is not tight");
    assert_eq!(in_short_runs(&set, 40, tight), expected);
}

/// These files must never be saved again: they stand for the ones that users hold.
#[test]
fn the_checkpoints_of_format_1_are_taken_up() {
    type Question = fn(Tiler<'_>) -> Result<BigUint, Error>;
    let last_term: Question = |tiler| Ok(strips(&tiler, 4, 1..=36)?.remove(35));
    let samples: [(_, _, Question, _); 5] = [
        ("folded", "tetrominoes", |tiler| tiler.distinct(true).count(&open(4, 4)), "22"),
        ("two-ranks", "L3", |tiler| tiler.count(&open(12, 12)), "2033502499954"),
        ("supplies", "L3,I1:1", |tiler| tiler.count(&open(5, 5)), "128"),
        ("sequence", "L3", last_term, "1129796928"),
        ("search", "pentominoes:1", |tiler| tiler.count(&open(5, 12)), "4040"),
    ];
    for (name, list, question, expected) in samples {
        let (folder, set) = (sample(name), tiles(list));
        let checkpoint = Checkpoint::new(&folder);
        assert_eq!(
            question(Tiler::new(&set).checkpoint(&checkpoint)).unwrap().to_string(),
            expected
        );
        // A task that did not know its layer would have left it there.
        assert_eq!(names(folder.path()), ["index", "lock"], "{name}");

        let no_work = |_: Progress| panic!("{name} was counted twice");
        let again = question(Tiler::new(&set).checkpoint(&checkpoint).on_progress(&no_work));
        assert_eq!(again.unwrap().to_string(), expected);
    }
}
