//! Errors, each with a stable word.

use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::Invalid;

/// The stable word of an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorCode {
    /// The line is not JSON.
    ParseError,
    /// The line is JSON, but no JSON-RPC 2.0 request.
    InvalidRequest,
    /// There is no such method.
    UnknownMethod,
    /// A parameter, an option or a setting is wrong.
    BadValue,
    /// A move is misspelt or belongs to another game.
    BadMove,
    /// A request is past a limit.
    TooLarge,
    /// No game has that name or id.
    NoSuchGame,
    /// There is no current game.
    NoCurrentGame,
    /// Another game has that name.
    NameInUse,
    /// The game is not at the `if_rev` of the request.
    Stale,
    /// The game is not over, and the request did not say `yes`.
    Unfinished,
    /// This kind of game has no coach.
    NoCoach,
    /// The text is no export, or its result does not follow.
    BadExport,
    /// A file cannot be read or written.
    Storage,
    /// Nothing can be read of a saved game.
    Damaged,
    /// A file was written by a later release.
    NewerFormat,
    /// The daemon has as many connections as it takes.
    TooManyConnections,
    /// The daemon cannot be started or reached. Only clients report it.
    NoDaemon,
    /// The front end cannot use the terminal. Only clients report it.
    NoTerminal,
    /// Anything else, and the words of later releases.
    #[serde(other)]
    Failed,
}

impl ErrorCode {
    /// The integer that JSON-RPC asks for.
    fn number(self) -> i32 {
        match self {
            Self::ParseError => -32700,
            Self::InvalidRequest => -32600,
            Self::UnknownMethod => -32601,
            Self::BadValue | Self::BadMove => -32602,
            _ => -32000,
        }
    }
}

/// What went wrong and, where there is one, the way out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(into = "Wire", from = "Wire")]
#[error("{message}")]
pub struct Error {
    /// The stable word.
    pub code: ErrorCode,
    /// The cause, on one line.
    pub message: String,
    /// The way out, on one line.
    pub hint: Option<String>,
}

impl Error {
    /// An error without a way out.
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), hint: None }
    }

    /// A bad value, under another word than `bad_value`.
    pub fn invalid(code: ErrorCode, invalid: Invalid) -> Self {
        Self { code, message: invalid.message, hint: invalid.hint }
    }

    /// `cannot VERB PATH: CAUSE`, with the way out for the usual causes.
    pub fn storage(verb: &str, path: &Path, cause: &io::Error) -> Self {
        use io::ErrorKind::*;
        let hint = match cause.kind() {
            StorageFull | QuotaExceeded | FileTooLarge => {
                Some("free some space and try again; nothing was lost")
            }
            PermissionDenied | ReadOnlyFilesystem => Some("check its permissions and those of its folder"),
            NotFound => Some("check the path"),
            _ => None,
        };
        let cause = cause.to_string();
        let cause = cause.split(" (os error").next().unwrap_or_default();
        let message = format!("cannot {verb} {}: {cause}", path.display());
        Self { code: ErrorCode::Storage, message, hint: hint.map(Into::into) }
    }

    /// Adds the way out.
    #[must_use]
    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }
}

impl From<Invalid> for Error {
    fn from(invalid: Invalid) -> Self {
        Self::invalid(ErrorCode::BadValue, invalid)
    }
}

#[derive(Serialize, Deserialize)]
struct Wire {
    code: i32,
    message: String,
    data: Option<Data>,
}

#[derive(Serialize, Deserialize)]
struct Data {
    code: ErrorCode,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    hint: Option<String>,
}

impl From<Error> for Wire {
    fn from(Error { code, message, hint }: Error) -> Self {
        Self { code: code.number(), message, data: Some(Data { code, hint }) }
    }
}

impl From<Wire> for Error {
    fn from(wire: Wire) -> Self {
        let data = wire.data.unwrap_or(Data { code: ErrorCode::Failed, hint: None });
        Self { code: data.code, message: wire.message, hint: data.hint }
    }
}
