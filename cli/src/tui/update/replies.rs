//! The daemon's answers to requests.

use twenty48_shared::protocol::{Error, GameReply, Status};

use super::{actions, game_actions, name_input};
use crate::draw::{daily_text, phrases};
use crate::local_time;
use crate::tui::effect::{Effect, Request};
use crate::tui::event::Reply;
use crate::tui::model::Model;
use crate::tui::screens::{DailyHistory, Highscores, Records, Replay, SavedGames, Screen, Statistics, Trash};

pub(super) fn take(model: &mut Model, answer: Result<Reply, Error>) -> Vec<Effect> {
    model.open_requests = model.open_requests.saturating_sub(1);
    answer.map(|reply| take_reply(model, reply)).unwrap_or_else(|error| {
        model.show_error(error);
        Vec::new()
    })
}

fn take_reply(model: &mut Model, reply: Reply) -> Vec<Effect> {
    match reply {
        Reply::Done => {}
        Reply::Blocked { step, legal } => {
            model.tell(phrases::capitalised(&phrases::blocked(Some(step), &legal)))
        }
        Reply::NothingToUndo(kind) => model.tell(phrases::capitalised(&phrases::nothing_to("undo", kind))),
        Reply::NothingToRedo(kind) => model.tell(phrases::capitalised(&phrases::nothing_to("redo", kind))),
        Reply::Finished => return vec![Effect::Quit],
        Reply::Switched { warnings } => {
            model.toast.clear_news();
            model.warn_of_all(&warnings);
            model.show_game();
            return game_actions::resume_if_paused(model);
        }
        Reply::Deleted => return actions::reload_saved_games(model),
        Reply::Purged => return vec![Effect::Request(Request::ListTrash)],
        Reply::Restored(reply) => return show_restored(model, *reply),
        Reply::Named(answer) => return name_input::take_answer(model, answer),
        Reply::Games { report, all, select } => {
            warn_of_first(model, &report.warnings);
            let mut saved = SavedGames::new(report.games, all);
            match (select, &model.page.screen) {
                (Some(id), _) => saved.list.select_game(id),
                (None, Screen::SavedGames(before)) => saved.list.select(before.list.index()),
                _ => {}
            }
            show(model, Screen::SavedGames(Box::new(saved)));
            return actions::load_preview(model);
        }
        Reply::Trash { report, now_ms } => {
            warn_of_first(model, &report.warnings);
            let mut trash = Trash::new(report.games, now_ms);
            if let Screen::Trash(before) = &model.page.screen {
                trash.list.select(before.list.index());
            }
            show(model, Screen::Trash(trash));
        }
        Reply::Scores(report) => {
            warn_of_first(model, &report.warnings);
            show(model, Screen::Highscores(Highscores::new(report)));
        }
        Reply::Records(report) => show(model, Screen::Records(Box::new(Records::new(*report)))),
        Reply::DailyHistory { report, now_ms } => {
            warn_of_first(model, &report.warnings);
            let history =
                DailyHistory::new(daily_text::history(report.games, now_ms), local_time::next_daily(now_ms));
            show(model, Screen::DailyHistory(history));
        }
        Reply::Statistics(report) => {
            let table = model.cx.game.as_ref().and_then(|game| game.details.table);
            show(model, Screen::Statistics(Statistics::new(report, table)));
        }
        Reply::Replay(source, at) => {
            let mistakes = match &model.page.screen {
                Screen::Review(review) => Some(review.report.findings.mistakes.clone()),
                _ => None,
            };
            show(model, Screen::Replay(Box::new(Replay::new(*source, at, mistakes, model.cx.now))));
        }
        Reply::Feedback(step, feedback) => {
            model.warn_of_all(&feedback.warnings);
            if let Screen::Practice(practice) = &mut model.page.screen {
                practice.show_feedback(step, feedback);
                model.page.focus = Some(0);
            }
        }
    }
    Vec::new()
}

/// A list can have a warning for each of its lines, which would not fit on the screen.
fn warn_of_first(model: &mut Model, warnings: &[String]) {
    warnings.first().into_iter().for_each(|warning| model.warn(warning));
}

/// In the place of a screen of the same kind, or else over the present one.
fn show(model: &mut Model, screen: Screen) {
    if std::mem::discriminant(&screen) == std::mem::discriminant(&model.page.screen) {
        model.page.screen = screen;
    } else {
        model.push(screen);
    }
}

/// Goes back from the trash to the saved games, with the restored game selected.
fn show_restored(model: &mut Model, GameReply { state, warnings, .. }: GameReply) -> Vec<Effect> {
    let mut effects = actions::go_back(model);
    model.tell(format!("Restored {}", state.name));
    model.warn_of_all(&warnings);
    let showed_all = matches!(&model.page.screen, Screen::SavedGames(saved) if saved.all);
    let all = showed_all || state.status == Status::Over;
    effects.push(Effect::Request(Request::ListGames { all, select: Some(state.id) }));
    effects
}
