//! The mistakes of the player's own games, one position at a time. A game that is played on from one exists only here.

use std::time::Duration;

use twenty48_shared::config::{Binding, Key};
use twenty48_shared::games::{Direction, Game, Move, Seed, Setup, View};
use twenty48_shared::protocol::{Exercise, Exercises, Feedback, call};

use super::text::{in_days, left_out, nothing_due};
use crate::draw::phrases::{blocked, capitalised, counted, title};
use crate::draw::text_layout::Align;
use crate::draw::{Extent, Rect, Scene, Style, Theme, renderer, text_layout};
use crate::local_time;
use crate::review;
use crate::review::screen::open_after_reviewing;
use crate::screen::action::{Action, Message};
use crate::screen::animation::LastMove;
use crate::screen::context::Context;
use crate::screen::effect::{Effect, Request};
use crate::screen::model::{Model, Screen};
use crate::screen::widgets::{Button, Canvas};

const PAGE: Extent = Extent::new(130, 44);
const PANEL_WIDTH: i32 = 30;
/// So many positions are dealt at a time.
const ROUND: usize = 10;
const BINDINGS: [(Binding, Direction); 4] = [
    (Binding::Left, Direction::Left),
    (Binding::Right, Direction::Right),
    (Binding::Up, Direction::Up),
    (Binding::Down, Direction::Down),
];

pub(crate) fn open(model: &mut Model) -> Vec<Effect> {
    if !model.cx.is_full_screen() {
        model.tell("Practice needs the full screen: 2048 practice");
        return Vec::new();
    }
    open_after_reviewing(
        model,
        call::Practice { progress: true, time_zone: Some(local_time::zone_name()) },
        |model, exercises| {
            model.warn_of_all(&exercises.warnings);
            Practice::new(exercises, model.cx.now)
        },
    )
}

/// Has the daemon grade a move in the position that is shown.
pub(crate) fn answer(model: &mut Model, step: Move) -> Vec<Effect> {
    let Some(practice) = model.screen::<Practice>() else { return Vec::new() };
    let Some(exercise) = practice.exercise().cloned() else { return Vec::new() };
    let legal = practice.legal();
    if !legal.contains(&step) {
        model.tell(capitalised(&blocked(Some(step), &legal)));
        return Vec::new();
    }
    model.toast.clear_notice();
    let call = call::PracticeAnswer {
        exercise: Some(Box::new(exercise)),
        step: Some(step),
        time_zone: Some(local_time::zone_name()),
    };
    let request = Request::new(call, move |model, feedback| {
        model.warn_of_all(&feedback.warnings);
        if let Some(practice) = model.screen_mut::<Practice>() {
            practice.show_feedback(step, feedback);
            model.page.focus = Some(0);
        }
        Vec::new()
    });
    request.into()
}

pub(crate) struct Practice {
    exercises: Exercises,
    /// Of the one that is shown. After the last of a round, the screen sums up.
    index: usize,
    round_start: usize,
    stage: Stage,
    /// The position, or the game that is played on from it.
    shown: Option<(Game, View)>,
    last_move: LastMove,
    /// For each first answer of this round, whether it was right.
    results: Vec<bool>,
}

enum Stage {
    Choosing,
    Answered(Move, Feedback),
    PlayingOn { moves: u64 },
}

impl Practice {
    pub(crate) fn new(exercises: Exercises, now: Duration) -> Self {
        let stage = Stage::Choosing;
        let last_move = LastMove::default();
        let mut practice =
            Self { exercises, index: 0, round_start: 0, stage, shown: None, last_move, results: Vec::new() };
        practice.begin(Stage::Choosing, now);
        practice
    }

    fn exercise(&self) -> Option<&Exercise> {
        self.exercises.due[..self.round_end()].get(self.index)
    }

    fn legal(&self) -> Vec<Move> {
        self.shown.as_ref().map_or(Vec::new(), |(game, _)| game.legal())
    }

    pub(crate) fn show_feedback(&mut self, step: Move, feedback: Feedback) {
        self.results.extend(feedback.again_in_days.map(|_| feedback.grade.is_none()));
        self.stage = Stage::Answered(step, feedback);
    }

    /// Goes back to the position. The time serves as a seed, so that each try has other tiles.
    fn begin(&mut self, stage: Stage, now: Duration) {
        let seed = Seed::from_bits(now.as_nanos() as u64);
        let setup =
            self.exercise().and_then(|one| Setup::from_view(&one.mistake.view, one.one_merge, seed).ok());
        self.shown = setup.map(|setup| (setup.start(), setup.start().view()));
        self.stage = stage;
        self.last_move = LastMove::default();
    }

    fn play(&mut self, step: Move, now: Duration) {
        let mut events = Vec::new();
        if let (Stage::PlayingOn { moves }, Some((game, view))) = (&mut self.stage, &mut self.shown)
            && game.play_into(step, &mut events)
        {
            *moves += 1;
            self.last_move = LastMove { events, before: Some(std::mem::replace(view, game.view())), at: now };
        }
    }

    /// What stands beside the board, the most important first.
    fn paragraphs(
        &self,
        Exercise { name, daily, mistake, .. }: &Exercise,
        theme: &Theme,
    ) -> Vec<(String, Style)> {
        let (headline, others) = match &self.stage {
            Stage::Choosing => ("What is the best move?".into(), vec![]),
            Stage::PlayingOn { moves } => {
                let is_over = self.shown.as_ref().is_some_and(|(game, _)| game.is_over());
                let headline = format!(
                    "{}: {}",
                    if is_over { "Game over" } else { "Playing on" },
                    counted(*moves, "move")
                );
                (headline, vec![Some("The tiles are fresh, and nothing of this is kept.".into())])
            }
            Stage::Answered(step, Feedback { grade, reason, better, again_in_days, .. }) => {
                let headline = match grade {
                    None if step == better => format!("Well done: {step} is best."),
                    None => format!("Well done: {step} is about as good as {better}."),
                    Some(grade) => capitalised(&format!(
                        "{step} is {}; {better} is better.",
                        review::text::a_grade(*grade)
                    )),
                };
                let explain = |step, reason: &Option<String>| {
                    reason.as_ref().map(|reason| capitalised(&format!("{step}: {reason}.")))
                };
                let played = review::text::with_chance(mistake.played, mistake.chance);
                let in_game = (*step != mistake.played).then(|| {
                    let why = explain(mistake.played, &mistake.reason).unwrap_or_default();
                    format!(
                        "In the game you played {played}, {}. {why}",
                        review::text::a_grade(mistake.grade)
                    )
                });
                let again = again_in_days.map(|days| format!("It comes back {}.", in_days(days.into())));
                (headline, vec![explain(*step, reason), in_game, again])
            }
        };
        let source = (format!("Move {} of {}", mistake.number, title(name, *daily)), theme.quiet());
        let others = others.into_iter().flatten().map(|text| (text, theme.text()));
        [(headline, theme.accent())].into_iter().chain(others).chain([source]).collect()
    }

    /// The index after the last position of this round.
    fn round_end(&self) -> usize {
        (self.round_start + ROUND).min(self.exercises.due.len())
    }

    fn summary(&self) -> Vec<String> {
        let right = self.results.iter().filter(|&&is_right| is_right).count();
        let result = match self.results.len() {
            _ if self.exercises.due.is_empty() => nothing_due(&self.exercises),
            0 => "You have skipped them all, so they stay due.".into(),
            all if right == all => format!("You got {right} of {all} right at the first try. Well done!"),
            all => format!(
                "You got {right} of {all} right at the first try. Those that you missed come back tomorrow."
            ),
        };
        let more = self.exercises.due.len() - self.round_end();
        let more = (more > 0).then(|| format!("Still due: {}.", counted(more as u64, "position")));
        [result].into_iter().chain(more).chain(left_out(&self.exercises)).collect()
    }

    /// The position, and the boards after the answer and after the better move. Beside a best answer stands the game's move.
    fn boards(&self, Exercise { mistake, one_merge, .. }: &Exercise) -> Option<Vec<(String, View)>> {
        let Stage::Answered(step, feedback) = &self.stage else { return None };
        let worse = if *step == feedback.better {
            (mistake.played, mistake.chance)
        } else {
            (*step, feedback.chance)
        };
        let after = [worse, (feedback.better, feedback.better_chance)]
            .map(|(step, chance)| review::text::board_after(&mistake.view, *one_merge, step, chance));
        Some(
            [Some(("The position".into(), mistake.view.clone()))]
                .into_iter()
                .chain(after)
                .flatten()
                .collect(),
        )
    }
}

impl Screen for Practice {
    fn buttons(&self, _: &Context) -> Vec<Button> {
        let next = |label| Button::new('n', label, Message::Select(self.index + 1));
        let retry = || Button::new('r', "retry", Message::Select(self.index));
        let mut buttons = match self.stage {
            _ if self.exercise().is_none() => {
                let has_more = self.index < self.exercises.due.len();
                Vec::from_iter(has_more.then(|| Button::new('n', "go on", Message::Select(self.index))))
            }
            Stage::Choosing => {
                let answer = |step: Move| Button::with_key(None, step.word(), Action::Answer(step));
                [next("skip")].into_iter().chain(self.legal().into_iter().map(answer)).collect()
            }
            Stage::Answered(..) => vec![next("next"), Button::new('p', "play on", Message::PlayOn), retry()],
            Stage::PlayingOn { .. } => {
                vec![next("next"), Button::new('p', "play on anew", Message::PlayOn), retry()]
            }
        };
        buttons.push(Button::back());
        buttons
    }

    fn shortcuts(&self, cx: &Context) -> Vec<(Key, Action)> {
        let action = |step| match self.stage {
            _ if self.exercise().is_none() => None,
            Stage::Choosing => Some(Action::Answer(step)),
            Stage::Answered(..) => None,
            Stage::PlayingOn { .. } => Some(Message::Move(step).into()),
        };
        let keys = BINDINGS.iter().flat_map(|&(binding, direction)| {
            cx.config.keys.keys(binding).iter().map(move |&key| (key, direction)).collect::<Vec<_>>()
        });
        keys.filter_map(|(key, direction)| Some((key, action(Move::Go(direction))?)))
            .chain([(Key::Char('q'), Action::Back)])
            .collect()
    }

    fn update(&mut self, message: Message, now: Duration) {
        match message {
            Message::Select(index) => {
                if self.exercise().is_none() {
                    self.round_start = index;
                    self.results.clear();
                }
                self.index = index;
                self.begin(Stage::Choosing, now);
            }
            Message::PlayOn => self.begin(Stage::PlayingOn { moves: 0 }, now),
            Message::Move(step) => self.play(step, now),
            Message::ChooseGame(..) | Message::TogglePlayback | Message::ChangeSpeed(_) => {}
        }
    }

    fn next_change(&self, cx: &Context) -> Option<Duration> {
        self.last_move.next_frame(&self.shown.as_ref()?.1, &cx.config, cx.now)
    }

    fn game<'a>(&'a self, _: &'a Context) -> Option<&'a View> {
        self.shown.as_ref().map(|(_, view)| view)
    }

    fn view(&self, canvas: &mut Canvas, cx: &Context) {
        let (Some(exercise), Some((game, view))) = (self.exercise(), &self.shown) else {
            let area = canvas.page("Practice", Extent::new(72, 20), &self.buttons(cx));
            return canvas.message(area, &self.summary().join("\n\n"));
        };
        let title = format!(
            "Practice {} of {}",
            self.index - self.round_start + 1,
            self.round_end() - self.round_start
        );
        let mut area = canvas.page(&title, PAGE, &self.buttons(cx));
        let theme = canvas.theme;
        let paragraphs = self.paragraphs(exercise, &theme);
        if let Some(boards) = self.boards(exercise) {
            let lines = paragraphs.iter().flat_map(|(text, style)| {
                text_layout::wrap(text, area.w).into_iter().map(move |line| (line, style))
            });
            let lines: Vec<_> = lines.collect();
            let mut text = area.take_bottom((lines.len() as i32).min(area.h / 2));
            for (line, &style) in lines {
                canvas.frame.label(text.take_top(1), &line, Align::Centre, style);
            }
            return canvas.boards(area, &boards, None);
        }
        let (board, mut panel, gap) = lay_out(area, view, &paragraphs[0].0, &theme);
        for (text, style) in paragraphs {
            if text_layout::wrap(&text, panel.w).len() as i32 > panel.h {
                break;
            }
            canvas.paragraph(&mut panel, &text, style);
            panel.take_top(gap);
        }
        let scene = self.last_move.scene(view, &theme, &cx.config, cx.now);
        if !canvas.preview(board, view, Scene { is_over: game.is_over(), ..scene }) {
            canvas.message(board, "The terminal is too small for this game.");
        }
    }
}

/// The board, the text beside or else below it, and the empty lines between paragraphs.
fn lay_out(mut area: Rect, view: &View, headline: &str, theme: &Theme) -> (Rect, Rect, i32) {
    match renderer(view).fit(Extent::new(area.w - PANEL_WIDTH - 2, area.h), theme) {
        Some(board) => {
            let mut both = area.centred(Extent::new(board.w + 2 + PANEL_WIDTH, board.h.max(16)));
            let board = both.take_left(board.w);
            both.take_left(2);
            (board, both, 1)
        }
        None => {
            let text = area.take_bottom((area.h / 3).max(text_layout::wrap(headline, area.w).len() as i32));
            (area, text, 0)
        }
    }
}
