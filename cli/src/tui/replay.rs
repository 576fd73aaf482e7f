//! Playing a game back. It runs on its own copy, so it needs no daemon and changes no game.

use std::time::Duration;

use twenty48_shared::Export;
use twenty48_shared::games::{Move, View};

use super::model::Motion;

/// Moves a second.
const SPEEDS: [u32; 8] = [1, 2, 4, 8, 15, 30, 100, 500];
const FIRST_SPEED: usize = 2;
/// Faster than this, several moves share a frame.
const MAX_STEPS_A_SECOND: u32 = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Control {
    Toggle,
    /// To after this many moves.
    Seek(usize),
    Faster,
    Slower,
}

#[derive(Clone)]
pub(super) struct Replay {
    pub(super) title: String,
    /// Its cursor is the place in the replay.
    pub(super) export: Export,
    pub(super) view: View,
    pub(super) motion: Motion,
    /// Set while it plays.
    pub(super) next_step: Option<Duration>,
    /// A place, and the move that would have been better there.
    pub(super) better: Option<(usize, Move)>,
    speed: usize,
}

impl Replay {
    /// At the start, and not playing.
    pub(super) fn new(title: String, mut export: Export) -> Self {
        export.timeline.seek(0);
        let view = export.timeline.now().view();
        Self {
            title,
            export,
            view,
            motion: Motion::default(),
            next_step: None,
            better: None,
            speed: FIRST_SPEED,
        }
    }

    pub(super) fn position(&self) -> usize {
        self.export.timeline.played().len()
    }

    pub(super) fn length(&self) -> usize {
        self.position() + self.export.timeline.undone().len()
    }

    pub(super) fn speed(&self) -> u32 {
        SPEEDS[self.speed]
    }

    pub(super) fn control(&mut self, control: Control, now: Duration) {
        match control {
            Control::Toggle if self.next_step.take().is_some() => {}
            Control::Toggle => {
                if self.position() == self.length() {
                    self.seek(0, now);
                }
                self.next_step = Some(now + self.pause());
            }
            Control::Seek(count) => {
                self.next_step = None;
                self.seek(count, now);
            }
            Control::Faster => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Control::Slower => self.speed = self.speed.saturating_sub(1),
        }
    }

    pub(super) fn advance(&mut self, now: Duration) {
        if self.next_step.is_some_and(|due| due <= now) {
            self.seek(self.position() + self.speed().div_ceil(MAX_STEPS_A_SECOND) as usize, now);
            self.next_step = (self.position() < self.length()).then(|| now + self.pause());
        }
    }

    fn pause(&self) -> Duration {
        Duration::from_secs(1) / self.speed().min(MAX_STEPS_A_SECOND)
    }

    fn seek(&mut self, count: usize, now: Duration) {
        let timeline = &mut self.export.timeline;
        let mut events = Vec::new();
        if let Some(&step) = timeline.undone().first().filter(|_| count == timeline.played().len() + 1) {
            timeline.now().clone().play_into(step, &mut events);
        }
        timeline.seek(count);
        let before = std::mem::replace(&mut self.view, timeline.now().view());
        self.motion = Motion { events, before: Some(before), since: now };
    }
}
