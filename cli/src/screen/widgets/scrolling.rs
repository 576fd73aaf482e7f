//! The keys that move through a list or a long text.

use twenty48_shared::config::Key;

use crate::draw::Rect;
use crate::screen::action::{Action, Message};

/// For a list of `count` rows in `area`, of which one is selected.
pub(crate) fn list_keys(area: Rect, count: usize, selected: usize) -> Vec<(Key, Action)> {
    keys(area, selected, count.saturating_sub(1))
}

/// For a text of `count` lines in `area`, which is scrolled down by `offset`.
pub(crate) fn text_keys(area: Rect, count: usize, offset: usize) -> Vec<(Key, Action)> {
    let last = last_offset(area, count);
    keys(area, offset.min(last), last)
}

pub(super) fn last_offset(area: Rect, count: usize) -> usize {
    count.saturating_sub(area.h.max(0) as usize)
}

fn keys(area: Rect, from: usize, last: usize) -> Vec<(Key, Action)> {
    let page = area.h.max(1) as usize;
    let jumps = [
        (Key::Up, from.saturating_sub(1)),
        (Key::Down, from + 1),
        (Key::PageUp, from.saturating_sub(page)),
        (Key::PageDown, from + page),
        (Key::Home, 0),
        (Key::End, last),
    ];
    jumps.into_iter().map(|(key, to)| (key, Message::Select(to.min(last)).into())).collect()
}
