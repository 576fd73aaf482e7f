//! Ids and names of games, and names of players. A name is only ever data: never a path, and never able to steer a
//! terminal.

use std::fmt;
use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::Invalid;
use crate::games::Kind;
use crate::validation_error::is_control;

const MAX_CHARS: usize = 64;

bounded_number! {
    /// A game's number. It is never used again.
    pub struct GameId(u64): "id" in 0..=(1u64 << 53) - 1;
}

impl GameId {
    /// No game gets this id.
    pub const NONE: Self = Self(0);
}

/// A game's name: 1 to 64 characters, without control characters, and not all digits, which would be an id.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameName(String);

/// A player's name: 1 to 64 characters, without control characters.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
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

/// Characters that only change how their neighbours look: joiners, variation selectors, and the tags of some flags.
fn is_joiner(letter: char) -> bool {
    matches!(letter, '\u{200c}' | '\u{200d}' | '\u{180b}'..='\u{180f}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0020}'..='\u{e007f}' | '\u{e0100}'..='\u{e01ef}')
}

/// The rest of Unicode's default ignorable characters, which include the bidi marks, and the blank Braille pattern.
fn is_invisible(letter: char) -> bool {
    let is_ignorable = matches!(
        letter,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}' | '\u{200b}'..='\u{200f}'
            | '\u{2060}'..='\u{206f}' | '\u{2800}' | '\u{3164}' | '\u{ffa0}' | '\u{fff0}'..='\u{fffb}'
            | '\u{1bca0}'..='\u{1bca3}' | '\u{1d173}'..='\u{1d17a}' | '\u{e0000}'..='\u{e0fff}'
    );
    is_ignorable && !is_joiner(letter)
}

/// Parsing does not check this, because stored names may have such characters, and must still open.
fn check_visible(noun: &str, name: &str) -> Result<(), Invalid> {
    if let Some(hidden) = name.chars().find(|&letter| is_invisible(letter)) {
        let message = format!("the {noun} has the invisible character U+{:04X}", u32::from(hidden));
        return Err(Invalid::new(message).hint("type the name instead of copying it"));
    }
    if name.chars().all(|letter| is_joiner(letter) || is_combining_mark(letter) || letter.is_whitespace()) {
        return Err(
            Invalid::new(format!("the {noun} is invisible")).hint("give at least one visible character")
        );
    }
    Ok(())
}

impl GameName {
    /// Checks a name that is about to be given to a game.
    pub fn check_new(&self) -> Result<(), Invalid> {
        check_visible("game's name", &self.0)?;
        self.lookup_key().parse::<Self>().map(drop)
    }

    /// The same text for all names that look the same: composed, and without what cannot be seen. Skin tones are left
    /// out too, because lists on a terminal do not show them.
    pub fn lookup_key(&self) -> String {
        if self.0.is_ascii() {
            return self.0.clone();
        }
        let is_skin_tone = |letter| matches!(letter, '\u{1f3fb}'..='\u{1f3ff}');
        let shown = self
            .0
            .chars()
            .filter(|&letter| !is_invisible(letter) && !is_joiner(letter) && !is_skin_tone(letter));
        shown
            .map(|letter| if letter.is_whitespace() { ' ' } else { letter })
            .nfc()
            .collect::<String>()
            .trim()
            .into()
    }

    /// Names that differ only in what cannot be seen are the same.
    pub fn looks_like(&self, other: &Self) -> bool {
        let is_plain = self.0.is_ascii() && other.0.is_ascii();
        self == other || (!is_plain && self.lookup_key() == other.lookup_key())
    }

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
    /// Checks a name that a player has just chosen.
    pub fn check_new(&self) -> Result<(), Invalid> {
        check_visible("player's name", &self.0)
    }

    /// The login name, or `player` if there is none.
    pub fn login() -> Self {
        Self::logins().next().unwrap_or_else(|| Self("player".into()))
    }

    pub fn is_login(&self) -> bool {
        Self::logins().any(|login| login == *self)
    }

    /// The environment and the system may differ, as after `su`.
    fn logins() -> impl Iterator<Item = Self> {
        let from_variables = ["USER", "LOGNAME"].into_iter().map(|name| std::env::var(name).ok());
        let from_system = || Some(nix::unistd::User::from_uid(nix::unistd::getuid()).ok()??.name);
        from_variables.chain(std::iter::once_with(from_system)).filter_map(|name| name?.parse().ok())
    }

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
