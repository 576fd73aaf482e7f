//! The daemon of 2048. It owns every game and highscore of one data folder, and serves them on a Unix socket.
//!
//! One thread holds all state and answers every request. Only searches, scans and `fdatasync` run beside it.

#[macro_use]
mod log;

mod host;
mod jobs;
mod life;
mod server;
mod store;
mod sys;
mod time;

pub use life::{Launch, run};
