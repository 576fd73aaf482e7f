//! `2048`: the commands, the front end and, behind `daemon run`, the daemon.
//!
//! This is a library only so that the fuzz targets can link it. It promises nothing to other programs.

mod args;
mod bots;
mod capabilities;
mod checked_paths;
mod client;
mod commands;
mod context;
mod daily;
mod draw;
mod exit_status;
mod explore;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod games;
mod input_files;
mod learn;
mod libc_calls;
mod local_time;
mod output;
mod platform;
mod practice;
mod race;
mod replay;
mod review;
mod screen;
mod stats;
mod systemd;
mod terminal;
mod tui;
mod wrap_around;

use std::process::ExitCode;

pub fn main() -> ExitCode {
    let (json, outcome) = match args::parse() {
        Ok(args) => (args.global.json, commands::run(args)),
        Err(stop) => (std::env::args_os().any(|word| word == "--json"), Err(stop)),
    };
    exit_status::conclude(outcome, json)
}
