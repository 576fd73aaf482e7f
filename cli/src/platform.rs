//! What the commands and the front end do differently on Linux and on macOS.

use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::ChildStdin;

use nix::sys::socket::{getsockopt, sockopt};
use nix::unistd::Uid;

/// The process at the other end of a socket.
pub(crate) struct Peer {
    pub(crate) uid: Uid,
    pub(crate) pid: u32,
}

#[cfg(target_os = "linux")]
pub(crate) fn peer(stream: &UnixStream) -> nix::Result<Peer> {
    let peer = getsockopt(stream, sockopt::PeerCredentials)?;
    Ok(Peer { uid: peer.uid().into(), pid: peer.pid().unsigned_abs() })
}

#[cfg(target_os = "macos")]
pub(crate) fn peer(stream: &UnixStream) -> nix::Result<Peer> {
    let (uid, _) = nix::unistd::getpeereid(stream)?;
    Ok(Peer { uid, pid: getsockopt(stream, sockopt::LocalPeerPid).unwrap_or_default().unsigned_abs() })
}

/// A path that starts this very program, even after its file was deleted.
pub(crate) fn running_binary() -> Option<&'static Path> {
    cfg!(target_os = "linux").then_some(Path::new("/proc/self/exe"))
}

/// Makes the pipe hold as little as it can.
#[cfg(target_os = "linux")]
pub(crate) fn shrink_pipe(pipe: &ChildStdin) {
    let _ = nix::fcntl::fcntl(pipe, nix::fcntl::FcntlArg::F_SETPIPE_SZ(4096));
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn shrink_pipe(_pipe: &ChildStdin) {}
