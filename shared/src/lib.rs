//! What the daemon and its clients have in common: the rules, the coach, the protocol and the file formats.
//!
//! Nothing here opens a socket, reads a clock or draws on a terminal.

#[macro_use]
mod macros;

pub mod coach;
pub mod config;
mod export;
pub mod files;
mod game_id;
pub mod games;
mod name;
pub mod paths;
pub mod protocol;
pub mod text;
mod validation_error;
#[doc(hidden)]
pub mod verse;

pub use export::{Export, Standing};
#[doc(hidden)]
pub use export::{MAX_EXPORTS, UncheckedExport};
pub use name::{GameName, PlayerName};
pub use validation_error::Invalid;
