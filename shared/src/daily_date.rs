//! The date of a daily game, which is also its seed.

use std::fmt;
use std::str::FromStr;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::Offset;

use crate::Invalid;
use crate::games::Seed;

/// A day in UTC, so that everyone has the same daily game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct DailyDate(Date);

const YEARS: std::ops::Range<i16> = 1970..9999;

impl DailyDate {
    /// The one at a time in milliseconds since 1970.
    pub fn at(time_ms: u64) -> Self {
        Self(Offset::UTC.to_datetime(timestamp(time_ms)).date())
    }

    pub fn of_seed(seed: Seed) -> Option<Self> {
        let digits = seed.get();
        let year = (digits / 10_000).try_into().ok().filter(|year| YEARS.contains(year))?;
        Date::new(year, (digits / 100 % 100) as i8, (digits % 100) as i8).ok().map(Self)
    }

    /// The date as `YYYYMMDD`.
    pub fn seed(self) -> Seed {
        let [year, month, day] = [self.0.year(), self.0.month().into(), self.0.day().into()];
        Seed::from_bits(year as u64 * 10_000 + month as u64 * 100 + day as u64)
    }

    pub fn date(self) -> Date {
        self.0
    }

    /// When its game begins, in milliseconds since 1970.
    pub fn start_ms(self) -> u64 {
        Offset::UTC
            .to_timestamp(self.0.at(0, 0, 0, 0))
            .map_or(0, |start| start.as_millisecond().max(0) as u64)
    }

    /// When the next day's game begins.
    pub fn end_ms(self) -> u64 {
        self.start_ms() + 86_400_000
    }
}

/// A time in milliseconds since 1970. One from a damaged file may lie past the last that there is.
pub fn timestamp(time_ms: u64) -> Timestamp {
    time_ms.try_into().ok().and_then(|ms| Timestamp::from_millisecond(ms).ok()).unwrap_or(Timestamp::MAX)
}

impl fmt::Display for DailyDate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for DailyDate {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        // With a time and a zone it would be unclear which day is meant.
        let is_bare = text.trim().bytes().all(|byte| byte.is_ascii_digit() || byte == b'-');
        let date = text.trim().parse::<Date>().ok().filter(|date| is_bare && YEARS.contains(&date.year()));
        date.map(Self).ok_or_else(|| {
            Invalid::new(format!("{} is no date of a daily game", Invalid::quote(text)))
                .hint("write it as YYYY-MM-DD, as in 2026-03-09")
        })
    }
}

serde_as_text!(DailyDate);
