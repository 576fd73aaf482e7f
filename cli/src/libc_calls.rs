//! The calls into the C library that have no safe wrapper. Those into ncurses are in `terminal::curses`
//! and `capabilities::terminfo_database`.

#![allow(unsafe_code)]

use std::ffi::{CStr, OsStr, OsString};
use std::os::fd::{AsRawFd, BorrowedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::process::Command;

use nix::libc;
use nix::sys::signal::{SaFlags, SigAction, SigHandler, SigSet, Signal, sigaction};

use crate::draw::Extent;

/// Loads a locale's encoding, or the user's for an empty name, and says whether it is UTF-8. The other categories
/// are left alone, because one that is not installed would make the whole call fail.
pub(crate) fn adopt_locale(name: &CStr) -> bool {
    // SAFETY: no other thread uses the locale. `nl_langinfo` returns a C string, which is read at once.
    unsafe {
        libc::setlocale(libc::LC_CTYPE, name.as_ptr());
        CStr::from_ptr(libc::nl_langinfo(libc::CODESET)) == c"UTF-8"
    }
}

/// The name of the locale that [`adopt_locale`] has loaded.
pub(crate) fn adopted_locale() -> OsString {
    // SAFETY: with a null name it only asks. The answer is null or a C string, which is copied at once.
    unsafe {
        let name = libc::setlocale(libc::LC_CTYPE, std::ptr::null());
        if name.is_null() { "C".into() } else { OsStr::from_bytes(CStr::from_ptr(name).to_bytes()).into() }
    }
}

pub(crate) fn terminal_size(terminal: BorrowedFd<'_>) -> Option<Extent> {
    let mut size = libc::winsize { ws_row: 0, ws_col: 0, ws_xpixel: 0, ws_ypixel: 0 };
    // SAFETY: the descriptor is open, and TIOCGWINSZ writes one `winsize`.
    let is_known = unsafe { libc::ioctl(terminal.as_raw_fd(), libc::TIOCGWINSZ, &raw mut size) } == 0;
    (is_known && size.ws_row > 0 && size.ws_col > 0)
        .then(|| Extent::new(size.ws_col.into(), size.ws_row.into()))
}

pub(crate) fn is_ignored(signal: Signal) -> bool {
    // SAFETY: all zeros are a valid `sigaction`. Without a new action, the call only writes the present one there.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal as i32, std::ptr::null(), &raw mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Makes the command start without a controlling terminal, in a process group whose id is its own.
pub(crate) fn in_new_session(command: &mut Command) {
    // SAFETY: `setsid` may be called between `fork` and `exec`.
    unsafe { command.pre_exec(|| Ok(nix::unistd::setsid().map(drop)?)) };
}

/// Runs `work` while the signal does what it does without a handler.
pub(crate) fn with_default_action(signal: Signal, work: impl FnOnce()) {
    let default = SigAction::new(SigHandler::SigDfl, SaFlags::empty(), SigSet::empty());
    // SAFETY: the default action runs no code in this process.
    let before = unsafe { sigaction(signal, &default) };
    work();
    if let Ok(before) = before {
        // SAFETY: this action was installed a moment ago.
        let _ = unsafe { sigaction(signal, &before) };
    }
}
