//! The user's time zone, which says where their days begin.

use jiff::tz::TimeZone;
use twenty48_shared::Invalid;

/// The zone that a request names, or else the daemon's own.
pub(crate) fn time_zone(name: Option<&str>) -> Result<TimeZone, Invalid> {
    let Some(name) = name else { return Ok(TimeZone::system()) };
    TimeZone::get(name).or_else(|_| TimeZone::posix(name)).map_err(|_| {
        Invalid::new(format!("unknown time zone {}", Invalid::quote(name)))
            .hint("use a name such as Europe/Paris")
    })
}
