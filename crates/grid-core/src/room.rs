//! Asking the system for memory ahead of allocations that could only abort if they failed.

/// So many bytes of address space, if the system gives them. None is touched, so they cost nothing.
///
/// ```
/// assert!(grid_core::room_for(1 << 20).is_some() && grid_core::room_for(usize::MAX).is_none());
/// ```
pub fn room_for(bytes: usize) -> Option<impl Sized> {
    let mut room = Vec::<u8>::new();
    room.try_reserve_exact(bytes).ok()?;
    // The optimiser may assume that an allocation which is never used succeeds.
    Some(std::hint::black_box(room))
}
