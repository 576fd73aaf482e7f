//! Errors, each with a stable word.

use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{GameId, GameRef};
use crate::{GameName, Invalid};

const FREE_SOME_SPACE: &str = "free some space and try again; nothing was lost";

/// The stable word of an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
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
            StorageFull | QuotaExceeded | FileTooLarge => Some(FREE_SOME_SPACE),
            PermissionDenied | ReadOnlyFilesystem => {
                Some("check its owner and permissions, and those of its folder")
            }
            NotFound => Some("check the path"),
            _ if matches!(cause.raw_os_error(), Some(nix::libc::EMFILE | nix::libc::ENFILE)) => {
                Some("close some connections or programs, or raise ulimit -n; nothing was lost")
            }
            _ => None,
        };
        let owner = (cause.kind() == PermissionDenied).then(|| owner_of(path)).flatten().unwrap_or_default();
        let cause = cause.to_string();
        let cause = cause.split(" (os error").next().unwrap_or_default();
        let message = format!("cannot {verb} {}: {cause}{owner}", path.display());
        Self { code: ErrorCode::Storage, message, hint: hint.map(Into::into) }
    }

    pub fn is_disk_full(&self) -> bool {
        self.hint.as_deref() == Some(FREE_SOME_SPACE)
    }

    pub fn no_such_game(game: &GameRef) -> Self {
        Self::new(ErrorCode::NoSuchGame, format!("there is no game {}", Invalid::quote(&game.to_string())))
            .hint("see the games with: 2048 list --all")
    }

    /// For a name that several games have.
    pub fn ambiguous_name(name: &GameName, ids: impl Iterator<Item = GameId>) -> Self {
        let ids = ids.map(|id| id.to_string()).collect::<Vec<_>>().join(" and ");
        Self::new(
            ErrorCode::NameInUse,
            format!("games {ids} have the same name, {}", Invalid::quote(name.as_str())),
        )
    }

    pub fn no_current_game() -> Self {
        Self::new(ErrorCode::NoCurrentGame, "there is no current game").hint("start one with: 2048 new")
    }

    pub fn no_thread(cause: &io::Error) -> Self {
        Self::new(ErrorCode::Failed, format!("cannot start a thread: {cause}"))
    }

    /// Says where it happened, as in `line 3`.
    #[must_use]
    pub fn at(self, place: impl std::fmt::Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }

    /// Adds the way out.
    #[must_use]
    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }
}

/// Who owns a file or, if that is out of reach, the nearest folder above it.
fn owner_of(path: &Path) -> Option<String> {
    let (found, info) = path.ancestors().find_map(|path| Some((path, path.metadata().ok()?)))?;
    let user = nix::unistd::User::from_uid(info.uid().into()).ok().flatten();
    let owner = user.map_or_else(|| format!("user {}", info.uid()), |user| user.name);
    let subject = if found == path { "it".into() } else { found.display().to_string() };
    Some(format!(" ({subject} belongs to {owner} and has mode {:03o})", info.mode() & 0o777))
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
