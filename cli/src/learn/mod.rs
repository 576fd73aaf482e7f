//! Lessons and drills, their list, and the board screen on which they and practice are played.

pub(crate) mod board;
pub(crate) mod catalog;
pub(crate) mod command;
pub(crate) mod drill;
pub(crate) mod lesson;
pub(crate) mod list;
