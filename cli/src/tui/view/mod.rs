//! The view: a pure function from the model to cells, and to the places that take a click.

#[cfg(test)]
mod tests;

use super::screens::{dialogs, draw_win};
use crate::draw::{Extent, renderer, text_layout};
use crate::screen::action::Question;
use crate::screen::model::Model;
use crate::screen::widgets::Canvas;

/// The screen in front, without a dialog or a message over it.
pub(super) fn draw_screen(model: &Model) -> Canvas {
    let cx = &model.cx;
    let screen = &model.page.screen;
    let theme = screen.game(cx).map_or(cx.theme(), |view| renderer(view).theme(cx.theme()));
    let mut canvas = Canvas::new(cx, theme, model.page.focus);
    screen.view(&mut canvas, cx);
    canvas
}

pub(super) fn view(model: &Model) -> Canvas {
    let cx = &model.cx;
    let mut canvas = draw_screen(model);
    match (model.question(), &cx.game, cx.name_field()) {
        (Some(question @ Question::KeepGoing(_)), Some(game), _) => {
            draw_win(&mut canvas, cx, game, &question)
        }
        (Some(question), ..) => dialogs::draw_question(&mut canvas, &question),
        (None, _, Some(field)) => dialogs::draw_name_dialog(&mut canvas, field),
        _ => {}
    }
    if let Some(text) = model.toast.text(cx.now) {
        draw_toast(&mut canvas, text);
    }
    canvas.frame.restrict_to(cx.terminal.glyphs, cx.terminal.is_utf8);
    canvas
}

fn draw_toast(canvas: &mut Canvas, text: &str) {
    let mut screen = canvas.frame.area();
    let lines = text_layout::wrap(text, screen.w - 2);
    let area = screen.take_bottom((lines.len() as i32).min(screen.h / 2).max(1));
    let pill = area.centred(Extent::new(
        lines.iter().map(|line| text_layout::width(line)).max().unwrap_or(0) + 2,
        area.h,
    ));
    canvas.frame.fill(area, canvas.theme.page());
    let style = canvas.bar(pill, true);
    canvas.frame.centre(pill, &lines, style);
}
