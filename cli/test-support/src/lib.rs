//! What the tests stand on. Each has a home of its own, and waits for events, with a deadline only for failing.

#![cfg(target_os = "linux")]
#![allow(
    clippy::new_without_default,
    clippy::should_implement_trait,
    reason = "only our tests call this crate"
)]

mod home;
pub mod players;
mod proxy;
mod pty;
mod wire;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use nix::unistd::Pid;

pub use self::home::{Home, Run, Running};
pub use self::proxy::{Mishap, Proxy};
pub use self::pty::{DELETE, DOWN, ESC, FOCUS_LOST, LEFT, Pty, RIGHT, UP};
pub use self::wire::Wire;

pub const DEADLINE: Duration = Duration::from_secs(30);
pub const NOBODY: u32 = 65534;

/// A board on which `left` makes 2048.
pub const NEARLY_WON: &str = "1024 1024 . ./. . . ./. . . ./. . . .";

/// Cargo builds tests and benchmarks in `deps`, one folder below the binary.
pub fn binary() -> &'static str {
    static PATH: LazyLock<PathBuf> =
        LazyLock::new(|| std::env::current_exe().unwrap().ancestors().nth(2).unwrap().join("2048"));
    PATH.to_str().unwrap()
}

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Waits until something holds that has no descriptor to wait on.
#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < DEADLINE, "it never came to pass: {what}");
        std::thread::sleep(Duration::from_millis(1));
    }
}

/// The first word of a field of `/proc/PID/status`.
pub fn process_field(pid: Pid, name: &str) -> Option<String> {
    let status = std::fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(':'))?;
    line.split_whitespace().next().map(Into::into)
}

/// The ids of a process's threads. `None` if it is gone.
pub fn threads(pid: Pid) -> Option<Vec<Pid>> {
    let entries = std::fs::read_dir(format!("/proc/{pid}/task")).ok()?;
    entries.map(|entry| entry.ok()?.file_name().to_str()?.parse().ok().map(Pid::from_raw)).collect()
}

/// A process whose main thread is a zombie holds its files until its other threads are gone too.
pub fn is_gone(pid: Pid) -> bool {
    process_field(pid, "State")
        .is_none_or(|state| state == "Z" && process_field(pid, "Threads").is_none_or(|n| n == "1"))
}

/// Fails the test, with the name of the program that is missing.
#[track_caller]
pub fn require_tools(names: &[&str]) {
    let path = std::env::var_os("PATH").unwrap();
    for name in names {
        let is_installed = std::env::split_paths(&path).any(|folder| folder.join(name).exists());
        assert!(is_installed, "this test needs {name}, which `make test` installs");
    }
}

fn is_root() -> bool {
    nix::unistd::geteuid().is_root()
}

/// The same numbers in every run.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, bound: u64) -> u64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) % bound
    }
}
