//! A race: the rival's board beside the player's, with the leads below.

use std::time::Duration;

use twenty48_shared::protocol::{Pace, Race};

use super::text;
use crate::draw::text_layout::{self, Align};
use crate::draw::{Extent, Rect, Scene, phrases, renderer};
use crate::screen::animation::LastMove;
use crate::screen::context::Context;
use crate::screen::live_game::LiveGame;
use crate::screen::widgets::{Button, Canvas, toolbar_height};

const GUTTER: i32 = 2;
/// Above a board: its name, and its score and moves.
const HEADING: i32 = 2;
/// Below the boards: the lead in points or the result, and the leads to each tile.
const LEADS: i32 = 3;

/// The next second of the clock, or the next frame of the rival's move.
pub(crate) fn next_change(cx: &Context, game: &LiveGame) -> Option<Duration> {
    let race = game.race()?;
    let (time, is_running) = game.time_played(cx.now);
    let tick = (is_running && cx.config.show_time && cx.is_full_screen())
        .then(|| cx.now + Duration::from_millis(1000 - time % 1000));
    tick.into_iter().chain(game.rival_move.next_frame(&race.rival.view, &cx.config, cx.now)).min()
}

/// The animation of the rival's board from one state to the next. Only a single move is animated.
pub(crate) fn rival_move(old: &LiveGame, new: &LiveGame) -> LastMove {
    match old.race().zip(new.race()).map(|(old, new)| (&old.rival, &new.rival)) {
        Some((before, now)) if now.moves == before.moves => old.rival_move.clone(),
        Some((before, now)) if now.moves == before.moves + 1 => {
            LastMove { events: now.events.clone(), before: Some(before.view.clone()), at: new.received_at }
        }
        _ => LastMove::default(),
    }
}

/// Draws all but the player's board and the last line, and returns the place for that board. It draws nothing unless
/// the game is a race for which there is room.
pub(crate) fn draw(
    canvas: &mut Canvas,
    cx: &Context,
    game: &LiveGame,
    scene: Scene,
    buttons: &[Button],
) -> Option<Rect> {
    let race = game.race()?;
    let theme = canvas.theme;
    let mut area = canvas.frame.area();
    let fit = |width, height| renderer(&game.state.view).fit(Extent::new(width, height), &theme);
    area.take_bottom(1);
    let height = area.h - toolbar_height(buttons, area.w) - HEADING - LEADS;
    let beside = fit((area.w - GUTTER) / 2, height);
    let extent = beside.or_else(|| fit(area.w, height))?;
    canvas.toolbar(&mut area, buttons);
    let mut area = area.centred(Extent::new(area.w, HEADING + extent.h + LEADS));
    draw_leads(canvas, cx, game, race, area.take_bottom(LEADS));

    let gutter = ((area.w - 2 * extent.w) / 3).clamp(GUTTER, 4 * GUTTER);
    let mut row = area.centred(Extent::new(beside.map_or(extent.w, |_| 2 * extent.w + gutter), area.h));
    let own = draw_heading(canvas, row.take_left(extent.w), ["You", ""], game.state.score, game.state.moves);
    if beside.is_some() {
        let rival = &race.rival;
        row.take_left(gutter);
        let pace = match rival.pace {
            _ if rival.has_ended => "ended",
            Pace::Live => "live",
            Pace::Recorded | Pace::MoveForMove => "recorded",
        };
        let board = draw_heading(canvas, row, [&text::rival_name(rival), pace], rival.score, rival.moves);
        let moving = game.rival_move.scene(&rival.view, scene.theme, &cx.config, cx.now);
        renderer(&rival.view).draw(&mut canvas.frame, board, &Scene { clock: scene.clock, ..moving });
    }
    Some(own)
}

/// Returns the room for the board.
fn draw_heading(
    canvas: &mut Canvas,
    mut area: Rect,
    [name, remark]: [&str; 2],
    score: u64,
    moves: usize,
) -> Rect {
    let theme = canvas.theme;
    canvas.pair(area.take_top(1), name, remark, [theme.accent(), theme.quiet()]);
    let line = area.take_top(1);
    let score = format!("score {score}");
    let moves = format!("moves {moves}");
    let moves =
        if text_layout::width(&score) + text_layout::width(&moves) < line.w { &moves[..] } else { "" };
    canvas.pair(line, &score, moves, [theme.text().bold(), theme.text()]);
    area
}

fn draw_leads(canvas: &mut Canvas, cx: &Context, game: &LiveGame, race: &Race, mut area: Rect) {
    let theme = canvas.theme;
    let mut lines = text::result(&game.state);
    if race.higher_score.is_none() {
        let time =
            cx.config.show_time.then(|| format!("time {},  ", phrases::clock(game.time_played(cx.now).0)));
        lines.push(time.unwrap_or_default() + &text::lead_in_points(&game.state, race));
    }
    if !game.is_over() {
        canvas.rest_cursor_on(area);
    }
    let tiles: Vec<_> = race.leads.iter().map(text::lead_to_tile).collect();
    let tiles = phrases::last_that_fit(&tiles, area.w).unwrap_or_default();
    canvas.frame.label(area.take_bottom(1), &tiles, Align::Centre, theme.text());
    for line in lines.iter().rev() {
        canvas.frame.label(area.take_bottom(1), line, Align::Centre, theme.accent());
    }
}
