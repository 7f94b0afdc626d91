//! Tests that choose the instruction set and the size of bands, which callers cannot.

mod decimals;
mod disjoint;
mod general;
mod large;
mod naive;
mod reading;
mod scanning;

use fearless_simd::Level;
use grid_core::tiles::TileSet;
use grid_core::Turns;
use proptest::test_runner::{Config, RngSeed};

use crate::{Error, Finder, Placement};

/// The portable path, then every vector path that this machine can run.
fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let older = [
        best.as_sse2().map(Level::Sse2),
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_avx2().map(Level::Avx2),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let older = [None];
    let mut levels: Vec<_> =
        [Level::fallback()].into_iter().chain(older.into_iter().flatten()).chain([best]).collect();
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
}

#[test]
fn says_which_instruction_sets_are_tested() {
    let names: Vec<_> = levels()
        .iter()
        .map(|level| format!("{level:?}").split('(').next().unwrap().to_owned())
        .collect();
    // Unlike `eprintln!`, this gets past the test harness.
    grid_core::program::note(format_args!("instruction sets under test: {}", names.join(", ")));
    assert_eq!(names[0], "Fallback");
}

fn tiles(list: &str) -> TileSet {
    TileSet::parse(list, Turns::Free).unwrap()
}

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(14500),
        failure_persistence: None,
        ..Config::default()
    }
}
