//! Asking the system for memory ahead of allocations that could only abort if they failed.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::ptr::NonNull;

/// So many bytes of address space, if the system gives them. None is touched, so they cost nothing.
/// They do not pass through the program's own allocator, which might count them as used.
///
/// ```
/// assert!(grid_core::room_for(1 << 20).is_some() && grid_core::room_for(usize::MAX).is_none());
/// ```
pub fn room_for(bytes: usize) -> Option<impl Sized> {
    let layout = Layout::array::<u8>(bytes.max(1)).ok()?;
    // SAFETY: the size is not zero.
    let block = unsafe { System.alloc(layout) };
    // The optimiser may assume that an allocation which is never used succeeds.
    NonNull::new(std::hint::black_box(block)).map(|block| Room(block, layout))
}

struct Room(NonNull<u8>, Layout);

impl Drop for Room {
    fn drop(&mut self) {
        // SAFETY: the block came from this allocator, with this layout.
        unsafe { System.dealloc(self.0.as_ptr(), self.1) };
    }
}
