//! Reviews, the mistakes in a replay, and practice.

use twenty48_shared::games::Move;
use twenty48_shared::protocol::Mistake;

use crate::draw::{phrases, review_text};
use crate::tui::effect::{Effect, Job, Request};
use crate::tui::model::Model;
use crate::tui::screens::{ReviewProgress, Screen};
use crate::wrap_around::Side;

/// Shows the progress of a job whose result then takes its place.
pub(super) fn await_job(model: &mut Model, job: Job) -> Vec<Effect> {
    model.cx.dialog = None;
    model.push(Screen::ReviewProgress(ReviewProgress::default()));
    model.start_job(job)
}

pub(super) fn find_mistake(model: &mut Model, side: Side) -> Vec<Effect> {
    let Screen::Replay(replay) = &mut model.page.screen else { return Vec::new() };
    match replay.await_review(side) {
        Some(job) if model.job.as_ref() != Some(&job) => return model.start_job(job),
        Some(_) => {}
        None if replay.go_to_mistake(side, model.cx.now) => model.toast.clear_news(),
        None => model.tell(if side == Side::Next { "No mistake follows" } else { "No mistake came before" }),
    }
    Vec::new()
}

/// Gives a replay the review that it waits for. `None` if that has failed.
pub(super) fn take_mistakes(model: &mut Model, mistakes: Option<Vec<Mistake>>) -> Vec<Effect> {
    let Screen::Replay(replay) = &mut model.page.screen else { return Vec::new() };
    match (mistakes.as_ref().map(Vec::len), replay.take_review(mistakes)) {
        (Some(0), Some(_)) => model.tell(review_text::NO_MISTAKES),
        (Some(_), Some(side)) => return find_mistake(model, side),
        _ => {}
    }
    Vec::new()
}

pub(super) fn answer(model: &mut Model, step: Move) -> Vec<Effect> {
    let Screen::Practice(practice) = &model.page.screen else { return Vec::new() };
    let (exercise, legal) = (practice.exercise().cloned(), practice.legal());
    if !legal.contains(&step) {
        model.tell(phrases::capitalised(&phrases::blocked(Some(step), &legal)));
        return Vec::new();
    }
    model.toast.clear_news();
    exercise.map(|exercise| Effect::Request(Request::Answer(Box::new(exercise), step))).into_iter().collect()
}
