//! The games in memory: finding and loading them, changing them, and whether each is playing or paused.

mod autoplay;
mod cache;
mod catalog;
mod change;
mod client_state;
mod clock;
mod lookup;
mod moves;
mod name_index;
mod open_games;
mod races;
mod rival;
mod session;
mod snake_runner;
mod stopwatch;
mod syncer;
#[cfg(test)]
mod tests;
mod unrecorded_scores;

pub(crate) use self::autoplay::Autoplay;
pub(crate) use self::catalog::{Catalog, CatalogGuard};
pub(crate) use self::change::{Change, Transition};
pub(crate) use self::clock::Start;
pub(crate) use self::lookup::{Freshness, Lookup};
pub(crate) use self::moves::{Trial, play_moves};
pub(crate) use self::open_games::{Access, Sessions};
pub(crate) use self::session::Session;
pub(crate) use self::snake_runner::start_clock;
pub(crate) use self::unrecorded_scores::{
    lock_for_replacement, rename_entry, require_recorded, retry_unrecorded, take_over_unrecorded,
};
