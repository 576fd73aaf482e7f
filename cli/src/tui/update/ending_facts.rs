//! Looks up what an ending says besides the game's state: the daily's streak and text to share, and where the game turned.

use twenty48_shared::DailyDate;
use twenty48_shared::protocol::{GameId, call};

use crate::draw::phrases::counted;
use crate::screen::effect::{Effect, Request};
use crate::screen::live_game::EndingFacts;
use crate::screen::model::Model;
use crate::stats::totals::stats_call;
use crate::{daily, local_time, review};

/// The review of a longer game takes too long to be made unasked.
const MAX_REVIEWED_MOVES: usize = 10_000;

/// Once for each ending that is on the screen.
pub(super) fn look_up(model: &mut Model) -> Option<Effect> {
    let is_shown = model.is_on_game_screen();
    let game = model.cx.game.as_mut().filter(|game| is_shown && game.is_over() && game.ending.is_none())?;
    game.ending = Some(EndingFacts::default());
    let id = game.state.id;
    match game.state.daily.filter(|_| game.details.table.is_some()) {
        Some(date) => Some(Effect::LookUp(daily_facts(id, date))),
        None => turning_point(model, id),
    }
}

/// `None` once the game has been left or reopened.
fn facts(model: &mut Model, id: GameId) -> Option<&mut EndingFacts> {
    model.cx.game.as_mut().filter(|game| game.state.id == id)?.ending.as_mut()
}

fn daily_facts(id: GameId, date: DailyDate) -> Request {
    let request = Request::custom(
        call::DailyHistory::default(),
        move |client, history, _| {
            let day = client.call(&history)?.games.into_iter().find(|game| game.daily() == Some(date));
            let streak = counted(client.call(&stats_call(None))?.streak.into(), "day");
            let share = day.map(|game| format!("To share:\n{}", daily::text::share(date, &game)));
            let streak = format!("Your streak: {streak}. {}", daily::text::next_daily(local_time::now_ms()));
            Ok(share.into_iter().chain([streak]).collect())
        },
        move |model, daily| {
            if let Some(facts) = facts(model, id) {
                facts.daily = daily;
            }
            Vec::from_iter(turning_point(model, id))
        },
    );
    request.on_error(move |model, _| Vec::from_iter(turning_point(model, id)))
}

/// The ending does without it if the review fails.
fn turning_point(model: &Model, id: GameId) -> Option<Effect> {
    let game =
        model.cx.game.as_ref().filter(|game| game.state.id == id && game.declaration().has_assistance)?;
    let call = call::Review { game: Some(id.into()), ended: true, ..Default::default() };
    let request = Request::new(call, move |model, review| {
        model.warn_of_all(&review.warnings);
        if let Some(facts) = facts(model, id) {
            facts.turning_point = review::text::where_it_turned(&review.findings);
        }
        Vec::new()
    });
    (1..=MAX_REVIEWED_MOVES)
        .contains(&game.state.moves)
        .then(|| Effect::LookUp(request.on_error(|_, _| Vec::new())))
}
