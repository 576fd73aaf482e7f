//! The methods that are no feature of their own. `dispatch.rs` lists all.

pub(crate) mod coach;
pub(crate) mod connection;
pub(crate) mod delete;
pub(crate) mod export;
pub(crate) mod import;
pub(crate) mod manage;
pub(crate) mod merge;
pub(crate) mod play;
