//! The timing of a move's animation.

use std::time::Duration;

use twenty48_shared::config::{Animation, Config};
use twenty48_shared::games::{Event, View};

use crate::draw::{Scene, Theme, renderer};

pub(crate) const FRAME: Duration = Duration::from_millis(12);

/// The last change of a game.
#[derive(Clone, Default)]
pub(crate) struct LastMove {
    pub(crate) events: Vec<Event>,
    pub(crate) before: Option<View>,
    pub(crate) at: Duration,
}

/// How long a slide of tiles takes. Every animation is measured in these beats.
pub(crate) fn beat(config: &Config) -> Duration {
    Duration::from_millis(match config.animation {
        Animation::Off => 0,
        Animation::Fast => 60,
        Animation::Normal => 100,
    })
}

impl LastMove {
    /// How far the animation is, in beats, or `None` once it is over.
    fn progress(&self, view: &View, config: &Config, now: Duration) -> Option<f32> {
        // One frame ahead, so that the first frame already shows the move.
        let beats = (now.saturating_sub(self.at) + FRAME).as_secs_f32() / beat(config).as_secs_f32();
        (!self.events.is_empty() && beats < renderer(view).beats(&self.events)).then_some(beats)
    }

    pub(crate) fn next_frame(&self, view: &View, config: &Config, now: Duration) -> Option<Duration> {
        self.progress(view, config, now).map(|_| now + FRAME)
    }

    pub(crate) fn scene<'a>(
        &'a self,
        view: &View,
        theme: &'a Theme,
        config: &Config,
        now: Duration,
    ) -> Scene<'a> {
        let still = Scene::still(theme);
        match self.progress(view, config, now) {
            Some(beats) => Scene { events: &self.events, before: self.before.as_ref(), beats, ..still },
            None => still,
        }
    }
}
