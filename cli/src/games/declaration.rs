//! The form in which a game declares itself.

use std::time::Duration;

use twenty48_shared::config::{Binding, Config, Key};
use twenty48_shared::games::{Move, Options, Size};

use crate::wrap_around::Side;

pub(crate) struct Declaration {
    pub(crate) title: &'static str,
    /// What it is, in two lines of up to 31 columns.
    pub(crate) summary: [&'static str; 2],
    /// In paragraphs.
    pub(crate) rules: &'static [&'static str],
    /// The sizes that the menu offers, smallest first.
    pub(crate) sizes: &'static [Size],
    /// The options that the menu offers besides the size.
    pub(crate) options: &'static [MenuOption],
    /// The keys for moves other than the four directions. They win over anything else that is bound to them.
    pub(crate) move_keys: &'static [(MoveKey, Move)],
    /// The buttons beside the board.
    pub(crate) buttons: &'static [Control],
    /// The line of keys under the board, most important first.
    pub(crate) key_line: &'static [Control],
    /// The keys on the help screen.
    pub(crate) help_keys: &'static [Control],
    /// Shown instead of "Paused" before the first move.
    pub(crate) start_prompt: Option<&'static str>,
    /// Whether the game has undo, hints, autoplay and reviews.
    pub(crate) has_assistance: bool,
    /// The time from one move of the coach to the next, given how long a slide of tiles is animated.
    pub(crate) autoplay_delay: fn(Duration) -> Duration,
}

/// Something that a key does, for a button or a list of keys.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Control {
    /// An action that all games have.
    Common(Binding),
    /// One of the game's `move_keys`.
    Move(Move),
}

#[derive(Clone, Copy)]
pub(crate) enum MoveKey {
    Fixed(char),
    /// The keys that the config gives to this action.
    Configured(Binding),
}

/// An option that the player sets by going through its values.
pub(crate) struct MenuOption {
    pub(crate) label: &'static str,
    pub(crate) value: fn(&Options) -> Option<String>,
    /// Sets the previous or the next value.
    pub(crate) change: fn(&mut Options, Side),
    pub(crate) is_shown_during_play: bool,
}

impl Control {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Common(binding) => binding.word(),
            Self::Move(step) => step.word(),
        }
    }
}

impl MoveKey {
    fn keys(self, config: &Config) -> Vec<Key> {
        match self {
            Self::Fixed(letter) => vec![Key::Char(letter)],
            Self::Configured(binding) => config.keys.keys(binding),
        }
    }
}

impl Declaration {
    /// The move that this game has put on a key.
    pub(crate) fn move_of(&self, key: Key, config: &Config) -> Option<Move> {
        self.move_keys.iter().find(|(own, _)| own.keys(config).contains(&key)).map(|&(_, step)| step)
    }

    /// The keys that do `control` in this game.
    pub(crate) fn keys(&self, control: Control, config: &Config) -> Vec<Key> {
        match control {
            Control::Common(binding) => config
                .keys
                .keys(binding)
                .into_iter()
                .filter(|&key| self.move_of(key, config).is_none())
                .collect(),
            Control::Move(step) => {
                let own = self.move_keys.iter().filter(|&&(_, other)| other == step);
                own.flat_map(|(key, _)| key.keys(config)).collect()
            }
        }
    }
}
