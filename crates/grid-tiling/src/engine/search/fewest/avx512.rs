//! The [`Kernel`] for AVX-512, which has instructions for its two hard parts:
//! moving some lanes to the front, and transposing a square of bits.

use std::arch::x86_64::*;

use fearless_simd::prelude::*;
use fearless_simd::{kernel, u64x8, u8x64, Avx512};

use super::goal::Bits;
use super::kernel::{Block, Kernel, List, BLOCK};

kernel!(
    /// The placements of one `block`, and which of them take none of the `items`.
    #[inline(always)]
    fn load<'a, const WORDS: usize>(
        simd: Avx512,
        list: List<'a, WORDS>,
        block: usize,
        items: Bits<WORDS>,
    ) -> ([__m512i; WORDS], u8) {
        let (mut placements, mut lanes) = ([_mm512_setzero_si512(); WORDS], u8::MAX);
        for word in 0..WORDS {
            placements[word] = u64x8::load_array_ref(simd, &list[word][block]).into();
            let items = u64x8::splat(simd, items[word]).into();
            lanes = _mm512_mask_testn_epi64_mask(lanes, placements[word], items);
        }
        (placements, lanes)
    }
);

kernel!(
    #[inline(always)]
    fn reach<'a, const WORDS: usize>(
        simd: Avx512,
        list: List<'a, WORDS>,
        blocked: Bits<WORDS>,
    ) -> Bits<WORDS> {
        let mut unions = [_mm512_setzero_si512(); WORDS];
        for block in 0..list[0].len() {
            let (placements, fit) = load(simd, list, block, blocked);
            for (union, placements) in unions.iter_mut().zip(placements) {
                *union = _mm512_mask_or_epi64(*union, fit, *union, placements);
            }
        }
        let mut reached = [0; WORDS];
        for word in 0..WORDS {
            reached[word] = _mm512_reduce_or_epi64(unions[word]) as u64;
        }
        reached
    }
);

kernel!(
    #[inline(always)]
    fn to_front(simd: Avx512, lanes: u8, words: __m512i) -> u64x8<Avx512> {
        _mm512_maskz_compress_epi64(lanes, words).simd_into(simd)
    }
);

kernel!(
    /// Byte `i` is the number of words that have bit `i`.
    ///
    /// A shuffle gathers byte `k` of every word in lane `k`. That square of bits is transposed, by
    /// multiplying the identity with it. Then each byte holds one bit of all eight words.
    #[inline(always)]
    fn count_bits(simd: Avx512, block: &Block) -> u8x64<Avx512> {
        const IDENTITY: u64 = 0x8040_2010_0804_0201;
        let by_bytes = u8x64::from_fn(simd, |index| (index % 8 * 8 + index / 8) as u8);
        let squares = u64x8::load_array_ref(simd, block).swizzle_dyn(by_bytes);
        let identity = u64x8::splat(simd, IDENTITY);
        let transposed = _mm512_gf2p8affine_epi64_epi8::<0>(identity.into(), squares.into());
        _mm512_popcnt_epi8(transposed).simd_into(simd)
    }
);

impl Kernel for Avx512 {
    #[inline(always)]
    fn reach<const WORDS: usize>(self, list: List<'_, WORDS>, blocked: Bits<WORDS>) -> Bits<WORDS> {
        reach(self, list, blocked)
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
            let (placements, take_none) = load(self, list, block, items);
            let lanes = if TAKING { !take_none } else { take_none };
            for word in 0..WORDS {
                let front = to_front(self, lanes, placements[word]);
                front.store_slice(&mut kept[word][length..length + BLOCK]);
            }
            length += lanes.count_ones() as usize;
        }
        length
    }

    #[inline(always)]
    fn rarest(self, plane: &[Block], wanted: u64) -> (u8, u64) {
        // A bit that is not wanted starts at 255.
        let mut counts = self.from_bitmask_mask8x64(!wanted).to_vector().cast_unsigned();
        for block in plane {
            counts = counts.saturating_add(count_bits(self, block));
        }
        let fewest = counts.reduce_min();
        (fewest, counts.simd_eq(fewest).to_bitmask() & wanted)
    }
}
