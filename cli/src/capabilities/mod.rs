//! What the terminal can show. The commands and the front end both ask here.

mod detection;
mod terminfo;
mod terminfo_database;

pub(crate) use self::detection::{Capabilities, ColorChoice, Preferences, speaks_ansi};
pub(crate) use self::terminfo_database::{describe_terminal, with_entry_for};
