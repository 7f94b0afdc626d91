//! Hints to the system about the pages of large arrays. Where it takes none, they do nothing.

/// Asks for huge pages. With small ones, reads from hundreds of places at once would mostly wait
/// for their addresses to be translated.
pub(crate) fn ask_for_huge(words: &mut [u64]) {
    #[cfg(target_os = "linux")]
    advise(words, 2 << 20, libc::MADV_HUGEPAGE);
    #[cfg(not(target_os = "linux"))]
    let _ = words;
}

/// Frees `words`, and their pages too. The allocator might keep those, unclaimed, for this thread.
pub(crate) fn free(words: Vec<u64>) {
    #[cfg(target_os = "linux")]
    advise(&mut { words }, 64 << 10, libc::MADV_DONTNEED);
    #[cfg(not(target_os = "linux"))]
    drop(words);
}

/// Gives `advice` about the whole pages of so many `page_bytes` that lie within `words`.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn advise(words: &mut [u64], page_bytes: usize, advice: libc::c_int) {
    let skipped = words.as_ptr().align_offset(page_bytes).min(words.len());
    let aligned = &mut words[skipped..];
    let bytes = size_of_val(aligned) / page_bytes * page_bytes;
    if bytes > 0 {
        // SAFETY: the range lies within `words`, and the most that either advice does is to zero it.
        unsafe { libc::madvise(aligned.as_mut_ptr().cast(), bytes, advice) };
    }
}
