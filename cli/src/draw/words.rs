//! Text: measuring, fitting, and saying numbers.

use std::time::Duration;

use twenty48_shared::games::{Kind, Move};
use twenty48_shared::protocol::Review;
use unicode_width::UnicodeWidthChar;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Align {
    Left,
    Centre,
    Right,
}

impl Align {
    pub(super) fn offset(self, width: i32, room: i32) -> i32 {
        match self {
            Self::Left => 0,
            Self::Centre => (room - width + 1) / 2,
            Self::Right => room - width,
        }
    }
}

fn letter_width(letter: char) -> i32 {
    letter.width().unwrap_or(1) as i32
}

/// In columns, letter by letter, as curses counts.
pub(crate) fn width(text: &str) -> i32 {
    text.chars().map(letter_width).sum()
}

/// As much of the start as fits.
fn head(text: &str, room: i32) -> &str {
    let mut used = 0;
    let past = text.char_indices().find(|&(_, letter)| {
        used += letter_width(letter);
        used > room
    });
    &text[..past.map_or(text.len(), |(index, _)| index)]
}

/// The text, or its start and an ellipsis.
pub(crate) fn clip(text: &str, room: i32) -> String {
    match room {
        ..=0 => String::new(),
        _ if width(text) <= room => text.into(),
        _ => format!("{}…", head(text, room - 1)),
    }
}

/// Breaks text into lines at its spaces, and within a word that is longer than a line.
pub(crate) fn wrap(text: &str, room: i32) -> Vec<String> {
    let (mut lines, mut rest) = (Vec::new(), text.trim());
    while width(rest) > room.max(2) {
        let fitting = head(rest, room.max(2));
        let is_whole = rest[fitting.len()..].starts_with(' ');
        let end = fitting.rfind(' ').filter(|_| !is_whole).unwrap_or(fitting.len());
        let end = end.max(rest.chars().next().map_or(0, char::len_utf8));
        lines.push(rest[..end].trim_end().to_owned());
        rest = rest[end..].trim_start();
    }
    lines.push(rest.to_owned());
    lines
}

/// Rows as lines of aligned columns.
pub(crate) fn columns<const N: usize>(rows: impl Iterator<Item = [String; N]>, aligns: [Align; N]) -> String {
    let rows: Vec<_> = rows.collect();
    let widths: [i32; N] =
        std::array::from_fn(|column| rows.iter().map(|row| width(&row[column])).max().unwrap_or(0));
    let mut text = String::new();
    for row in &rows {
        for (column, cell) in row.iter().enumerate() {
            let before = aligns[column].offset(width(cell), widths[column]);
            let after = widths[column] - width(cell) - before + 2;
            text.extend(
                [&" ".repeat(before as usize), cell, &" ".repeat(after as usize)].map(String::as_str),
            );
        }
        text.truncate(text.trim_end_matches(' ').len());
        text.push('\n');
    }
    text
}

/// A tile's value in at most `room` columns, or in four: `131072`, or else `128K`.
pub(crate) fn tile(value: u64, room: i32) -> String {
    let full = value.to_string();
    let power = value.max(1).ilog2() / 10;
    match ["K", "M", "G", "T", "P", "E"].get((power as usize).wrapping_sub(1)) {
        Some(unit) if width(&full) > room => format!("{}{unit}", value >> (10 * power)),
        _ => full,
    }
}

pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Small ratings need their decimals to be told apart.
pub(crate) fn rating(rating: f64) -> String {
    format!("{rating:.*}", if rating.abs() < 100.0 { 2 } else { 0 })
}

pub(crate) fn legal(moves: &[Move]) -> String {
    format!("you can play {}", moves.iter().map(|step| step.word()).collect::<Vec<_>>().join(", "))
}

/// Why undo or redo did nothing.
pub(crate) fn stuck(kind: Kind, verb: &str) -> String {
    if kind.has_clock() { format!("{kind} has no {verb}") } else { format!("nothing is left to {verb}") }
}

pub(crate) fn agreement(review: &Review) -> String {
    format!("{} of {} match the coach", review.agreed, counted(review.rated as u64, "move"))
}

pub(crate) fn duration(milliseconds: u64) -> String {
    match milliseconds / 1000 {
        seconds @ ..60 => format!("{seconds} s"),
        seconds @ ..3600 => format!("{} min", seconds / 60),
        seconds => format!("{} h {} min", seconds / 3600, seconds / 60 % 60),
    }
}

/// `now` is since 1970, as `then_ms` is.
pub(crate) fn ago(then_ms: u64, now: Duration) -> String {
    match now.as_secs().saturating_sub(then_ms / 1000) {
        ..60 => "just now".into(),
        seconds @ ..3600 => format!("{} min ago", seconds / 60),
        seconds @ ..86_400 => counted(seconds / 3600, "hour") + " ago",
        seconds => counted(seconds / 86_400, "day") + " ago",
    }
}
