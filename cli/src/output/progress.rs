//! A progress bar for work of over a second, on a terminal.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use twenty48_shared::protocol::Progress;

const QUIET_FOR: Duration = Duration::from_millis(700);

/// Disappears when it is dropped. indicatif draws nothing if standard error is no terminal.
pub(crate) struct Meter {
    doing: &'static str,
    began: Instant,
    bar: Option<ProgressBar>,
}

impl Meter {
    pub(crate) fn new(doing: &'static str) -> Self {
        Self { doing, began: Instant::now(), bar: None }
    }

    pub(crate) fn show(&mut self, Progress { done, total }: Progress) {
        if self.began.elapsed() < QUIET_FOR {
            return;
        }
        let bar = self.bar.get_or_insert_with(|| {
            let template = match (done, total) {
                (0, 0) => "{msg} {spinner}",
                (_, 0) => "{msg} {spinner} {pos}",
                _ => "{msg} [{bar:30}] {pos}/{len} {elapsed}",
            };
            let style =
                ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
            let style = style.progress_chars("=> ").tick_chars("-\\|/ ");
            ProgressBar::new(total)
                .with_style(style)
                .with_message(self.doing)
                .with_finish(ProgressFinish::AndClear)
        });
        bar.set_position(done);
        bar.tick();
    }
}
