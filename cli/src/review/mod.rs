//! The review of a game: its command, its words, its plot and its screens.

pub(crate) mod command;
pub(crate) mod plot;
pub(crate) mod screen;
pub(crate) mod text;
