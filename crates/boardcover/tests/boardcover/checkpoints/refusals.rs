//! Checkpoints that must not be used, and must be left as they are.

use std::fs;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::Mutex;
use std::time::Duration;

use boardcover::{
    Checkpoint, CheckpointFault, Engine, Error, Modulus, Pattern, Progress, Side, Tiler,
};
use grid_core::tiles::TileSet;
use grid_core::Turns;
use xxhash_rust::xxh64::xxh64;

use super::{names, sample};
use crate::boards::{board, open, tiles};

fn contents(folder: &Path) -> Vec<(String, Vec<u8>)> {
    let names = names(folder).into_iter().filter(|name| name != "lock");
    names.map(|name| (name.clone(), fs::read(folder.join(name)).unwrap())).collect()
}

/// The file that is named and its fault. Checks that nothing in `folder` has changed.
fn refusal<T: std::fmt::Debug>(
    folder: &Path,
    tiles: &TileSet,
    question: impl Fn(Tiler<'_>) -> Result<T, Error>,
) -> (String, CheckpointFault) {
    let before = contents(folder);
    let outcome = question(Tiler::new(tiles).checkpoint(&Checkpoint::new(folder)));
    assert!(contents(folder) == before, "the checkpoint has changed");
    match outcome {
        Err(Error::Checkpoint { path, fault, .. }) => {
            (path.strip_prefix(folder).unwrap().display().to_string(), fault)
        }
        outcome => panic!("not refused: {outcome:?}"),
    }
}

#[test]
fn a_checkpoint_of_another_puzzle_is_refused() {
    let folder = sample("two-ranks");
    let (folder, l3) = (folder.path(), tiles("L3"));
    let same = |tiler: Tiler<'_>| tiler.count(&open(12, 12));
    let holed = board(12, 12, |row, column| row > 0 || column > 2);
    let fixed = TileSet::parse("L3", Turns::Fixed).unwrap();
    let modulus = Modulus::new(7).unwrap();
    let faults = [
        refusal(folder, &l3, |tiler| tiler.count(&open(9, 16))),
        refusal(folder, &l3, |tiler| tiler.count(&holed)),
        refusal(folder, &tiles("I3"), same),
        refusal(folder, &tiles("L3:48"), same),
        refusal(folder, &fixed, same),
        refusal(folder, &l3, |tiler| same(tiler.distinct(true))),
        refusal(folder, &l3, |tiler| tiler.count_modulo(&open(12, 12), modulus)),
    ];
    use CheckpointFault::{OtherBoard, OtherRules, OtherTiles};
    assert_eq!(
        faults.map(|(_, fault)| fault),
        [OtherBoard, OtherBoard, OtherTiles, OtherTiles, OtherTiles, OtherRules, OtherRules]
    );
}

#[test]
fn any_change_to_any_file_is_found() {
    let folder = sample("supplies");
    let set = tiles("L3,I1:1");
    let refused = || refusal(folder.path(), &set, |tiler| tiler.count(&open(5, 5)));
    for (name, bytes) in contents(folder.path()) {
        let path = folder.path().join(&name);
        let mut changes = vec![Vec::new(), bytes[..bytes.len() - 8].to_vec(), bytes.repeat(2)];
        for position in 0..bytes.len() {
            changes.push(bytes.clone());
            changes.last_mut().unwrap()[position] ^= 1 << (position % 8);
        }
        for changed in changes {
            fs::write(&path, changed).unwrap();
            assert_eq!(refused(), (name.clone(), CheckpointFault::Damaged));
        }
        fs::remove_file(&path).unwrap();
        assert_eq!(refused(), (name.clone(), CheckpointFault::Damaged));
        fs::write(&path, bytes).unwrap();
    }
}

#[test]
fn a_later_format_is_refused_by_its_version() {
    let folder = sample("supplies");
    let mut index = [*b"GRIDWORK", 2u64.to_le_bytes(), *b"whatever"].concat();
    index.extend(xxh64(&index, 0).to_le_bytes());
    fs::write(folder.path().join("index"), index).unwrap();
    let found = refusal(folder.path(), &tiles("L3,I1:1"), |tiler| tiler.count(&open(5, 5)));
    assert_eq!(found, ("index".to_owned(), CheckpointFault::UnknownVersion(2)));
}

#[test]
fn a_second_run_is_refused_while_the_first_goes_on() {
    let (folder, set) = (tempfile::tempdir().unwrap(), tiles("L3"));
    let checkpoint = Checkpoint::new(&folder);
    let fault = Mutex::new(None);
    let start_second = |_: Progress| {
        let (_, found) = refusal(folder.path(), &set, |tiler| tiler.count(&open(6, 6)));
        *fault.lock().unwrap() = Some(found);
    };
    let first = Tiler::new(&set).checkpoint(&checkpoint).on_progress(&start_second);
    assert_eq!(first.count(&open(6, 6)), Ok(162u32.into()));
    assert_eq!(fault.into_inner().unwrap(), Some(CheckpointFault::InUse));
}

#[cfg(unix)]
#[test]
fn without_a_lock_the_second_run_to_save_leaves_the_first_save_alone() {
    let (folder, set) = (tempfile::tempdir().unwrap(), tiles("L3"));
    let checkpoint = Checkpoint::new(&folder).every(Duration::ZERO);
    let saved = Mutex::new(None);
    let save_first = |_: Progress| {
        saved.lock().unwrap().get_or_insert_with(|| {
            fs::remove_file(folder.path().join("lock")).unwrap();
            let flag = AtomicBool::new(false);
            let watch = |progress: Progress| flag.store(progress.done > 20, Relaxed);
            let other = Tiler::new(&set).checkpoint(&checkpoint).on_progress(&watch);
            assert!(other.cancel_on(&flag).count(&open(9, 9)).is_err());
            (names(folder.path()), fs::read(folder.path().join("index")).unwrap())
        });
    };
    let tiler = || Tiler::new(&set).checkpoint(&checkpoint);
    let outcome = tiler().on_progress(&save_first).count(&open(9, 9));
    assert!(matches!(outcome, Err(Error::Checkpoint { fault: CheckpointFault::InUse, .. })));
    let left = (names(folder.path()), fs::read(folder.path().join("index")).unwrap());
    assert_eq!(saved.into_inner().unwrap(), Some(left));
    assert_eq!(tiler().count(&open(9, 9)), Ok(1193600u32.into()));
}

#[test]
fn a_far_term_does_not_pass_over_the_checkpoint_of_a_board() {
    let folder = sample("two-ranks");
    let strip = Pattern::rectangle(Side::fixed(2), Side::times(1));
    let terms = |tiler: Tiler<'_>| {
        tiler.terms(strip, 90_000..=90_000, Modulus::new(7), |_, _| ControlFlow::Break(()))
    };
    assert_eq!(refusal(folder.path(), &tiles("L3"), terms).1, CheckpointFault::OtherRules);
}

#[test]
fn saved_work_is_not_dropped_for_another_engine() {
    let cases =
        [("two-ranks", "L3", 12, Engine::Search), ("search", "pentominoes:1", 5, Engine::Sweep)];
    for (name, list, rows, engine) in cases {
        let count = |tiler: Tiler<'_>| tiler.engine(engine).count(&open(rows, 12));
        let (_, fault) = refusal(sample(name).path(), &tiles(list), count);
        assert_eq!(fault, CheckpointFault::OtherEngine);
    }
}

#[test]
fn saved_work_is_not_dropped_for_a_lower_memory_limit() {
    let (folder, set) = (tempfile::tempdir().unwrap(), tiles("I1,I2"));
    let checkpoint = Checkpoint::new(&folder).every(Duration::ZERO);
    // With no symmetry, the sweep can be saved past the middle.
    let lopsided = crate::boards::board(16, 17, |row, column| row + column > 0);
    let flag = AtomicBool::new(false);
    let watch = |progress: Progress| flag.store(progress.done > 140, Relaxed);
    let once = Checkpoint::new(&folder);
    let first = Tiler::new(&set).checkpoint(&once).on_progress(&watch).cancel_on(&flag);
    assert!(matches!(first.count(&lopsided), Err(Error::Cancelled { .. })));

    let before = names(folder.path());
    let outcome = Tiler::new(&set).checkpoint(&checkpoint).max_memory(1500 << 10).count(&lopsided);
    assert!(matches!(outcome, Err(Error::OutOfMemory { .. })), "{outcome:?}");
    assert_eq!(names(folder.path()), before);
}
