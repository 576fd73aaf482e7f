//! How a command ends: its exit code, and its error.

use std::io::{self, Write};
use std::process::ExitCode;

use serde_json::json;
use twenty48_shared::Invalid;
use twenty48_shared::protocol::{Error, ErrorCode};
use twenty48_shared::text::printable;

pub(crate) type Outcome<T = Exit> = Result<T, Stop>;

/// The exit code of a command that did not fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    Done = 0,
    /// It ran to its end, but a bot lost a game by a fault.
    BotFailed = 1,
    /// It answered every line, but some were bad.
    BadLines = 2,
    /// Every move was blocked, or nothing was left to undo or redo.
    Blocked = 3,
    AlreadyOver = 4,
}

/// Why a command ends early.
#[derive(Debug)]
pub(crate) enum Stop {
    Failed(Error),
    /// There is nothing more to say: help was shown, or nobody reads the output.
    Quietly,
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl From<Invalid> for Stop {
    fn from(invalid: Invalid) -> Self {
        Self::Failed(invalid.into())
    }
}

pub(crate) fn conclude(outcome: Outcome, json: bool) -> ExitCode {
    use ErrorCode::{BadMove, BadValue, TooLarge, Unfinished};

    let error = match outcome {
        Ok(exit) => return ExitCode::from(exit as u8),
        Err(Stop::Quietly) => return ExitCode::SUCCESS,
        Err(Stop::Failed(error)) => error,
    };
    let text = match (&error.hint, json) {
        (_, true) => error_json(&error).to_string(),
        (None, false) => format!("2048: {}", printable(&error.message)),
        (Some(hint), false) => format!("2048: {}\nhint: {}", printable(&error.message), printable(hint)),
    };
    let _ = io::stderr().write_all((text + "\n").as_bytes());
    ExitCode::from(if matches!(error.code, BadValue | BadMove | TooLarge | Unfinished) { 2 } else { 1 })
}

pub(crate) fn error_json(error: &Error) -> serde_json::Value {
    let mut json = json!({"error": {"code": error.code, "message": error.message}});
    if let Some(hint) = &error.hint {
        json["error"]["hint"] = hint.as_str().into();
    }
    json
}
