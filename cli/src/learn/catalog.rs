//! The lessons and drills. Each is a file `cli/learn/NUMBER-NAME.toml`, and the numbers give their order.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;
use twenty48_shared::games::{ClassicView, Goal, Matrix, Move, View};
use twenty48_shared::protocol::{LessonName, Tally};

use crate::screen::action::Destination;
use crate::screen::widgets::Button;

/// The name of each file, without its ending, and its text.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/lessons.rs"));

/// A test sees to it that no file is left out for a fault.
pub(crate) static CATALOG: LazyLock<Vec<Unit>> =
    LazyLock::new(|| FILES.iter().filter_map(|file| read(file).ok()).collect());

/// A lesson or a drill.
#[derive(Debug, PartialEq)]
pub(crate) struct Unit {
    pub(crate) name: LessonName,
    pub(crate) title: String,
    /// A sentence or two.
    pub(crate) text: String,
    pub(crate) body: Body,
}

#[derive(Deserialize)]
struct File {
    title: String,
    text: String,
    #[serde(flatten)]
    body: Body,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Body {
    Lesson {
        positions: Vec<Task>,
    },
    /// The goal is to be made from this board.
    Drill(ClassicView),
}

/// One position of a lesson.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Task {
    board: Matrix,
    pub(crate) task: String,
    /// The first is the one that a wrong move is compared with.
    pub(crate) right: Vec<Move>,
    /// It is shown after a right move.
    pub(crate) why: String,
    /// What is wrong with a move, where the coach's reason would miss the point.
    #[serde(default)]
    pub(crate) wrong: BTreeMap<String, String>,
}

fn read((file_name, text): &(&str, &str)) -> Result<Unit, Box<dyn std::error::Error>> {
    let File { title, text, body } = toml_edit::de::from_str(text)?;
    let name =
        file_name.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == '-').parse()?;
    Ok(Unit { name, title, text, body })
}

impl Task {
    pub(crate) fn view(&self) -> View {
        View::Classic(ClassicView { goal: Goal::default(), board: self.board.clone() })
    }
}

impl Unit {
    pub(crate) fn kind(&self) -> &'static str {
        match self.body {
            Body::Lesson { .. } => "lesson",
            Body::Drill(_) => "drill",
        }
    }

    pub(crate) fn first_view(&self) -> Option<View> {
        match &self.body {
            Body::Lesson { positions } => positions.first().map(Task::view),
            Body::Drill(view) => Some(View::Classic(view.clone())),
        }
    }

    /// `done`, or for a drill `2 of 5`. Empty if it has not been tried.
    pub(crate) fn progress(&self, Tally { tries, successes }: Tally) -> String {
        match self.body {
            Body::Lesson { .. } if successes > 0 => "done".into(),
            Body::Drill(_) if tries > 0 => format!("{successes} of {tries}"),
            _ => String::new(),
        }
    }

    /// `None` after the last.
    pub(crate) fn next_button(&self) -> Option<Button> {
        let index = CATALOG.iter().position(|unit| unit == self)? + 1;
        Some(Button::enter(format!("next: {}", CATALOG.get(index)?.title), Destination::Unit(index)))
    }
}

#[cfg(test)]
mod tests {
    use twenty48_shared::coach::{Coach, Depth};
    use twenty48_shared::games::{Game, Seed, Setup};
    use twenty48_shared::review::Hinter;

    use super::*;

    fn start(view: &View, seed: u64) -> Game {
        Setup::from_view(view, false, Seed::from_bits(seed)).unwrap().start()
    }

    #[test]
    fn every_file_is_read_and_has_a_name_of_its_own() {
        FILES.iter().for_each(|file| drop(read(file).unwrap_or_else(|error| panic!("{}: {error}", file.0))));
        let names = std::collections::BTreeSet::from_iter(CATALOG.iter().map(|unit| unit.name.to_string()));
        assert!(names.len() == FILES.len() && !names.contains("practice"), "{names:?}");
    }

    #[test]
    fn a_right_answer_never_has_a_clearly_lower_chance_than_another_and_some_move_is_wrong() {
        let mut coach = Hinter::new(Depth::default());
        for unit in CATALOG.iter() {
            let Body::Lesson { positions } = &unit.body else { continue };
            assert!(positions.len() >= 2, "{}", unit.name);
            for task in positions {
                let hint = coach.hint(start(&task.view(), 1).position(), true);
                let is_good = |step: &Move| {
                    hint.ratings.iter().any(|one| one.rated.step == *step && hint.is_as_good(one))
                };
                assert!(task.right.iter().all(is_good), "{}: {hint:?}", task.task);
                let is_wrong = |word: &String| {
                    hint.ratings
                        .iter()
                        .any(|one| one.rated.step.word() == word && !task.right.contains(&one.rated.step))
                };
                assert!(task.wrong.keys().all(is_wrong), "{}", task.task);
                assert!((1..hint.ratings.len()).contains(&task.right.len()), "{}", task.task);
            }
        }
    }

    #[test]
    fn every_drill_takes_some_moves_and_the_coach_makes_it_in_most_deals() {
        let mut coach = Coach::new(Depth::default());
        for unit in CATALOG.iter() {
            let Body::Drill(view) = &unit.body else { continue };
            let mut makes_it = |seed| {
                let (mut game, mut moves) = (start(&View::Classic(view.clone()), seed), 0);
                while let Some(advice) = coach.advise(&game.position().unwrap()).filter(|_| !game.has_won()) {
                    moves += usize::from(game.play(advice.best));
                }
                game.has_won() && moves >= 15
            };
            assert!((1..=5).filter(|&seed| makes_it(seed)).count() >= 3, "{}", unit.name);
        }
    }
}
