//! A lesson: a few positions, in each of which only a right move stays.

use std::time::Duration;

use twenty48_shared::coach::Position;
use twenty48_shared::games::{Move, View};
use twenty48_shared::review::{Hint, Reason};

use super::board::Course;
use super::catalog::{Task, Unit};
use crate::draw::{Style, Theme, phrases};
use crate::screen::action::{Action, Message};
use crate::screen::context::Context;
use crate::screen::local_board::LocalBoard;
use crate::screen::widgets::Button;

pub(crate) struct Lesson {
    unit: &'static Unit,
    tasks: &'static [Task],
    index: usize,
    board: LocalBoard,
    answer: Option<Move>,
}

impl Lesson {
    pub(crate) fn new(unit: &'static Unit, tasks: &'static [Task], index: usize) -> Option<Self> {
        Some(Self {
            unit,
            tasks,
            index,
            board: LocalBoard::new(&tasks.get(index)?.view(), false)?,
            answer: None,
        })
    }

    fn task(&self) -> &Task {
        &self.tasks[self.index]
    }

    fn is_solved(&self) -> bool {
        self.answer.is_some_and(|step| self.task().right.contains(&step))
    }

    fn is_last(&self) -> bool {
        self.index + 1 == self.tasks.len()
    }

    /// The fact against a wrong move, and both chances if they differ.
    fn objection(&self, wrong: Move, hint: &Hint) -> Option<String> {
        let rated = |step| hint.ratings.iter().find(|one| one.rated.step == step);
        let (wrong, right) = rated(wrong).zip(rated(*self.task().right.first()?))?;
        let by_coach = || Some(Reason::find(&self.board.game.position()?, wrong, right)?.fault);
        let fault = self.task().wrong.get(wrong.rated.step.word()).cloned().or_else(by_coach);
        let fault = fault.unwrap_or_else(|| "is not what the task asks for".into());
        let chances = if hint.is_as_good(wrong) {
            String::new()
        } else {
            format!(" Chances to last: {}.", phrases::chances([wrong, right]))
        };
        Some(format!("{}: {fault}.{chances}", phrases::capitalised(wrong.rated.step.word())))
    }
}

impl Course for Lesson {
    fn title(&self) -> String {
        format!("{}, {} of {}", self.unit.title, self.index + 1, self.tasks.len())
    }

    fn board(&self) -> Option<&LocalBoard> {
        Some(&self.board)
    }

    fn paragraphs(&self, cx: &Context, theme: &Theme) -> Vec<(String, Style)> {
        let task = self.task();
        let paragraphs = match self.answer {
            _ if self.is_solved() => {
                let praise = if self.is_last() { "Well done. That was the lesson!" } else { "Well done." };
                vec![(praise.into(), theme.accent()), (task.why.clone(), theme.text())]
            }
            Some(wrong) => {
                let objection = cx.hint().and_then(|hint| self.objection(wrong, hint)).unwrap_or_default();
                vec![(task.task.clone(), theme.accent()), (format!("Taken back. {objection}"), theme.text())]
            }
            None => vec![(task.task.clone(), theme.accent())],
        };
        let style = if self.index == 0 && self.answer.is_none() { theme.text() } else { theme.quiet() };
        paragraphs.into_iter().chain([(self.unit.text.clone(), style)]).collect()
    }

    fn buttons(&self, _: &Context) -> Vec<Button> {
        let next = if self.is_last() {
            self.unit.next_button()
        } else {
            Some(Button::enter("next", Message::Select(self.index + 1)))
        };
        Vec::from_iter(next.filter(|_| self.is_solved()))
    }

    fn takes_moves(&self) -> bool {
        !self.is_solved()
    }

    fn play(&mut self, step: Move, now: Duration) -> Option<Action> {
        self.answer = Some(step);
        if self.is_solved() {
            self.board.play(step, now);
        }
        (self.is_solved() && self.is_last()).then(|| Action::Count {
            name: self.unit.name.clone(),
            tried: true,
            succeeded: true,
        })
    }

    fn update(&mut self, message: Message) {
        if let Message::Select(index) = message
            && let Some(next) = Self::new(self.unit, self.tasks, index)
        {
            *self = next;
        }
    }

    fn view_to_explore(&self) -> Option<View> {
        Some(self.task().view())
    }

    fn position_to_rate(&self) -> Option<Position> {
        self.board.game.position().filter(|_| !self.is_solved())
    }
}
