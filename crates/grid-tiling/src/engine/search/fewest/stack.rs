//! The search itself, on numbered items.
//!
//! Each level of the stack has the placements that still fit, and its *branches*: those among them
//! that take its rarest item. Both lists lie in one arena, after those of the level below.

use std::array;

use fearless_simd::Level;
use itertools::Itertools;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use {super::vectors::Vectors, fearless_simd::Simd};

use super::arena::{split, Arena};
use super::goal::{filler, Bits, Goal};
use super::kernel::{Kernel, List, Plain, BLOCK};
use crate::runtime::{Memory, OutOfMemory};

/// A [`Stack`], whatever the words of its items.
pub(super) trait AnyStack: Send {
    /// Forgets the search so far, and will count the completions of what has `taken` these items.
    fn restart(&mut self, taken: Bits);

    /// Visits up to `most` partial tilings, and returns their number. That is 0 at the end.
    fn advance(&mut self, most: usize) -> Result<usize, OutOfMemory>;

    fn tilings(&self) -> u64;

    fn keep_tilings(&mut self);

    /// The items of each placement, for each tiling that has been kept since the last call.
    fn take_tilings(&mut self) -> Vec<Vec<Bits>>;

    /// What each partial tiling that is still to be visited has taken, the deepest first.
    fn unvisited(&mut self) -> Vec<Bits>;

    fn newest_list_words(&self) -> usize;
}

#[derive(Clone, Copy)]
struct Frame {
    /// Where its placements begin and end in the arena. Its branches come next.
    start: usize,
    end: usize,
    /// The branches that are still to be tried, which are the first so many.
    untried: usize,
}

pub(super) struct Stack<const WORDS: usize> {
    goal: Goal,
    arena: Arena<WORDS>,
    /// Each level, with the items that have been taken to get there. The first is never removed.
    frames: Vec<(Frame, Bits<WORDS>)>,
    tilings: u64,
    kept: Option<Vec<Vec<Bits>>>,
    level: Level,
    memory: Memory,
}

impl<const WORDS: usize> AnyStack for Stack<WORDS> {
    fn restart(&mut self, taken: Bits) {
        self.frames.truncate(1);
        self.tilings = 0;
        // The first level has one branch, which adds nothing.
        self.frames[0].0.untried = 1;
        self.frames[0].1 = array::from_fn(|word| taken[word]);
        for plane in self.arena.planes() {
            plane[self.frames[0].0.end] = 0;
        }
    }

    fn advance(&mut self, most: usize) -> Result<usize, OutOfMemory> {
        self.arena.fit(self.top().room(), &self.memory)?;
        #[cfg(target_arch = "x86_64")]
        if let Some(simd) = self.level.as_avx512() {
            return Ok(self.visit_with(simd, simd, most));
        } else if let Some(simd) = self.level.as_avx2() {
            return Ok(self.visit_with(simd, Vectors(simd), most));
        }
        #[cfg(target_arch = "aarch64")]
        if let Some(simd) = self.level.as_neon() {
            return Ok(self.visit_with(simd, Vectors(simd), most));
        }
        Ok(self.visit(Plain, most))
    }

    fn tilings(&self) -> u64 {
        self.tilings
    }

    fn keep_tilings(&mut self) {
        self.kept = Some(Vec::new());
    }

    fn take_tilings(&mut self) -> Vec<Vec<Bits>> {
        self.kept.as_mut().map(std::mem::take).unwrap_or_default()
    }

    fn unvisited(&mut self) -> Vec<Bits> {
        let planes = self.arena.planes();
        let mut unvisited = Vec::new();
        for (frame, before) in self.frames.iter().rev() {
            let taken = |branch: usize| {
                array::from_fn(|word| planes.get(word).map_or(0, |it| before[word] + it[branch]))
            };
            unvisited.extend((frame.end..frame.end + frame.untried).map(taken));
        }
        unvisited
    }

    fn newest_list_words(&self) -> usize {
        WORDS * (self.top().end - self.top().start)
    }
}

impl<const WORDS: usize> Stack<WORDS> {
    /// A stack with nothing to search yet.
    pub(super) fn new(
        goal: Goal,
        placements: &[Bits],
        level: Level,
        memory: &Memory,
    ) -> Result<Self, OutOfMemory> {
        let first = Frame { start: 0, end: placements.len().next_multiple_of(BLOCK), untried: 0 };
        let frames = vec![(first, [0; WORDS])];
        let mut arena = Arena::default();
        arena.fit(first.room(), memory)?;
        for (word, plane) in arena.planes().into_iter().enumerate() {
            plane[..first.end].fill(filler::<WORDS>()[word]);
            for (slot, placement) in plane.iter_mut().zip(placements) {
                *slot = placement[word];
            }
        }
        Ok(Self { goal, arena, frames, tilings: 0, kept: None, level, memory: memory.clone() })
    }

    fn top(&self) -> Frame {
        self.frames[self.frames.len() - 1].0
    }

    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    fn visit_with(&mut self, simd: impl Simd, kernel: impl Kernel, most: usize) -> usize {
        simd.vectorize(
            #[inline(always)]
            || self.visit(kernel, most),
        )
    }

    /// It stops early where the arena may be too short.
    #[inline(always)]
    fn visit(&mut self, kernel: impl Kernel, most: usize) -> usize {
        let mut planes = self.arena.planes();
        let mut visited = 0;
        while visited < most {
            let depth = self.frames.len() - 1;
            let (frame, before) = &mut self.frames[depth];
            if frame.untried == 0 && depth > 0 {
                self.frames.pop();
                continue;
            }
            if frame.untried == 0 || frame.room() > planes[0].len() {
                break;
            }
            visited += 1;
            frame.untried -= 1;
            let branch = frame.end + frame.untried;
            let taken: Bits<WORDS> = array::from_fn(|word| before[word] + planes[word][branch]);

            let wanted = self.goal.wanted(taken);
            if wanted == [0; WORDS] {
                let is_tiling = self.goal.meets_supplies(taken);
                self.tilings += u64::from(is_tiling);
                if let Some(kept) = self.kept.as_mut().filter(|_| is_tiling) {
                    kept.push(placements(&self.frames, taken));
                }
                continue;
            }
            let blocked = self.goal.blocked(taken);
            let start = branch.next_multiple_of(BLOCK);
            let (list, mut free) = split(&mut planes, frame.start, frame.end, start);
            // Most partial tilings end here, so this comes before anything is written.
            let reached = kernel.reach(list, blocked);
            if (0..WORDS).any(|word| wanted[word] & !reached[word] != 0) {
                continue;
            }

            let length = kernel.keep::<WORDS, false>(list, blocked, &mut free);
            for (plane, filler) in free.iter_mut().zip(filler::<WORDS>()) {
                plane[length..length + BLOCK].fill(filler);
            }
            let end = start + length.next_multiple_of(BLOCK);
            let (list, mut free) = split(&mut planes, start, end, end);
            let item = rarest(kernel, list, wanted);
            let untried = kernel.keep::<WORDS, true>(list, item, &mut free);
            self.frames.push((Frame { start, end, untried }, taken));
        }
        visited
    }
}

impl Frame {
    /// The arena that is enough for the next level, whose lists are no longer than this one's.
    fn room(&self) -> usize {
        self.end + self.untried + 2 * (self.end - self.start + BLOCK)
    }
}

/// The items of each placement on the way through the `frames` to what has been `taken`.
#[inline(never)]
fn placements<const WORDS: usize>(
    frames: &[(Frame, Bits<WORDS>)],
    taken: Bits<WORDS>,
) -> Vec<Bits> {
    // The first level adds nothing.
    let way = frames[1..].iter().map(|&(_, before)| before).chain([taken]);
    let added = |(before, after): (Bits<WORDS>, Bits<WORDS>)| {
        array::from_fn(|word| after.get(word).map_or(0, |after| after - before[word]))
    };
    way.tuple_windows().map(added).collect()
}

/// The first of the `wanted` items that the fewest placements take.
#[inline(always)]
fn rarest<const WORDS: usize>(
    kernel: impl Kernel,
    list: List<'_, WORDS>,
    wanted: Bits<WORDS>,
) -> Bits<WORDS> {
    let (mut fewest, mut rarest) = (usize::MAX, [0; WORDS]);
    for word in (0..WORDS).filter(|&word| wanted[word] != 0) {
        let (count, bits) = kernel.rarest(list[word], wanted[word]);
        if usize::from(count) < fewest {
            (fewest, rarest) = (count.into(), [0; WORDS]);
            rarest[word] = bits & bits.wrapping_neg();
        }
    }
    rarest
}
