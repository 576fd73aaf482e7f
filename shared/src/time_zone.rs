//! The user's time zone, which says where their days begin.

use jiff::tz::TimeZone;

use crate::Invalid;

/// When summer time begins and ends, for a rule that does not say so. The C library takes these days of the United States,
/// so with them we agree with `date`.
const DEFAULT_SUMMER_TIME: &str = ",M3.2.0,M11.1.0";

/// That of this process. The error is for a `TZ` that cannot be understood.
pub fn own() -> Result<TimeZone, Invalid> {
    TimeZone::try_system().or_else(|_| match std::env::var_os("TZ") {
        Some(name) => named(name.to_string_lossy().trim_start_matches(':')),
        None => Ok(TimeZone::UTC),
    })
}

/// The zone that a request names, or else the daemon's own.
pub fn of_request(name: Option<&str>) -> Result<TimeZone, Invalid> {
    name.map_or_else(|| Ok(own().unwrap_or(TimeZone::UTC)), named)
}

fn named(name: &str) -> Result<TimeZone, Invalid> {
    // The database has each zone again in these folders, without and with leap seconds.
    let plain = name.strip_prefix("posix/").or(name.strip_prefix("right/")).unwrap_or(name);
    let zone = TimeZone::get(plain).or_else(|_| TimeZone::posix(name));
    zone.or_else(|_| TimeZone::posix(&format!("{name}{DEFAULT_SUMMER_TIME}"))).map_err(|_| {
        Invalid::new(format!("unknown time zone {}", Invalid::quote(name)))
            .hint("use a name such as Europe/Paris")
    })
}
