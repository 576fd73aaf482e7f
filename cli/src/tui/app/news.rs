//! What the daemon reports.

use std::time::Duration;

use twenty48_shared::games::Event;
use twenty48_shared::protocol::{Error, GameId, Notification, State, Status, Update, call};

use super::App;
use super::errand::Task;
use crate::draw::look;
use crate::tui::model::{AFTERMATH, Dialog, Motion, Page, Screen, Shown, Subject};

impl App {
    /// Takes in every notification that has arrived. Each cuts the animation of the one before short.
    pub(in crate::tui) fn absorb(&mut self) -> Result<(), Error> {
        loop {
            let was_playing =
                self.model.game.as_ref().is_some_and(|game| game.state.status == Status::Playing);
            while let Some(notification) = self.client.next_notification() {
                match notification {
                    Notification::State(update) => self.take_update(*update),
                    Notification::Deleted(deleted) => {
                        self.lose_game(&format!("{} was deleted", deleted.name))
                    }
                    _ => {}
                }
            }
            // A new daemon has every game paused, which the player did not ask for.
            if !(std::mem::take(&mut self.client.has_reconnected) && was_playing) {
                return Ok(());
            }
            self.wake().or_else(|error| self.report(error))?;
        }
    }

    fn take_update(&mut self, Update { state, events, details, warnings }: Update) {
        if warnings != self.warned && !warnings.is_empty() {
            self.model.warn(warnings.join(". "));
        }
        self.warned = warnings;
        let (mut game, old) = (Shown::new(state, details), self.model.game.take());
        let is_other = old.as_ref().is_none_or(|old| old.state.id != game.state.id);
        let has_ended = game.is_over() && (is_other || old.as_ref().is_some_and(|old| !old.is_over()));
        let is_taken_up = is_other || old.as_ref().is_some_and(|old| is_taken_up(&old.state, &game.state));
        game.motion.since = self.model.now;
        if is_other {
            self.leave_game(old.as_ref().map(|old| old.state.id), &game.state);
        } else if has_ended && game.details.entry.is_some() {
            self.model.name_due = Some(self.model.now + AFTERMATH);
        }
        match old.filter(|_| !is_other) {
            Some(old) if old.state.rev == game.state.rev && !has_ended => {
                let since = if is_taken_up { self.model.now } else { old.motion.since };
                game = Shown {
                    state: game.state,
                    details: game.details,
                    motion: Motion { since, ..old.motion },
                    ..old
                };
            }
            Some(old) if !events.is_empty() => self.celebrate(&mut game, old.state, events),
            _ => {}
        }
        game.starts_at = self.model.now + Duration::from_millis(game.details.countdown_ms);
        let is_over = game.is_over();
        self.model.game = Some(game);

        // A question about one game must not be answered for another.
        let is_stale = |dialog: &mut Dialog| match dialog {
            Dialog::Confirm(_) => is_other || has_ended,
            Dialog::Prompt(prompt) => matches!(prompt.subject, Subject::Entry(_)) && (is_other || !is_over),
            _ => false,
        };
        self.model.dialog.take_if(is_stale);
        let is_in_menu = matches!(self.model.page.screen, Screen::MainMenu | Screen::GameMenu)
            && self.model.dialog.is_none();
        if is_in_menu && is_taken_up && !is_over {
            // Someone plays from a shell or a second terminal, and the screen shows it.
            self.model.reset(Screen::Play);
        } else if has_ended || !is_over {
            self.focus_ending();
        }
    }

    /// Another game takes the screen.
    fn leave_game(&mut self, old: Option<GameId>, new: &State) {
        self.model.hush();
        self.model.name_due = None;
        if self.errand.take_if(|errand| errand.task == Task::Auto).is_some() {
            // If the daemon has gone, so has the autoplay.
            let _ = self.client.call_or_drop(&call::Pause { game: old.map(Into::into) });
        }
        if !matches!(self.model.page.screen, Screen::Play | Screen::MainMenu | Screen::GameMenu) {
            self.model.tell(format!("The current game is now {}", new.name));
        }
    }

    /// Starts a move's animation, and tells what it achieved.
    fn celebrate(&mut self, game: &mut Shown, old: State, events: Vec<Event>) {
        let new = &game.state;
        if old.score <= new.best && new.best < new.score && new.best > 0 {
            self.model.tell("New best!");
        } else if let Some(news) = look(&new.view).news(&events) {
            self.model.tell(news);
        }
        game.gain = new.score.checked_sub(old.score).filter(|&gain| gain > 0);
        game.motion = Motion { events, before: Some(old.view), since: self.model.now };
    }

    /// At the end Enter goes to the name. During play, and without a name, it presses nothing.
    pub(super) fn focus_ending(&mut self) {
        if matches!(self.model.page.screen, Screen::Play) {
            self.model.page.focus =
                self.model.game.as_ref().and_then(|game| game.details.entry.as_ref()).map(|_| 0);
        }
    }

    fn lose_game(&mut self, news: &str) {
        self.model.game = None;
        self.model.tell(news);
        let needs_game = |screen: &Screen| matches!(screen, Screen::Play | Screen::GameMenu);
        if needs_game(&self.model.page.screen) {
            self.model.reset(Screen::MainMenu);
        } else if self.model.under.iter().any(|page| needs_game(&page.screen)) {
            self.model.under = vec![Page::new(Screen::MainMenu)];
        }
    }
}

fn is_taken_up(old: &State, new: &State) -> bool {
    new.status != Status::Paused && (old.rev != new.rev || old.status == Status::Paused)
}
