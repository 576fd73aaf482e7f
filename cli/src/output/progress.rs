//! A line of progress for work of over a second, on a terminal.
//!
//! Not indicatif, which needs the C maths library, and loading that would slow every command.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use twenty48_shared::protocol::Progress;

use crate::capabilities::speaks_ansi;

const INITIAL_DELAY: Duration = Duration::from_millis(700);
const REDRAW_INTERVAL: Duration = Duration::from_millis(100);
const BAR_WIDTH: usize = 24;

/// Disappears when it is dropped.
pub(crate) struct ProgressLine {
    label: &'static str,
    began: Instant,
    /// Counted from `began`.
    next_draw: Duration,
    /// How long the line on the terminal is.
    width: usize,
}

impl ProgressLine {
    pub(crate) fn new(label: &'static str) -> Self {
        Self { label, began: Instant::now(), next_draw: INITIAL_DELAY, width: 0 }
    }

    pub(crate) fn show(&mut self, Progress { done, total }: Progress) {
        if self.began.elapsed() < self.next_draw {
            return;
        }
        self.next_draw = self.began.elapsed() + REDRAW_INTERVAL;
        if !io::stderr().is_terminal() {
            return;
        }
        let count = match (done, total) {
            (0, 0) => String::new(),
            (_, 0) => format!(" {done}"),
            _ => format!(
                " [{:BAR_WIDTH$}] {done}/{total}",
                "=".repeat((BAR_WIDTH as f64 * done.min(total) as f64 / total as f64) as usize)
            ),
        };
        self.draw(&format!("{}{count}, {} s", self.label, self.began.elapsed().as_secs()));
    }

    fn draw(&mut self, line: &str) {
        let old_width = std::mem::replace(&mut self.width, line.len());
        // The cursor waits behind the line, so that what a bot writes to the terminal stays readable.
        let end = if line.is_empty() { '\r' } else { ' ' };
        let _ = io::stderr().write_all(format!("\r{line:old_width$}{end}").as_bytes());
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        if self.width > 0 {
            self.draw("");
            // The terminal may have echoed keys behind the line.
            if speaks_ansi() {
                let _ = io::stderr().write_all(b"\x1b[K");
            }
        }
    }
}
