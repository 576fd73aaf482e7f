//! The saved games, with a preview of the selected one.

use twenty48_shared::protocol::{Status, Summary};

use super::{draw_message, draw_pair, draw_preview};
use crate::draw::phrases::{self, counted};
use crate::draw::words::Align;
use crate::draw::{Extent, Rect, Scene};
use crate::tui::action::Action;
use crate::tui::canvas::{Button, Canvas};
use crate::tui::model::{Dialog, Model, Saved, Subject};

pub(super) fn draw(canvas: &mut Canvas, model: &Model, saved: &Saved) {
    let (theme, cursor) = (canvas.theme, model.page.cursor);
    let selected = saved.games.get(cursor);
    let others = [
        Button::new('a', if saved.all { "unfinished" } else { "all" }, Action::ListGames { all: !saved.all }),
        Button::back(),
    ];
    let title = if saved.all { "All games" } else { "Saved games" };
    let mut area =
        canvas.page(title, Extent::new(130, 40), selected.into_iter().flat_map(verbs).chain(others));
    let Some(selected) = selected else { return draw_message(canvas, area, "There are no games here yet.") };

    let list = if area.w >= 60 {
        area.take_left((area.w * 2 / 5).max(32))
    } else {
        area.take_top((area.h / 2).min(saved.games.len() as i32))
    };
    for (index, row) in canvas.list(list, saved.games.len(), cursor) {
        let (game, style) = (&saved.games[index], canvas.bar(row, index == cursor));
        let name = format!("{}{}", if game.current { "*" } else { " " }, game.name);
        let mark = if game.status == Status::Over { " over" } else { "" };
        draw_pair(canvas, Rect { w: row.w - 1, ..row }, &name, &format!("{}{mark}", game.score), [style; 2]);
        if index == cursor {
            canvas.clickable(row, Action::Resume(game.id));
        }
    }
    area.take_left(2);
    let (moves, when) =
        (counted(selected.moves as u64, "move"), phrases::ago(selected.updated_ms, saved.listed_at));
    canvas.frame.label(
        area.take_bottom(1),
        &format!("{}, {moves}, {when}", selected.kind),
        Align::Centre,
        theme.quiet(),
    );
    let scene =
        Scene { is_over: selected.status == Status::Over, ..Scene::still(&theme, model.config.digits) };
    if saved.preview.as_ref().is_some_and(|state| draw_preview(canvas, area, &state.view, scene).is_none()) {
        draw_message(canvas, area, "No room for a preview");
    }
}

fn verbs(game: &Summary) -> [Button; 4] {
    [
        Button::new(
            'r',
            if game.status == Status::Over { "open" } else { "resume" },
            Action::Resume(game.id),
        ),
        Button::new('n', "rename", Action::ask(Dialog::prompt(Subject::Game(game.id), game.name.as_str()))),
        Button::new('d', "delete", Action::ask(Dialog::Delete(game.id, game.name.clone()))),
        Button::new('p', "replay", Action::Replay { game: game.id, at: 0, better: None }),
    ]
}
