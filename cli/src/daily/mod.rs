//! The daily game: its command, its words and the tab of past days.

pub(crate) mod command;
pub(crate) mod history;
pub(crate) mod text;
