//! `hint`.

use serde::Serialize;
use twenty48_shared::coach::{AssessedMove, Coach};
use twenty48_shared::games::{Kind, Move, Setup, View};
use twenty48_shared::protocol::call;
use twenty48_shared::review::{Hint, Rollouts};

use crate::args;
use crate::context::Context;
use crate::draw::phrases::{self, NOTHING_AT_STAKE};
use crate::draw::text_layout::{Align, columns};
use crate::exit_status::{Exit, Outcome};

/// The fields of a game's hint that a bare board has too.
#[derive(Serialize)]
struct BoardHint {
    kind: Kind,
    top_tile: Option<u64>,
    legal: Vec<Move>,
    #[serde(flatten)]
    view: View,
    #[serde(flatten)]
    hint: Hint,
}

pub(super) fn run(
    cx: &Context,
    args::Hint { board, heat, size, chance, coach_options, .. }: args::Hint,
) -> Outcome {
    let call = call::Hint { game: cx.game.clone(), depth: coach_options.depth, chance, progress: true };
    let best = match board {
        Some(board) => for_board(cx, &board.into_setup(heat, size)?, &call)?,
        None => for_game(cx, &call)?,
    };
    Ok(if best.is_some() { Exit::Done } else { Exit::AlreadyOver })
}

fn for_game(cx: &Context, call: &call::Hint) -> Outcome<Option<Move>> {
    let mut reply = cx.call_with_progress("Thinking", call)?;
    cx.out.warn(std::mem::take(&mut reply.game.warnings));
    let text = || describe(&reply.hint).unwrap_or_else(|| cx.describe(&reply.game.state));
    cx.out.json_or_text(&reply, text).map(|()| reply.hint.best)
}

/// This needs no daemon.
fn for_board(cx: &Context, setup: &Setup, call: &call::Hint) -> Outcome<Option<Move>> {
    let game = setup.start();
    let mut coach = Coach::new(call.depth.unwrap_or_default());
    coach.set_threads(std::thread::available_parallelism().map_or(1, usize::from));
    let hint = game.position().and_then(|position| {
        let rollouts = call.chance.then(|| Rollouts::new(&position));
        Some(Hint::new(&position, coach.assess(&position)?, rollouts.as_ref()))
    });
    let hint = hint.unwrap_or_default();
    let reply = BoardHint {
        kind: setup.kind(),
        top_tile: game.top_tile(),
        legal: game.legal(),
        view: game.view(),
        hint,
    };
    let text = || describe(&reply.hint).unwrap_or_else(|| "No move is left on this board\n".into());
    cx.out.json_or_text(&reply, text).map(|()| reply.hint.best)
}

/// `None` if there is no move. A column that a game does not have stays empty.
fn describe(hint: &Hint) -> Option<String> {
    let best = hint.best?;
    let figures = |one: &AssessedMove| {
        let lead = || ("LEAD", phrases::chance_or_lead(one));
        [
            Some(one.loss.map_or_else(lead, |loss| ("LOSS", phrases::percent(loss)))),
            one.risk.map(|risk| ("RISK", phrases::percent(100.0 * risk))),
            one.chance.map(|chance| ("CHANCE", phrases::chance(chance))),
        ]
        .map(Option::unwrap_or_default)
    };
    let row = |one: &AssessedMove| {
        let [loss, risk, chance] = figures(one).map(|(_, figure)| figure);
        [
            if one.rated.step == best { "*" } else { " " }.into(),
            one.rated.step.to_string(),
            loss,
            risk,
            chance,
        ]
    };
    let [loss, risk, chance] = figures(hint.ratings.first()?).map(|(heading, _)| heading.into());
    let rows =
        [[String::new(), String::new(), loss, risk, chance]].into_iter().chain(hint.ratings.iter().map(row));
    let mut text = format!("{best}\n")
        + &columns(rows, [Align::Left, Align::Left, Align::Right, Align::Right, Align::Right]);
    if let Some((step, reason)) = hint.for_person.zip(hint.reason.as_ref()) {
        let stake = if hint.is_nothing_at_stake() { format!(" {NOTHING_AT_STAKE}") } else { String::new() };
        text += &format!("For a person: {step}, which {reason}.{stake}\n");
    }
    Some(text)
}
