//! Lists or draws tilings by the numbers that a sweep gives them.
//!
//! A uniform number below the count names a uniform tiling, so the draws are exact.

use std::sync::Arc;

use itertools::Itertools;
use num_bigint::{BigRng010, BigUint};
use rand::rngs::ChaCha8Rng;

use super::filter::Scope;
use super::source::{NextTiling, Source};
use crate::engine::learning::Finding;
use crate::engine::sweep::rank::Numbering;
use crate::puzzle::{Id, Part, Puzzle};
use crate::runtime::{bytes_of, Claim, Result, Run, RunError};
use crate::space::flat::Bands;
use crate::space::BoardPuzzle;

/// The most cells in one batch of tilings.
const BATCH_CELLS: usize = 1 << 18;
/// A tiling's number and the head of its list take about as much memory as so many cells do.
const OVERHEAD_CELLS: usize = 16;
/// A tiling has at most a placement per cell, and a growing list may be half empty.
const IDS_PER_CELL: usize = 2;
/// Each batch costs a sweep, so batches grow. They start small for those who want only one tiling.
const FIRST_BATCH: usize = 128;
const GROWTH: usize = 8;

/// Every tiling, or draws if there is `random`. `None` if the sweep would take more than `most_key_words`.
pub(super) fn source(
    on_board: Arc<BoardPuzzle>,
    whole: &Part,
    most_key_words: Option<u64>,
    random: Option<ChaCha8Rng>,
    run: &Run<'_>,
) -> Result<Option<Source>> {
    let Some(mut batches) = Batches::new(&on_board.puzzle, whole, most_key_words, run)? else {
        return Ok(None);
    };
    batches.random = random.filter(|_| batches.has_tilings());
    Ok(Some(Source::new(on_board, move |puzzle, run| batches.next(puzzle, run))))
}

/// The tilings that keep within `bands`.
pub(super) fn within(
    bands: Bands,
    on_board: &BoardPuzzle,
    most_key_words: u64,
    run: &Run<'_>,
) -> Result<Finding<Source>> {
    let ordered = bands.order(on_board)?;
    let all = ordered.puzzle.placements();
    let claim = run.memory.reserve(bytes_of::<Id>(all.len()))?;
    let held = all.filter(|&placement| bands.hold(&ordered, placement)).collect_vec();
    let cut = ordered.puzzle.with_only(&held)?;
    let whole = Part::joined(&[Part::whole(&cut)], &cut);
    let mut batches = match Batches::new(&cut, &whole, Some(most_key_words), run)? {
        Some(batches) if batches.has_tilings() => batches,
        Some(_) => return Ok(Finding::NoTiling),
        None => return Ok(Finding::GaveUp),
    };
    let mut source = Source::new(ordered.into(), move |_, run| {
        let _lasts_as_long_as_the_source = &claim;
        // The filter knows the placements by the numbers that they had before the cut.
        let uncut = |placements: Vec<Id>| placements.iter().map(|&it| held[it as usize]).collect();
        Ok(batches.next(&cut, run)?.map(uncut))
    });
    source.scope = Scope::Within(bands);
    Ok(Finding::Found(source))
}

/// Finds tilings a batch at a time, and hands them out one by one.
struct Batches {
    numbering: Numbering,
    /// Draws the numbers. Without it, they count up from `next_number`.
    random: Option<ChaCha8Rng>,
    next_number: BigUint,
    size: usize,
    waiting: std::vec::IntoIter<Vec<Id>>,
    claim: Option<Claim>,
}

impl Batches {
    fn new(
        puzzle: &Puzzle,
        whole: &Part,
        most_key_words: Option<u64>,
        run: &Run<'_>,
    ) -> Result<Option<Self>> {
        let numbering = match Numbering::new(puzzle, whole, most_key_words, run) {
            // With a budget, another method is waiting for its turn.
            Err(RunError::TooWide { .. }) if most_key_words.is_some() => None,
            outcome => outcome?,
        };
        Ok(numbering.map(|numbering| Self {
            numbering,
            random: None,
            next_number: BigUint::ZERO,
            size: FIRST_BATCH,
            waiting: Vec::new().into_iter(),
            claim: None,
        }))
    }

    fn has_tilings(&self) -> bool {
        *self.numbering.count() > BigUint::ZERO
    }

    fn next(&mut self, puzzle: &Puzzle, run: &Run<'_>) -> NextTiling {
        if let Some(tiling) = self.waiting.next() {
            return Ok(Some(tiling));
        }
        let cells_per_tiling = puzzle.area() + OVERHEAD_CELLS;
        self.size = self.size.min(BATCH_CELLS / cells_per_tiling).max(1);
        let numbers = (0..self.size).map_while(|_| self.number()).collect_vec();
        if numbers.is_empty() {
            return Ok(None);
        }
        self.size *= GROWTH;
        self.claim = None;
        let ids = IDS_PER_CELL * cells_per_tiling * numbers.len();
        self.claim = Some(run.memory.reserve(bytes_of::<Id>(ids))?);
        self.waiting = self.numbering.tilings(numbers, puzzle, run)?.into_iter();
        Ok(self.waiting.next())
    }

    fn number(&mut self) -> Option<BigUint> {
        let count = self.numbering.count();
        if let Some(random) = &mut self.random {
            return Some(random.random_biguint_below(count));
        }
        let number = self.next_number.clone();
        self.next_number += 1u8;
        (number < *count).then_some(number)
    }
}
