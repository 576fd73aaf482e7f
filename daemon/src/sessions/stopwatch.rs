//! The time since a game's last move, without the pauses. A race runs on it.

use std::time::Duration;

use tokio::time::Instant;
use twenty48_shared::MAX_GAP_MS;

#[derive(Clone, Copy, Default)]
pub(super) struct Stopwatch {
    before_pause: Duration,
    running_since: Option<Instant>,
}

impl Stopwatch {
    #[must_use]
    pub(super) fn set_running(self, is_running: bool) -> Self {
        match (self.running_since, is_running) {
            (None, true) => Self { running_since: Some(Instant::now()), ..self },
            (Some(since), false) => {
                Self { before_pause: self.before_pause + since.elapsed(), running_since: None }
            }
            _ => self,
        }
    }

    /// It stops by itself once the player seems to have left.
    pub(super) fn ms(self) -> u64 {
        let total = self.before_pause + self.running_since.map_or(Duration::ZERO, |since| since.elapsed());
        (total.as_millis() as u64).min(MAX_GAP_MS)
    }
}
