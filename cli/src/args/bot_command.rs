//! The value of `--bot`.

use std::fmt;
use std::str::FromStr;

use twenty48_shared::Invalid;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum BotCommand {
    Coach,
    Random,
    Shell(String),
}

impl FromStr for BotCommand {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        match text.trim() {
            "" => Err(Invalid::new("the bot's command is empty").hint("give a program, or coach or random")),
            "coach" => Ok(Self::Coach),
            "random" => Ok(Self::Random),
            _ => Ok(Self::Shell(text.into())),
        }
    }
}

impl fmt::Display for BotCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Coach => "coach",
            Self::Random => "random",
            Self::Shell(command) => command,
        })
    }
}
