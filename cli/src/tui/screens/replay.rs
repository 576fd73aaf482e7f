//! A game played back, over a bar that shows and sets the place.

use twenty48_shared::config::Key;

use super::{draw_message, draw_pair, draw_preview};
use crate::draw::words::Align;
use crate::draw::{Extent, Rect, Scene, look};
use crate::tui::action::Action;
use crate::tui::canvas::{Button, Canvas};
use crate::tui::model::Model;
use crate::tui::replay::{Control, Replay};

pub(super) fn draw(canvas: &mut Canvas, model: &Model, replay: &Replay) {
    let (theme, mut area) = (canvas.theme, canvas.frame.area().inset(1, 0));
    let (at, length, game) = (replay.position(), replay.length(), replay.export.timeline.now());
    let (control, seek) = (Action::Control, |to: usize| Action::Control(Control::Seek(to)));
    let buttons = [
        Button::new('p', if replay.next_step.is_some() { "pause" } else { "play" }, control(Control::Toggle)),
        Button::new(',', "-1", seek(at.saturating_sub(1))),
        Button::new('.', "+1", seek(at + 1)),
        Button::new('-', "slow", control(Control::Slower)),
        Button::new('+', "fast", control(Control::Faster)),
        Button::new('b', "branch", Action::Branch),
        Button::new('q', "back", Action::Back),
    ];
    canvas.toolbar(&mut area, buttons);
    let tenth = (length / 10).max(1);
    let hotkeys = [
        (Key::Char(' '), control(Control::Toggle)),
        (Key::Left, seek(at.saturating_sub(1))),
        (Key::Right, seek(at + 1)),
        (Key::PageUp, seek(at.saturating_sub(tenth))),
        (Key::PageDown, seek(at + tenth)),
        (Key::Home, seek(0)),
        (Key::End, seek(length)),
        (Key::Up, control(Control::Faster)),
        (Key::Down, control(Control::Slower)),
        (Key::Esc, Action::Back),
    ];
    hotkeys.into_iter().for_each(|(key, action)| canvas.hotkey(key, action));

    let better = replay.better.filter(|&(place, _)| place == at).map(|(_, better)| better);
    let title = match (better, replay.export.timeline.undone().first()) {
        (Some(better), Some(played)) => format!("played {played}, better {better}"),
        _ => replay.title.clone(),
    };
    let score =
        if look(&replay.view).has_score() { format!("score {}  ", game.score()) } else { String::new() };
    let facts = format!("{}move {at}/{length}  {}/s", if area.w >= 60 { &score } else { "" }, replay.speed());
    draw_pair(canvas, area.take_top(1), &title, &facts, [theme.accent(), theme.text()]);
    draw_seek_bar(canvas, area.take_bottom(1), at, length);
    let scene = Scene {
        choice: better,
        is_over: game.is_over(),
        ..model.scene(&theme, &replay.view, &replay.motion)
    };
    if draw_preview(canvas, area, &replay.view, scene).is_none() {
        draw_message(canvas, area, "The terminal is too small for this game.");
    }
}

fn draw_seek_bar(canvas: &mut Canvas, line: Rect, at: usize, length: usize) {
    let (theme, line) = (canvas.theme, line.centred(Extent::new(120, 1)));
    let last = (line.w - 1).max(1) as usize;
    let [gone, knob, ahead] = theme.glyphs.pick(["━", "●", "─"], ["=", "O", "-"]);
    let place = at * last / length.max(1);
    canvas.frame.label(line, &ahead.repeat(line.w.max(0) as usize), Align::Left, theme.quiet());
    canvas.frame.label(line, &(gone.repeat(place) + knob), Align::Left, theme.accent());
    for column in 0..line.w {
        let seek = Control::Seek((column as usize * length).div_ceil(last));
        canvas.clickable(Rect { x: line.x + column, w: 1, ..line }, Action::Control(seek));
    }
}
