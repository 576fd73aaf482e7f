//! Cuts the process loose from the client that started it.

#![allow(unsafe_code)]

use std::os::fd::RawFd;
use std::path::Path;
use std::{fs, io};

use nix::unistd::{self, ForkResult};

const FIRST_AFTER_STDERR: RawFd = 3;
/// Shells and libraries pass on descriptors below this.
const USUAL_LIMIT: RawFd = 1024;

/// Forks into a session of its own, in `/`, without the descriptors that it inherited. It must be the only thread.
pub(super) fn detach() -> io::Result<()> {
    // SAFETY: there is no other thread, so the child finds no lock held.
    if let ForkResult::Parent { .. } = unsafe { unistd::fork() }? {
        std::process::exit(0);
    }
    unistd::setsid()?;
    unistd::chdir("/")?;
    // Nothing in this process owns them, and a pipe among them would keep `x=$(2048 show)` waiting.
    for descriptor in inherited_descriptors(Path::new("/dev/fd")) {
        let _ = unistd::close(descriptor);
    }
    Ok(())
}

/// Without the `listing` of open descriptors, as in a bare container, it is all that are likely to be open.
fn inherited_descriptors(listing: &Path) -> Vec<RawFd> {
    let Ok(entries) = fs::read_dir(listing) else { return (FIRST_AFTER_STDERR..USUAL_LIMIT).collect() };
    let numbers = entries.flatten().filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    numbers.filter(|&descriptor| descriptor >= FIRST_AFTER_STDERR).collect()
}

#[cfg(test)]
mod tests {
    use std::os::fd::AsRawFd;

    use super::*;

    #[test]
    fn an_open_file_is_found_with_and_without_the_listing_and_stderr_is_spared() {
        let file = tempfile::tempfile().unwrap();
        for listing in ["/dev/fd", "/dev/no-such-listing"] {
            let found = inherited_descriptors(Path::new(listing));
            assert!(found.contains(&file.as_raw_fd()) && !found.contains(&2), "{listing}");
        }
    }
}
