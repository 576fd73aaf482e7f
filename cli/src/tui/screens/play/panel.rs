//! The name, the score and the top five: beside the board, or in one line above it.

use twenty48_shared::config::Digits;

use super::controls;
use crate::draw::text_layout::{self, Align};
use crate::draw::{Extent, Font, Rect, Style, chart, phrases, renderer};
use crate::screen::context::Context;
use crate::screen::live_game::LiveGame;
use crate::screen::widgets::{Canvas, draw_ratings};

const TOP: i32 = 5;
pub(super) const TOP_HEIGHT: i32 = TOP + 1;

pub(super) fn draw(canvas: &mut Canvas, cx: &Context, game: &LiveGame, mut area: Rect) {
    let theme = canvas.theme;
    let state = &game.state;
    let renderer = renderer(&game.state.view);
    canvas.frame.label(area.take_top(1), &game.title(), Align::Left, theme.accent());
    let buttons = controls::buttons(cx, game);
    let gap = i32::from(area.h >= 26);
    canvas.column(&mut area.take_bottom(buttons.len() as i32 * (1 + gap) - gap), gap, &buttons);
    area.take_top(i32::from(area.h > 12));
    draw_figures(canvas, cx, game, &mut area);
    let styles = [theme.quiet(), theme.text()];
    if let Some(goal) = game.open_goal() {
        canvas.pair(area.take_top(1), "goal", &goal.to_string(), styles);
    }
    for option in game.declaration().options.iter().filter(|option| option.is_shown_during_play) {
        if let Some(value) = (option.value)(&game.details.options) {
            canvas.pair(area.take_top(1), option.label, &value, styles);
        }
    }
    if let Some(heat) = renderer.heat() {
        draw_gauge(canvas, area.take_top(1), heat);
    }
    area.take_top(i32::from(area.h > TOP_HEIGHT));
    if let Some(hint) = &game.hint {
        draw_ratings(canvas, &mut area, &state.legal, Some(hint), game.choice);
        if hint.is_nothing_at_stake() {
            canvas.paragraph(&mut area, phrases::NOTHING_AT_STAKE, theme.quiet());
        }
    } else if renderer.has_score() {
        draw_top(canvas, game, area);
    }
}

/// The score, the moves and the time, cut off the top of `area`.
pub(super) fn draw_figures(canvas: &mut Canvas, cx: &Context, game: &LiveGame, area: &mut Rect) {
    let styles = [canvas.theme.quiet(), canvas.theme.text()];
    if renderer(&game.state.view).has_score() {
        draw_score(canvas, game, area);
    }
    canvas.pair(area.take_top(1), "moves", &game.state.moves.to_string(), styles);
    if cx.config.show_time {
        canvas.pair(area.take_top(1), "time", &phrases::clock(game.time_played(cx.now).0), styles);
    }
}

fn draw_score(canvas: &mut Canvas, game: &LiveGame, area: &mut Rect) {
    let theme = canvas.theme;
    let score = game.state.score;
    let with_gain = game.gain.map(|gain| format!("score +{gain}"));
    let label = with_gain
        .filter(|label| text_layout::width(&format!("{label} {score}")) <= area.w)
        .unwrap_or("score".into());
    let label_style = if game.gain.is_some() { theme.accent() } else { theme.quiet() };
    let font = Font::for_tile(Extent::new(area.w, 8), theme.glyphs)
        .filter(|_| theme.digits == Digits::Large && area.h >= 22);
    let large = font.and_then(|font| font.render(&score.to_string()));
    let small = if large.is_some() { String::new() } else { score.to_string() };
    let line = area.take_top(1);
    canvas.pair(line, &label, &small, [label_style, theme.text().bold()]);
    if !game.is_over() {
        canvas.rest_cursor_on(line);
    }
    if let Some(number) = large {
        let rows = area.take_top(4);
        let pixels = Rect::new(rows.right() - number.width(), 2 * rows.y, number.width(), 6);
        number.draw(&mut canvas.frame, pixels, theme.text(), theme.glyphs);
    }
}

fn draw_gauge(canvas: &mut Canvas, mut line: Rect, heat: f32) {
    let theme = canvas.theme;
    canvas.pair(line, "heat", &format!("{:.1}", heat * 3.0), [theme.quiet(), theme.text()]);
    line.take_left(5);
    let track = Rect { w: line.w - 4, ..line };
    let [hot, cold] = theme.inks.sides;
    canvas.frame.label(
        track,
        &theme.glyphs.pick("▁", ".").repeat(track.w.max(0) as usize),
        Align::Left,
        theme.quiet(),
    );
    let ink = [cold, theme.inks.accent, hot][((heat * 3.0).round() as usize).min(2)];
    chart::bar(
        &mut canvas.frame,
        Rect { w: track.w * track.h, ..track },
        heat.into(),
        Style::of(ink),
        theme.glyphs,
    );
}

pub(super) fn draw_top(canvas: &mut Canvas, game: &LiveGame, mut area: Rect) {
    let theme = canvas.theme;
    let Some(table) = game.details.table else {
        return canvas.frame.label(area.take_top(1), "unranked", Align::Left, theme.quiet());
    };
    let title = if table.is_assisted() { "top 5, assisted" } else { "top 5" };
    canvas.frame.label(area.take_top(1), title, Align::Left, theme.quiet());
    for rank in 1..=TOP as usize {
        let is_mine = game.details.entry.as_ref().is_some_and(|entry| entry.rank == rank);
        let style = if is_mine { theme.accent() } else { theme.text() };
        let mut line = area.take_top(1);
        canvas.frame.label(line.take_left(2), &rank.to_string(), Align::Left, theme.quiet());
        match game.details.top.get(rank - 1) {
            Some(entry) => canvas.pair(line, entry.player.as_str(), &entry.score.to_string(), [style; 2]),
            None => canvas.frame.label(line, "-", Align::Left, theme.quiet()),
        }
    }
}

/// The line above a board that has no panel. It holds as many facts as fit.
pub(super) fn draw_bar(canvas: &mut Canvas, cx: &Context, game: &LiveGame, line: Rect) {
    let theme = canvas.theme;
    let state = &game.state;
    let renderer = renderer(&game.state.view);
    let gain = game.gain.map(|gain| format!(" +{gain}")).unwrap_or_default();
    let facts = [
        renderer.has_score().then(|| format!("score {}{gain}", state.score)),
        renderer.heat().map(|heat| format!("heat {:.1}", heat * 3.0)),
        Some(format!("moves {}", state.moves)),
        (state.best > 0).then(|| format!("best {}", state.best)),
        cx.config.show_time.then(|| format!("time {}", phrases::clock(game.time_played(cx.now).0))),
    ];
    let mut text = String::new();
    for fact in facts.into_iter().flatten() {
        if text.is_empty() || text_layout::width(&text) + text_layout::width(&fact) + 12 <= line.w {
            text += &format!("{}{fact}", if text.is_empty() { "" } else { "  " });
        }
    }
    canvas.pair(line.inset(i32::from(line.w > 30), 0), &game.title(), &text, [theme.accent(), theme.text()]);
}
