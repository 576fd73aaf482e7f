//! The value of `--bot`.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use twenty48_shared::Invalid;
use twenty48_shared::coach::Depth;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum BotCommand {
    /// Without a depth of its own, it has that of `--depth`.
    Coach(Option<Depth>),
    Random,
    /// The path of a file, which may hold any character.
    File(String),
    Shell(String),
}

impl BotCommand {
    /// For the coach. `given` is that of `--depth`.
    pub(crate) fn depth(&self, given: Option<Depth>) -> Option<Depth> {
        if let Self::Coach(Some(own)) = self { Some(*own) } else { given }
    }
}

impl FromStr for BotCommand {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        if let Some(depth) = text.trim().strip_prefix("coach:") {
            return Ok(Self::Coach(Some(depth.parse()?)));
        }
        // A file in this folder must not take the place of a command such as `cat`.
        let is_plain_word = text.chars().all(|letter| letter.is_alphanumeric() || "._-+".contains(letter));
        match text.trim() {
            "" => Err(Invalid::new("the bot's command is empty").hint("give a program, or coach or random")),
            "coach" => Ok(Self::Coach(None)),
            "random" => Ok(Self::Random),
            _ if !is_plain_word && Path::new(text).is_file() => Ok(Self::File(text.into())),
            _ => Ok(Self::Shell(text.into())),
        }
    }
}

impl fmt::Display for BotCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Coach(None) => f.write_str("coach"),
            Self::Coach(Some(depth)) => write!(f, "coach:{depth}"),
            Self::Random => f.write_str("random"),
            Self::File(text) | Self::Shell(text) => f.write_str(text),
        }
    }
}
