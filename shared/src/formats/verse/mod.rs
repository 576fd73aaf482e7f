//! The formats of the site 2048verse: replays, which are kept as `.vrs` files, and position codes.

mod current_form;
mod older_form;
mod position_code;
mod replay;

pub use position_code::PositionCode;
pub(crate) use replay::{is_replay, read};
pub use replay::{to_latin1, write};
