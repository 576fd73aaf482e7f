//! The keys and the rules of the game on the screen.

use std::time::Duration;

use twenty48_shared::config::Key;
use twenty48_shared::games::Kind;

use crate::draw::Extent;
use crate::draw::text_layout::{self, Align};
use crate::games::{Control, Declaration, declaration};
use crate::screen::action::{Action, Message};
use crate::screen::context::Context;
use crate::screen::model::Screen;
use crate::screen::widgets::{Button, Canvas, PageLayout, text_keys};

const PAGE: Extent = Extent::new(78, 28);
/// The width of an action's name with its keys, and of the name alone.
const ENTRY_WIDTH: i32 = 24;
const NAME_WIDTH: i32 = 9;

#[derive(Default)]
pub(crate) struct Help {
    /// How far the text is scrolled.
    offset: usize,
}

enum Line {
    Text(String),
    Keys(Vec<(&'static str, String)>),
}

impl Screen for Help {
    fn buttons(&self, _: &Context) -> Vec<Button> {
        vec![Button::back()]
    }

    fn shortcuts(&self, cx: &Context) -> Vec<(Key, Action)> {
        let body = PageLayout::new(cx.extent, PAGE, &self.buttons(cx)).body;
        let mut keys = text_keys(body, lines(cx, body.w).len(), self.offset);
        keys.extend(['?', 'q'].map(|letter| (Key::Char(letter), Action::Back)));
        keys
    }

    fn update(&mut self, message: Message, _: Duration) {
        if let Message::Select(offset) = message {
            self.offset = offset;
        }
    }

    fn view(&self, canvas: &mut Canvas, cx: &Context) {
        let area = canvas.page(subject(cx).title, PAGE, &self.buttons(cx));
        let theme = canvas.theme;
        let lines = lines(cx, area.w);
        for (index, mut row) in canvas.scrolled_text(area, lines.len(), self.offset) {
            match &lines[index] {
                Line::Text(text) => canvas.frame.label(row, text, Align::Left, theme.text()),
                Line::Keys(entries) => {
                    for (name, keys) in entries {
                        let mut entry = row.take_left(ENTRY_WIDTH);
                        canvas.frame.label(entry.take_left(NAME_WIDTH), name, Align::Left, theme.text());
                        canvas.frame.label(entry, keys, Align::Left, theme.accent());
                    }
                }
            }
        }
    }
}

fn subject(cx: &Context) -> &'static Declaration {
    cx.game.as_ref().map_or(declaration(Kind::default()), |game| game.declaration())
}

fn lines(cx: &Context, width: i32) -> Vec<Line> {
    let per_line = ((width - 2) / ENTRY_WIDTH).max(1) as usize;
    let mut lines: Vec<_> = keys(cx).chunks(per_line).map(|keys| Line::Keys(keys.into())).collect();
    for paragraph in subject(cx).rules {
        lines.extend(
            std::iter::once(String::new()).chain(text_layout::wrap(paragraph, width - 2)).map(Line::Text),
        );
    }
    lines
}

/// The actions of the game, each with its keys.
fn keys(cx: &Context) -> Vec<(&'static str, String)> {
    let name = |key: Key, action: &str| match [Key::Left, Key::Right, Key::Up, Key::Down]
        .iter()
        .position(|&arrow| arrow == key)
    {
        Some(arrow) => {
            let in_ascii = if key.to_string() == action { "arrow".into() } else { format!("[{key}]") };
            cx.terminal.glyphs.pick(["←", "→", "↑", "↓"][arrow].into(), in_ascii)
        }
        None => key.to_string(),
    };
    let entry = |&control: &Control| {
        let keys: Vec<_> =
            subject(cx).keys(control, &cx.config).into_iter().map(|key| name(key, control.word())).collect();
        (control.word(), keys.join(" "))
    };
    let fixed = [("quit now", "ctrl-c".into()), ("suspend", "ctrl-z".into())];
    subject(cx).help_keys.iter().map(entry).chain(fixed).collect()
}
