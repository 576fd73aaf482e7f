//! How the player is doing: highscores, records and totals, each with a command and a tab of one screen.

pub(crate) mod highscores;
pub(crate) mod records;
pub(crate) mod screen;
pub(crate) mod splits;
pub(crate) mod tab;
pub(crate) mod totals;
