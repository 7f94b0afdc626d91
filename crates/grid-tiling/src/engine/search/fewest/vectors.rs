//! The [`Kernel`] in vectors of four words, for AVX2 and Neon.

use fearless_simd::prelude::*;
use fearless_simd::{mask64x4, u64x4, u8x32, Simd};

use super::goal::Bits;
use super::kernel::{Block, Kernel, List};

const LANES: usize = 4;
const LOW_BIT_OF_NIBBLES: u64 = 0x1111_1111_1111_1111;
const LOW_BIT_OF_BYTES: u64 = 0x0101_0101_0101_0101;
const LOW_NIBBLES: u64 = 0x0f0f_0f0f_0f0f_0f0f;

/// For each set of lanes, the shuffle of bytes that moves them to the front.
static SHUFFLES: [[u8; 8 * LANES]; 1 << LANES] = {
    let mut shuffles = [[0; 8 * LANES]; 1 << LANES];
    let mut lanes = 0;
    while lanes < shuffles.len() {
        let (mut from, mut to) = (0, 0);
        while from < 8 * LANES {
            shuffles[lanes][to] = from as u8;
            to += lanes >> (from / 8) & 1;
            from += 1;
        }
        lanes += 1;
    }
    shuffles
};

#[derive(Clone, Copy)]
pub(super) struct Vectors<S>(pub(super) S);

impl<S: Simd> Vectors<S> {
    /// The placements in one `half` of a `block`, and which of them take none of the `items`.
    #[inline(always)]
    fn load<const WORDS: usize>(
        self,
        list: List<'_, WORDS>,
        block: usize,
        half: usize,
        items: Bits<WORDS>,
    ) -> ([u64x4<S>; WORDS], mask64x4<S>) {
        let zero = u64x4::splat(self.0, 0);
        let (mut placements, mut shared) = ([zero; WORDS], zero);
        for word in 0..WORDS {
            let halves = list[word][block].as_chunks().0;
            placements[word] = u64x4::load_array_ref(self.0, &halves[half]);
            shared |= placements[word] & items[word];
        }
        (placements, shared.simd_eq(zero))
    }

    /// The placements that [`Kernel::keep`] keeps of half a block, at the front, and their number.
    #[inline(always)]
    fn kept<const WORDS: usize, const TAKING: bool>(
        self,
        (mut placements, take_none): ([u64x4<S>; WORDS], mask64x4<S>),
    ) -> ([u64x4<S>; WORDS], usize) {
        let lanes = if TAKING { !take_none } else { take_none }.to_bitmask() as usize;
        let shuffle = u8x32::load_array_ref(self.0, &SHUFFLES[lanes]);
        for words in &mut placements {
            *words = words.swizzle_dyn(shuffle);
        }
        (placements, lanes.count_ones() as usize)
    }
}

impl<S: Simd> Kernel for Vectors<S> {
    #[inline(always)]
    fn reach<const WORDS: usize>(self, list: List<'_, WORDS>, blocked: Bits<WORDS>) -> Bits<WORDS> {
        let mut unions = [u64x4::splat(self.0, 0); WORDS];
        for block in 0..list[0].len() {
            for half in 0..2 {
                let (placements, fit) = self.load(list, block, half, blocked);
                for word in 0..WORDS {
                    unions[word] |= placements[word] & fit.to_vector().cast_unsigned();
                }
            }
        }
        let mut reached = [0; WORDS];
        for word in 0..WORDS {
            reached[word] = union(unions[word]);
        }
        reached
    }

    #[inline(always)]
    fn keep<const WORDS: usize, const TAKING: bool>(
        self,
        list: List<'_, WORDS>,
        items: Bits<WORDS>,
        kept: &mut [&mut [u64]; WORDS],
    ) -> usize {
        let mut length = 0;
        for block in 0..list[0].len() {
            let (first, middle) = self.kept::<WORDS, TAKING>(self.load(list, block, 0, items));
            let (second, more) = self.kept::<WORDS, TAKING>(self.load(list, block, 1, items));
            for word in 0..WORDS {
                let free = &mut kept[word][length..length + 2 * LANES];
                first[word].store_slice(&mut free[..LANES]);
                second[word].store_slice(&mut free[middle..middle + LANES]);
            }
            length += middle + more;
        }
        length
    }

    /// Lane `j` counts the bits `j`, `j + 4`, `j + 8`, … of a block in its nibbles. Those are added
    /// to bytes: the `low` ones for the bits `j + 8k`, and the `high` ones for `j + 8k + 4`.
    #[inline(always)]
    fn rarest(self, plane: &[Block], wanted: u64) -> (u8, u64) {
        let simd = self.0;
        let shifts = u64x4::load_array(simd, [0, 1, 2, 3]);
        let (zeros, ones) = (u8x32::splat(simd, 0), u8x32::splat(simd, 1));
        // A bit that is not wanted starts at 255.
        let unwanted = u64x4::splat(simd, !wanted) >> shifts;
        let mut low = zeros - (unwanted & LOW_BIT_OF_BYTES).to_bytes();
        let mut high = zeros - (unwanted >> 4 & LOW_BIT_OF_BYTES).to_bytes();
        for block in plane {
            let mut nibbles = u64x4::splat(simd, 0);
            for &word in block {
                nibbles += u64x4::splat(simd, word) >> shifts & LOW_BIT_OF_NIBBLES;
            }
            low = low.saturating_add((nibbles & LOW_NIBBLES).to_bytes());
            high = high.saturating_add((nibbles >> 4 & LOW_NIBBLES).to_bytes());
        }
        let fewest = low.min(high).reduce_min();
        let low = u64x4::from_bytes(low.simd_eq(fewest).select(ones, zeros));
        let high = u64x4::from_bytes(high.simd_eq(fewest).select(ones, zeros));
        (fewest, union((low | high << 4) << shifts) & wanted)
    }
}

#[inline(always)]
fn union<S: Simd>(words: u64x4<S>) -> u64 {
    let (low, high) = words.split();
    let [one, other] = (low | high).to_array();
    one | other
}
