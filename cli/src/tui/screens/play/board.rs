//! The board of the game that is played, with what a click on it does.

use twenty48_shared::protocol::Status;

use super::game_over;
use crate::draw::{Rect, Scene, renderer};
use crate::tui::action::GameAction;
use crate::tui::live_game::LiveGame;
use crate::tui::widgets::Canvas;

pub(super) fn draw_board(canvas: &mut Canvas, game: &LiveGame, scene: Scene, area: Rect) {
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
    // The banner waits until the last move has been shown.
    if game.is_over() && scene.events.is_empty() {
        game_over::draw_banner(canvas, game, renderer.banner_area(area, scene.theme));
    }
    // A game with a clock is not dimmed, because the player must see it well at the moment it starts.
    if game.state.status == Status::Paused && !game.has_clock() && scene.theme.has_shades() {
        canvas.frame.fade(area, scene.theme.inks.page, 0.4);
    }
    canvas.board = Some(area);
}
