//! What one cell does to the keys of a layer.
//!
//! Each *transition* adds a constant to the keys that it fits. Then the window slides on by a cell.
//! Here the window is `a b c d`, a bit is 1 if its cell is covered, and the current cell is `a`:
//!
//! ```text
//!                  abcd            abcd      bcd
//! passing over     1010 + 1000  =  0010  ->  010     the carry falls off the top
//! placing on a, d  0100 + 0001  =  0101  ->  101     `a` is left behind, so it needs no bit
//! ```

use std::ops::Range;

use crate::math::bits::Bits;
use crate::puzzle::Id;

#[derive(Default)]
pub(super) struct Plan<K> {
    /// Passing over the cell if it is covered, then each placement that begins at it.
    pub(super) transitions: Vec<Transition<K>>,
    /// The traps of all the transitions.
    pub(super) traps: Vec<Trap<K>>,
    /// A key with one of these bits has used too many copies of a tile.
    pub(super) guards: K,
    pub(super) origin_bits: K,
    /// The window, and the unused bits below it.
    pub(super) window_bits: K,
    /// For each cell that joins the middle of the window, the bits that make way for it.
    pub(super) openings: Vec<K>,
}

pub(super) struct Transition<K> {
    /// `None` for passing over.
    pub(super) placement: Option<Id>,
    /// The cells ahead that must be open, and any bits of the counters that must be clear.
    pub(super) cells: K,
    /// Added to a key, with wrapping, it gives the successor, whose top bit is clear.
    pub(super) change: K,
    /// Which of the plan's traps a successor may be caught in.
    pub(super) traps: Range<usize>,
}

/// An open cell whose neighbours are all covered can never be covered, so its state is dead. So is
/// one that covers nothing but the first placement after a [cut](crate::puzzle::demands).
///
/// A state is in the trap if `key & around == walls`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Trap<K> {
    /// The cell and its neighbours.
    pub(super) around: K,
    /// The neighbours alone.
    pub(super) walls: K,
}

impl<K: Bits> Plan<K> {
    pub(super) fn traps_of(&self, transition: &Transition<K>) -> &[Trap<K>] {
        &self.traps[transition.traps.clone()]
    }

    /// Rewrites successors for the next cell's window. Their order stays the same.
    ///
    /// Adding a field to itself moves it up by a bit, and taking away half of it moves it down.
    /// The other fields stay where they are. Here a cell `x` joins the window between `b` and `c`:
    ///
    /// ```text
    /// 0 b c d . | counters
    /// b c d . . | counters     after adding the window
    /// b x c d . | counters     after taking away half of the opening, which holds `c d . .`
    /// ```
    pub(super) fn slide(&self, keys: &mut [K]) {
        for key in keys.iter_mut() {
            debug_assert!(!key.meets(K::top()), "a successor has left the current cell behind");
            *key = key.plus(*key & self.window_bits);
        }
        for &opening in &self.openings {
            for key in keys.iter_mut() {
                *key = key.minus((*key & opening).halved());
            }
        }
    }

    /// Undoes [`slide`](Self::slide).
    pub(super) fn slide_back(&self, mut key: K) -> K {
        for &opening in self.openings.iter().rev() {
            key = key.plus(key & opening);
        }
        key.minus((key & self.window_bits).halved())
    }
}

impl<K: Bits> Transition<K> {
    /// The one key that could lead to `successor` this way. A layer may not have that key: taking
    /// back a tile that was never used borrows from a guard bit, which no state has.
    pub(super) fn predecessor(&self, successor: K) -> Option<K> {
        if self.placement.is_none() {
            return Some(successor | self.change);
        }
        let key = successor.minus(self.change);
        let is_possible = successor >= self.change && !key.meets(self.cells);
        is_possible.then_some(key)
    }
}
