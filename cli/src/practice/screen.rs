//! The mistakes of the player's own games, one position at a time.

use std::time::Duration;

use twenty48_shared::games::{Move, View};
use twenty48_shared::protocol::{Exercise, Exercises, Feedback, call};

use super::text::{in_days, left_out, nothing_due};
use crate::draw::phrases::{capitalised, counted, title};
use crate::draw::{Style, Theme};
use crate::learn::board::{Course, CourseScreen};
use crate::local_time;
use crate::review::screen::open_after_reviewing;
use crate::review::text::{a_grade, board_after, with_chance};
use crate::screen::action::{Action, Message};
use crate::screen::context::Context;
use crate::screen::effect::{Effect, Request};
use crate::screen::local_board::LocalBoard;
use crate::screen::model::Model;
use crate::screen::widgets::Button;

/// So many positions are dealt at a time.
const ROUND: usize = 10;

pub(crate) fn open(model: &mut Model) -> Vec<Effect> {
    if !model.cx.is_full_screen() {
        model.tell("Practice needs the full screen: 2048 practice");
        return Vec::new();
    }
    let call = call::Practice { progress: true, time_zone: Some(local_time::zone_name()) };
    open_after_reviewing(model, call, |model, exercises| {
        model.warn_of_all(&exercises.warnings);
        CourseScreen(Practice::new(exercises))
    })
}

/// The daemon also sets when the position comes back.
pub(crate) fn grade(exercise: Box<Exercise>, step: Move) -> Request {
    let call = call::PracticeAnswer {
        exercise: Some(exercise),
        step: Some(step),
        time_zone: Some(local_time::zone_name()),
    };
    Request::new(call, move |model, feedback| {
        model.warn_of_all(&feedback.warnings);
        if let Some(CourseScreen(practice)) = model.screen_mut::<CourseScreen<Practice>>() {
            practice.show_feedback(step, feedback);
        }
        Vec::new()
    })
}

pub(crate) struct Practice {
    exercises: Exercises,
    /// Of the one that is shown. After the last of a round, the screen sums up.
    index: usize,
    round_start: usize,
    board: Option<LocalBoard>,
    answer: Option<(Move, Feedback)>,
    /// For each first answer of this round, whether it was right.
    results: Vec<bool>,
}

impl Practice {
    pub(crate) fn new(exercises: Exercises) -> Self {
        let mut practice =
            Self { exercises, index: 0, round_start: 0, board: None, answer: None, results: Vec::new() };
        practice.update(Message::Select(0));
        practice
    }

    /// The index after the last position of this round.
    fn round_end(&self) -> usize {
        (self.round_start + ROUND).min(self.exercises.due.len())
    }

    fn exercise(&self) -> Option<&Exercise> {
        self.exercises.due[..self.round_end()].get(self.index)
    }

    pub(crate) fn show_feedback(&mut self, step: Move, feedback: Feedback) {
        self.results.extend(feedback.again_in_days.map(|_| feedback.grade.is_none()));
        self.answer = Some((step, feedback));
    }

    /// The headline, and what follows it.
    fn verdict(&self, Exercise { mistake, .. }: &Exercise) -> (String, Vec<String>) {
        let Some((step, Feedback { grade, reason, better, again_in_days, .. })) = &self.answer else {
            return ("What is the best move?".into(), Vec::new());
        };
        let headline = match grade {
            None if step == better => format!("Well done: {step} is best."),
            None => format!("Well done: {step} is about as good as {better}."),
            Some(grade) => capitalised(&format!("{step} is {}; {better} is better.", a_grade(*grade))),
        };
        let explain = |step, reason: &Option<String>| {
            reason.as_ref().map(|reason| capitalised(&format!("{step}: {reason}.")))
        };
        let in_game = (*step != mistake.played).then(|| {
            let played = with_chance(mistake.played, mistake.chance);
            let why = explain(mistake.played, &mistake.reason).unwrap_or_default();
            format!("In the game you played {played}, {}. {why}", a_grade(mistake.grade))
        });
        let again = again_in_days.map(|days| format!("It comes back {}.", in_days(days.into())));
        (headline, [explain(*step, reason), in_game, again].into_iter().flatten().collect())
    }

    /// The same at the end of a round.
    fn summary(&self) -> (String, Vec<String>) {
        let right = self.results.iter().filter(|&&is_right| is_right).count();
        let headline = match self.results.len() {
            _ if self.exercises.due.is_empty() => nothing_due(&self.exercises),
            0 => "You have skipped them all, so they stay due.".into(),
            all => format!("You got {right} of {all} right at the first try."),
        };
        let missed = (right < self.results.len()).then(|| "What you missed comes back tomorrow.".into());
        let more = self.exercises.due.len() - self.round_end();
        let more = (more > 0).then(|| format!("Still due: {}.", counted(more as u64, "position")));
        (headline, missed.into_iter().chain(more).collect())
    }
}

impl Course for Practice {
    fn title(&self) -> String {
        match self.exercise() {
            Some(_) => format!(
                "Practice {} of {}",
                self.index - self.round_start + 1,
                self.round_end() - self.round_start
            ),
            None => "Practice".into(),
        }
    }

    fn board(&self) -> Option<&LocalBoard> {
        self.board.as_ref()
    }

    fn paragraphs(&self, _: &Context, theme: &Theme) -> Vec<(String, Style)> {
        let ((headline, others), remarks) = match self.exercise() {
            Some(one) => (
                self.verdict(one),
                vec![format!("Move {} of {}", one.mistake.number, title(&one.name, one.daily))],
            ),
            None => (self.summary(), left_out(&self.exercises)),
        };
        let others = others.into_iter().map(|text| (text, theme.text()));
        let remarks = remarks.into_iter().map(|text| (text, theme.quiet()));
        [(headline, theme.accent())].into_iter().chain(others).chain(remarks).collect()
    }

    fn buttons(&self, cx: &Context) -> Vec<Button> {
        let (this, next) = (Message::Select(self.index), Message::Select(self.index + 1));
        match (self.exercise(), &self.answer) {
            (None, _) => {
                Vec::from_iter((self.index < self.exercises.due.len()).then(|| Button::enter("go on", this)))
            }
            (_, None) => vec![Button::new('.', "next", next)],
            (_, Some(_)) => vec![Button::enter("next", next), Button::undo(&cx.config, this)],
        }
    }

    fn takes_moves(&self) -> bool {
        self.answer.is_none()
    }

    fn play(&mut self, step: Move, _: Duration) -> Option<Action> {
        Some(Action::Grade(Box::new(self.exercise()?.clone()), step))
    }

    fn update(&mut self, message: Message) {
        let Message::Select(index) = message else { return };
        if self.exercise().is_none() {
            self.round_start = index;
            self.results.clear();
        }
        self.index = index;
        self.answer = None;
        self.board = self.exercise().and_then(|one| LocalBoard::new(&one.mistake.view, one.one_merge));
    }

    /// The position, and the boards after the answer and after the better move. Beside a best answer stands the game's move.
    fn comparison(&self) -> Vec<(String, View)> {
        let Some((Exercise { mistake, one_merge, .. }, (step, feedback))) =
            self.exercise().zip(self.answer.as_ref())
        else {
            return Vec::new();
        };
        let worse = if *step == feedback.better {
            (mistake.played, mistake.chance)
        } else {
            (*step, feedback.chance)
        };
        let after = [worse, (feedback.better, feedback.better_chance)]
            .map(|(step, chance)| board_after(&mistake.view, *one_merge, step, chance));
        [Some(("The position".into(), mistake.view.clone()))].into_iter().chain(after).flatten().collect()
    }
}
