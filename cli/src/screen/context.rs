//! The part of the model that every screen may read.

use std::time::Duration;

use twenty48_shared::coach::Position;
use twenty48_shared::config::Config;
use twenty48_shared::review::Hint;

use super::action::Question;
use super::live_game::LiveGame;
use super::name_field::NameField;
use crate::capabilities::Capabilities;
use crate::draw::{Extent, Theme};

pub(crate) struct Context {
    pub(crate) config: Config,
    pub(crate) terminal: Capabilities,
    pub(crate) presentation: Presentation,
    /// The terminal's size.
    pub(crate) extent: Extent,
    /// Since the front end started, as all times in the model are.
    pub(crate) now: Duration,
    pub(crate) game: Option<LiveGame>,
    pub(crate) dialog: Option<Dialog>,
    /// The latest position that a screen wanted the chances of, and those once they have come.
    pub(crate) rated: Option<(Position, Option<Hint>)>,
    /// When the player is asked for a name, at the end of their first game.
    /// Each key delays it, so that no move key is typed into it.
    pub(crate) name_field_due: Option<Duration>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Presentation {
    FullScreen,
    /// Plain lines, for screen readers and dumb terminals.
    Lines,
}

/// It takes all keys until it is closed.
#[derive(Clone)]
pub(crate) enum Dialog {
    Question(Question),
    Name(NameField),
}

impl Context {
    pub(crate) fn theme(&self) -> Theme {
        Theme::new(self.config.theme, self.terminal.palette, self.terminal.glyphs)
            .with_digits(self.config.digits)
            .with_tile_colors(self.config.tiles)
    }

    /// False in `attach --lines`, where a screen is read out and so leaves out whatever is only a picture.
    pub(crate) fn is_full_screen(&self) -> bool {
        self.presentation == Presentation::FullScreen
    }

    /// For the position that [`Screen::position_to_rate`](super::model::Screen::position_to_rate) gives.
    pub(crate) fn hint(&self) -> Option<&Hint> {
        self.rated.as_ref()?.1.as_ref()
    }

    pub(crate) fn name_field(&self) -> Option<&NameField> {
        if let Some(Dialog::Name(field)) = &self.dialog { Some(field) } else { None }
    }

    pub(crate) fn name_field_mut(&mut self) -> Option<&mut NameField> {
        if let Some(Dialog::Name(field)) = &mut self.dialog { Some(field) } else { None }
    }
}
