//! A button as data. The keys and the view both use it.

use twenty48_shared::config::{Binding, Config, Key};
use twenty48_shared::protocol::GameId;

use crate::draw::text_layout;
use crate::screen::action::{Action, Destination};
use crate::wrap_around::Side;

pub(crate) struct Button {
    pub(crate) key: Option<Key>,
    pub(super) label: String,
    pub(crate) action: Action,
    pub(crate) selector: Option<Selector>,
    /// Whether it is the open one of some tabs.
    pub(super) is_chosen: bool,
}

/// Makes a button go through values: forward by its key, Enter, a click or Right, and back by Left.
pub(crate) struct Selector {
    pub(super) value: String,
    pub(crate) previous: Action,
}

impl Button {
    pub(crate) fn new(key: char, label: impl Into<String>, action: impl Into<Action>) -> Self {
        Self::with_key(Some(Key::Char(key)), label, action)
    }

    pub(crate) fn with_key(key: Option<Key>, label: impl Into<String>, action: impl Into<Action>) -> Self {
        Self { key, label: label.into(), action: action.into(), selector: None, is_chosen: false }
    }

    pub(crate) fn enter(label: impl Into<String>, action: impl Into<Action>) -> Self {
        Self::with_key(Some(Key::Enter), label, action)
    }

    pub(crate) fn undo(config: &Config, action: impl Into<Action>) -> Self {
        Self::with_key(config.keys.keys(Binding::Undo).first().copied(), "undo", action)
    }

    pub(crate) fn explore() -> Self {
        Self::new('x', "explore", Destination::Explore)
    }

    pub(crate) fn race(rival: GameId) -> Self {
        Self::new('c', "race", Action::Race(rival))
    }

    pub(crate) fn back() -> Self {
        Self::with_key(Some(Key::Esc), "back", Action::Back)
    }

    /// `change` gives the action that sets the previous or the next value.
    pub(crate) fn selector(
        key: char,
        label: &str,
        value: impl Into<String>,
        change: impl Fn(Side) -> Action,
    ) -> Self {
        let selector = Selector { value: value.into(), previous: change(Side::Previous) };
        Self { selector: Some(selector), ..Self::new(key, label, change(Side::Next)) }
    }

    pub(super) fn prefix(&self) -> String {
        match self.key {
            Some(Key::Delete) => "(del) ".into(),
            key => key.map(|key| format!("({key}) ")).unwrap_or_default(),
        }
    }

    pub(crate) fn text(&self) -> String {
        self.prefix() + &self.label
    }

    pub(super) fn width(&self) -> i32 {
        text_layout::width(&self.text()) + 2
    }
}
