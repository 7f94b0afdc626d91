//! Keeps a run within its memory limit: whatever can grow large is claimed before it is allocated.

mod machine;
pub(crate) mod pages;
mod tab;

use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::OnceLock;

use grid_core::room_for;

pub(crate) use tab::Tab;

/// Asking the system for its size takes longer than a small run, which is never near the limit.
const SMALL_RUN: u64 = 4 << 20;
/// What a process takes before any work, which a tight limit must allow for.
const PROGRAM: u64 = 4 << 20;
/// The small allocations that are never claimed abort if they fail, so this much is kept free.
const HEADROOM: usize = 4 << 20;
/// An allocation up to this size fits the headroom, so the system is not asked about it first.
const SMALL_ALLOCATION: usize = 64 << 10;
/// The headroom is checked again each time the peak passes a multiple of this.
const HEADROOM_INTERVAL: u64 = 1 << 20;
/// A larger claim counts as this much. No machine has it, and a sum of such claims cannot overflow.
const LARGEST_CLAIM: u64 = 1 << 56;

/// The bytes in so many values of a type.
pub(crate) const fn bytes_of<T>(count: usize) -> usize {
    count.saturating_mul(size_of::<T>())
}

/// The limit is reached, or the system has refused an allocation.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OutOfMemory;

/// The bytes that one run has claimed, and its limit.
#[derive(Debug)]
pub(crate) struct Memory {
    limit: Option<u64>,
    /// The processes among which the default limit is divided.
    sharers: u64,
    used: AtomicU64,
    peak: AtomicU64,
    /// The most bytes that have been asked for at once, given or not.
    wanted: AtomicU64,
}

impl Memory {
    /// Without a `limit`, it is half of what the machine has. The caller holds `held` bytes already.
    pub(crate) fn new(limit: Option<u64>, held: usize) -> Self {
        let start = held as u64 + limit.map_or(0, |limit| PROGRAM.min(limit / 4));
        Self { limit, sharers: 1, used: start.into(), peak: start.into(), wanted: start.into() }
    }

    /// Divides the default limit among so many `processes`.
    pub(crate) fn share_machine(&mut self, processes: usize) {
        self.sharers = processes as u64;
    }

    pub(crate) fn limit(&self) -> u64 {
        static HALF_OF_MACHINE: OnceLock<u64> = OnceLock::new();
        let half_of_machine = || *HALF_OF_MACHINE.get_or_init(|| machine::total_bytes() / 2);
        self.limit.unwrap_or_else(|| half_of_machine() / self.sharers)
    }

    /// The most bytes that have been claimed at once.
    pub(crate) fn peak(&self) -> u64 {
        self.peak.load(Relaxed)
    }

    /// The bytes that are claimed now.
    pub(crate) fn used(&self) -> u64 {
        self.used.load(Relaxed)
    }

    /// What the run needed when it was stopped. If that is within the limit, the system refused.
    pub(crate) fn wanted(&self) -> u64 {
        self.wanted.load(Relaxed)
    }

    /// Claims room for ordinary collections, after checking that the system would give it.
    pub(crate) fn reserve(&self, bytes: usize) -> Result<Claim<'_>, OutOfMemory> {
        let claim = self.claim(bytes)?;
        if bytes > SMALL_ALLOCATION {
            room_for(bytes).ok_or(OutOfMemory)?;
        }
        Ok(claim)
    }

    /// Like [`reserve`](Self::reserve), for the rest of the run.
    pub(crate) fn hold(&self, bytes: usize) -> Result<(), OutOfMemory> {
        self.reserve(bytes).map(std::mem::forget)
    }

    fn claim(&self, bytes: usize) -> Result<Claim<'_>, OutOfMemory> {
        let claim = Claim { memory: self, bytes: (bytes as u64).min(LARGEST_CLAIM) };
        let used = self.used.fetch_add(claim.bytes, Relaxed) + claim.bytes;
        self.wanted.fetch_max(used, Relaxed);
        if (self.limit.is_some() || used > SMALL_RUN) && used > self.limit() {
            return Err(OutOfMemory);
        }
        let old_peak = self.peak.fetch_max(used, Relaxed);
        if used / HEADROOM_INTERVAL > old_peak / HEADROOM_INTERVAL {
            room_for(bytes.saturating_add(HEADROOM)).ok_or(OutOfMemory)?;
        }
        Ok(claim)
    }
}

/// Bytes that count against the limit until this is dropped.
pub(crate) struct Claim<'m> {
    memory: &'m Memory,
    bytes: u64,
}

impl Claim<'_> {
    pub(crate) fn bytes(&self) -> usize {
        self.bytes as usize
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.memory.used.fetch_sub(self.bytes, Relaxed);
    }
}

/// A slice whose memory is claimed.
#[derive(Default)]
pub(crate) struct Buffer<'m, T> {
    items: Vec<T>,
    _claim: Option<Claim<'m>>,
}

impl<'m, T: Copy + Default> Buffer<'m, T> {
    /// Makes the slice at least `length` long, and keeps the first `kept` items.
    #[inline]
    pub(crate) fn fit(
        &mut self,
        length: usize,
        kept: usize,
        memory: &'m Memory,
    ) -> Result<(), OutOfMemory> {
        if self.items.len() < length {
            self.grow(length, kept, memory)
        } else {
            Ok(())
        }
    }

    #[cold]
    fn grow(&mut self, length: usize, kept: usize, memory: &'m Memory) -> Result<(), OutOfMemory> {
        let claim = memory.claim(bytes_of::<T>(length))?;
        let mut items = Vec::new();
        items.try_reserve_exact(length).map_err(|_| OutOfMemory)?;
        items.extend_from_slice(&self.items[..kept]);
        items.resize(length, T::default());
        *self = Self { items, _claim: Some(claim) };
        Ok(())
    }
}

impl<T> Deref for Buffer<'_, T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for Buffer<'_, T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}
