//! The progress and the results of jobs.

use twenty48_shared::protocol::{Error, HintReply, Progress};

use super::{actions, learning};
use crate::tui::effect::Effect;
use crate::tui::event::JobResult;
use crate::tui::model::{Model, Page};
use crate::tui::screens::{Practice, Review, Screen};

pub(super) fn show_progress(model: &mut Model, progress: Progress) {
    match &mut model.page.screen {
        Screen::ReviewProgress(screen) => screen.0 = progress,
        Screen::Replay(replay) => replay.show_progress(progress),
        _ => {}
    }
}

pub(super) fn take_result(model: &mut Model, result: Result<JobResult, Error>) -> Vec<Effect> {
    model.job = None;
    let awaits_review = matches!(model.page.screen, Screen::ReviewProgress(_));
    match result {
        Ok(JobResult::Hint(hint)) => show_hint(model, *hint),
        Ok(JobResult::Review(report)) if awaits_review => {
            model.page = Page::new(Screen::Review(Box::new(Review::new(*report))))
        }
        Ok(JobResult::Review(report)) => {
            return learning::take_mistakes(model, Some(report.findings.mistakes));
        }
        Ok(JobResult::ReviewOfFile(findings)) => {
            return learning::take_mistakes(model, Some(findings.mistakes));
        }
        Ok(JobResult::Exercises(exercises)) if awaits_review => {
            model.warn_of_all(&exercises.warnings);
            model.page = Page::new(Screen::Practice(Box::new(Practice::new(exercises, model.cx.now))));
        }
        Ok(JobResult::Exercises(_) | JobResult::AutoplayEnded | JobResult::Bests(..)) => {}
        Ok(JobResult::Preview(reply)) => {
            model.warn_of_all(&reply.warnings);
            if let Screen::SavedGames(saved) = &mut model.page.screen {
                saved.preview = Some(reply.state);
            }
        }
        Err(error) => {
            model.show_error(error);
            return if awaits_review {
                actions::go_back(model)
            } else {
                learning::take_mistakes(model, None)
            };
        }
    }
    Vec::new()
}

/// A hint for a position that the game has left meanwhile is dropped.
fn show_hint(model: &mut Model, hint: HintReply) {
    let hinted = (hint.game.state.id, hint.game.state.rev);
    if let Some(game) = model.cx.game.as_mut().filter(|game| (game.state.id, game.state.rev) == hinted) {
        (game.choice, game.ratings) = (hint.for_person.or(hint.best), hint.ratings);
    }
}
