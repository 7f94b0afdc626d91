//! The three loops over a list of placements, and their plain form.
//!
//! A placement is `WORDS` words, with a bit for each item that it takes. A list keeps each word in
//! a *plane* of its own, so that a vector holds the same word of several placements.
//!
//! Only what is inlined gets the caller's instruction set. Hence the `inline(always)` on the vector
//! kernels, and their plain loops in place of closures.

use std::array;

use super::goal::{ones, Bits};

/// The placements in a block. A plane that is written to has a block to spare.
pub(super) const BLOCK: usize = 8;

pub(super) type Block = [u64; BLOCK];
pub(super) type List<'a, const WORDS: usize> = [&'a [Block]; WORDS];

pub(super) trait Kernel: Copy {
    /// The items that are taken by some placement that takes none of the `blocked` ones.
    fn reach<const WORDS: usize>(self, list: List<'_, WORDS>, blocked: Bits<WORDS>) -> Bits<WORDS>;

    /// Copies the placements that take one of the `items` if `TAKING`, and else those that take none.
    /// Returns their number.
    fn keep<const WORDS: usize, const TAKING: bool>(
        self,
        list: List<'_, WORDS>,
        items: Bits<WORDS>,
        kept: &mut [&mut [u64]; WORDS],
    ) -> usize;

    /// The fewest words of a `plane` that have one of the `wanted` bits, and the wanted bits that
    /// are so rare. Counts stop at 255.
    fn rarest(self, plane: &[Block], wanted: u64) -> (u8, u64);
}

/// One placement at a time, for a processor with no wide vectors.
#[derive(Clone, Copy)]
pub(super) struct Plain;

/// Each placement, and whether it takes none of the `items`.
fn tested<const WORDS: usize>(
    list: List<'_, WORDS>,
    items: Bits<WORDS>,
) -> impl Iterator<Item = (Bits<WORDS>, bool)> + '_ {
    let planes = list.map(<[Block]>::as_flattened);
    (0..planes[0].len()).map(move |index| {
        let placement: Bits<WORDS> = array::from_fn(|word| planes[word][index]);
        let shared = (0..WORDS).fold(0, |shared, word| shared | placement[word] & items[word]);
        (placement, shared == 0)
    })
}

impl Kernel for Plain {
    fn reach<const WORDS: usize>(self, list: List<'_, WORDS>, blocked: Bits<WORDS>) -> Bits<WORDS> {
        let mut reached = [0; WORDS];
        for (placement, fits) in tested(list, blocked) {
            for word in 0..WORDS {
                reached[word] |= placement[word] * u64::from(fits);
            }
        }
        reached
    }

    fn keep<const WORDS: usize, const TAKING: bool>(
        self,
        list: List<'_, WORDS>,
        items: Bits<WORDS>,
        kept: &mut [&mut [u64]; WORDS],
    ) -> usize {
        let mut length = 0;
        for (placement, takes_none) in tested(list, items) {
            for word in 0..WORDS {
                kept[word][length] = placement[word];
            }
            length += usize::from(takes_none != TAKING);
        }
        length
    }

    fn rarest(self, plane: &[Block], wanted: u64) -> (u8, u64) {
        let mut counts = [0u8; u64::BITS as usize];
        for bit in plane.as_flattened().iter().flat_map(|&word| ones(word)) {
            counts[bit] = counts[bit].saturating_add(1);
        }
        let fewest = ones(wanted).map(|bit| counts[bit]).min().unwrap_or(u8::MAX);
        (fewest, ones(wanted).map(|bit| u64::from(counts[bit] == fewest) << bit).sum())
    }
}
