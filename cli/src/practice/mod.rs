//! Trying one's own mistakes again: the command, its words and the screen.

pub(crate) mod command;
pub(crate) mod screen;
pub(crate) mod text;
