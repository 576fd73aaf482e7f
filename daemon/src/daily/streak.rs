//! On how many days in a row the daily game was played.

use jiff::tz::{Offset, TimeZone};
use twenty48_shared::timestamp;

use crate::journal::DailyMove;

const DAY_MS: i64 = 86_400_000;

/// A moment, with the time zone that the player was in.
#[derive(Clone, Copy)]
struct LocalTime {
    at: u64,
    offset: Offset,
}

/// The run up to today or yesterday, and the longest.
///
/// A daily game lasts a day of UTC, which begins in the middle of many players' day. Whoever has played on each of their own
/// days may still have missed one of those. So the days are counted in UTC, in the zone that the player is in now, and in
/// the zones in which the games were played. The longest run counts.
pub(crate) fn streaks(mut moves: Vec<DailyMove>, now_ms: u64, zone: &TimeZone) -> (u32, u32) {
    moves.sort_unstable_by_key(|step| (step.at, step.utc_offset));
    let here = |step: DailyMove| zone.to_offset(timestamp(step.at));
    let there = |step: DailyMove| {
        step.utc_offset.and_then(|seconds| Offset::from_seconds(seconds).ok()).unwrap_or(here(step))
    };
    let ways: [&dyn Fn(DailyMove) -> Offset; 3] = [&|_| Offset::UTC, &here, &there];
    let runs = ways.map(|offset_of| {
        let local = |step: DailyMove| LocalTime { at: step.at, offset: offset_of(step) };
        runs(moves.iter().copied().map(local), local(DailyMove { at: now_ms, utc_offset: None }))
    });
    runs.into_iter().fold((0, 0), |all, one| (all.0.max(one.0), all.1.max(one.1)))
}

fn runs(times: impl Iterator<Item = LocalTime>, now: LocalTime) -> (u32, u32) {
    let mut run = 0;
    let mut current = 0;
    let mut longest = 0;
    let mut previous = None;
    for time in times {
        run = match previous.replace(time).map(|previous| days_between(previous, time)) {
            Some(..=0) => run,
            Some(1) => run + 1,
            _ => 1,
        };
        longest = run.max(longest);
        if (0..=1).contains(&days_between(time, now)) {
            current = run.max(current);
        }
    }
    (current, longest)
}

/// A journey can skip a date or repeat one. It counts as one day if it is one in either zone, or in UTC.
fn days_between(from: LocalTime, to: LocalTime) -> i64 {
    let day = |at: u64, offset: Offset| {
        (timestamp(at).as_millisecond() + 1000 * i64::from(offset.seconds())).div_euclid(DAY_MS)
    };
    let by_local_dates = day(to.at, to.offset) - day(from.at, from.offset);
    let is_one_in = |offset| day(to.at, offset) - day(from.at, offset) == 1;
    // An hour's change, as for summer time, never makes two days of one.
    let is_journey = from.offset != to.offset && by_local_dates != 0;
    if is_journey && [from.offset, to.offset, Offset::UTC].into_iter().any(is_one_in) {
        1
    } else {
        by_local_dates
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ms(time: &str) -> u64 {
        time.parse::<jiff::Timestamp>().unwrap().as_millisecond() as u64
    }

    fn played_at(times: &[&str]) -> Vec<DailyMove> {
        times.iter().map(|time| DailyMove { at: ms(time), utc_offset: None }).collect()
    }

    /// Each in the zone that its text has.
    fn played_in_zones(times: &[&str]) -> Vec<DailyMove> {
        let offset = |time: &str| 3600 * time[time.len() - 3..].parse::<i32>().unwrap();
        times.iter().map(|time| DailyMove { at: ms(time), utc_offset: Some(offset(time)) }).collect()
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
        let moves = played_at(&days.map(|day| format!("{day}T12:00Z")).each_ref().map(String::as_str));
        let on = |day: u8| streaks(moves.clone(), ms(&format!("2025-01-0{day}T20:00Z")), &TimeZone::UTC);
        assert_eq!([2, 3, 4].map(on), [(3, 4), (3, 4), (0, 4)]);
    }

    #[test]
    fn the_longer_of_the_runs_in_local_days_and_in_those_of_utc_counts() {
        let (west, now) = (TimeZone::posix("PST8").unwrap(), ms("2025-01-08T17:30-08"));
        let each_local_day = played_at(&["2025-01-07T15:00-08", "2025-01-08T17:00-08"]);
        assert_eq!(streaks(each_local_day.clone(), now, &TimeZone::UTC), (1, 1));
        assert_eq!(streaks(each_local_day, now, &west), (2, 2));
        let each_utc_day = played_at(&["2025-01-06T17:00-08", "2025-01-08T15:00-08", "2025-01-08T17:00-08"]);
        assert_eq!(streaks(each_utc_day, now, &west), (3, 3));
    }

    #[test]
    fn a_flight_over_the_date_line_breaks_no_streak_and_a_missed_day_does() {
        let sydney = TimeZone::posix("AEDT-11").unwrap();
        let at_home = ["2025-01-05T15:00-08", "2025-01-06T20:00-08"];
        let after = |time| streaks(played_in_zones(&[&at_home[..], &[time]].concat()), ms(time), &sydney);
        assert_eq!(after("2025-01-08T20:00+11"), (3, 3));
        assert_eq!(after("2025-01-09T20:00+11"), (1, 2));
        assert_eq!(streaks(played_in_zones(&at_home), ms("2025-01-08T09:00+11"), &sydney), (2, 2));
    }
}
