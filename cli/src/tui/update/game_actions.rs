//! What the player does to the game on the screen.

use twenty48_shared::protocol::{GameId, Status};

use super::learning;
use crate::tui::action::{GameAction, Question};
use crate::tui::animation::beat;
use crate::tui::context::Dialog;
use crate::tui::effect::{Effect, Job, Request};
use crate::tui::live_game::LiveGame;
use crate::tui::model::Model;
use crate::tui::screens;

pub(super) fn perform(model: &mut Model, action: GameAction) -> Vec<Effect> {
    let is_confirmed = model.cx.dialog.take().is_some();
    let has_own_tiles =
        model.cx.game.as_ref().is_some_and(|game| game.state.daily.is_some() || game.state.race.is_some());
    let action = if action == GameAction::Restart && has_own_tiles { GameAction::TryAgain } else { action };
    if !is_confirmed && needs_confirming(model, action) {
        model.cx.dialog = Some(Dialog::Question(Question::Confirm(action)));
        return Vec::new();
    }
    let is_visible = is_game_visible(model);
    let needs_full_screen = !model.cx.is_full_screen()
        && model.cx.game.as_ref().is_some_and(|game| !screens::fits(&game.state.view, &model.cx));
    let Some(live) = &mut model.cx.game else { return Vec::new() };
    let (game, rev) = (live.state.id, live.state.rev);
    let request = match action {
        GameAction::Restart => Request::Restart { game, same_seed: false },
        GameAction::TryAgain => Request::Restart { game, same_seed: true },
        GameAction::Undo => Request::Undo { game, rev },
        GameAction::Redo => Request::Redo { game, rev },
        GameAction::Review => return learning::await_job(model, Job::Review(game)),
        _ if live.is_over() || needs_full_screen => return Vec::new(),
        GameAction::Move(step) if !live.has_clock() => {
            model.toast.clear_news();
            Request::Move { game, rev, step }
        }
        GameAction::Move(step) if is_visible => Request::Turn(game, step),
        GameAction::Move(_) => return Vec::new(),
        GameAction::Choose(step) => {
            (live.choice, live.ratings) = (Some(step), Vec::new());
            return Vec::new();
        }
        GameAction::TogglePause if live.is_playing() => Request::Pause(game),
        GameAction::TogglePause | GameAction::KeepGoing => Request::Resume(game),
        GameAction::FinishAndQuit => Request::Finish(game),
        GameAction::Hint => return model.start_job(Job::Hint(game)),
        GameAction::Autoplay => {
            let delay = (live.declaration().autoplay_delay)(beat(&model.cx.config));
            return model.start_job(Job::Autoplay { game, delay });
        }
    };
    vec![Effect::Request(request)]
}

/// The keys for restart and for assistance lie next to the move keys, so they are easily hit by accident.
fn needs_confirming(model: &Model, action: GameAction) -> bool {
    let Some(game) = model.cx.game.as_ref() else { return false };
    // The player must know that a second try of the daily game is not ranked.
    if action == GameAction::TryAgain && game.details.table.is_some() {
        return true;
    } else if game.is_over() {
        return false;
    }
    let has_moves = game.state.moves > 0;
    let assists = match action {
        GameAction::Restart | GameAction::TryAgain => return has_moves,
        GameAction::Undo => has_moves,
        _ => matches!(action, GameAction::Hint | GameAction::Autoplay | GameAction::Review),
    };
    let is_unassisted = game.details.table.is_some_and(|table| !table.is_assisted());
    assists && is_unassisted && game.declaration().has_assistance && model.cx.config.confirm_assist
}

pub(super) fn is_game_visible(model: &Model) -> bool {
    !model.is_terminal_stalled
        && model.game_in_front().is_some_and(|game| screens::fits(&game.state.view, &model.cx))
}

fn request_if(
    model: &Model,
    applies: impl Fn(&LiveGame) -> bool,
    request: fn(GameId) -> Request,
) -> Vec<Effect> {
    model
        .cx
        .game
        .iter()
        .filter(|game| applies(game))
        .map(|game| Effect::Request(request(game.state.id)))
        .collect()
}

/// Ends a pause that the player did not ask for. A game with a clock waits for a key instead.
pub(super) fn resume_if_paused(model: &Model) -> Vec<Effect> {
    request_if(model, |game| game.state.status == Status::Paused && !game.has_clock(), Request::Resume)
}

/// Pauses a game that would move on by itself.
pub(super) fn stop_clock(model: &Model) -> Vec<Effect> {
    request_if(model, |game| game.is_playing() && game.has_clock(), Request::Pause)
}

/// A suspended front end must not count as attached, or another client could start Snake with nobody looking.
pub(super) fn suspend(model: &mut Model) -> Vec<Effect> {
    let mut effects = if model.has_autoplay_job() { model.cancel_job() } else { Vec::new() };
    let runs_on_time = |game: &LiveGame| game.has_clock() || game.race().is_some();
    effects.extend(request_if(model, |game| game.is_playing() && runs_on_time(game), Request::Pause));
    effects.extend([Effect::Request(Request::SetAttached(false)), Effect::Suspend]);
    effects
}

/// Also stops a `2048 auto` in another terminal.
pub(super) fn stop_autoplay(model: &mut Model) -> Vec<Effect> {
    let mut effects = model.cancel_job();
    effects.extend(request_if(model, |_| true, Request::StopAutoplay));
    effects
}
