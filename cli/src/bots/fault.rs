//! What a bot can do wrong.

use std::fmt;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use nix::sys::signal::Signal;
use twenty48_shared::Invalid;
use twenty48_shared::games::Move;

/// Why a bot has made no move.
#[derive(Debug)]
pub(crate) enum NoMove {
    Fault(Fault),
    /// The run was stopped while it thought.
    Stopped,
}

#[derive(Clone, Debug)]
pub(crate) enum Fault {
    CannotStart(String),
    Blocked(Move),
    /// The start of its answer.
    UnknownMove(String),
    Exited(ExitStatus),
    ClosedOutput,
    /// The first of them.
    TooManyLines(String),
    LineTooLong,
    Silent(Duration),
    /// The same for a bot that has not given a single answer.
    NeverAnswered(Duration),
    NoLineEnd(Duration),
    NotReading,
    /// It came at the start of a game that followed another, so the last state of that one is the likely cause.
    AfterLastState(Box<Fault>),
}

impl From<Fault> for NoMove {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl Fault {
    pub(crate) fn hint(&self) -> &'static str {
        match self {
            Self::CannotStart(_) => {
                "it is run by sh -c, so a program in this folder is ./NAME, and must be executable; a script needs a #! line and Unix line ends"
            }
            Self::Blocked(_) => "choose one of the moves in the state's \"legal\", or allow more --retries",
            Self::UnknownMove(_) | Self::LineTooLong => {
                "write one move, such as left, and all else to standard error"
            }
            Self::Exited(status) if !status.success() => "see what it has written to standard error",
            Self::Exited(_) | Self::ClosedOutput | Self::NotReading => {
                "read and answer states until the input ends"
            }
            Self::TooManyLines(_) => {
                "write one line for each state whose status is not \"over\", and all else to standard error"
            }
            Self::AfterLastState(_) => {
                "a state whose status is \"over\" gets no answer, and the next game follows on the same process"
            }
            Self::Silent(_) => "allow more time with --timeout",
            Self::NoLineEnd(_) => "end each move with a line end",
            Self::NeverAnswered(_) => "flush the output after each move, or allow more time with --timeout",
        }
    }
}

/// What follows "the bot".
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CannotStart(cause) => write!(f, "cannot start: {cause}"),
            Self::Blocked(step) => write!(f, "answered with the blocked move '{step}'"),
            Self::UnknownMove(text) => write!(f, "answered with the unknown move {}", Invalid::quote(text)),
            Self::Exited(status) => match status.signal().map(Signal::try_from) {
                Some(Ok(signal)) => write!(f, "exited on {signal}"),
                _ => write!(f, "exited with code {}", status.code().unwrap_or(-1)),
            },
            Self::ClosedOutput => f.write_str("closed its output"),
            Self::TooManyLines(first) => {
                write!(f, "flooded its output with several lines, from {}", Invalid::quote(first))
            }
            Self::AfterLastState(fault) => {
                write!(f, "{fault}, right after the last state of its game before")
            }
            Self::LineTooLong => f.write_str("flooded its output with a line that does not end"),
            Self::Silent(time) | Self::NeverAnswered(time) | Self::NoLineEnd(time) => {
                write!(f, "was silent for the timeout of {} s", time.as_secs_f64())
            }
            Self::NotReading => f.write_str("stopped reading its input"),
        }
    }
}
