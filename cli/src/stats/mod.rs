//! How the player is doing: highscores, records and totals, each with a command and a screen.

pub(crate) mod highscores;
pub(crate) mod records;
pub(crate) mod splits;
pub(crate) mod totals;
