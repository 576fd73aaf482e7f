//! Playing the tiles of another game beside it: the command, its words and its part of the game's screen.

pub(crate) mod command;
pub(crate) mod screen;
pub(crate) mod text;
