//! Names of games and players. They are only ever data: never a path, and never able to steer a terminal.

use std::fmt;
use std::str::FromStr;

use crate::Invalid;
use crate::games::Kind;
use crate::invalid::is_control;
use crate::protocol::GameId;

const MAX_CHARS: usize = 64;

/// A game's name: 1 to 64 characters, without control characters, and not all digits, which would be an id.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameName(String);

/// A player's name: 1 to 64 characters, without control characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerName(String);

fn checked(noun: &str, text: &str) -> Result<String, Invalid> {
    let refuse = |fault: &str, hint: &str| Err(Invalid::new(format!("the {noun} {fault}")).hint(hint));
    if text.chars().any(is_control) {
        return refuse(
            &format!("{} has a control character", Invalid::quote(text)),
            "use printable ones only",
        );
    }
    match text.trim().chars().count() {
        0 => refuse("is empty", "give at least one character"),
        1..=MAX_CHARS => Ok(text.trim().to_owned()),
        count => {
            refuse(&format!("has {count} characters, and the limit is {MAX_CHARS}"), "choose a shorter one")
        }
    }
}

impl GameName {
    /// `KIND-ID`, the name of a game that was given none.
    pub fn default_for(kind: Kind, id: GameId) -> Self {
        Self(format!("{kind}-{id}"))
    }

    /// The id of the game whose default name this looks like.
    pub fn default_of(&self) -> Option<GameId> {
        let (kind, id) = self.0.split_once('-')?;
        let id = id.parse().ok()?;
        (Self::default_for(kind.parse().ok()?, id) == *self).then_some(id)
    }

    /// The name itself.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for GameName {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let name = checked("game's name", text)?;
        if name.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(Invalid::new(format!("the game's name '{name}' is all digits, like an id"))
                .hint("add a letter to it"));
        }
        Ok(Self(name))
    }
}

impl PlayerName {
    /// The login name, or `player` if there is none.
    pub fn login() -> Self {
        let from_variable = |name| std::env::var(name).ok()?.parse().ok();
        let from_system = || nix::unistd::User::from_uid(nix::unistd::getuid()).ok()??.name.parse().ok();
        from_variable("USER")
            .or_else(|| from_variable("LOGNAME"))
            .or_else(from_system)
            .unwrap_or_else(|| Self("player".into()))
    }

    /// The name itself.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for PlayerName {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        checked("player's name", text).map(Self)
    }
}

impl fmt::Display for GameName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl fmt::Display for PlayerName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

serde_as_text!(GameName);
serde_as_text!(PlayerName);
