//! Keeps the daemon small at rest. These are only hints, and most do nothing outside Linux with glibc.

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

/// Drops the coach's weights from this process. They stay in the page cache, and come back when they are read.
pub(crate) fn release_weights() {
    let weights = twenty48_shared::coach::Coach::weights();
    // A multiple of every page size.
    const PAGE: usize = 64 << 10;
    let Some(pages) = weights.get(weights.as_ptr().align_offset(PAGE)..) else { return };
    // SAFETY: these whole pages are constant data that is mapped from the program's file, so they read the same
    // afterwards.
    unsafe {
        libc::madvise(pages.as_ptr().cast_mut().cast(), pages.len() / PAGE * PAGE, libc::MADV_DONTNEED);
    }
}

/// Drops the code of the program and of the C library from this process, in the same way. The kernel maps code in
/// runs of 64 KiB, so after some work most of it counts as resident, that of the front end too.
pub(crate) fn release_code() {
    let maps = std::fs::read_to_string("/proc/self/maps").unwrap_or_default();
    let code_of_files = maps.lines().filter_map(|line| {
        let (range, rest) = line.split_once(" r-xp ")?;
        let (start, end) = range.split_once('-').filter(|_| rest.contains('/'))?;
        let [start, end] = [start, end].map(|address| usize::from_str_radix(address, 16).ok());
        Some(start?..end?)
    });
    for code in code_of_files {
        // SAFETY: this is a read-only mapping of code from a file, so it reads the same afterwards.
        unsafe {
            libc::madvise(code.start as *mut libc::c_void, code.len(), libc::MADV_DONTNEED);
        }
    }
}
