//! The win: confetti, which an ending in triumph has too, and the question on a banner that stays clear of it.

use std::time::Duration;

use twenty48_shared::config::Animation;

use super::texts;
use crate::draw::{Border, Extent, Rect, Style, text_layout};
use crate::race;
use crate::screen::action::Question;
use crate::screen::context::Context;
use crate::screen::live_game::LiveGame;
use crate::screen::widgets::{Canvas, toolbar_height};
use crate::tui::screens::dialogs::{answers, question_text};

const CELEBRATION_TIME: Duration = Duration::from_millis(2200);
const CONFETTI: u32 = 140;

/// How long ago the win was, while it is being celebrated.
pub(super) fn celebration_time(cx: &Context, game: &LiveGame) -> Option<Duration> {
    let is_triumph = game.asks_to_keep_going() || (game.is_over() && texts::triumph(game).is_some());
    let has_just_won = is_triumph && !game.last_move.events.is_empty();
    let is_animated = cx.config.animation != Animation::Off && cx.is_full_screen();
    Some(cx.now.saturating_sub(game.last_move.at))
        .filter(|&time| has_just_won && is_animated && time < CELEBRATION_TIME)
}

pub(crate) fn draw_win(canvas: &mut Canvas, cx: &Context, game: &LiveGame, question: &Question) {
    let theme = canvas.theme;
    let screen = canvas.frame.area();
    let board = canvas.board.unwrap_or(screen);
    let tile = canvas.winning_tile.unwrap_or_default();
    canvas.hide_keys();
    draw_confetti(canvas, cx, game, tile);

    let text = question_text(question);
    let buttons = answers(question);
    let across = if board.w >= text_layout::width(&text) + 4 { board } else { screen };
    let star = theme.glyphs.pick("★", "*");
    let starred = Some(format!("{star} {} {star}", texts::win(game)))
        .filter(|line| text_layout::width(line) <= across.w - 2);
    let mut lines = text_layout::wrap(&starred.unwrap_or_else(|| texts::win(game)), across.w - 2);
    let splits = texts::splits(cx, game, across.w - 2).filter(|_| game.splits.len() > 1);
    let more = race::text::result(&game.state).into_iter().chain(splits).filter(|_| screen.h >= 20);
    lines.extend(more.chain([text]).flat_map(|line| text_layout::wrap(&line, across.w - 2)));
    let least = lines.len() as i32 + toolbar_height(&buttons, across.w - 2);

    // On a tiny terminal the question matters more than the tile.
    let mut column = Rect { y: 0, h: screen.h, ..across };
    let above = tile.y;
    let below = screen.h - tile.bottom();
    let room =
        if above > below { column.take_top(above.max(least)) } else { column.take_bottom(below.max(least)) };
    let padding = i32::from(room.h >= least + 3);
    let banner = room.centred(Extent::new(room.w, least + 3 * padding));
    let style = if theme.has_shades() { theme.on(theme.inks.gold) } else { Style::default().bold() };
    canvas.frame.fill(banner, style);
    if !theme.has_shades() && padding > 0 {
        canvas.frame.border(banner, Border::Double, theme.glyphs, Style::of(theme.inks.gold));
    }
    let mut inside = banner.inset(1, padding);
    canvas.toolbar(&mut inside, &buttons);
    let text = inside.take_top(lines.len() as i32);
    canvas.frame.centre(text, &lines, style);
    canvas.rest_cursor_on(text);
}

/// While there is something to celebrate, each piece flies from `tile`, slows down and falls.
pub(super) fn draw_confetti(canvas: &mut Canvas, cx: &Context, game: &LiveGame, tile: Rect) {
    /// Turning by this angle from piece to piece spreads them evenly.
    const GOLDEN_ANGLE: f32 = 2.399_963;
    let Some(seconds) = celebration_time(cx, game).map(|time| time.as_secs_f32()) else { return };
    let theme = canvas.theme;
    let reach = canvas.frame.area().w as f32 * 0.7;
    let left = 1.0 - seconds / CELEBRATION_TIME.as_secs_f32();
    for piece in (0..CONFETTI).filter(|piece| (piece * 37 % 100) as f32 / 250.0 < left) {
        let distance = reach * (piece as f32 / CONFETTI as f32).sqrt() * (1.0 - left.powi(5));
        let (sine, cosine) = libm::sincosf(piece as f32 * GOLDEN_ANGLE);
        let x = tile.x + tile.w / 2 + (distance * cosine) as i32;
        let y = 2 * tile.y + tile.h + (distance * sine + reach * 0.12 * seconds * seconds) as i32;
        let ink =
            [theme.inks.gold, theme.inks.accent, theme.inks.text, theme.inks.sides[1]][piece as usize % 4];
        if tile.contains(x, y.div_euclid(2)) {
            continue;
        } else if theme.has_half_blocks() {
            canvas.frame.fill_pixels(Rect::new(x, y, 1, 1), ink);
        } else {
            canvas.frame.put(x, y.div_euclid(2), '*', Style::of(ink).bold());
        }
    }
}
