//! The time since a game's last move, without the pauses.

use twenty48_shared::MAX_GAP_MS;

use crate::disk::now_ms;
use crate::journal::{History, Record};

/// It goes by the clock of the journal's time stamps, which runs on while the machine sleeps.
#[derive(Default)]
pub(super) struct Stopwatch {
    before_pause_ms: u64,
    running_since_ms: Option<u64>,
}

impl Stopwatch {
    pub(super) fn running_since(time_ms: u64) -> Self {
        Self { before_pause_ms: 0, running_since_ms: Some(time_ms) }
    }

    pub(super) fn set_running(&mut self, is_running: bool) {
        if is_running {
            self.running_since_ms.get_or_insert_with(now_ms);
        } else {
            *self = Self { before_pause_ms: self.ms(), running_since_ms: None };
        }
    }

    /// It stops by itself once the player seems to have left.
    pub(super) fn ms(&self) -> u64 {
        let running = self.running_since_ms.map_or(0, |since| now_ms().saturating_sub(since));
        self.before_pause_ms.saturating_add(running).min(MAX_GAP_MS)
    }

    /// The record to put before a move whose time is not that between the journal's time stamps.
    pub(super) fn correction(&self, game: &History) -> Option<Record> {
        const TOLERANCE_MS: u64 = 50;
        let took = self.ms();
        let gap = game.gap_until(now_ms()).filter(|&gap| gap <= MAX_GAP_MS);
        gap.is_none_or(|gap| gap.abs_diff(took) > TOLERANCE_MS).then_some(Record::Took(took))
    }
}
