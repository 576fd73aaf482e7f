//! The process itself: its signals and limits, and telling whoever started it when it is ready.

use std::env;
use std::fs::File;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::{SocketAddr, UnixDatagram};

use nix::sys::resource::{Resource, getrlimit, setrlimit};
use nix::sys::signal::{SigSet, Signal};

use crate::platform;

pub(super) fn prepare() {
    // Whatever our parent had blocked is unblocked. SIGXFSZ is blocked, so that a limit on file size is a failed
    // write, like a full disk.
    let _ = SigSet::from(Signal::SIGXFSZ).thread_set_mask();
    if let Ok((soft, hard)) = getrlimit(Resource::RLIMIT_NOFILE) {
        let _ = setrlimit(Resource::RLIMIT_NOFILE, soft.max(hard.min(4096)), hard);
    }
    platform::keep_heap_small();
}

/// The client that started us reads our standard error to its end, for an error to pass on.
pub(super) fn close_stderr() -> io::Result<()> {
    Ok(nix::unistd::dup2_stderr(File::options().write(true).open("/dev/null")?)?)
}

/// Whether standard error is systemd's journal. The variable alone is inherited by every terminal of a desktop.
pub(super) fn logs_to_journal() -> bool {
    let stream = nix::sys::stat::fstat(io::stderr()).map(|info| format!("{}:{}", info.st_dev, info.st_ino));
    stream.is_ok_and(|stream| env::var("JOURNAL_STREAM") == Ok(stream))
}

/// Sends a state to systemd, if it asked for that. The sd-notify crate fails on an abstract address.
pub(super) fn notify_systemd(state: &str) {
    let Some(socket) = env::var_os("NOTIFY_SOCKET") else { return };
    let address = match socket.as_bytes() {
        [b'@', name @ ..] => platform::abstract_address(name),
        _ => SocketAddr::from_pathname(&socket),
    };
    if let Err(error) = address.and_then(|to| UnixDatagram::unbound()?.send_to_addr(state.as_bytes(), &to)) {
        tracing::warn!("cannot notify systemd: {error}");
    }
}
