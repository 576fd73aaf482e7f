//! `daily` and `daily_history`.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use twenty48_shared::games::{Kind, Options, Setup};
use twenty48_shared::protocol::{Error, GameReply, Games, Origin, ScoreOptions, Status, Summary, call};
use twenty48_shared::{DailyDate, Invalid, timestamp};

use crate::context::{Context, Json};
use crate::disk::now_ms;
use crate::journal::{GameResult, NewGame, Record};
use crate::store::{Change, Results, Store, Transition};
use crate::worker::on_worker_thread;
use twenty48_shared::time_zone;

/// Returns to the game of a day, or starts it.
pub(crate) async fn daily(cx: &Context, call: call::Daily) -> Result<GameReply, Error> {
    let today = DailyDate::at(now_ms());
    let date = call.date.unwrap_or(today);
    if date > today {
        let fault = Invalid::new(format!("the daily game of {date} has not begun yet"));
        return Err(fault.hint(format!("the days are those of UTC, where it is {today} now")).into());
    }
    // The streak needs the zone in which a day was played, and only today's game adds to it.
    let offset = time_zone::of_request(call.time_zone.as_deref())?.to_offset(timestamp(now_ms())).seconds();
    let offset = Some(offset).filter(|_| date == today);
    let was_deleted = is_first_try_deleted(cx, date).await?;
    let mut is_second_try = false;
    let step = |store: &mut Store| {
        let all = store.snapshot()?;
        let first_try = all.entries().filter(is_first_try(date)).min_by_key(|result| precedence(result));
        is_second_try = first_try.is_none() && was_deleted;
        let second_try =
            || all.entries().filter(|result| was_deleted && result.summary.daily() == Some(date)).last();
        let change = match first_try.or_else(second_try) {
            Some(result) => {
                let game = store.open(result.summary.id)?;
                let new_offset = offset.filter(|&offset| game.history().utc_offset != Some(offset));
                game.edit(new_offset.map(Record::UtcOffset)).then(Transition::Resume).into()
            }
            None => {
                let game = NewGame {
                    records: Vec::from_iter(offset.map(Record::UtcOffset)),
                    score_options: ScoreOptions { unranked: is_second_try, player: None },
                    second_try: is_second_try,
                    ..NewGame::new(
                        Setup::new(Kind::default(), &Options::default(), date.seed())?,
                        Origin::Daily,
                    )
                };
                store.create(Change::default(), game, Transition::Resume)?
            }
        };
        Ok(change.made_current())
    };
    let mut reply = cx.change(step).await?;
    reply.warnings.extend(is_second_try.then(|| {
        "you have played and deleted this day's game, and its result stays; this is an unranked second try".into()
    }));
    Ok(reply)
}

fn is_first_try(date: DailyDate) -> impl Fn(&&GameResult) -> bool {
    move |result| result.summary.first_try_of_daily() == Some(date)
}

/// Whether the day has a result, and no game that goes with it.
async fn is_first_try_deleted(cx: &Context, date: DailyDate) -> Result<bool, Error> {
    let _ = cx.owner().store_owed_results().await;
    let games = cx.read(Store::snapshot).await?;
    if games.entries().any(|result| is_first_try(date)(&result)) {
        return Ok(false);
    }
    let has_result = move || Ok(Results::read(games)?.all().any(|result| is_first_try(date)(&result)));
    // The game is worth playing even if the results cannot be read.
    Ok(on_worker_thread(has_result).await.unwrap_or(false))
}

pub(crate) async fn daily_history(cx: &Context) -> Result<Json, Error> {
    let json = cx.with_all_results(|results| {
        let mut days = BTreeMap::<_, &GameResult>::new();
        for result in results.all() {
            if let Some(date) = result.summary.first_try_of_daily() {
                let first = days.entry(date).or_insert(result);
                *first = std::cmp::min_by_key(*first, result, |result| precedence(result));
            }
        }
        let games = days.values().rev().map(|result| results.games.as_listed(achievement(result))).collect();
        Ok(Json::of(Games { games, warnings: [&results.games.warnings[..], &results.warnings].concat() }))
    });
    cx.long_answer(json.await?)
}

/// A day may have several first tries, from two machines. The one whose first move came first counts.
/// The rest chooses among the copies of one game, in the same way on every machine.
fn precedence(result: &GameResult) -> impl Ord + use<> {
    let game = achievement(result);
    let first_move_ms = result.first_move_ms.unwrap_or(u64::MAX);
    (first_move_ms, game.started_ms, Reverse((has_ended_unassisted(result), game.score, result.version())))
}

/// An ending stands until the game does better. Help that came after an ending takes nothing from it.
fn achievement(result: &GameResult) -> &Summary {
    let is_candidate = |game: &&Summary| match has_ended_unassisted(result) {
        true => !game.is_assisted(),
        false => game.status == Status::Over || std::ptr::eq(*game, &result.summary),
    };
    let candidates = result.moments().filter(is_candidate);
    candidates
        .min_by_key(|game| Reverse((game.score, game.status == Status::Over)))
        .unwrap_or(&result.summary)
}

fn has_ended_unassisted(result: &GameResult) -> bool {
    result.moments().any(|game| game.status == Status::Over && !game.is_assisted())
}
