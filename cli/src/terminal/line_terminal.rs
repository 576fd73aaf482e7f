//! A terminal that only prints lines. Keys still arrive one by one, without echo.

use std::io::{self, IsTerminal, Write};

use nix::sys::signal::{Signal, kill};
use nix::sys::termios::{
    InputFlags, LocalFlags, SetArg, SpecialCharacterIndices, Termios, tcgetattr, tcsetattr,
};
use nix::unistd::Pid;
use twenty48_shared::protocol::{Error, ErrorCode};

use super::modes;
use crate::capabilities::describe_terminal;

/// The lines may go anywhere, such as to a program that speaks them.
pub(crate) fn check_keyboard() -> Result<(), Error> {
    if io::stdin().is_terminal() {
        return Ok(());
    }
    Err(Error::new(ErrorCode::NoTerminal, "--lines needs a terminal for its keys")
        .hint("to play moves from a pipe, use: 2048 move -"))
}

pub(crate) struct LineTerminal {
    original_settings: Option<Termios>,
}

impl LineTerminal {
    pub(crate) fn open() -> Self {
        let terminal = Self { original_settings: tcgetattr(io::stdin()).ok() };
        terminal.resume();
        terminal
    }

    pub(crate) fn print(&self, text: &str) {
        let mut stdout = io::stdout();
        if stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()).is_err() {
            // The reader has gone, so keys would be played unseen. End as if the terminal had been closed.
            let _ = kill(Pid::this(), Signal::SIGHUP);
        }
    }

    pub(crate) fn resume(&self) {
        if let Some(mut settings) = self.original_settings.clone() {
            // Without `ISIG`, Ctrl-C and Ctrl-Z arrive as keys, in order with the others.
            settings.local_flags -=
                LocalFlags::ICANON | LocalFlags::ECHO | LocalFlags::ISIG | LocalFlags::IEXTEN;
            settings.input_flags -= InputFlags::IXON;
            settings.control_chars[SpecialCharacterIndices::VMIN as usize] = 1;
            settings.control_chars[SpecialCharacterIndices::VTIME as usize] = 0;
            let _ = tcsetattr(io::stdin(), SetArg::TCSANOW, &settings);
        }
        // A paste must not be played here either. A shell may have switched the mode off meanwhile.
        modes::set_only(&[]);
        if describe_terminal().speaks_ansi() {
            modes::set_only(&[modes::BRACKETED_PASTE]);
        }
    }

    pub(crate) fn suspend(&self) {
        modes::set_only(&[]);
        if let Some(settings) = &self.original_settings {
            let _ = tcsetattr(io::stdin(), SetArg::TCSANOW, settings);
        }
    }
}

impl Drop for LineTerminal {
    fn drop(&mut self) {
        self.suspend();
    }
}
