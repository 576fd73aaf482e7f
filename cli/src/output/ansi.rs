//! Hands a frame's cells to standard output.

use std::fmt::Write;

use crate::draw::{Cell, Color, Frame, Palette, TerminalStyle};

/// The frame as lines without trailing blanks. With [`Palette::Mono`] they hold no escapes at all.
pub(super) fn lines(frame: &Frame, palette: Palette) -> String {
    let style_of = |cell: &Cell| {
        if palette == Palette::Mono { TerminalStyle::default() } else { palette.terminal_style(cell.style) }
    };
    let is_blank = |cell: &Cell| cell.is_space() && style_of(cell).has_invisible_spaces();
    let mut text = String::new();
    for row in frame.rows() {
        let end = row.iter().rposition(|cell| !is_blank(cell)).map_or(0, |last| last + 1);
        let mut style = TerminalStyle::default();
        for cell in &row[..end] {
            switch_style(&mut text, &mut style, style_of(cell));
            cell.write_to(&mut text);
        }
        switch_style(&mut text, &mut style, TerminalStyle::default());
        text.push('\n');
    }
    text
}

/// Writes one SGR sequence, unless `next` is the current style already.
fn switch_style(text: &mut String, current: &mut TerminalStyle, next: TerminalStyle) {
    if std::mem::replace(current, next) == next {
        return;
    }
    *text += "\x1b[0";
    *text += if next.bold { ";1" } else { "" };
    *text += if next.reverse { ";7" } else { "" };
    for (color, base) in [(next.fg, 30), (next.bg, 40)] {
        let _ = match color {
            Color::Default => Ok(()),
            Color::Indexed(index @ 0..8) => write!(text, ";{}", base + index),
            Color::Indexed(index @ 8..16) => write!(text, ";{}", base + 60 + (index - 8)),
            Color::Indexed(index) => write!(text, ";{};5;{index}", base + 8),
            Color::Rgb([red, green, blue]) => write!(text, ";{};2;{red};{green};{blue}", base + 8),
        };
    }
    text.push('m');
}
