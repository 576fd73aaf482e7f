//! The calls into C that have no safe wrapper.

#![allow(unsafe_code)]

use nix::libc;

/// Makes large blocks go back to the system when they are freed. By default glibc keeps them after the first.
pub(crate) fn keep_heap_small() {
    #[cfg(target_env = "gnu")]
    // SAFETY: `mallopt` takes two integers and only tunes the allocator.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 256 << 10);
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
}

/// Hands the free pages of the heap back to the system.
pub(crate) fn release_memory() {
    #[cfg(target_env = "gnu")]
    // SAFETY: `malloc_trim` touches no memory that is in use.
    unsafe {
        libc::malloc_trim(0);
    }
}

/// Lets the calling thread give way to the one that serves. On Linux, niceness belongs to a thread.
pub(crate) fn lower_priority() {
    // SAFETY: `nice` takes an integer and changes only the scheduling of this thread.
    unsafe {
        libc::nice(10);
    }
}
