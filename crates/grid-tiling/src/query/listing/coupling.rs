//! Exactly uniform tilings of a board with no hole by dominoes or lozenges, by Propp and Wilson's
//! *coupling from the past*.
//!
//! Random flips bring any tiling nearer and nearer to a uniform one. Had they gone on since the
//! infinite past, today's tiling would be exactly uniform. To learn it, start the highest and the
//! lowest tiling some time ago, with the same coins. Every other start stays between them. So if
//! the two have met by today, all earlier coins make no difference. If they have not, start twice
//! as long ago, and use the later coins again.
//!
//! A board of width `w` needs about `w² * log(w)` tosses of all its faces.

use std::sync::Arc;

use rand::rngs::ChaCha8Rng;
use rand::{Rng, RngExt, SeedableRng};

use super::source::Source;
use crate::puzzle::Id;
use crate::runtime::{Result, Run};
use crate::space::dimers::{Dominoes, Flips};
use crate::space::BoardPuzzle;

/// Independent draws. `any` is some tiling to start from.
pub(super) fn source(
    on_board: Arc<BoardPuzzle>,
    flips: Flips,
    any: &[Id],
    mut random: ChaCha8Rng,
    run: &Run<'_>,
) -> Result<Source> {
    let start = flips.dominoes(any);
    let extremes = [extreme(&flips, &start, u64::MAX, run)?, extreme(&flips, &start, 0, run)?];
    Ok(Source::new(on_board, move |_, run| {
        Ok(Some(flips.placements(&draw_one(&flips, &extremes, &mut random, run)?)))
    }))
}

/// The tiling that is reached when all coins show the same side for ever.
fn extreme(flips: &Flips, start: &Dominoes, side: u64, run: &Run<'_>) -> Result<Dominoes> {
    let coins = vec![side; flips.words()];
    let mut tiling = start.clone();
    loop {
        run.stop_if_cancelled()?;
        let before = tiling.clone();
        flips.toss(&mut tiling, &coins);
        if tiling == before {
            return Ok(tiling);
        }
    }
}

fn draw_one(
    flips: &Flips,
    extremes: &[Dominoes; 2],
    random: &mut ChaCha8Rng,
    run: &Run<'_>,
) -> Result<Dominoes> {
    // Era `k` has 2^k tosses, and ends where era `k - 1` begins. Each has its own seed.
    let mut eras: Vec<[u8; 32]> = Vec::new();
    let mut coins = vec![0; flips.words()];
    loop {
        eras.push(random.random());
        let [mut highest, mut lowest] = extremes.clone();
        for (age, &seed) in eras.iter().enumerate().rev() {
            let mut source = ChaCha8Rng::from_seed(seed);
            for _ in 0..1u64 << age {
                run.stop_if_cancelled()?;
                coins.fill_with(|| source.next_u64());
                flips.toss(&mut highest, &coins);
                flips.toss(&mut lowest, &coins);
            }
        }
        if highest == lowest {
            return Ok(highest);
        }
    }
}
