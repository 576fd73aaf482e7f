//! The error for input that cannot be right.

use std::fmt;

/// A bad value: what is wrong with it and, where there is one, the way out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invalid {
    /// The cause, on one line.
    pub message: String,
    /// The way out, on one line.
    pub hint: Option<String>,
}

impl Invalid {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), hint: None }
    }

    #[must_use]
    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// Says where the value stood, as in `line 3`.
    #[must_use]
    pub fn at(self, place: impl fmt::Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }

    /// `text` is none of the `known` words. Offers the nearest one, or else all of them.
    pub fn unknown(noun: &str, text: &str, known: &[&str]) -> Self {
        let hint = match nearest(text, known) {
            Some((word, distance)) if distance <= 2 && distance < word.len() => {
                format!("did you mean '{word}'?")
            }
            _ => format!("use one of: {}", known.join(", ")),
        };
        Self::new(format!("unknown {noun} {}", Self::quote(text))).hint(hint)
    }

    /// A user's text, fit for a message: in quotes, short, and without control characters.
    pub fn quote(text: &str) -> String {
        let mut quoted = String::from("'");
        let mut letters = text.chars();
        for letter in letters.by_ref().take(64) {
            if is_control(letter) {
                quoted.extend(letter.escape_default());
            } else {
                quoted.push(letter);
            }
        }
        quoted + if letters.next().is_some() { "...'" } else { "'" }
    }
}

/// The known word that is fewest typing slips away from `text`, and how many those are.
pub(crate) fn nearest<'a>(text: &str, known: &[&'a str]) -> Option<(&'a str, usize)> {
    let text = text.chars().take(32).collect::<String>().to_lowercase();
    known.iter().map(|&word| (word, strsim::osa_distance(&text, word))).min_by_key(|&(_, distance)| distance)
}

/// Whether a character steers a terminal or an editor: C0 and C1, line breaks, and direction overrides.
pub(crate) fn is_control(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.hint {
            Some(hint) => write!(f, "{}; {hint}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

impl std::error::Error for Invalid {}
