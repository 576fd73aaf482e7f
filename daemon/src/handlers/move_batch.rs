//! Pipelined moves share one write to the journal, which otherwise takes most of a move's time.

use twenty48_shared::protocol::{GameReply, State, Status, call};

use super::context::Context;
use super::r#move::parse_moves;
use crate::sessions::{Change, Trial};
use crate::storage::Record;

/// Plays the first of `calls`, for as long as each would only move the pieces of one game, and returns their answers.
/// The caller handles the rest one by one. If anything fails, that is all of them, so that each gets its error.
pub(crate) async fn play_batch(cx: &Context, calls: &[call::Move]) -> Vec<GameReply> {
    let Some(first) = calls.first() else { return Vec::new() };
    let Ok(session) = cx.open(first.game.as_ref()).await else { return Vec::new() };
    let is_plain = session.status() == Status::Playing
        && !session.has_running_clock()
        && session.autoplay().is_none()
        && session.history().rival.is_none()
        && session.history().daily().is_none()
        && !cx.sessions().is_watched(session.id);
    let update = is_plain.then(|| cx.sessions().update(&session)).filter(|update| update.warnings.is_empty());
    let Some(mut state) = update.map(|update| update.state) else { return Vec::new() };

    let mut game = session.history().game().clone();
    let (mut replies, mut records) = (Vec::with_capacity(calls.len()), Vec::with_capacity(calls.len()));
    for call in calls {
        let follows = call.game == first.game && call.if_rev.is_none_or(|rev| rev == state.rev);
        let (true, Ok(moves)) = (follows, parse_moves(state.kind, call)) else { break };
        let trial = Trial::new(game).play(&moves);
        if trial.game.is_over() || trial.game.has_won() != state.won {
            break;
        }
        records.extend((!trial.made.is_empty()).then(|| Record::of_moves(&trial.made)));
        (state.rev, state.moves) = (state.rev + trial.made.len() as u64, state.moves + trial.made.len());
        let counts = trial.counts();
        game = trial.game;
        let state = State {
            name: state.name.clone(),
            score: game.score(),
            legal: game.legal(),
            top_tile: game.top_tile(),
            view: game.view(),
            race: None,
            ..state
        };
        replies.push(GameReply { state, counts, warnings: Vec::new() });
    }
    cx.sessions().commit(&session, Change::of(records)).map_or(Vec::new(), |()| replies)
}
