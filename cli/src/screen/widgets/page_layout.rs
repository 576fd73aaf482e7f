//! Where the title, the body and the toolbar of a page go.

use super::button::Button;
use crate::draw::{Extent, Rect};

pub(crate) struct PageLayout {
    pub(super) title: Rect,
    pub(crate) body: Rect,
    pub(super) toolbar: Rect,
}

impl PageLayout {
    /// A page of at most the size `largest`, in the middle of the terminal.
    pub(crate) fn new(terminal: Extent, largest: Extent, buttons: &[Button]) -> Self {
        let margin = i32::from(terminal.h >= 20);
        let mut body = Rect { x: 0, y: 0, w: terminal.w, h: terminal.h }.inset(1, margin).centred(largest);
        let title = body.take_top(1 + margin).row(0);
        let toolbar = body.take_bottom(toolbar_height(buttons, body.w));
        body.take_bottom(margin);
        Self { title, body, toolbar }
    }
}

/// Breaks buttons into as few lines as possible, of similar width, so that no button stands alone needlessly.
pub(super) fn toolbar_lines(buttons: &[Button], room: i32) -> Vec<&[Button]> {
    let fewest = fill_lines(buttons, room);
    if fewest.len() < 2 {
        return fewest;
    }
    let widths = line_width(buttons) / fewest.len() as i32..room;
    widths.map(|width| fill_lines(buttons, width)).find(|lines| lines.len() == fewest.len()).unwrap_or(fewest)
}

fn fill_lines(mut buttons: &[Button], room: i32) -> Vec<&[Button]> {
    let mut lines = Vec::new();
    while !buttons.is_empty() {
        let count = (2..=buttons.len()).take_while(|&count| line_width(&buttons[..count]) <= room).last();
        let (line, rest) = buttons.split_at(count.unwrap_or(1));
        lines.push(line);
        buttons = rest;
    }
    lines
}

pub(super) fn line_width(buttons: &[Button]) -> i32 {
    buttons.iter().map(|button| button.width() + 1).sum::<i32>() - 1
}

pub(crate) fn toolbar_height(buttons: &[Button], room: i32) -> i32 {
    toolbar_lines(buttons, room).len() as i32
}
