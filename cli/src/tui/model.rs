//! All that the front end knows. The update changes it, and the view draws it.

use std::time::Duration;

use twenty48_shared::config::Config;
use twenty48_shared::protocol::Error;

use super::action::Question;
use super::context::{Context, Dialog, Presentation};
use super::effect::{Effect, Job};
use super::live_game::LiveGame;
use super::screens::{MainMenu, Play, Screen};
use super::terminal::KeyboardLayouts;
use super::toast::Toast;
use crate::capabilities::Capabilities;
use crate::draw::{Extent, renderer};

pub(crate) struct Model {
    pub(crate) cx: Context,
    pub(crate) page: Page,
    /// The pages that Esc goes back to.
    pub(crate) history: Vec<Page>,
    pub(crate) toast: Toast,
    pub(crate) layouts: KeyboardLayouts,
    /// How many requests the daemon has not answered yet. Input waits meanwhile, so it never acts on an old state.
    pub(crate) open_requests: usize,
    pub(crate) job: Option<Job>,
    pub(crate) is_terminal_stalled: bool,
    /// The warnings about the game that have been shown.
    pub(crate) shown_warnings: Vec<String>,
    /// Whether the last input was an Esc that opened the game menu.
    pub(crate) esc_opened_menu: bool,
    /// Whether the game was being played when the daemon was replaced. A new daemon has every game paused.
    pub(crate) resumes_after_reconnect: bool,
}

pub(crate) struct Page {
    pub(crate) screen: Screen,
    /// The button that Enter presses.
    pub(crate) focus: Option<usize>,
}

impl Page {
    pub(crate) fn new(screen: Screen) -> Self {
        Self { focus: (!matches!(screen, Screen::Play(_))).then_some(0), screen }
    }

    pub(crate) fn first() -> Self {
        Self::new(Screen::MainMenu(MainMenu { can_go_back: false }))
    }
}

impl Model {
    pub(crate) fn new(
        config: Config,
        terminal: Capabilities,
        presentation: Presentation,
        layouts: KeyboardLayouts,
    ) -> Self {
        let cx = Context {
            config,
            terminal,
            presentation,
            extent: Extent::new(80, 24),
            now: Duration::ZERO,
            game: None,
            dialog: None,
            name_field_due: None,
        };
        Self {
            cx,
            page: Page::first(),
            history: Vec::new(),
            toast: Toast::default(),
            layouts,
            open_requests: 0,
            job: None,
            is_terminal_stalled: false,
            shown_warnings: Vec::new(),
            esc_opened_menu: false,
            resumes_after_reconnect: false,
        }
    }

    /// The game, unless another screen or a dialog covers it.
    pub(crate) fn game_in_front(&self) -> Option<&LiveGame> {
        self.cx
            .game
            .as_ref()
            .filter(|_| matches!(self.page.screen, Screen::Play(_)) && self.cx.dialog.is_none())
    }

    /// The open question. The one after a win is no dialog, because it follows from the game's status.
    pub(crate) fn question(&self) -> Option<Question> {
        match &self.cx.dialog {
            Some(Dialog::Question(question)) => Some(question.clone()),
            _ => {
                let game = self.game_in_front().filter(|game| game.asks_to_keep_going())?;
                Some(Question::KeepGoing(renderer(&game.state.view).goal().unwrap_or_default()))
            }
        }
    }

    /// Opens a screen over the present one.
    pub(crate) fn push(&mut self, screen: Screen) {
        self.toast.clear_news();
        self.history.push(std::mem::replace(&mut self.page, Page::new(screen)));
    }

    /// Shows a page with no dialog over it and no page to go back to.
    pub(crate) fn reset(&mut self, page: Page) {
        (self.page, self.cx.dialog) = (page, None);
        self.history.clear();
    }

    pub(crate) fn show_game(&mut self) {
        self.reset(Page::new(Screen::Play(Play)));
    }

    pub(crate) fn start_job(&mut self, job: Job) -> Vec<Effect> {
        self.job = Some(job.clone());
        vec![Effect::StartJob(job)]
    }

    pub(crate) fn cancel_job(&mut self) -> Vec<Effect> {
        self.job.take().map(|_| Effect::CancelJob).into_iter().collect()
    }

    pub(crate) fn has_autoplay_job(&self) -> bool {
        matches!(self.job, Some(Job::Autoplay { .. }))
    }

    /// Whether the coach plays the game on the screen, for this front end or for another client.
    pub(crate) fn is_watching_autoplay(&self) -> bool {
        let is_autoplaying =
            self.has_autoplay_job() || self.cx.game.as_ref().is_some_and(|game| game.details.auto);
        is_autoplaying && matches!(self.page.screen, Screen::Play(_))
    }

    pub(crate) fn tell(&mut self, text: impl Into<String>) {
        self.toast.tell(text.into(), self.cx.now);
    }

    pub(crate) fn warn(&mut self, text: impl Into<String>) {
        self.toast.warn(text.into(), self.cx.now);
    }

    pub(crate) fn warn_of_all(&mut self, warnings: &[String]) {
        if !warnings.is_empty() {
            self.warn(warnings.join(". "));
        }
    }

    pub(crate) fn show_error(&mut self, Error { message, hint, .. }: Error) {
        self.warn(hint.map_or(message.clone(), |hint| format!("{message}; {hint}")));
    }

    /// When the screen next changes by itself.
    pub(crate) fn next_change(&self) -> Option<Duration> {
        let of_screen = self.page.screen.component().next_change(&self.cx);
        [self.toast.next_change(self.cx.now), self.cx.name_field_due, of_screen].into_iter().flatten().min()
    }

    /// The heat at which the reactor hums, if it does.
    pub(crate) fn hum(&self) -> Option<f32> {
        self.game_in_front().and_then(|_| Play::hum(&self.cx))
    }
}
