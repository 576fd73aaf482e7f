//! The daily game: its command, its words and the screen of past days.

pub(crate) mod command;
pub(crate) mod screen;
pub(crate) mod text;
