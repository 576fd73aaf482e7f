//! The daemon from start to exit: its lock, its socket, its log, systemd, and shutdown.

mod detach;
mod lock;
mod process;
mod run;
mod socket;
mod socket_watcher;

pub use self::run::{Launch, run};
