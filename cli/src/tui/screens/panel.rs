//! The name, the score and the top five: beside the board, or in one line above it.

use twenty48_shared::config::Binding;
use twenty48_shared::protocol::Status;

use super::play::first_key;
use super::{draw_pair, ending};
use crate::draw::phrases;
use crate::draw::words::{self, Align};
use crate::draw::{Extent, Rect, Style, chart, font, look};
use crate::tui::action::{Action, GameAction};
use crate::tui::canvas::{Button, Canvas};
use crate::tui::model::{Dialog, Model, Screen, Shown};

const TOP: i32 = 5;

pub(super) fn draw(canvas: &mut Canvas, model: &Model, game: &Shown, mut area: Rect) {
    let (theme, state, look) = (canvas.theme, &game.state, look(&game.state.view));
    canvas.frame.label(area.take_top(1), state.name.as_str(), Align::Left, theme.accent());
    if game.is_over() {
        ending::draw_beside(canvas, model, game, &mut area);
    } else {
        let buttons = buttons(model, game);
        let gap = i32::from(area.h >= 26);
        canvas.column(&mut area.take_bottom(buttons.len() as i32 * (1 + gap) - gap), gap, buttons);
    }
    area.take_top(i32::from(area.h > 12));
    if look.has_score() {
        draw_score(canvas, game, &mut area);
    }
    let styles = [theme.quiet(), theme.text()];
    draw_pair(canvas, area.take_top(1), "moves", &state.moves.to_string(), styles);
    if let Some(goal) = look.goal().filter(|_| !state.won && !game.is_over()) {
        draw_pair(canvas, area.take_top(1), "goal", &goal.to_string(), styles);
    }
    if let Some(opponent) = game.details.options.vs {
        draw_pair(canvas, area.take_top(1), "player 2", opponent.word(), styles);
    }
    if let Some(heat) = look.heat() {
        draw_gauge(canvas, area.take_top(1), heat);
    }
    area.take_top(i32::from(area.h > TOP + 1));
    if !game.ratings.is_empty() {
        draw_ratings(canvas, game, area);
    } else if look.has_score() {
        draw_top(canvas, game, area);
    }
}

fn draw_score(canvas: &mut Canvas, game: &Shown, area: &mut Rect) {
    let (theme, score) = (canvas.theme, game.state.score);
    let with_gain = game.gain.map(|gain| format!("score +{gain}"));
    let label = with_gain
        .filter(|label| words::width(&format!("{label} {score}")) <= area.w)
        .unwrap_or("score".into());
    let label_style = if game.gain.is_some() { theme.accent() } else { theme.quiet() };
    let large = font::large(score, Extent::new(area.w, 3), theme.glyphs).filter(|_| area.h >= 22);
    let small = if large.is_some() { String::new() } else { score.to_string() };
    draw_pair(canvas, area.take_top(1), &label, &small, [label_style, theme.text().bold()]);
    if let Some(lines) = large {
        lines.iter().for_each(|line| canvas.frame.label(area.take_top(1), line, Align::Right, theme.text()));
    }
}

fn draw_gauge(canvas: &mut Canvas, mut line: Rect, heat: f32) {
    let theme = canvas.theme;
    draw_pair(canvas, line, "heat", &format!("{:.1}", heat * 3.0), [theme.quiet(), theme.text()]);
    line.take_left(5);
    let (track, [hot, cold]) = (Rect { w: line.w - 4, ..line }, theme.inks.sides);
    canvas.frame.label(
        track,
        &theme.glyphs.pick("▁", ".").repeat(track.w.max(0) as usize),
        Align::Left,
        theme.quiet(),
    );
    let ink = cold.blend(theme.inks.accent, heat * 4.0).blend(hot, heat * 3.0 - 1.0);
    chart::bar(
        &mut canvas.frame,
        Rect { w: track.w * track.h, ..track },
        heat.into(),
        Style::of(ink),
        theme.glyphs,
    );
}

fn draw_top(canvas: &mut Canvas, game: &Shown, mut area: Rect) {
    let theme = canvas.theme;
    let title = game.details.table.map_or("enters no table".into(), |table| format!("top {table}"));
    let title = if words::width(&title) > area.w { title.trim_start_matches("top ") } else { &title };
    canvas.frame.label(area.take_top(1), title, Align::Left, theme.quiet());
    for rank in (1..=TOP as usize).filter(|_| game.details.table.is_some()) {
        let is_mine = game.details.entry.as_ref().is_some_and(|entry| entry.rank == rank);
        let style = if is_mine { theme.accent() } else { theme.text() };
        let mut line = area.take_top(1);
        canvas.frame.label(line.take_left(2), &rank.to_string(), Align::Left, theme.quiet());
        match game.details.top.get(rank - 1) {
            Some(entry) => {
                draw_pair(canvas, line, entry.player.as_str(), &entry.score.to_string(), [style; 2])
            }
            None => canvas.frame.label(line, "-", Align::Left, theme.quiet()),
        }
    }
}

fn draw_ratings(canvas: &mut Canvas, game: &Shown, mut area: Rect) {
    let theme = canvas.theme;
    canvas.frame.label(area.take_top(1), "the coach rates", Align::Left, theme.quiet());
    for rated in &game.ratings {
        let style = if Some(rated.step) == game.choice { theme.accent() } else { theme.text() };
        draw_pair(canvas, area.take_top(1), rated.step.word(), &phrases::rating(rated.rating), [style; 2]);
    }
}

pub(super) fn buttons(model: &Model, game: &Shown) -> Vec<Button> {
    let button =
        |binding, label: &str, action: Action| Button::with_key(first_key(model, binding), label, action);
    let menu = button(Binding::Menu, "menu", Action::open(Screen::GameMenu));
    if game.has_clock() {
        let pause = if game.state.status == Status::Paused { "go on" } else { "pause" };
        let reverse = GameAction::Move(twenty48_shared::games::Move::Reverse);
        let quit = button(Binding::Quit, "quit", Action::ask(Dialog::Quit));
        return vec![
            button(Binding::Reverse, "reverse", reverse.into()),
            button(Binding::Pause, pause, GameAction::Pause.into()),
            quit,
            menu,
        ];
    }
    vec![
        button(Binding::New, "new game", Action::open(Screen::MainMenu)),
        button(Binding::Undo, "undo", GameAction::Undo.into()),
        menu,
    ]
}

/// The most important first, as far as the line goes.
pub(super) fn draw_bar(canvas: &mut Canvas, game: &Shown, line: Rect) {
    let (theme, state, look) = (canvas.theme, &game.state, look(&game.state.view));
    let gain = game.gain.map(|gain| format!(" +{gain}")).unwrap_or_default();
    let facts = [
        look.has_score().then(|| format!("score {}{gain}", state.score)),
        look.heat().map(|heat| format!("heat {:.1}", heat * 3.0)),
        Some(format!("moves {}", state.moves)),
        (state.best > 0).then(|| format!("best {}", state.best)),
    ];
    let mut text = String::new();
    for fact in facts.into_iter().flatten() {
        if text.is_empty() || words::width(&text) + words::width(&fact) + 12 <= line.w {
            text += &format!("{}{fact}", if text.is_empty() { "" } else { "  " });
        }
    }
    draw_pair(
        canvas,
        line.inset(i32::from(line.w > 30), 0),
        state.name.as_str(),
        &text,
        [theme.accent(), theme.text()],
    );
}
