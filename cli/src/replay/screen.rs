//! A game played back. It runs on its own copy, so it changes no game.

use std::time::Duration;

use twenty48_shared::coach::Position;
use twenty48_shared::config::Key;
use twenty48_shared::games::View;
use twenty48_shared::protocol::{Entry, Findings, GameId, Progress, call};

use super::commentary::Commentary;
use super::source::ReplaySource;
use crate::draw::text_layout::{Align, width};
use crate::draw::{Extent, Rect, Scene, renderer};
use crate::review;
use crate::review::screen::ReviewScreen;
use crate::screen::action::{Action, Message};
use crate::screen::animation::LastMove;
use crate::screen::context::Context;
use crate::screen::effect::{Effect, Request};
use crate::screen::local_board::ScratchStart;
use crate::screen::model::{Job, Model, Screen};
use crate::screen::widgets::{Button, Canvas};
use crate::wrap_around::Side;

/// Moves a second.
const SPEEDS: [u32; 8] = [1, 2, 4, 8, 15, 30, 100, 500];
const FIRST_SPEED: usize = 2;
/// Faster than this, several moves share a frame.
const MAX_STEPS_A_SECOND: u32 = 50;
/// Faster than this, nobody can read the chances.
const MAX_RATED_A_SECOND: u32 = 4;
const PANEL_WIDTH: i32 = 20;

/// The replay stands after `at` moves, or else plays from the start.
pub(crate) fn open(model: &mut Model, game: GameId, at: Option<usize>) -> Vec<Effect> {
    if !model.cx.is_full_screen() {
        model.tell("A replay needs the full screen: 2048 replay");
        return Vec::new();
    }
    let request = Request::custom(
        call::Export { game: Some(game.into()) },
        |client, export, on_progress| ReplaySource::of_game(client, export.game, on_progress),
        move |model, source| {
            let findings = model.screen::<ReviewScreen>().map(|review| review.report.findings.clone());
            model.show(Replay::new(source, at, findings, model.cx.now));
            Vec::new()
        },
    );
    request.into()
}

/// Goes to the nearest mistake on that side, after a review if there has been none.
pub(crate) fn find_mistake(model: &mut Model, side: Side) -> Vec<Effect> {
    let now = model.cx.now;
    let Some(replay) = model.screen_mut::<Replay>() else { return Vec::new() };
    let position = replay.position();
    let Some(commentary) = &mut replay.commentary else { return Vec::new() };
    match commentary {
        Commentary::Unreviewed => {
            *commentary = Commentary::Reviewing(side, Progress::default());
            replay.next_step = None;
            let request = replay.review_request();
            return model.start_job(Job::Coach, request);
        }
        Commentary::Reviewing(wanted, _) => {
            *wanted = side;
            replay.next_step = None;
        }
        Commentary::Reviewed(_) => match commentary.nearest_entry(position, side) {
            Some(at) => {
                replay.update(Message::Select(at), now);
                model.toast.clear_notice();
            }
            None if side == Side::Next => model.tell("No mistake follows"),
            None => model.tell("No mistake came before"),
        },
    }
    Vec::new()
}

/// Gives the replay the review that it waits for. `None` if that has failed.
fn take_review(model: &mut Model, findings: Option<Findings>) -> Vec<Effect> {
    let commentary = model.screen_mut::<Replay>().and_then(|replay| replay.commentary.as_mut());
    let Some(commentary) = commentary else { return Vec::new() };
    let Commentary::Reviewing(side, _) = *commentary else { return Vec::new() };
    let count = findings.as_ref().map(|findings| findings.entries().len());
    *commentary = Commentary::new(findings);
    match count {
        Some(0) => model.tell(review::text::NO_MISTAKES),
        Some(_) => return find_mistake(model, side),
        None => {}
    }
    Vec::new()
}

/// The call that starts a new game from the position that is shown. If there is none, the player is told why.
pub(crate) fn branch(model: &mut Model) -> Option<call::Import> {
    let replay = model.screen::<Replay>()?;
    if replay.source.export.timeline.now().is_over() {
        model.tell("No move is left here. Go back a few moves first");
        return None;
    }
    Some(call::Import {
        text: replay.export_text(),
        branch: Some(replay.position()),
        ..call::Import::default()
    })
}

pub(crate) struct Replay {
    /// In its timeline, the moves that are still to come count as undone.
    source: ReplaySource,
    view: View,
    last_move: LastMove,
    /// Set while it plays.
    next_step: Option<Duration>,
    /// `None` in Snake, and in a game of the user's that may still be played to a score without help.
    commentary: Option<Commentary>,
    /// An index of `SPEEDS`.
    speed: usize,
}

impl Replay {
    /// Stands after `at` moves, or else plays from the start. `findings` are those of a review, if there has been one.
    pub(crate) fn new(
        mut source: ReplaySource,
        at: Option<usize>,
        findings: Option<Findings>,
        now: Duration,
    ) -> Self {
        source.export.timeline.seek(0);
        let start = source.export.timeline.now();
        let view = start.view();
        let commentary =
            (start.position().is_some() && source.unassisted().is_none()).then(|| Commentary::new(findings));
        let last_move = LastMove::default();
        let mut replay = Self { source, view, last_move, next_step: None, commentary, speed: FIRST_SPEED };
        replay.update(Message::Select(at.unwrap_or(0)), now);
        if at.is_none() {
            replay.update(Message::TogglePlayback, now);
        }
        replay
    }

    fn review_request(&self) -> Request {
        let request = match self.source.id() {
            Some(game) => Request::new(
                call::Review { game: Some(game.into()), progress: true, ..Default::default() },
                |model, review| take_review(model, Some(review.findings)),
            ),
            None => Request::custom(
                self.export_text(),
                |client, text, on_progress| {
                    let call =
                        call::ReviewExport { text: client.upload(&text)?, depth: None, progress: true };
                    client.call_with_progress(&call, on_progress)
                },
                |model, findings| take_review(model, Some(findings)),
            ),
        };
        request.on_error(|model, error| {
            model.show_error(error);
            take_review(model, None)
        })
    }

    /// How many moves have been shown.
    fn position(&self) -> usize {
        self.source.export.timeline.played().len()
    }

    /// The export of the whole game.
    fn export_text(&self) -> String {
        let mut whole = self.source.export.clone();
        whole.timeline.seek(self.length());
        whole.to_string()
    }

    fn length(&self) -> usize {
        self.position() + self.source.export.timeline.undone().len()
    }

    fn step_time(&self) -> Duration {
        Duration::from_secs(1) / SPEEDS[self.speed].min(MAX_STEPS_A_SECOND)
    }

    fn seek(&mut self, position: usize, now: Duration) {
        let timeline = &mut self.source.export.timeline;
        let mut events = Vec::new();
        if let Some(&step) = timeline.undone().first().filter(|_| position == timeline.played().len() + 1) {
            timeline.now().clone().play_into(step, &mut events);
        }
        timeline.seek(position);
        let before = std::mem::replace(&mut self.view, timeline.now().view());
        self.last_move = LastMove { events, before: Some(before), at: now };
    }
}

impl Screen for Replay {
    fn buttons(&self, _: &Context) -> Vec<Button> {
        let playback = [
            Button::new(
                ' ',
                if self.next_step.is_some() { "pause" } else { "play" },
                Message::TogglePlayback,
            ),
            Button::new(',', "prev", Message::Select(self.position().saturating_sub(1))),
            Button::new('.', "next", Message::Select(self.position() + 1)),
            Button::new('-', "slower", Message::ChangeSpeed(Side::Previous)),
            Button::new('+', "faster", Message::ChangeSpeed(Side::Next)),
        ];
        let mistakes = [
            Button::new('b', "prev mistake", Action::FindMistake(Side::Previous)),
            Button::new('m', "next mistake", Action::FindMistake(Side::Next)),
        ];
        let has_tiles = self.view.top_tile().is_some();
        let leaving = [
            if has_tiles { Button::explore() } else { Button::new('n', "keep as a game", Action::Branch) },
            Button::back(),
        ];
        playback
            .into_iter()
            .chain(mistakes.into_iter().filter(|_| self.commentary.is_some()))
            .chain(leaving)
            .collect()
    }

    fn shortcuts(&self, _: &Context) -> Vec<(Key, Action)> {
        let at = self.position();
        let tenth = (self.length() / 10).max(1);
        let messages = [
            (Key::Left, Message::Select(at.saturating_sub(1))),
            (Key::Right, Message::Select(at + 1)),
            (Key::PageUp, Message::Select(at.saturating_sub(tenth))),
            (Key::PageDown, Message::Select(at + tenth)),
            (Key::Home, Message::Select(0)),
            (Key::End, Message::Select(self.length())),
            (Key::Up, Message::ChangeSpeed(Side::Next)),
            (Key::Down, Message::ChangeSpeed(Side::Previous)),
        ];
        messages
            .into_iter()
            .map(|(key, message)| (key, message.into()))
            .chain([(Key::Char('q'), Action::Back)])
            .collect()
    }

    fn update(&mut self, message: Message, now: Duration) {
        match message {
            Message::TogglePlayback if self.next_step.is_some() => self.next_step = None,
            Message::TogglePlayback => {
                if self.position() == self.length() {
                    self.seek(0, now);
                }
                self.next_step = Some(now + self.step_time());
            }
            Message::Select(position) => {
                self.next_step = None;
                self.seek(position, now);
            }
            Message::Assisted => {
                self.source.export.assisted = true;
                self.commentary.get_or_insert(Commentary::Unreviewed);
            }
            Message::ChangeSpeed(Side::Next) => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Message::ChangeSpeed(Side::Previous) => self.speed = self.speed.saturating_sub(1),
            _ => {}
        }
    }

    fn show_progress(&mut self, progress: Progress) {
        if let Some(Commentary::Reviewing(_, shown)) = &mut self.commentary {
            *shown = progress;
        }
    }

    fn scratch_start(&self) -> Option<ScratchStart> {
        Some(self.source.scratch_start())
    }

    fn position_to_rate(&self) -> Option<Position> {
        let is_readable = self.next_step.is_none() || SPEEDS[self.speed] <= MAX_RATED_A_SECOND;
        self.source.export.timeline.now().position().filter(|_| is_readable && self.commentary.is_some())
    }

    fn tick(&mut self, now: Duration) {
        if self.next_step.is_some_and(|due| due <= now) {
            self.seek(self.position() + SPEEDS[self.speed].div_ceil(MAX_STEPS_A_SECOND) as usize, now);
            self.next_step = (self.position() < self.length()).then(|| now + self.step_time());
        }
    }

    fn next_change(&self, cx: &Context) -> Option<Duration> {
        self.next_step.into_iter().chain(self.last_move.next_frame(&self.view, &cx.config, cx.now)).min()
    }

    fn game<'a>(&'a self, _: &'a Context) -> Option<&'a View> {
        Some(&self.view)
    }

    fn view(&self, canvas: &mut Canvas, cx: &Context) {
        let theme = canvas.theme;
        let mut area = canvas.frame.area().inset(1, 0);
        let at = self.position();
        let length = self.length();
        let game = self.source.export.timeline.now();
        canvas.toolbar(&mut area, &self.buttons(cx));

        let commentary = self.commentary.as_ref();
        let headline = commentary.and_then(|commentary| commentary.headline(at));
        let shows_score = renderer(&self.view).has_score() && area.w >= 60;
        let score = if shows_score { format!("score {}  ", game.score()) } else { String::new() };
        let facts = format!("{score}move {at}/{length}  {}/s", SPEEDS[self.speed]);
        let is_crowded = headline.as_ref().is_some_and(|text| width(text) + width(&facts) >= area.w);
        let facts = if is_crowded { format!("{at}/{length}") } else { facts };
        canvas.pair(
            area.take_top(1),
            headline.as_ref().unwrap_or(&self.source.title),
            &facts,
            [theme.accent(), theme.text()],
        );
        draw_seek_bar(
            canvas,
            area.take_bottom(1),
            at,
            length,
            &commentary.map(Commentary::entries).unwrap_or_default(),
        );
        if let Some(commentary) = commentary
            && let Some(board) =
                renderer(&self.view).fit(Extent::new(area.w - PANEL_WIDTH - 2, area.h), &theme)
        {
            let mut both = area.centred(Extent::new(board.w + 2 + PANEL_WIDTH, board.h.max(14)));
            area = both.take_left(board.w);
            both.take_left(2);
            commentary.draw(
                canvas,
                both,
                game,
                cx.hint(),
                at,
                self.source.export.timeline.undone().first().copied(),
            );
        }
        let better = match commentary.and_then(|commentary| commentary.entry_at(at)) {
            Some(Entry::Mistake(mistake)) => Some(mistake.better),
            _ => None,
        };
        let scene = self.last_move.scene(&self.view, &theme, &cx.config, cx.now);
        if !canvas.preview(area, &self.view, Scene { choice: better, is_over: game.is_over(), ..scene }) {
            canvas.message(area, "The terminal is too small for this game.");
        }
    }
}

fn draw_seek_bar(canvas: &mut Canvas, line: Rect, at: usize, length: usize, entries: &[Entry]) {
    let theme = canvas.theme;
    let line = line.centred(Extent::new(120, 1));
    let last = (line.w - 1).max(1) as usize;
    let [gone, knob, ahead] = theme.glyphs.pick(["━", "●", "─"], ["=", "O", "-"]);
    let place = at * last / length.max(1);
    canvas.frame.label(line, &ahead.repeat(line.w.max(0) as usize), Align::Left, theme.quiet());
    canvas.frame.label(line, &(gone.repeat(place) + knob), Align::Left, theme.accent());
    for &entry in entries {
        let column = entry.number().saturating_sub(1).min(length) * last / length.max(1);
        if column != place {
            let mark = Rect { x: line.x + column as i32, w: line.w.min(1), ..line };
            canvas.frame.label(
                mark,
                review::text::mark(entry),
                Align::Left,
                review::plot::style(entry, &theme),
            );
        }
    }
    for column in 0..line.w {
        let seek = Message::Select((column as usize * length).div_ceil(last));
        canvas.clickable(Rect { x: line.x + column, w: 1, ..line }, seek);
    }
}
