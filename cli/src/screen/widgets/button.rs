//! A button as data. The keys and the view both use it.

use twenty48_shared::config::Key;

use crate::draw::text_layout;
use crate::screen::action::Action;
use crate::wrap_around::Side;

pub(crate) struct Button {
    pub(crate) key: Option<Key>,
    pub(super) label: String,
    pub(crate) action: Action,
    pub(crate) selector: Option<Selector>,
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
        Self { key, label: label.into(), action: action.into(), selector: None }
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
        self.key.map(|key| format!("({key}) ")).unwrap_or_default()
    }

    pub(crate) fn text(&self) -> String {
        self.prefix() + &self.label
    }

    pub(super) fn width(&self) -> i32 {
        text_layout::width(&self.text()) + 2
    }
}

/// For a screen that shows one of so many tables at a time.
pub(crate) fn table_buttons(count: usize, show: impl Fn(Side) -> Action) -> Vec<Button> {
    let both = || {
        vec![
            Button::new('n', "next table", show(Side::Next)),
            Button::new('p', "previous", show(Side::Previous)),
        ]
    };
    if count > 1 { both() } else { Vec::new() }
}
