//! Keeps a run within its memory limit: whatever can grow large is claimed before it is allocated.
//!
//! A claim that is refused is an error like any other, so a run can turn to a leaner method or say
//! how far it got. Claims cannot see what the allocator keeps of freed memory, or what the rest of
//! the process takes. Those are for the program to bound.

mod machine;
pub(crate) mod pages;

use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use grid_core::room_for;

pub use machine::default_memory_limit;

/// Asking the system for its size takes longer than a small run, which is never near the limit.
const SMALL_RUN: u64 = 4 << 20;
/// What a process takes before any work, which a tight limit must allow for.
const PROGRAM: u64 = 6 << 20;
/// An ordinary allocation aborts if it fails, so the system must have this much to spare.
const HEADROOM: usize = 4 << 20;
/// It is asked again whenever so much has been claimed. Freed memory may be in pieces too small to
/// use, so a claim below the peak counts too.
const HEADROOM_INTERVAL: u64 = 1 << 20;
/// A growing claim takes up to this much ahead, so that most additions to it cost next to nothing.
const MOST_AHEAD: usize = 256 << 10;
/// A larger claim counts as this much. No machine has it, and a sum of such claims cannot overflow.
const LARGEST_CLAIM: u64 = 1 << 56;

/// The bytes in so many values of a type.
pub(crate) const fn bytes_of<T>(count: usize) -> usize {
    count.saturating_mul(size_of::<T>())
}

/// The limit is reached, or the system has refused an allocation.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OutOfMemory;

/// The bytes that one run has claimed, and its limit. Clones share them.
#[derive(Clone, Debug)]
pub(crate) struct Memory(Arc<Usage>);

#[derive(Debug)]
struct Usage {
    limit: Option<u64>,
    /// The processes among which the default limit is divided.
    sharers: AtomicU64,
    used: AtomicU64,
    peak: AtomicU64,
    /// The most bytes that have been asked for at once, given or not.
    wanted: AtomicU64,
    /// The bytes that have been claimed since the headroom was last checked.
    unchecked: AtomicU64,
}

impl Memory {
    /// Without a `limit`, it is half of what the machine has. The caller holds `held` bytes already.
    pub(crate) fn new(limit: Option<u64>, held: usize) -> Self {
        let start = held as u64 + limit.map_or(0, |limit| PROGRAM.min(limit / 3));
        Self(Arc::new(Usage {
            limit,
            sharers: 1.into(),
            used: start.into(),
            peak: start.into(),
            wanted: start.into(),
            unchecked: 0.into(),
        }))
    }

    /// Divides the default limit among so many `processes`.
    pub(crate) fn share_machine(&self, processes: usize) {
        self.0.sharers.store(processes as u64, Relaxed);
    }

    pub(crate) fn limit(&self) -> u64 {
        static DEFAULT: OnceLock<u64> = OnceLock::new();
        let share = || DEFAULT.get_or_init(default_memory_limit) / self.0.sharers.load(Relaxed);
        self.0.limit.unwrap_or_else(share)
    }

    /// The most bytes that have been claimed at once.
    pub(crate) fn peak(&self) -> u64 {
        self.0.peak.load(Relaxed)
    }

    /// The bytes that are claimed now.
    pub(crate) fn used(&self) -> u64 {
        self.0.used.load(Relaxed)
    }

    /// What the run needed when it was stopped. If that is within the limit, the system refused.
    pub(crate) fn wanted(&self) -> u64 {
        self.0.wanted.load(Relaxed)
    }

    /// Claims so many `bytes`, if the limit allows and the system would give them.
    #[inline(never)]
    pub(crate) fn reserve(&self, bytes: usize) -> Result<Claim, OutOfMemory> {
        let mut claim = Claim::new(self);
        claim.add(bytes)?;
        Ok(claim)
    }

    /// Like [`reserve`](Self::reserve), for the rest of the run.
    #[inline(never)]
    pub(crate) fn hold(&self, bytes: usize) -> Result<(), OutOfMemory> {
        let Usage { limit, used, peak, wanted, unchecked, .. } = &*self.0;
        let added = (bytes as u64).min(LARGEST_CLAIM);
        let total = used.fetch_add(added, Relaxed) + added;
        wanted.fetch_max(total, Relaxed);
        let mut fits = (limit.is_none() && total <= SMALL_RUN) || total <= self.limit();
        if fits && unchecked.fetch_add(added, Relaxed) + added >= HEADROOM_INTERVAL {
            unchecked.store(0, Relaxed);
            fits = room_for(bytes.saturating_add(HEADROOM)).is_some();
        }
        if !fits {
            used.fetch_sub(added, Relaxed);
            return Err(OutOfMemory);
        }
        peak.fetch_max(total, Relaxed);
        Ok(())
    }
}

/// Bytes that count against the limit until this is dropped. It can grow with what it stands for.
pub(crate) struct Claim {
    memory: Memory,
    bytes: usize,
    /// The `bytes`, and a few that are taken ahead.
    held: usize,
}

impl Claim {
    /// A claim of nothing so far.
    pub(crate) fn new(memory: &Memory) -> Self {
        Self { memory: memory.clone(), bytes: 0, held: 0 }
    }

    pub(crate) fn memory(&self) -> &Memory {
        &self.memory
    }

    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }

    #[inline]
    pub(crate) fn add(&mut self, bytes: usize) -> Result<(), OutOfMemory> {
        self.raise_to(self.bytes.saturating_add(bytes))
    }

    /// Makes the claim at least so many `bytes`.
    #[inline]
    pub(crate) fn raise_to(&mut self, bytes: usize) -> Result<(), OutOfMemory> {
        if bytes > self.held {
            let added = (bytes - self.held).max(MOST_AHEAD.min(self.held / 8));
            self.memory.hold(added)?;
            self.held += added;
        }
        self.bytes = self.bytes.max(bytes);
        Ok(())
    }
}

impl Drop for Claim {
    #[inline(never)]
    fn drop(&mut self) {
        self.memory.0.used.fetch_sub(self.held as u64, Relaxed);
    }
}

/// A slice whose memory is claimed.
#[derive(Default)]
pub(crate) struct Buffer<T> {
    items: Vec<T>,
    _claim: Option<Claim>,
}

impl<T: Copy + Default> Buffer<T> {
    /// Makes the slice at least `length` long, and keeps the first `kept` items.
    #[inline]
    pub(crate) fn fit(
        &mut self,
        length: usize,
        kept: usize,
        memory: &Memory,
    ) -> Result<(), OutOfMemory> {
        if self.items.len() < length {
            self.grow(length, kept, memory)
        } else {
            Ok(())
        }
    }

    #[cold]
    fn grow(&mut self, length: usize, kept: usize, memory: &Memory) -> Result<(), OutOfMemory> {
        let claim = memory.reserve(bytes_of::<T>(length))?;
        let mut items = Vec::with_capacity(length);
        items.extend_from_slice(&self.items[..kept]);
        items.resize(length, T::default());
        *self = Self { items, _claim: Some(claim) };
        Ok(())
    }
}

impl<T> Deref for Buffer<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for Buffer<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}
