//! All that the front end knows. The update changes it, and the view draws it.

use std::any::{Any, TypeId};
use std::time::Duration;

use twenty48_shared::coach::Position;
use twenty48_shared::config::{Config, Key};
use twenty48_shared::games::{Move, View};
use twenty48_shared::protocol::{Error, Progress};

use super::action::{Action, Message, Question};
use super::context::{Context, Dialog, Presentation};
use super::live_game::LiveGame;
use super::local_board::ScratchStart;
use super::toast::Toast;
use super::widgets::{Button, Canvas};
use crate::capabilities::Capabilities;
use crate::draw::{Extent, renderer};
use crate::terminal::KeyboardLayouts;

pub(crate) struct Model {
    pub(crate) cx: Context,
    pub(crate) page: Page,
    /// The pages that Esc goes back to.
    pub(crate) history: Vec<Page>,
    /// Whether the front end stays with its game, instead of following the current one.
    pub(crate) is_pinned: bool,
    pub(crate) toast: Toast,
    pub(crate) layouts: KeyboardLayouts,
    /// How many requests the daemon has not answered yet. Input waits meanwhile, so it never acts on an old state.
    pub(crate) open_requests: usize,
    pub(crate) job: Option<Job>,
    pub(crate) is_terminal_stalled: bool,
    /// The warnings about the game that have been shown.
    pub(crate) shown_warnings: Vec<String>,
    /// Whether lost focus may be all that pauses the game, so that a shell's move would start it.
    pub(crate) has_lost_focus: bool,
    /// Whether the last input was an Esc that opened the game menu.
    pub(crate) esc_opened_menu: bool,
    /// Whether the game was being played when the daemon was replaced. A new daemon has every game paused.
    pub(crate) resumes_after_reconnect: bool,
}

/// What the running job is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Job {
    /// A hint or a review.
    Coach,
    Autoplay,
    Preview,
}

/// A screen has its own state, and lists its buttons as data, which both the keys and its view use.
pub(crate) trait Screen: Any + Send {
    /// In the order in which the arrows go through them, and `view` draws them.
    fn buttons(&self, cx: &Context) -> Vec<Button>;

    fn view(&self, canvas: &mut Canvas, cx: &Context);

    fn role(&self) -> Role {
        Role::Other
    }

    /// The keys that have no button.
    fn shortcuts(&self, _cx: &Context) -> Vec<(Key, Action)> {
        Vec::new()
    }

    fn update(&mut self, _message: Message, _now: Duration) {}

    /// One that takes all keys until the screen no longer asks it.
    fn question(&self, _cx: &Context) -> Option<Question> {
        None
    }

    /// On a board of its own, the moves that it takes now.
    fn legal_moves(&self) -> Vec<Move> {
        Vec::new()
    }

    /// One of those. Returns what else is to be done about it.
    fn play(&mut self, _step: Move, _now: Duration) -> Option<Action> {
        None
    }

    /// What the scratch board opens with.
    fn scratch_start(&self) -> Option<ScratchStart> {
        None
    }

    /// The job that this screen waits for has come this far.
    fn show_progress(&mut self, _progress: Progress) {}

    /// The position whose chances it shows. They come to [`Context::hint`] a moment later.
    fn position_to_rate(&self) -> Option<Position> {
        None
    }

    /// Lets time pass.
    fn tick(&mut self, _now: Duration) {}

    /// When the screen next changes by itself.
    fn next_change(&self, _cx: &Context) -> Option<Duration> {
        None
    }

    /// The game whose colours the whole screen takes.
    fn game<'a>(&'a self, _cx: &'a Context) -> Option<&'a View> {
        None
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// The game is played on it.
    Game,
    /// It pauses the game, and gives way when somebody else plays that.
    Menu,
    /// It has a board of its own, which takes the arrows.
    Board,
    Other,
}

pub(crate) struct Page {
    pub(crate) screen: Box<dyn Screen>,
    /// The button that Enter presses.
    pub(crate) focus: Option<usize>,
}

impl Page {
    pub(crate) fn new(screen: impl Screen) -> Self {
        Self {
            focus: matches!(screen.role(), Role::Menu | Role::Other).then_some(0),
            screen: Box::new(screen),
        }
    }

    pub(crate) fn screen_type(&self) -> TypeId {
        (self.screen.as_ref() as &dyn Any).type_id()
    }

    pub(crate) fn is<S: Screen>(&self) -> bool {
        self.screen_type() == TypeId::of::<S>()
    }
}

impl Model {
    pub(crate) fn new(
        config: Config,
        terminal: Capabilities,
        presentation: Presentation,
        layouts: KeyboardLayouts,
        page: Page,
    ) -> Self {
        let cx = Context {
            config,
            terminal,
            presentation,
            extent: Extent::new(80, 24),
            now: Duration::ZERO,
            game: None,
            dialog: None,
            rated: None,
            name_field_due: None,
        };
        Self {
            cx,
            page,
            is_pinned: false,
            history: Vec::new(),
            toast: Toast::default(),
            layouts,
            open_requests: 0,
            job: None,
            is_terminal_stalled: false,
            shown_warnings: Vec::new(),
            has_lost_focus: false,
            esc_opened_menu: false,
            resumes_after_reconnect: false,
        }
    }

    /// The game, unless another screen or a dialog covers it.
    pub(crate) fn game_in_front(&self) -> Option<&LiveGame> {
        self.cx.game.as_ref().filter(|_| self.is_on_game_screen() && self.cx.dialog.is_none())
    }

    /// The open question. The one after a win is no dialog, because it follows from the game's status.
    pub(crate) fn question(&self) -> Option<Question> {
        match &self.cx.dialog {
            Some(Dialog::Question(question)) => Some(question.clone()),
            _ if !self.is_on_game_screen() => self.page.screen.question(&self.cx),
            _ => {
                let game = self.game_in_front().filter(|game| game.asks_to_keep_going())?;
                Some(Question::KeepGoing(renderer(&game.state.view).goal().unwrap_or_default()))
            }
        }
    }

    /// The screen in front, if it is of this type.
    pub(crate) fn screen<S: Screen>(&self) -> Option<&S> {
        (self.page.screen.as_ref() as &dyn Any).downcast_ref()
    }

    pub(crate) fn screen_mut<S: Screen>(&mut self) -> Option<&mut S> {
        (self.page.screen.as_mut() as &mut dyn Any).downcast_mut()
    }

    pub(crate) fn is_on_game_screen(&self) -> bool {
        self.page.screen.role() == Role::Game
    }

    pub(crate) fn is_in_menu(&self) -> bool {
        self.page.screen.role() == Role::Menu
    }

    /// Opens a screen over the present one.
    pub(crate) fn push(&mut self, screen: impl Screen) {
        self.toast.clear_notice();
        self.history.push(std::mem::replace(&mut self.page, Page::new(screen)));
    }

    /// Opens a screen in the place of one of the same type, or else over the present one.
    pub(crate) fn show<S: Screen>(&mut self, screen: S) {
        match self.screen_mut() {
            Some(shown) => *shown = screen,
            None => self.push(screen),
        }
    }

    /// Goes back, and returns the page that was closed. `None` if there is no page to go back to.
    pub(crate) fn pop(&mut self) -> Option<Page> {
        let page = self.history.pop()?;
        self.toast.clear_notice();
        Some(std::mem::replace(&mut self.page, page))
    }

    /// Shows a page with no dialog over it and no page to go back to.
    pub(crate) fn reset(&mut self, page: Page) {
        self.page = page;
        self.cx.dialog = None;
        self.history.clear();
    }

    pub(crate) fn has_autoplay_job(&self) -> bool {
        self.job == Some(Job::Autoplay)
    }

    /// Whether the coach plays the game on the screen, for this front end or for another client.
    pub(crate) fn is_watching_autoplay(&self) -> bool {
        let is_autoplaying =
            self.has_autoplay_job() || self.cx.game.as_ref().is_some_and(|game| game.details.auto);
        is_autoplaying && self.is_on_game_screen()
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

    /// For a list, which can have a warning for each of its lines. They would not fit on the screen.
    pub(crate) fn warn_of_first(&mut self, warnings: &[String]) {
        if let Some(warning) = warnings.first() {
            self.warn(warning);
        }
    }

    pub(crate) fn show_error(&mut self, Error { message, hint, .. }: Error) {
        self.warn(hint.map_or(message.clone(), |hint| format!("{message}; {hint}")));
    }

    /// When the screen next changes by itself.
    pub(crate) fn next_change(&self) -> Option<Duration> {
        let of_screen = self.page.screen.next_change(&self.cx);
        [self.toast.next_change(self.cx.now), self.cx.name_field_due, of_screen].into_iter().flatten().min()
    }
}
