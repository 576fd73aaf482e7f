//! What the daemon and its clients have in common: the rules, the coach, the protocol and the file formats.
//!
//! Nothing here opens a socket, reads a clock or draws on a terminal.

#[macro_use]
mod macros;

pub mod coach;
pub mod config;
mod daily_date;
pub mod files;
pub mod formats;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
pub mod games;
mod name;
pub mod paths;
pub mod protocol;
pub mod review;
pub mod text;
pub mod time_zone;
mod validation_error;

pub use daily_date::{DailyDate, timestamp};
pub use formats::export::{Export, MAX_EXPORTS, Postscript, Standing, UncheckedExport};
pub use formats::move_times::{MAX_GAP_MS, MoveTimes};
pub use name::{GameName, PlayerName};
pub use validation_error::Invalid;
