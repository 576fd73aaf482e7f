//! The daemon of 2048. It owns every game and highscore of one data folder, and serves them on a Unix socket.
//!
//! Start with `store/owner.rs`, through which every change goes. `docs/architecture.md` has the map.

mod coaches;
mod context;
mod daily;
mod disk;
mod dispatch;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod highscores;
mod journal;
mod logging;
mod methods;
mod platform;
mod practice;
mod race;
mod review;
mod saved_reviews;
mod server;
mod startup;
mod stats;
mod store;
mod worker;

pub use startup::{Launch, run};
