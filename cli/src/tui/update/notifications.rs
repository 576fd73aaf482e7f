//! What the daemon reports about the game, whoever changed it.

use std::time::Duration;

use twenty48_shared::games::Event;
use twenty48_shared::protocol::{Notification, State, Status, Update};

use super::{game_actions, name_input};
use crate::draw::renderer;
use crate::race;
use crate::screen::action::{NameOf, Question};
use crate::screen::animation::{LastMove, beat};
use crate::screen::context::Dialog;
use crate::screen::effect::Effect;
use crate::screen::live_game::LiveGame;
use crate::screen::model::{Model, Page};
use crate::stats::splits;
use crate::tui::screens::{GameMenu, MainMenu, Play};

pub(super) fn take(model: &mut Model, notification: Notification) -> Vec<Effect> {
    match notification {
        Notification::State(update) => {
            let mut effects = take_update(model, *update);
            effects.extend(splits::look_up_bests(model));
            if std::mem::take(&mut model.resumes_after_reconnect) {
                effects.extend(game_actions::resume_if_paused(model));
            }
            effects
        }
        Notification::Deleted(deleted) => {
            model.tell(format!("{} was deleted", deleted.name));
            forget_game(model);
            Vec::new()
        }
        _ => Vec::new(),
    }
}

fn take_update(model: &mut Model, mut update: Update) -> Vec<Effect> {
    let events = std::mem::take(&mut update.events);
    let warnings = std::mem::take(&mut update.warnings);
    if warnings != model.shown_warnings {
        model.warn_of_all(&warnings);
        model.shown_warnings = warnings;
    }
    let mut game = LiveGame::new(update);
    game.last_move.at = model.cx.now;
    game.received_at = model.cx.now;
    game.starts_at = model.cx.now + Duration::from_millis(game.details.countdown_ms);
    match model.cx.game.take() {
        Some(old) if old.state.id == game.state.id => {
            change_game(model, old, game, events);
            Vec::new()
        }
        old => switch_game(model, old, game),
    }
}

fn change_game(model: &mut Model, old: LiveGame, mut game: LiveGame, events: Vec<Event>) {
    game.rival_move = race::screen::rival_move(&old, &game);
    game.bests = old.bests.clone();
    let has_ended = game.is_over() && !old.is_over();
    let has_moved = old.state.rev != game.state.rev;
    let was_played = game.state.status != Status::Paused && (has_moved || old.state.status == Status::Paused);
    // A game that was finished by a command could have been given a name there.
    let has_name = game.details.finished || game.has_player || model.cx.config.player.is_some();
    if has_ended && game.details.entry.is_some() && !has_name {
        name_input::open_entry_field_soon(model);
    }
    // The name was given elsewhere. While a request is open, it is our own, whose answer is still to come.
    let is_named_elsewhere = game.has_player && !old.has_player && model.open_requests == 0;
    if is_named_elsewhere
        && (model.cx.name_field_due.is_some() || model.cx.dialog.as_ref().is_some_and(is_entry_field))
    {
        model.cx.name_field_due = None;
        model.cx.dialog.take_if(|dialog| is_entry_field(dialog));
        let player = game.details.entry.as_ref().map(|entry| entry.player.clone());
        model.cx.config.player = model.cx.config.player.take().or(player);
    }
    if !has_moved && !has_ended {
        let at = if was_played { model.cx.now } else { old.last_move.at };
        game.last_move = LastMove { at, ..old.last_move };
        game.gain = old.gain;
        game.choice = old.choice;
        game.hint = old.hint;
        game.ending = old.ending.filter(|_| game.is_over());
    } else if !events.is_empty() {
        start_animation(model, &mut game, old.state, events);
    }
    let is_over = game.is_over();
    model.cx.game = Some(game);
    model
        .cx
        .dialog
        .take_if(|dialog| (has_ended && is_confirmation(dialog)) || (!is_over && is_entry_field(dialog)));
    if was_played {
        leave_menu(model);
    }
    if !is_over {
        model.cx.name_field_due = None;
        drop_focus(model);
    }
}

/// During play no button has the focus, so Enter presses none.
fn drop_focus(model: &mut Model) {
    if model.is_on_game_screen() {
        model.page.focus = None;
    }
}

/// Another game takes the screen.
fn switch_game(model: &mut Model, old: Option<LiveGame>, game: LiveGame) -> Vec<Effect> {
    model.toast.clear_notice();
    if !model.is_in_menu() && !model.is_on_game_screen() {
        model.tell(format!("The current game is now {}", game.title()));
    }
    model.cx.game = Some(game);
    model.cx.name_field_due = None;
    // A question about one game must not be answered for another.
    model.cx.dialog.take_if(|dialog| is_confirmation(dialog) || is_entry_field(dialog));
    leave_menu(model);
    drop_focus(model);
    match old.filter(|_| model.has_autoplay_job()) {
        Some(old) => model
            .cancel_job()
            .into_iter()
            .chain([Effect::Request(game_actions::pause(old.state.id))])
            .collect(),
        None => Vec::new(),
    }
}

fn is_confirmation(dialog: &Dialog) -> bool {
    matches!(dialog, Dialog::Question(Question::Confirm(_)))
}

fn is_entry_field(dialog: &Dialog) -> bool {
    matches!(dialog, Dialog::Name(field) if matches!(field.subject, NameOf::HighscoreEntry(_)))
}

/// Shows the game when somebody plays it from a shell or a second terminal. While a request is open, the change
/// may be older than the menu: Snake can take one more step before the pause reaches the daemon.
fn leave_menu(model: &mut Model) {
    let is_unfinished = model.cx.game.as_ref().is_some_and(|game| !game.is_over());
    if is_unfinished && model.is_in_menu() && model.cx.dialog.is_none() && model.open_requests == 0 {
        model.reset(Page::new(Play));
    }
}

/// Also tells what the move has achieved.
fn start_animation(model: &mut Model, game: &mut LiveGame, old: State, events: Vec<Event>) {
    let new = &game.state;
    if old.score <= new.best && new.best < new.score && new.best > 0 {
        model.tell("New best!");
    } else if let Some(message) = renderer(&new.view).event_message(&events) {
        // The message must not give away where the pawns will stop.
        let renderer = renderer(&new.view);
        let beats = if renderer.has_opponent() { renderer.beats(&events) } else { 0.0 };
        model.toast.tell(message, model.cx.now + beat(&model.cx.config).mul_f32(beats));
    }
    game.gain = new.score.checked_sub(old.score).filter(|&gain| gain > 0);
    game.last_move = LastMove { events, before: Some(old.view), at: model.cx.now };
}

fn forget_game(model: &mut Model) {
    model.cx.game = None;
    let needs_game = |page: &Page| page.is::<Play>() || page.is::<GameMenu>();
    if needs_game(&model.page) {
        model.reset(MainMenu::first_page());
    } else if model.history.iter().any(needs_game) {
        model.history = vec![MainMenu::first_page()];
    }
}
