//! Watching a game again: the command, the screen, and the coach's commentary on it.

pub(crate) mod command;
mod commentary;
pub(crate) mod screen;
pub(crate) mod source;
