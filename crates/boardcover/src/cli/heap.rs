//! Holds the whole process to 1.25 times `--max-memory`, whatever allocates.
//!
//! The library claims what a run plans to use, and stops the run at the limit. That leaves two
//! things out. The system's allocator keeps the pages of freed blocks, in a heap for each thread,
//! and can seldom fit the next, larger block into them. And no claim covers everything. So every
//! allocation passes through here, and as they add up the process looks at its own size:
//!
//! ```text
//! 1       the limit    the library refuses a claim, and says how far it got
//! 9/8     TRIM_AT      freed pages go back to the system
//! 19/16   EXIT_AT      if that was not enough, the process ends with status 1
//! 5/4     the bound    what is left covers the growth between two looks
//! ```
//!
//! An allocation that the system refuses ends the process in the same way, where Rust would abort.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU64, Ordering::Relaxed};
use std::{fmt, fs};

use grid_core::cli::ByteSize;

/// Under a smaller limit, the stacks and buffers of more threads would not leave room for the bound.
pub(super) const ROOM_FOR_THREADS: ByteSize = ByteSize(16 << 20);
/// The memory that the process takes besides its heap, once most of its code has run.
const PROGRAM: u64 = 5 << 20;
/// Under the default limit, the first look comes after so many bytes.
const FIRST_INTERVAL: u64 = 16 << 20;
/// The code of a debug build is larger by this much. It is not counted, so that both builds act alike.
const DEBUG_CODE: u64 = if cfg!(debug_assertions) { 4 << 20 } else { 0 };
/// In 32nds of the limit. A look comes after each 32nd that is allocated.
const TRIM_AT: u64 = 36;
const EXIT_AT: u64 = 38;
/// A thread adds up so many bytes on its own, so that threads seldom write to the same counter.
const BATCH: i64 = 16 << 10;

/// The limit in force, or 0 until the default is needed. Finding that takes longer than a small run.
static LIMIT: AtomicU64 = AtomicU64::new(0);
/// Whether passing the limit ends the process. The default leaves half of the machine to spare.
static IS_STRICT: AtomicBool = AtomicBool::new(false);
/// The bytes in use, those freed since the last trim, and those allocated since the last look.
static LIVE: AtomicI64 = AtomicI64::new(0);
static FREED: AtomicU64 = AtomicU64::new(0);
static UNSEEN: AtomicU64 = AtomicU64::new(0);

thread_local! {
    /// What this thread has allocated, less what it has freed, and not yet added to the totals.
    static PENDING: Cell<i64> = const { Cell::new(0) };
}

/// Puts a limit in force, or ends the process if it is too large for that already. Call this before
/// any thread starts.
pub(super) fn hold_to(ByteSize(limit): ByteSize) {
    LIMIT.store(limit, Relaxed);
    IS_STRICT.store(true, Relaxed);
    glibc::tune(limit);
    look(0);
}

/// Leaves the limit to the claims, for a process in which an MPI library takes memory of its own.
#[cfg(feature = "mpi")]
pub(super) fn relax() {
    IS_STRICT.store(false, Relaxed);
}

struct CountingAllocator;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

// SAFETY: each method passes its arguments to the system's allocator, and returns its result. The
// counting never unwinds. A look allocates a little, but too little to start another.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as i64);
        // SAFETY: the caller keeps the same contract.
        given(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as i64);
        // SAFETY: the caller keeps the same contract.
        given(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        count(new_size as i64 - layout.size() as i64);
        // SAFETY: the caller keeps the same contract.
        given(unsafe { System.realloc(block, layout, new_size) }, new_size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller keeps the same contract.
        unsafe { System.dealloc(block, layout) };
        count(-(layout.size() as i64));
    }
}

fn given(block: *mut u8, bytes: usize) -> *mut u8 {
    if block.is_null() {
        exit(format_args!("the system refused to give {bytes} more bytes"));
    }
    block
}

/// Notes that so many `bytes` are about to be allocated or, if negative, have been freed.
#[inline]
fn count(bytes: i64) {
    let pending = PENDING.get().saturating_add(bytes);
    if (-BATCH..BATCH).contains(&pending) {
        PENDING.set(pending);
    } else {
        PENDING.set(0);
        add_to_totals(pending);
    }
}

#[cold]
fn add_to_totals(change: i64) {
    LIVE.fetch_add(change, Relaxed);
    let bytes = change.unsigned_abs();
    if change < 0 {
        FREED.fetch_add(bytes, Relaxed);
    } else if UNSEEN.fetch_add(bytes, Relaxed) + bytes > interval() {
        UNSEEN.store(0, Relaxed);
        look(bytes);
    }
}

/// The bytes that may be allocated between two looks.
fn interval() -> u64 {
    match LIMIT.load(Relaxed) {
        0 => FIRST_INTERVAL,
        limit => limit / 32,
    }
}

/// Makes room for so many more `bytes`, or ends the process.
fn look(bytes: u64) {
    if LIMIT.load(Relaxed) == 0 {
        LIMIT.store(boardcover::default_memory_limit(), Relaxed);
    }
    let limit = LIMIT.load(Relaxed);
    let passes = |size: u64, share: u64| size / share > limit / 32;
    // A block is not resident until it is written, so the size is both measured and counted.
    let size = |kept: u64| {
        let counted = (PROGRAM + kept).saturating_add_signed(LIVE.load(Relaxed));
        counted.max(resident_bytes().unwrap_or(0) + bytes)
    };
    if passes(size(FREED.load(Relaxed)), TRIM_AT) {
        FREED.store(0, Relaxed);
        glibc::trim();
        if IS_STRICT.load(Relaxed) && passes(size(0), EXIT_AT) {
            // Writing the message allocates, and must not come here again.
            IS_STRICT.store(false, Relaxed);
            let limit = ByteSize(limit);
            exit(format_args!(
                "going on takes more than the memory limit of {limit} (--max-memory)"
            ));
        }
    }
}

/// The resident memory of the process, on a system that has `/proc`.
fn resident_bytes() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let (_, rest) = status.split_once("VmRSS:")?;
    let kibibytes: u64 = rest.split_whitespace().next()?.parse().ok()?;
    Some((kibibytes << 10).saturating_sub(DEBUG_CODE))
}

/// Any lock may be held, and any structure half built, so this runs no destructor or handler.
#[cold]
fn exit(cause: fmt::Arguments<'_>) -> ! {
    // The lock keeps a second thread from writing the message too.
    let mut stderr = io::stderr().lock();
    let _ = writeln!(stderr, "error: out of memory: {cause}");
    signal_hook::low_level::exit(1)
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod glibc {
    /// A heap keeps this much free at its end. With less, the same pages would go and come back.
    const FREE_END: u64 = 16 << 20;

    /// [`trim`] cannot reach the free end of any heap but the first, and a block that grows within a
    /// heap is there twice while it moves. This keeps both to a small share of the `limit`.
    pub(super) fn tune(limit: u64) {
        let settings = [
            (libc::M_ARENA_MAX, (limit / 16 / FREE_END).clamp(1, 1024)),
            (libc::M_TRIM_THRESHOLD, FREE_END),
            (libc::M_MMAP_THRESHOLD, (limit / 32).min(32 << 20)),
        ];
        for (setting, value) in settings {
            // SAFETY: these settings only change where later blocks are put.
            unsafe { libc::mallopt(setting, value as libc::c_int) };
        }
    }

    /// Gives the pages of freed blocks back to the system.
    pub(super) fn trim() {
        // SAFETY: the call touches only free memory, and may be made from any thread.
        unsafe { libc::malloc_trim(0) };
    }
}

/// Other allocators give freed pages back by their own rules.
#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
mod glibc {
    pub(super) fn tune(_limit: u64) {}

    pub(super) fn trim() {}
}
