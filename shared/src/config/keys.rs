//! Keys, and what they are bound to.

use std::fmt;
use std::str::FromStr;

use crate::Invalid;

word_enum! {
    /// What a key can do during play.
    pub enum Binding("action") {
        Left = "left", Right = "right", Up = "up", Down = "down",
        Undo = "undo", Redo = "redo", Restart = "restart", Reverse = "reverse", Pause = "pause",
        Hint = "hint", Auto = "auto", Theme = "theme", Help = "help", Menu = "menu", New = "new", Quit = "quit",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    /// Ctrl with a lower-case letter.
    Ctrl(char),
    Left,
    Right,
    Up,
    Down,
    Enter,
    Esc,
    Tab,
    Backspace,
    Delete,
    Home,
    End,
    PageUp,
    PageDown,
}

const NAMED: [(&str, Key); 14] = [
    ("left", Key::Left),
    ("right", Key::Right),
    ("up", Key::Up),
    ("down", Key::Down),
    ("space", Key::Char(' ')),
    ("enter", Key::Enter),
    ("esc", Key::Esc),
    ("tab", Key::Tab),
    ("backspace", Key::Backspace),
    ("delete", Key::Delete),
    ("home", Key::Home),
    ("end", Key::End),
    ("pageup", Key::PageUp),
    ("pagedown", Key::PageDown),
];

impl Key {
    /// The same key with a letter in lower case, as letters work in either case.
    #[must_use]
    pub fn folded(self) -> Self {
        match self {
            Self::Char(letter) => Self::Char(letter.to_lowercase().next().unwrap_or(letter)),
            other => other,
        }
    }
}

impl FromStr for Key {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let lower = text.to_lowercase();
        let control = lower.strip_prefix("ctrl-").or(lower.strip_prefix("ctrl+"));
        match (control, &control.unwrap_or(text).chars().collect::<Vec<_>>()[..]) {
            (None, &[letter]) if !letter.is_control() => Ok(Self::Char(letter).folded()),
            (Some(_), ['c' | 'z' | 'h' | 'i' | 'j' | 'm']) => {
                Err(Invalid::new(format!("{lower} cannot be bound"))
                    .hint("ctrl-c leaves, ctrl-z suspends, and ctrl-h, i, j and m arrive as other keys"))
            }
            (Some(_), &[letter @ 'a'..='z']) => Ok(Self::Ctrl(letter)),
            _ => NAMED.iter().find(|(name, _)| *name == lower).map(|&(_, key)| key).ok_or_else(|| {
                Invalid::new(format!("unknown key {}", Invalid::quote(text))).hint(format!(
                    "use one character, ctrl- and a letter, or one of: {}",
                    NAMED.map(|(name, _)| name).join(", ")
                ))
            }),
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self, NAMED.iter().find(|(_, key)| key == self)) {
            (_, Some((name, _))) => f.write_str(name),
            (Self::Ctrl(letter), _) => write!(f, "ctrl-{letter}"),
            (Self::Char(letter), _) => write!(f, "{letter}"),
            _ => Ok(()),
        }
    }
}

impl Binding {
    fn default_keys(self) -> &'static [Key] {
        use Key::Char;
        match self {
            Self::Left => &[Key::Left, Char('a'), Char('h')],
            Self::Right => &[Key::Right, Char('d'), Char('l')],
            Self::Up => &[Key::Up, Char('w'), Char('k')],
            Self::Down => &[Key::Down, Char('s'), Char('j')],
            Self::Undo => &[Char('u'), Char('z')],
            Self::Redo => &[Key::Ctrl('r')],
            Self::Restart | Self::Reverse => &[Char('r')],
            Self::Pause => &[Char('p'), Char(' ')],
            Self::Hint => &[Char('i')],
            Self::Auto => &[Char('o')],
            Self::Theme => &[Char('t')],
            Self::Help => &[Char('?')],
            Self::Menu => &[Key::Esc],
            Self::New => &[Char('n')],
            Self::Quit => &[Char('q')],
        }
    }

    /// Snake, the only game with `reverse`, gives that key precedence over `restart`.
    fn may_share_with(self, other: Self) -> bool {
        self == other
            || matches!((self, other), (Self::Restart, Self::Reverse) | (Self::Reverse, Self::Restart))
    }
}

/// The default bindings, with the user's in place of them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Keymap {
    chosen: Vec<(Binding, Vec<Key>)>,
}

impl Keymap {
    /// The keys of an action. A default key that the user gave to another action is no longer among them.
    pub fn keys(&self, binding: Binding) -> Vec<Key> {
        match self.chosen.iter().find(|(chosen, _)| *chosen == binding) {
            Some((_, keys)) => keys.clone(),
            None => binding
                .default_keys()
                .iter()
                .copied()
                .filter(|&key| self.rival(binding, key).is_none())
                .collect(),
        }
    }

    pub(super) fn bind(&mut self, binding: Binding, keys: Vec<Key>) -> Result<(), Invalid> {
        if let Some((key, rival)) = keys.iter().find_map(|&key| Some((key, self.rival(binding, key)?))) {
            return Err(Invalid::new(format!("the key '{key}' is bound to both {rival} and {binding}"))
                .hint("give each key one action"));
        }
        self.chosen.push((binding, keys));
        Ok(())
    }

    fn rival(&self, binding: Binding, key: Key) -> Option<Binding> {
        let found =
            self.chosen.iter().find(|(other, keys)| keys.contains(&key) && !binding.may_share_with(*other));
        found.map(|&(other, _)| other)
    }
}
