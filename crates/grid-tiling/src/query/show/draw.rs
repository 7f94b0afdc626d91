//! Exactly uniform draws: a uniform number below the count names a uniform tiling.

use std::iter;
use std::ops::ControlFlow;

use num_bigint::{BigRng010, BigUint};
use rand::rngs::ChaCha8Rng;
use rand::RngExt;

use super::filter::Filter;
use super::numbered::visit_numbered;
use crate::engine::search::bitboard;
use crate::engine::sweep::rank;
use crate::engine::Visitor;
use crate::puzzle::{Id, Puzzle};
use crate::query::tiler::Tiler;
use crate::runtime::memory::{Buffer, Memory, OutOfMemory};
use crate::runtime::run::{Run, RunError};
use crate::space::arrange::Arranged;

pub(super) fn draw(
    tiler: &Tiler<'_>,
    arranged: &Arranged,
    mut random: ChaCha8Rng,
    run: &Run<'_>,
    filter: &mut Filter<'_, '_>,
) -> Result<(), RunError> {
    let puzzle = arranged.puzzle();
    let visit = &mut filter.over(&arranged.on_board)?;
    if tiler.searches(puzzle) {
        return draw_from_all(puzzle, random, run, visit);
    }
    rank::with_numbering(puzzle, &arranged.joined(), None, run, &mut |numbering| {
        let count = numbering.count();
        if *count == BigUint::ZERO {
            return Ok(());
        }
        let mut numbers = iter::repeat_with(|| random.random_biguint_below(count));
        visit_numbered(numbering, &mut numbers, puzzle, run, visit)
    })?;
    Ok(())
}

/// A search has no numbering, so this keeps every tiling that it finds.
fn draw_from_all(
    puzzle: &Puzzle,
    mut random: ChaCha8Rng,
    run: &Run<'_>,
    visit: Visitor<'_>,
) -> Result<(), RunError> {
    let mut all = Store::new(&run.memory)?;
    let mut stored = Ok(());
    bitboard::for_each(puzzle, run, &mut |placements| {
        stored = all.push(placements);
        match stored {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        }
    })?;
    stored?;
    if all.count == 0 {
        return Ok(());
    }
    loop {
        // Drawn as a `u64`, so that a seed means the same on every machine.
        let index = random.random_range(0..all.count as u64);
        if visit(all.get(index as usize)).is_break() {
            return Ok(());
        }
    }
}

/// Tilings packed end to end, in claimed memory.
struct Store {
    placements: Buffer<Id>,
    /// Tiling `i` is `placements[bounds[i]..bounds[i + 1]]`.
    bounds: Buffer<usize>,
    count: usize,
    memory: Memory,
}

impl Store {
    fn new(memory: &Memory) -> Result<Self, OutOfMemory> {
        let mut bounds = Buffer::default();
        bounds.fit(1, 0, memory)?;
        Ok(Self { placements: Buffer::default(), bounds, count: 0, memory: memory.clone() })
    }

    fn push(&mut self, tiling: &[Id]) -> Result<(), OutOfMemory> {
        let start = self.bounds[self.count];
        let end = start + tiling.len();
        let bounds = self.count + 1;
        self.placements.fit(end.next_power_of_two(), start, &self.memory)?;
        self.bounds.fit((bounds + 1).next_power_of_two(), bounds, &self.memory)?;
        self.placements[start..end].copy_from_slice(tiling);
        self.count += 1;
        self.bounds[self.count] = end;
        Ok(())
    }

    fn get(&self, index: usize) -> &[Id] {
        &self.placements[self.bounds[index]..self.bounds[index + 1]]
    }
}
