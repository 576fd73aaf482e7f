//! What the daemon does differently on Linux and on other systems.

pub(crate) use self::system::{abstract_address, watch_for_removal};

/// Makes large blocks go back to the system when they are freed. By default glibc keeps them after the first.
#[allow(unsafe_code)]
pub(crate) fn keep_heap_small() {
    #[cfg(target_env = "gnu")]
    // SAFETY: `mallopt` takes two integers and only tunes the allocator.
    unsafe {
        nix::libc::mallopt(nix::libc::M_MMAP_THRESHOLD, 256 << 10);
        nix::libc::mallopt(nix::libc::M_ARENA_MAX, 1);
    }
}

#[cfg(target_os = "linux")]
mod system {
    use std::io;
    use std::os::fd::{AsFd, OwnedFd};
    use std::os::linux::net::SocketAddrExt;
    use std::os::unix::net::SocketAddr;
    use std::path::Path;

    use nix::sys::inotify::{AddWatchFlags, InitFlags, Inotify};

    pub(crate) fn abstract_address(name: &[u8]) -> io::Result<SocketAddr> {
        SocketAddr::from_abstract_name(name)
    }

    /// A descriptor that never blocks, and has bytes to read whenever one of the files may have been deleted or moved.
    pub(crate) fn watch_for_removal(files: &[&Path]) -> io::Result<OwnedFd> {
        let inotify = Inotify::init(InitFlags::IN_NONBLOCK | InitFlags::IN_CLOEXEC)?;
        for &file in files {
            // A file that we hold open is not deleted yet when it is unlinked; only its link count changes.
            inotify.add_watch(file, AddWatchFlags::IN_ATTRIB | AddWatchFlags::IN_MOVE_SELF)?;
            for folder in file.ancestors().skip(1) {
                let _ = inotify.add_watch(folder, AddWatchFlags::IN_MOVE_SELF);
            }
        }
        inotify.as_fd().try_clone_to_owned()
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use std::io;
    use std::os::fd::OwnedFd;
    use std::os::unix::net::SocketAddr;
    use std::path::Path;

    pub(crate) fn abstract_address(_name: &[u8]) -> io::Result<SocketAddr> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub(crate) fn watch_for_removal(_files: &[&Path]) -> io::Result<OwnedFd> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
