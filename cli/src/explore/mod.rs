//! The scratch board: the command and the screen.

pub(crate) mod command;
pub(crate) mod screen;
