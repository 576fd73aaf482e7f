//! The update: a pure function that applies an event to the model, and returns what the runtime must do.

mod actions;
mod ending_facts;
mod game_actions;
mod input;
mod keymap;
mod name_input;
mod notifications;
#[cfg(test)]
mod tests;

use std::time::Duration;

use twenty48_shared::protocol::{Error, ErrorCode};

use super::event::{Event, Start};
use super::screens::Play;
use crate::explore;
use crate::screen::effect::{Answer, Effect};
use crate::screen::model::{Job, Model, Page};
use crate::screen::toast::NOTICE_TIME;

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
    effects.extend(ending_facts::look_up(model));
    let wanted = model.page.screen.position_to_rate();
    if wanted.as_ref() != model.cx.rated.as_ref().map(|(position, _)| position) {
        model.cx.rated = wanted.map(|position| (position, None));
        effects.extend(wanted.map(Effect::Rate));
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
        Event::BackFromSuspend => return game_actions::set_attached(true).into(),
        Event::Notification(notification) => return notifications::take(model, notification),
        Event::Reconnected => {
            model.resumes_after_reconnect = model.cx.game.as_ref().is_some_and(|game| game.is_playing());
        }
        Event::DaemonBusy => model.tell("Waiting for the daemon"),
        Event::Answer(answer) => {
            model.open_requests = model.open_requests.saturating_sub(1);
            return answer.apply(model);
        }
        Event::JobProgress(progress) => model.page.screen.show_progress(progress),
        Event::JobEnded(answer) => return end_job(model, answer),
        Event::LookUpEnded(answer) => return answer.apply(model),
        Event::Rated(rated) => {
            if let Some((_, hint)) = model.cx.rated.as_mut().filter(|(wanted, _)| *wanted == rated.0) {
                *hint = Some(rated.1);
            }
        }
    }
    Vec::new()
}

fn first_screen(model: &mut Model, start: Start) -> Vec<Effect> {
    match (start, &model.cx.game) {
        (Start::Page { page, .. }, _) => {
            model.reset(page);
            explore::screen::assist_unless_asking(model)
        }
        (_, None) => Vec::new(),
        (Start::GameOrMenu, Some(game)) if game.is_over() => Vec::new(),
        _ => {
            model.reset(Page::new(Play));
            game_actions::resume_if_paused(model)
        }
    }
}

fn end_job(model: &mut Model, mut answer: Answer) -> Vec<Effect> {
    let job = model.job.take();
    // The advice in such an error is not for the player here: the main connection finds the next daemon.
    if answer.result.as_ref().is_err_and(|error| error.code == ErrorCode::NoDaemon) {
        let message = match job {
            Some(Job::Preview) => "The preview could not be loaded",
            _ => "The coach was interrupted",
        };
        answer.result = Err(Error::new(ErrorCode::Failed, message));
    }
    answer.apply(model)
}

fn tick(model: &mut Model, now: Duration) {
    model.cx.now = now;
    model.toast.expire(now);
    if let Some(game) = model.cx.game.as_mut().filter(|game| game.last_move.at + NOTICE_TIME <= now) {
        game.gain = None;
    }
    model.page.screen.tick(now);
    if model.cx.name_field_due.take_if(|due| *due <= now).is_some() {
        name_input::open_entry_field(model);
    }
}
