//! The daily game: the method `daily`, and on how many days in a row it was played.

use std::collections::BTreeSet;

use jiff::civil::Date;
use jiff::tz::TimeZone;
use twenty48_shared::games::{Kind, Options, Setup};
use twenty48_shared::protocol::{Error, GameReply, Origin, Summary, call};
use twenty48_shared::{DailyDate, Invalid, timestamp};

use crate::context::Context;
use crate::disk::now_ms;
use crate::journal::NewGame;
use crate::store::{Change, Transition};

/// Returns to the game of a day, or starts it.
pub(crate) async fn daily(cx: &Context, call: call::Daily) -> Result<GameReply, Error> {
    let today = DailyDate::at(now_ms());
    let date = call.date.unwrap_or(today);
    if date > today {
        let fault = Invalid::new(format!("the daily game of {date} has not begun yet"));
        return Err(fault.hint(format!("the days are those of UTC, where it is {today} now")).into());
    }
    cx.change(|store| {
        let all = store.snapshot()?;
        let first_tries =
            all.entries().map(|entry| &entry.summary).filter(|game| game.first_try_of_daily() == Some(date));
        let change = match first_tries.map(|game| game.id).max() {
            Some(id) => store.open(id)?.edit([]).then(Transition::Resume).into(),
            None => {
                let setup = Setup::new(Kind::default(), &Options::default(), date.seed())?;
                store.create(Change::default(), NewGame::new(setup, Origin::Daily), Transition::Resume)?
            }
        };
        Ok(change.made_current())
    })
    .await
}

/// The run up to today or yesterday, and the longest.
///
/// A daily game lasts a day of UTC, which begins in the middle of many players' day. Whoever has played on each of their own
/// days may still have missed one of those, so the days are counted both ways, and the longer run counts.
pub(crate) fn streaks<'a>(
    games: impl Iterator<Item = &'a Summary>,
    now_ms: u64,
    zone: &TimeZone,
) -> (u32, u32) {
    let local = |time_ms| zone.to_datetime(timestamp(time_ms)).date();
    let mut utc_days = BTreeSet::new();
    let mut local_days = BTreeSet::new();
    for (game, date) in
        games.filter(|game| game.is_daily_on_time()).filter_map(|game| Some((game, game.daily()?)))
    {
        utc_days.insert(date.date());
        local_days.insert(local(game.started_ms));
        local_days.extend(Some(game.updated_ms).filter(|&ms| ms < date.end_ms()).map(local));
    }
    let utc = runs(&utc_days, DailyDate::at(now_ms).date());
    let local = runs(&local_days, local(now_ms));
    (utc.0.max(local.0), utc.1.max(local.1))
}

fn runs(days: &BTreeSet<Date>, today: Date) -> (u32, u32) {
    let run_ending = |day: Date| {
        let backward = std::iter::successors(Some(day), |day| day.yesterday().ok());
        backward.take_while(|day| days.contains(day)).count() as u32
    };
    let current = run_ending(today).max(today.yesterday().map_or(0, run_ending));
    (current, days.iter().copied().map(run_ending).max().unwrap_or(0))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ms(time: &str) -> u64 {
        time.parse::<jiff::Timestamp>().unwrap().as_millisecond() as u64
    }

    /// The game of `date`, played at `time`.
    fn daily(date: DailyDate, time: u64) -> Summary {
        let game = serde_json::json!({
            "id": 1, "name": "a", "kind": "classic", "status": "paused", "score": 4, "current": false, "moves": 1,
            "won": false, "origin": "daily", "seed": date.seed(), "started_ms": time, "updated_ms": time, "played_ms": 0,
        });
        serde_json::from_value(game).unwrap()
    }

    fn played_at(times: &[&str]) -> Vec<Summary> {
        times.iter().map(|time| daily(DailyDate::at(ms(time)), ms(time))).collect()
    }

    #[test]
    fn a_streak_runs_over_the_year_end_and_survives_until_tomorrow_is_missed() {
        let days = [
            "2025-01-02",
            "2025-01-01",
            "2024-12-31",
            "2024-12-29",
            "2024-12-28",
            "2024-12-27",
            "2024-12-26",
        ];
        let mut games = played_at(&days.map(|day| format!("{day}T12:00Z")).each_ref().map(String::as_str));
        games.push(daily("2024-12-30".parse().unwrap(), ms("2024-12-31T13:00Z")));
        let on = |day: u8| streaks(games.iter(), ms(&format!("2025-01-0{day}T20:00Z")), &TimeZone::UTC);
        assert_eq!([2, 3, 4].map(on), [(3, 4), (3, 4), (0, 4)]);
    }

    #[test]
    fn the_longer_of_the_runs_in_local_days_and_in_those_of_utc_counts() {
        let (west, now) = (TimeZone::posix("PST8").unwrap(), ms("2025-01-08T17:30-08"));
        let each_local_day = played_at(&["2025-01-07T15:00-08", "2025-01-08T17:00-08"]);
        assert_eq!(streaks(each_local_day.iter(), now, &TimeZone::UTC), (1, 1));
        assert_eq!(streaks(each_local_day.iter(), now, &west), (2, 2));
        let each_utc_day = played_at(&["2025-01-06T17:00-08", "2025-01-08T15:00-08", "2025-01-08T17:00-08"]);
        assert_eq!(streaks(each_utc_day.iter(), now, &west), (3, 3));
    }
}
