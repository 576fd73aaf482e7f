//! The terminal modes that curses does not manage for us.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::os::fd::AsFd;
use std::sync::{Mutex, PoisonError};

/// A mode, as the sequences that set it and that put it back.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Mode {
    set: &'static str,
    reset: &'static str,
}

/// The terminal marks the start and the end of pasted text.
pub(super) const BRACKETED_PASTE: Mode = Mode { set: "\x1b[?2004h", reset: "\x1b[?2004l" };
/// The terminal says when it gains and loses the focus.
pub(super) const FOCUS_REPORTS: Mode = Mode { set: "\x1b[?1004h", reset: "\x1b[?1004l" };
/// Presses, drags and releases, in the form that works past column 223.
pub(super) const MOUSE_REPORTS: Mode =
    Mode { set: "\x1b[?1002h\x1b[?1006h", reset: "\x1b[?1006l\x1b[?1002l" };
/// The terminal does not turn the wheel into arrow keys. The mode is saved first and restored last. Terminals that
/// cannot save a mode have this one on by default, so it is switched on before the restore.
pub(super) const NO_WHEEL_ARROWS: Mode =
    Mode { set: "\x1b[?1007s\x1b[?1007l", reset: "\x1b[?1007h\x1b[?1007r" };

/// Global, so that the panic hook can put the modes back.
static ACTIVE: Mutex<Vec<Mode>> = Mutex::new(Vec::new());

/// Sets the `wanted` modes, and puts all others back.
pub(super) fn set_only(wanted: &[Mode]) {
    let mut active = ACTIVE.lock().unwrap_or_else(PoisonError::into_inner);
    let resets = active.iter().rev().filter(|mode| !wanted.contains(mode)).map(|mode| mode.reset);
    let sets = wanted.iter().filter(|mode| !active.contains(mode)).map(|mode| mode.set);
    let sequences: String = resets.chain(sets).collect();
    if !sequences.is_empty() {
        *active = wanted.into();
        let _ = write_to_terminal(sequences.as_bytes());
    }
}

/// Plain lines may go to a pipe, and then the terminal is only at standard input.
fn write_to_terminal(bytes: &[u8]) -> io::Result<()> {
    let mut stdout = io::stdout();
    if stdout.is_terminal() {
        stdout.write_all(bytes).and_then(|()| stdout.flush())
    } else {
        File::from(io::stdin().as_fd().try_clone_to_owned()?).write_all(bytes)
    }
}
