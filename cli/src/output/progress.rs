//! A line of progress for work of over a second, on a terminal.
//!
//! Not indicatif, which needs the C maths library, and loading that would slow every command.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use twenty48_shared::protocol::Progress;

use crate::capabilities::speaks_ansi;

const QUIET_FOR: Duration = Duration::from_millis(700);
const REDRAW_AFTER: Duration = Duration::from_millis(100);
const BAR: usize = 24;

/// Disappears when it is dropped.
pub(crate) struct ProgressLine {
    doing: &'static str,
    began: Instant,
    /// Counted from `began`.
    next_drawing: Duration,
    /// How long the line on the terminal is.
    width: usize,
}

impl ProgressLine {
    pub(crate) fn new(doing: &'static str) -> Self {
        Self { doing, began: Instant::now(), next_drawing: QUIET_FOR, width: 0 }
    }

    pub(crate) fn show(&mut self, Progress { done, total }: Progress) {
        if self.began.elapsed() < self.next_drawing {
            return;
        }
        self.next_drawing = self.began.elapsed() + REDRAW_AFTER;
        if !io::stderr().is_terminal() {
            return;
        }
        let count = match (done, total) {
            (0, 0) => String::new(),
            (_, 0) => format!(" {done}"),
            _ => format!(
                " [{:BAR$}] {done}/{total}",
                "=".repeat((BAR as f64 * done.min(total) as f64 / total as f64) as usize)
            ),
        };
        self.draw(&format!("{}{count}, {} s", self.doing, self.began.elapsed().as_secs()));
    }

    fn draw(&mut self, line: &str) {
        let before = std::mem::replace(&mut self.width, line.len());
        // The cursor waits behind the line, so that what a bot writes to the terminal stays readable.
        let end = if line.is_empty() { '\r' } else { ' ' };
        let _ = io::stderr().write_all(format!("\r{line:before$}{end}").as_bytes());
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
