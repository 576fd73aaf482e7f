//! The keys, and the rules of the game at hand.

use twenty48_shared::config::{Binding, Key};
use twenty48_shared::games::{Kind, Options, Seed, Setup};

use crate::draw::words::{self, Align};
use crate::draw::{Extent, Rect, look};
use crate::tui::action::Action;
use crate::tui::canvas::{Button, Canvas};
use crate::tui::model::Model;

/// The width of one key's entry, and of its name.
const ENTRY: i32 = 24;
const NAME: i32 = 9;

enum Line {
    Text(String),
    Keys(Vec<(&'static str, String)>),
}

pub(super) fn draw(canvas: &mut Canvas, model: &Model) {
    let classic = || {
        Setup::new(Kind::default(), &Options::default(), Seed::from_bits(0))
            .ok()
            .map(|setup| setup.start().view())
    };
    let Some(view) = model.game.as_ref().map(|game| game.state.view.clone()).or_else(classic) else { return };
    let (look, theme) = (look(&view), canvas.theme);
    let area = canvas.page(look.title(), Extent::new(78, 28), [Button::back()]);
    canvas.hotkey(Key::Char('?'), Action::Back);
    canvas.hotkey(Key::Char('q'), Action::Back);

    let mut lines: Vec<_> = keys(model)
        .chunks(((area.w - 2) / ENTRY).max(1) as usize)
        .map(|keys| Line::Keys(keys.into()))
        .collect();
    for paragraph in look.rules() {
        lines
            .extend(std::iter::once(String::new()).chain(words::wrap(paragraph, area.w - 2)).map(Line::Text));
    }
    for (index, mut row) in canvas.scroll(area, lines.len(), model.page.cursor) {
        match &lines[index] {
            Line::Text(text) => canvas.frame.label(row, text, Align::Left, theme.text()),
            Line::Keys(entries) => {
                for (name, keys) in entries {
                    let mut entry: Rect = row.take_left(ENTRY);
                    canvas.frame.label(entry.take_left(NAME), name, Align::Left, theme.text());
                    canvas.frame.label(entry, keys, Align::Left, theme.accent());
                }
            }
        }
    }
}

/// The actions that apply to the game, each with its keys.
fn keys(model: &Model) -> Vec<(&'static str, String)> {
    use Binding::*;

    let has_clock = model.game.as_ref().is_some_and(|game| game.has_clock());
    let pawns =
        model.game.iter().flat_map(|game| game.state.kind.moves()).filter(|step| step.word().len() == 1);
    let taken: Vec<_> = pawns.map(|step| Key::Char(step.letter())).collect();
    let applies = |binding: &&Binding| match binding {
        Reverse => has_clock,
        Undo | Redo | Restart | Hint | Auto => !has_clock,
        _ => true,
    };
    let name =
        |key: Key| match [Key::Left, Key::Right, Key::Up, Key::Down].iter().position(|&arrow| arrow == key) {
            Some(arrow) => model.glyphs.pick(["←", "→", "↑", "↓"][arrow].into(), format!("[{key}]")),
            None => key.to_string(),
        };
    let entry = |&binding: &Binding| {
        let keys = model.config.keys.keys(binding).into_iter().filter(|key| !taken.contains(key));
        (binding.word(), keys.map(name).collect::<Vec<_>>().join(" "))
    };
    let fixed = [("leave", "ctrl-c".into()), ("suspend", "ctrl-z".into())];
    Binding::ALL.iter().filter(applies).map(entry).chain(fixed).collect()
}
