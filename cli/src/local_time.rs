//! Dates and times of day in the user's time zone.

use std::sync::LazyLock;
use std::time::SystemTime;

use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use twenty48_shared::{Invalid, time_zone, timestamp};

static ZONE: LazyLock<Result<TimeZone, Invalid>> = LazyLock::new(time_zone::own);

fn zone() -> TimeZone {
    ZONE.clone().unwrap_or(TimeZone::UTC)
}

/// For a `TZ` that cannot be understood.
pub(crate) fn warning() -> Option<String> {
    ZONE.as_ref().err().map(|error| format!("days and times are in UTC, because TZ has an {error}"))
}

/// Milliseconds since 1970, as all times here are.
pub(crate) fn now_ms() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64
}

fn local(time_ms: u64) -> DateTime {
    zone().to_datetime(timestamp(time_ms))
}

/// `2026-03-09`.
pub(crate) fn date(time_ms: u64) -> String {
    local(time_ms).date().to_string()
}

/// `16:00`.
pub(crate) fn time_of_day(time_ms: u64) -> String {
    format!("{:02}:{:02}", local(time_ms).hour(), local(time_ms).minute())
}

/// For the daemon, which may have been started with another `TZ`. A zone whose name the daemon may not know is
/// sent as its present offset.
pub(crate) fn zone_name() -> String {
    zone().iana_name().filter(|_| std::env::var_os("TZDIR").is_none()).map(String::from).unwrap_or_else(
        || {
            // POSIX counts offsets westward.
            let minutes = zone().to_offset(timestamp(now_ms())).seconds() / 60;
            format!(
                "LOCAL{}{}:{:02}",
                if minutes > 0 { '-' } else { '+' },
                minutes.abs() / 60,
                minutes.abs() % 60
            )
        },
    )
}
