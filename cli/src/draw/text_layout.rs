//! Measuring text, and fitting it to a width.

use textwrap::{Options, WordSplitter};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

const COLUMN_GAP: i32 = 2;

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

/// Joiners, emoji styles, skin tones and direction marks. Terminals disagree on how wide a text with these is, and on
/// its order, so they are not drawn: a family emoji shows as its members.
pub(super) fn is_left_out(letter: char) -> bool {
    matches!(
        letter,
        '\u{ad}' | '\u{61c}' | '\u{200d}'..='\u{200f}' | '\u{20e3}' | '\u{fe0e}' | '\u{fe0f}' | '\u{1f3fb}'..='\u{1f3ff}' | '\u{e0020}'..='\u{e007f}'
    )
}

/// A name as a terminal gets it.
pub(crate) fn for_terminal(text: &str) -> String {
    text.replace(is_left_out, "")
}

fn letter_width(letter: char) -> i32 {
    if is_left_out(letter) { 0 } else { letter.width().unwrap_or(1) as i32 }
}

/// In columns, letter by letter, as curses counts.
pub(crate) fn width(text: &str) -> i32 {
    text.chars().map(letter_width).sum()
}

/// The text, or its start and an ellipsis.
pub(crate) fn clip(text: &str, room: i32) -> String {
    if width(text) <= room {
        return text.into();
    }
    let mut used = 0;
    let fitting = text.chars().take_while(|&letter| {
        used += letter_width(letter);
        used < room
    });
    fitting.chain((room > 0).then_some('…')).collect()
}

/// Breaks text into lines at its spaces, and within a word that is longer than a line.
pub(crate) fn wrap(text: &str, room: i32) -> Vec<String> {
    // Any letter fits into two columns.
    let options = Options::new(room.max(2) as usize).word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(for_terminal(text).trim(), options).into_iter().map(String::from).collect()
}

/// Rows as lines of aligned columns. A joined emoji counts as one.
pub(crate) fn columns<const N: usize>(rows: impl Iterator<Item = [String; N]>, aligns: [Align; N]) -> String {
    let width = |text: &String| text.width() as i32;
    let rows: Vec<_> = rows.collect();
    let widths: [i32; N] =
        std::array::from_fn(|column| rows.iter().map(|row| width(&row[column])).max().unwrap_or(0));
    let mut text = String::new();
    for row in &rows {
        for ((cell, align), room) in row.iter().zip(aligns).zip(widths) {
            let before = align.offset(width(cell), room);
            let after = room - width(cell) - before + COLUMN_GAP;
            text += &" ".repeat(before as usize);
            text += cell;
            text += &" ".repeat(after as usize);
        }
        text.truncate(text.trim_end_matches(' ').len());
        text.push('\n');
    }
    text
}
