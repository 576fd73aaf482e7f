//! What is said about a game, on the screen and in plain lines.

use twenty48_shared::config::Binding;
use twenty48_shared::games::{Opponent, Player, View};
use twenty48_shared::protocol::Status;
use twenty48_shared::review::Hint;

use super::controls::first_key;
use crate::draw::phrases::{self, counted};
use crate::draw::{renderer, text_layout};
use crate::games::Control;
use crate::screen::context::Context;
use crate::screen::live_game::{Bests, LiveGame};
use crate::stats::splits;

/// What the player must know now, if anything.
pub(crate) fn status(cx: &Context, game: &LiveGame) -> Option<String> {
    let start_prompt = game.declaration().start_prompt.filter(|_| game.state.moves == 0);
    match (game.state.status, &game.hint) {
        _ if game.details.auto => Some("Playing by itself. Any key stops it".into()),
        (Status::Paused, _) if start_prompt.is_some() => start_prompt.map(Into::into),
        (Status::Paused, _) => Some(match first_key(cx, game, Control::Common(Binding::Pause)) {
            Some(key) => format!("Paused. Move or press {key} to resume"),
            None => "Paused. Move to resume".into(),
        }),
        (_, Some(hint)) => advice(hint, if cx.is_full_screen() { cx.extent.w } else { i32::MAX }),
        _ if game.race().is_some() && game.state.moves == 0 && !game.is_over() => {
            Some("The race begins with your first move".into())
        }
        _ => game
            .countdown(cx.now)
            .map(|(count, _)| format!("Get ready: {count}"))
            .or_else(|| new_split(cx, game)),
    }
}

/// The longest version that fits the width. Plain lines have no panel, and so get the chances here.
fn advice(hint: &Hint, width: i32) -> Option<String> {
    let step = hint.for_person?;
    let Some(reason) = &hint.reason else { return Some(format!("The coach says: {step}")) };
    let sentence = format!("The coach says: {step}, which {reason}");
    let stake =
        if hint.is_nothing_at_stake() { format!(". {}", phrases::NOTHING_AT_STAKE) } else { ".".into() };
    let versions = [
        (width == i32::MAX)
            .then(|| format!("{sentence}{stake} Chances: {}.", phrases::chances(&hint.ratings))),
        Some(format!("{sentence}{stake}")),
        Some(sentence),
    ];
    let fitting = versions.into_iter().flatten().find(|line| text_layout::width(line) <= width);
    Some(fitting.unwrap_or_else(|| format!("{} {reason}", phrases::capitalised(step.word()))))
}

/// It stays for some moves, and not for some seconds, so that a fast player sees it and an idle screen needs no timer.
fn new_split(cx: &Context, game: &LiveGame) -> Option<String> {
    const SHOWN_MOVES: usize = 12;
    let Bests::Known(bests) = &game.bests else { return None };
    // A race shows the lead over the rival, and a second lead would be taken for that one.
    let bests = if game.race().is_some() { &[] } else { &bests[..] };
    let split = game.splits.last().filter(|split| game.state.moves < split.moves + SHOWN_MOVES)?;
    (cx.config.show_time && !game.is_over()).then(|| splits::describe_with_lead(split, bests))
}

/// The splits of a game that has ended, as many of the last ones as fit the width.
pub(crate) fn splits(cx: &Context, game: &LiveGame, width: i32) -> Option<String> {
    let all: Vec<_> = game.splits.iter().filter(|_| cx.config.show_time).map(splits::describe).collect();
    phrases::last_that_fit(&all, width)
}

/// What a win took.
pub(crate) fn win(game: &LiveGame) -> String {
    let time = phrases::clock(game.played_ms);
    let moves = counted(game.state.moves as u64, "move");
    format!("You win with {} points! It took {time} and {moves}", game.state.score)
}

pub(crate) fn ending(game: &LiveGame) -> String {
    renderer(&game.state.view).game_over_text(game.state.won, game.opponent())
}

/// The headline for a game that has ended with a win or with a new best.
pub(crate) fn triumph(game: &LiveGame) -> Option<String> {
    let state = &game.state;
    let is_best = game.previous_best.is_some_and(|best| state.score > best);
    let has_lost = matches!(&state.view, View::Cold(view) if view.winner == Some(Player::Two) && game.opponent() == Opponent::Computer);
    match (state.won && !has_lost, state.top_tile) {
        (true, Some(tile)) => {
            Some(format!("You won with {tile}{}!", if is_best { ", and a new best" } else { "" }))
        }
        (true, None) => Some(ending(game)),
        (false, _) => is_best.then(|| "A new best!".into()),
    }
}

/// The place in the highscores.
pub(crate) fn rank(game: &LiveGame) -> Option<String> {
    let rank = game.details.entry.as_ref()?.rank;
    Some(if triumph(game).is_some() { format!("Rank {rank}!") } else { format!("Game over. Rank {rank}!") })
}

/// The score against the player's best or, for a first score, against anybody's.
pub(crate) fn final_score(game: &LiveGame) -> Option<String> {
    let score = game.state.score;
    let top = game.state.best;
    renderer(&game.state.view).has_score().then(|| match game.previous_best {
        Some(best) if score > best => format!("Score {score}, your best yet (was {best})"),
        Some(best) => format!("Score {score}, your best is {best}"),
        None if top > score => format!("Score {score}, the highscore is {top}"),
        None if game.details.entry.is_some() => format!("Score {score}, your best yet"),
        None => format!("Score {score}"),
    })
}
