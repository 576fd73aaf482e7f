//! The daemon of 2048. It owns every game and highscore of one data folder, and serves them on a Unix socket.
//!
//! One thread, the serving thread, holds the games and answers every request. Whatever may take long runs on worker
//! threads: syncs, loads, scans and searches. `docs/architecture.md` has the map.

mod dates;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod handlers;
mod jobs;
mod logging;
mod memory_budget;
mod platform;
mod progress;
mod scoring;
mod server;
mod sessions;
mod startup;
mod storage;
mod subscribers;
mod tasks;
mod unique_names;

pub use startup::{Launch, run};
