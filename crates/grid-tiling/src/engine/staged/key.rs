//! Sets of cells near a stage, as the bits of one word.

use crate::puzzle::Id;

/// Bit 0 is the first cell of a stage. In a state, a bit is 1 if its cell is covered.
pub(super) type Key = u64;

/// The key of those `cells` that have a bit, if bit 0 is the cell `first`.
pub(super) fn of(cells: &[Id], first: Id) -> Key {
    cells.iter().fold(0, |key, &cell| key | Key::unbounded_shl(1, cell - first))
}

/// The same cells in the key of a stage that begins so many `cells` later.
pub(super) fn slide(key: Key, cells: usize) -> Key {
    key.unbounded_shr(cells as u32)
}

/// Sorts by some `bits` of the keys. Those that are equal in them keep their order.
pub(super) fn sort_by_bits(items: &mut [(Key, u32)], bits: Key) {
    items.sort_by_key(|&(key, _)| key & bits);
}

/// Mixes the bits of a key so that each depends on all, by the finaliser of SplitMix64.
pub(super) fn scrambled(key: Key) -> u64 {
    let mut bits = key.wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
