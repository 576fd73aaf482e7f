//! `stats`: totals over the ended games.

use jiff::tz::TimeZone;
use twenty48_shared::Invalid;
use twenty48_shared::protocol::{Error, Games, Stats, call};

use super::context::Context;
use crate::jobs;

pub(super) async fn stats(cx: &Context, call: call::Stats) -> Result<Stats, Error> {
    let storage = cx.daemon.storage.clone();
    let sum_up = move |all: Games| {
        let zone = call.time_zone.as_deref().map_or_else(|| Ok(TimeZone::system()), time_zone)?;
        Ok(jobs::sum_up(&all.games, call.player, &zone, storage.reviews.reader()))
    };
    cx.daemon.lookup.with_all_games(&cx.progress, sum_up).await?
}

fn time_zone(name: &str) -> Result<TimeZone, Invalid> {
    TimeZone::get(name).or_else(|_| TimeZone::posix(name)).map_err(|_| {
        Invalid::new(format!("unknown time zone {}", Invalid::quote(name)))
            .hint("use a name such as Europe/Paris")
    })
}
