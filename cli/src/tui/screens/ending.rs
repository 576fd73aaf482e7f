//! The end of a game. It never covers the board.

use twenty48_shared::config::Binding;

use super::dialog::draw_field;
use super::play::first_key;
use crate::draw::words::{self, Align};
use crate::draw::{Rect, look};
use crate::tui::action::{Action, GameAction};
use crate::tui::canvas::{Button, Canvas};
use crate::tui::model::{Dialog, Model, Shown, Subject};

/// In the panel, cut off the bottom of `area`.
pub(super) fn draw_beside(canvas: &mut Canvas, model: &Model, game: &Shown, area: &mut Rect) {
    let (lines, buttons) = (words::wrap(&headline(game), area.w), buttons(model, game));
    let name_lines = if game.details.entry.is_some() { 2 } else { 0 };
    let mut block = area.take_bottom(lines.len() as i32 + name_lines + buttons.len() as i32 + 1);
    lines
        .iter()
        .for_each(|line| canvas.frame.label(block.take_top(1), line, Align::Left, canvas.theme.accent()));
    if name_lines > 0 {
        draw_name(canvas, model, game, block.take_top(1));
        canvas.frame.label(block.take_top(1), name_hint(model), Align::Left, canvas.theme.quiet());
    }
    block.take_top(1);
    canvas.column(&mut block, 0, buttons);
    area.take_bottom(1);
}

/// Under the board, cut off the bottom of `area`.
pub(super) fn draw_below(canvas: &mut Canvas, model: &Model, game: &Shown, area: &mut Rect) {
    // The name is the first button, though its place is known only after the others'.
    let has_name = game.details.entry.is_some();
    canvas.buttons = usize::from(has_name);
    canvas.toolbar(area, buttons(model, game));
    if has_name {
        let count = std::mem::take(&mut canvas.buttons);
        let mut line = area.take_bottom(1).inset(1, 0);
        canvas.frame.label(line, name_hint(model), Align::Right, canvas.theme.quiet());
        draw_name(canvas, model, game, line.take_left(line.w - 17));
        canvas.buttons = count;
    }
    canvas.frame.label(area.take_bottom(1), &headline(game), Align::Centre, canvas.theme.accent());
}

fn headline(game: &Shown) -> String {
    let ending = look(&game.state.view).ending(game.state.won);
    match &game.details.entry {
        Some(entry) => format!("{}. Rank {}!", ending.trim_end_matches('!'), entry.rank),
        None => ending,
    }
}

fn name_hint(model: &Model) -> &'static str {
    match model.dialog {
        Some(_) => "name, then enter",
        None if model.name_due.is_none() && model.page.focus == Some(0) => "enter to change",
        None => "",
    }
}

fn draw_name(canvas: &mut Canvas, model: &Model, game: &Shown, line: Rect) {
    let (Some(entry), Some(ask)) = (&game.details.entry, game.name_prompt()) else { return };
    match &model.dialog {
        Some(Dialog::Prompt(prompt)) if prompt.subject == Subject::Entry(game.state.id) => {
            draw_field(canvas, line, prompt);
            canvas.buttons += 1;
        }
        _ => canvas.button(line, Button::with_key(None, entry.player.as_str(), Action::ask(ask))),
    }
}

fn buttons(model: &Model, game: &Shown) -> Vec<Button> {
    let buttons = [
        Some(Button::with_key(first_key(model, Binding::New), "new game", GameAction::Restart)),
        (!game.has_clock() || game.details.finished)
            .then(|| Button::with_key(first_key(model, Binding::Undo), "undo", GameAction::Undo)),
        Some(match game.has_clock() {
            true => Button::new('v', "replay", Action::Replay { game: game.state.id, at: 0, better: None }),
            false => Button::new('v', "review", GameAction::Review),
        }),
        Some(Button::with_key(first_key(model, Binding::Quit), "quit", Action::ask(Dialog::Quit))),
    ];
    buttons.into_iter().flatten().collect()
}
