//! A name while it is being typed.

use twenty48_shared::Invalid;
use twenty48_shared::config::Key;

use super::action::NameOf;

const MAX_LETTERS: usize = 64;

#[derive(Clone)]
pub(crate) struct NameField {
    pub(crate) subject: NameOf,
    pub(crate) text: String,
    pub(crate) old_text: String,
    /// The text is still the old name, which the first letter typed replaces.
    pub(crate) is_untouched: bool,
    /// Why the name was refused.
    pub(crate) error: Option<Invalid>,
}

impl NameField {
    pub(crate) fn new(subject: NameOf, text: &str) -> Self {
        Self { subject, text: text.into(), old_text: text.into(), is_untouched: true, error: None }
    }

    pub(crate) fn type_key(&mut self, key: Key) {
        // An arrow that was still meant for the game must not make the next letter join the old name.
        if !matches!(key, Key::Char(_) | Key::Backspace | Key::Delete | Key::Ctrl('u')) {
            return;
        }
        if self.is_untouched || key == Key::Ctrl('u') {
            self.text.clear();
        }
        self.is_untouched = false;
        self.error = None;
        match key {
            Key::Char(letter) if self.text.chars().count() < MAX_LETTERS => self.text.push(letter),
            Key::Backspace => drop(self.text.pop()),
            _ => {}
        }
    }

    /// Takes the first line that is not blank.
    pub(crate) fn paste(&mut self, text: &str) {
        let line = text.split(['\r', '\n']).map(str::trim).find(|line| !line.is_empty()).unwrap_or_default();
        for letter in line.replace('\t', " ").chars().filter(|letter| !letter.is_control()) {
            self.type_key(Key::Char(letter));
        }
    }
}
