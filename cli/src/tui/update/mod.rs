//! The update: a pure function that applies an event to the model, and returns what the runtime must do.

mod actions;
mod bests;
mod game_actions;
mod input;
mod jobs;
mod keymap;
mod learning;
mod name_input;
mod notifications;
mod replies;
#[cfg(test)]
mod tests;

use std::time::Duration;

use super::effect::{Effect, Request};
use super::event::{Event, Start};
use super::model::{Model, Page};
use super::screens::{Practice, Replay, Screen};
use super::toast::NEWS_TIME;

pub(super) fn update(model: &mut Model, event: Event) -> Vec<Effect> {
    // A pause that had no effect is tried again only when something else happens, and not in an endless loop.
    let may_pause = !matches!(event, Event::Tick(_) | Event::Answer(_));
    let mut effects = handle(model, event);
    model.open_requests += effects.iter().filter(|effect| matches!(effect, Effect::Request(_))).count();
    if may_pause && model.open_requests == 0 && !game_actions::is_game_visible(model) {
        let pause = game_actions::stop_clock(model);
        model.open_requests = pause.len();
        effects.extend(pause);
    }
    effects
}

fn handle(model: &mut Model, event: Event) -> Vec<Effect> {
    match event {
        Event::Tick(now) => tick(model, now),
        Event::Start(start) => return first_screen(model, start),
        Event::Input(input) => return input::take(model, input),
        Event::MouseDown => return input::mouse_down(model),
        Event::Click(action) => return input::click(model, action),
        Event::Swipe(direction) => return input::swipe(model, direction),
        Event::Resize(extent) => model.cx.extent = extent,
        Event::Stalled(is_stalled) => model.is_terminal_stalled = is_stalled,
        Event::SuspendSignal => return game_actions::suspend(model),
        Event::BackFromSuspend => return vec![Effect::Request(Request::SetAttached(true))],
        Event::Notification(notification) => return notifications::take(model, notification),
        Event::Reconnected => {
            model.resumes_after_reconnect = model.cx.game.as_ref().is_some_and(|game| game.is_playing());
        }
        Event::DaemonBusy => model.tell("Waiting for the daemon"),
        Event::Answer(answer) => return replies::take(model, answer),
        Event::JobProgress(progress) => jobs::show_progress(model, progress),
        Event::JobEnded(result) => return jobs::take_result(model, result),
        Event::Bests(game, splits) => bests::take(model, game, splits),
    }
    Vec::new()
}

fn first_screen(model: &mut Model, start: Start) -> Vec<Effect> {
    match (start, &model.cx.game) {
        (Start::Practice(exercises), _) => {
            model.reset(Page::new(Screen::Practice(Box::new(Practice::new(exercises, model.cx.now)))));
            Vec::new()
        }
        (Start::Replay(source), _) => {
            let replay = Replay::new(*source, None, None, model.cx.now);
            model.reset(Page::new(Screen::Replay(Box::new(replay))));
            Vec::new()
        }
        (_, None) => Vec::new(),
        (Start::GameOrMenu, Some(game)) if game.is_over() => Vec::new(),
        _ => {
            model.show_game();
            game_actions::resume_if_paused(model)
        }
    }
}

fn tick(model: &mut Model, now: Duration) {
    model.cx.now = now;
    model.toast.expire(now);
    if let Some(game) = model.cx.game.as_mut().filter(|game| game.last_move.at + NEWS_TIME <= now) {
        game.gain = None;
    }
    model.page.screen.component_mut().tick(now);
    if model.cx.name_field_due.take_if(|due| *due <= now).is_some() {
        name_input::open_entry_field(model);
    }
}
