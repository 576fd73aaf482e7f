//! The screen on which a game is played.

mod controls;
mod ending;
mod layout;
mod panel;
pub(crate) mod texts;
mod win;

use std::time::Duration;

use twenty48_shared::config::Animation;
use twenty48_shared::games::View;
use twenty48_shared::protocol::Status;

use self::layout::{BARS, Layout, lay_out};
use self::texts::status;
use crate::draw::text_layout::{self, Align};
use crate::draw::{Extent, Rect, Scene, renderer};
use crate::race;
use crate::screen::action::GameAction;
use crate::screen::animation::FRAME;
use crate::screen::context::Context;
use crate::screen::live_game::LiveGame;
use crate::screen::model::{Role, Screen};
use crate::screen::toast::NOTICE_TIME;
use crate::screen::widgets::{Button, Canvas};

pub(crate) use self::layout::fits;
pub(crate) use self::win::draw_win;

const SHIMMER_FRAME: Duration = Duration::from_millis(70);
/// The shimmer and the hum stop this long after the last move, so that an idle game uses no processor time.
const IDLE_AFTER: Duration = Duration::from_secs(10);

/// Its state is the game in the context.
pub(crate) struct Play;

impl Play {
    /// Draws the game without animation, for the menu over it.
    pub(super) fn draw_still(canvas: &mut Canvas, cx: &Context) {
        if let Some(game) = &cx.game {
            let theme = canvas.theme;
            draw(canvas, cx, game, Scene::still(&theme));
        }
    }

    /// The heat at which the reactor hums, if it does.
    pub(crate) fn hum(cx: &Context) -> Option<f32> {
        renderer(&active_game(cx).filter(|_| cx.config.sound)?.state.view).heat()
    }
}

impl Screen for Play {
    fn role(&self) -> Role {
        Role::Game
    }

    fn buttons(&self, cx: &Context) -> Vec<Button> {
        match &cx.game {
            Some(game) if game.is_over() => ending::buttons(cx, game),
            Some(game) => controls::buttons(cx, game),
            None => Vec::new(),
        }
    }

    fn view(&self, canvas: &mut Canvas, cx: &Context) {
        if let Some(game) = &cx.game {
            let theme = canvas.theme;
            let scene = game.last_move.scene(&game.state.view, &theme, &cx.config, cx.now);
            let clock = shimmer_clock(cx).or(win::celebration_time(cx, game));
            draw(canvas, cx, game, Scene { clock, takes_keys: cx.dialog.is_none(), ..scene });
        }
    }

    fn next_change(&self, cx: &Context) -> Option<Duration> {
        let game @ LiveGame { state, last_move, gain, .. } = cx.game.as_ref()?;
        let changes = [
            last_move.next_frame(&state.view, &cx.config, cx.now),
            game.countdown(cx.now).map(|(_, next)| next),
            win::celebration_time(cx, game).map(|_| cx.now + 2 * FRAME),
            gain.map(|_| last_move.at + NOTICE_TIME),
            shimmer_clock(cx).filter(|_| renderer(&state.view).shimmers()).map(|now| now + SHIMMER_FRAME),
            race::screen::next_change(cx, game),
            Self::hum(cx).map(|_| last_move.at + IDLE_AFTER),
        ];
        changes.into_iter().flatten().min()
    }

    fn game<'a>(&'a self, cx: &'a Context) -> Option<&'a View> {
        cx.game.as_ref().map(|game| &game.state.view)
    }
}

/// The game, while somebody is playing it.
fn active_game(cx: &Context) -> Option<&LiveGame> {
    cx.game
        .as_ref()
        .filter(|game| cx.dialog.is_none() && game.is_playing() && cx.now < game.last_move.at + IDLE_AFTER)
}

fn shimmer_clock(cx: &Context) -> Option<Duration> {
    active_game(cx).filter(|_| cx.config.animation != Animation::Off).map(|_| cx.now)
}

fn draw(canvas: &mut Canvas, cx: &Context, game: &LiveGame, scene: Scene) {
    let renderer = renderer(&game.state.view);
    let theme = canvas.theme;
    let screen = canvas.frame.area();
    if let Some(board) = race::screen::draw(canvas, cx, game, scene, &Play.buttons(cx)) {
        draw_board(canvas, game, scene, board);
        return draw_last_line(canvas, cx, game);
    }
    // The ending waits until the last move has been shown.
    if game.is_over() && scene.events.is_empty() {
        let board = ending::draw(canvas, cx, game);
        let headline = canvas.winning_tile.unwrap_or_default();
        board.into_iter().for_each(|board| draw_board(canvas, game, scene, board));
        return win::draw_confetti(canvas, cx, game, headline);
    }
    match lay_out(renderer, &theme, screen) {
        None => {
            let least = renderer
                .extents(&theme)
                .into_iter()
                .min_by_key(|extent| extent.w * extent.h)
                .unwrap_or_default();
            return canvas.message(screen, &format!("Too small: needs {}x{}", least.w, least.h + BARS));
        }
        Some(Layout::Beside { board, panel }) => {
            draw_board(canvas, game, scene, board);
            panel::draw(canvas, cx, game, panel);
        }
        Some(Layout::Alone { board }) => {
            draw_board(canvas, game, scene, board);
            panel::draw_bar(canvas, cx, game, screen.row(0));
            if status(cx, game).is_none() && screen.w >= 36 {
                return canvas.toolbar(&mut { screen }, &controls::buttons(cx, game));
            }
        }
    }
    draw_last_line(canvas, cx, game);
}

/// What the player must know now, or else the ending of a race, or else the main keys.
fn draw_last_line(canvas: &mut Canvas, cx: &Context, game: &LiveGame) {
    if game.details.auto {
        canvas.hide_keys();
    }
    let theme = canvas.theme;
    let line = canvas.frame.area().take_bottom(1);
    match status(cx, game) {
        Some(status) => {
            canvas.frame.label(line, &status, Align::Centre, theme.accent());
            canvas.key_hint(line);
            canvas.rest_cursor_on(line.centred(Extent::new(text_layout::width(&status), 1)));
        }
        None if game.is_over() => {
            let turning_point =
                game.ending.as_ref().and_then(|facts| facts.turning_point.clone()).unwrap_or_default();
            let headline = texts::triumph(game).unwrap_or_else(|| texts::ending(game) + ".");
            canvas.frame.label(line, &format!("{headline} {turning_point}"), Align::Centre, theme.text());
        }
        None => controls::draw_key_line(canvas, cx, game, line),
    }
}

/// The board, with what a click on it does.
fn draw_board(canvas: &mut Canvas, game: &LiveGame, scene: Scene, area: Rect) {
    let renderer = renderer(&game.state.view);
    let scene = Scene {
        choice: game.choice,
        is_over: game.is_over(),
        winning_tile: game.winning_tile(),
        opponent: game.opponent(),
        computer_turn: game.computer_turn,
        ..scene
    };
    for (place, step) in renderer.draw(&mut canvas.frame, area, &scene) {
        canvas.clickable(place, GameAction::Move(step));
        if game.choice == Some(step) {
            canvas.rest_cursor_on(place);
        }
    }
    canvas.winning_tile = scene.winning_tile.and_then(|tile| renderer.tile_area(area, scene.theme, tile));
    // A game with a clock is not dimmed, because the player must see it well at the moment it starts.
    if game.state.status == Status::Paused && !game.has_clock() && scene.theme.has_shades() {
        canvas.frame.fade(area, scene.theme.inks.page, 0.4);
    }
    canvas.board = Some(area);
}
