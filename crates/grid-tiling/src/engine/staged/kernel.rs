//! Runs a class's program on many contexts at once, one in each lane of a row of words.
//!
//! ```text
//!   the old layer            slots             the new layer
//!                 gather   p q r s t   scatter
//!   .. p q r ..    --->    p q r s t    --->   p p p p q q q q r r r r ..
//!   .. s t ..              p q r s t
//!                          add rows
//! ```
//!
//! Each count is read from memory once and written once, whatever the length of the stage. In
//! between, an addition is a few vector instructions for all the lanes, with no key and no branch.
//!
//! `dispatch!` compiles a function for each instruction set, but only what is inlined into it.

use fearless_simd::{dispatch, Level};

use super::numbers::{plus_modulo, plus_rounded, Numbers};
use super::program::{Addition, Program, Slot};
use super::shape::{Bundle, Shape, Source};

/// The contexts in a batch.
pub(super) const LANES: usize = 16;
/// The same for a job that would leave most of those lanes empty. Its slots take less of the cache.
const FEW_LANES: usize = 4;
/// The words in a cache line.
const LINE: usize = 8;
/// A line is asked for this long before it is written.
const LINES_AHEAD: usize = 4;

/// One slot: a word for each context.
type Row<const LANES: usize> = [u64; LANES];

/// Some contexts of one class, and the part of the new layer that they fill.
pub(super) struct Job<'a> {
    pub(super) bundles: &'a [Bundle],
    pub(super) program: &'a Program,
    pub(super) stored: &'a [Slot],
    pub(super) new: &'a mut [u64],
}

impl Job<'_> {
    /// The words that its slots take, with enough to spare for them to start on a cache line.
    pub(super) fn scratch_words(&self) -> usize {
        self.program.slots * if self.is_narrow() { FEW_LANES } else { LANES } + LINE
    }

    fn is_narrow(&self) -> bool {
        self.new.len() <= 2 * FEW_LANES * self.stored.len()
    }
}

/// What the jobs on one plane share.
pub(super) struct Kernel<'a> {
    pub(super) shape: &'a Shape,
    /// The shape's sources. Those that `own_rank` wrote start in `written`, and the others in `received`.
    pub(super) sources: &'a [Source],
    pub(super) own_rank: u32,
    pub(super) written: &'a [u64],
    pub(super) received: &'a [u64],
    pub(super) numbers: Numbers,
    pub(super) level: Level,
}

impl Kernel<'_> {
    /// Does a job, and returns the union of the bits of all that it wrote.
    pub(super) fn run(&self, job: Job<'_>, scratch: &mut [u64]) -> u64 {
        let skipped = scratch.as_ptr().align_offset(size_of::<[u64; LINE]>()).min(LINE);
        let words = &mut scratch[skipped..];
        if job.is_narrow() {
            self.run_in::<FEW_LANES>(job, words.as_chunks_mut().0)
        } else {
            self.run_in::<LANES>(job, words.as_chunks_mut().0)
        }
    }

    fn run_in<const LANES: usize>(&self, job: Job<'_>, slots: &mut [Row<LANES>]) -> u64 {
        let mut batches = job.new.chunks_mut(LANES * job.stored.len());
        let mut bits = 0;
        let mut finish_batch = |slots: &mut [Row<LANES>]| {
            let new = batches.next().expect("each context has its place");
            self.add(&job.program.additions, slots);
            bits |= dispatch!(self.level, _ => scatter(slots, job.stored, new));
        };

        let mut lane = 0;
        for &bundle in job.bundles {
            let width = self.shape.width(bundle);
            let mut column = 0;
            while column < width {
                let wanted = (width - column).min(LANES - lane);
                let taken = dispatch!(self.level, _ => self.gather_some(wanted, bundle, column, lane, slots));
                column += taken;
                lane += taken;
                if lane == LANES {
                    finish_batch(slots);
                    lane = 0;
                }
            }
        }
        if lane > 0 {
            finish_batch(slots);
        }
        bits
    }

    /// Gathers up to `wanted` contexts, and returns how many. A copy of a fixed length needs no loop.
    #[inline(always)]
    fn gather_some<const LANES: usize>(
        &self,
        wanted: usize,
        bundle: Bundle,
        column: usize,
        lane: usize,
        slots: &mut [Row<LANES>],
    ) -> usize {
        match wanted {
            16.. if LANES >= 16 => self.gather::<16, LANES>(bundle, column, lane, slots),
            8.. if LANES >= 8 => self.gather::<8, LANES>(bundle, column, lane, slots),
            4.. => self.gather::<4, LANES>(bundle, column, lane, slots),
            2.. => self.gather::<2, LANES>(bundle, column, lane, slots),
            _ => self.gather::<1, LANES>(bundle, column, lane, slots),
        }
    }

    /// Copies the counts of `N` contexts, from `column` of `bundle` on, to the lanes from `lane` on.
    #[inline(always)]
    fn gather<const N: usize, const LANES: usize>(
        &self,
        bundle: Bundle,
        column: usize,
        lane: usize,
        mut slots: &mut [Row<LANES>],
    ) -> usize {
        let width = self.shape.width(bundle);
        let panels = &self.shape.panels[bundle.family as usize];
        for source in &self.sources[self.shape.slabs[bundle.slab as usize].sources.clone()] {
            let old = if source.rank == self.own_rank { self.written } else { self.received };
            let panel = panels[source.class as usize];
            let (rows, rest) = slots.split_at_mut(panel.height as usize);
            let mut position = source.start.wrapping_add(panel.start as usize + column);
            for row in rows {
                row[lane..lane + N].copy_from_slice(&old[position..position + N]);
                // The next batch will want the next columns, and no hardware follows so many rows.
                for line in (0..N / LINE).rev() {
                    prefetch(old, position + N + LANES - 1 - line * LINE);
                }
                position += width;
            }
            slots = rest;
        }
        N
    }

    fn add<const LANES: usize>(&self, additions: &[Addition], slots: &mut [Row<LANES>]) {
        match self.numbers {
            // Lanes that no context uses hold leftovers, which may wrap round.
            Numbers::Exact => dispatch!(self.level, _ => add(additions, slots, u64::wrapping_add)),
            Numbers::Modulo(modulus) => {
                let plus = move |one, other| plus_modulo(one, other, modulus);
                dispatch!(self.level, _ => add(additions, slots, plus));
            }
            Numbers::Rounded => dispatch!(self.level, _ => add(additions, slots, plus_rounded)),
        }
    }
}

#[inline(always)]
fn add<const LANES: usize>(
    additions: &[Addition],
    slots: &mut [Row<LANES>],
    plus: impl Fn(u64, u64) -> u64,
) {
    for addition in additions {
        let mut sum = slots[addition.terms[0] as usize];
        let other = &slots[addition.terms[1] as usize];
        for lane in 0..LANES {
            sum[lane] = plus(sum[lane], other[lane]);
        }
        slots[addition.sum as usize] = sum;
    }
}

/// Starts to load the cache line of `words[index]`, if there is one.
#[inline(always)]
#[allow(unsafe_code, unused_variables)]
fn prefetch(words: &[u64], index: usize) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, and it cannot fault at any address.
    unsafe {
        use std::arch::x86_64::{_mm_prefetch, _MM_HINT_T1};
        _mm_prefetch::<_MM_HINT_T1>(words.as_ptr().wrapping_add(index).cast());
    }
}

/// Writes the `stored` slots of each lane in turn to `new`, and returns the union of their bits.
#[inline(always)]
fn scatter<const LANES: usize>(slots: &[Row<LANES>], stored: &[Slot], new: &mut [u64]) -> u64 {
    // The rows are read a few together, so as to give each lane a cache line's worth.
    let mut bits = 0;
    let (tiles, rest) = stored.as_chunks::<LINE>();
    for (index, tile) in tiles.iter().enumerate() {
        let mut rows = [&slots[0]; LINE];
        for row in 0..LINE {
            rows[row] = &slots[tile[row] as usize];
        }
        for (lane, context) in (0..LANES).zip(new.chunks_mut(stored.len())) {
            prefetch(context, (index + LINES_AHEAD) * LINE);
            let line = &mut context[index * LINE..][..LINE];
            for row in 0..LINE {
                line[row] = rows[row][lane];
                bits |= line[row];
            }
        }
    }
    for (lane, context) in (0..LANES).zip(new.chunks_mut(stored.len())) {
        for (word, &slot) in context[tiles.len() * LINE..].iter_mut().zip(rest) {
            *word = slots[slot as usize][lane];
            bits |= *word;
        }
    }
    bits
}
