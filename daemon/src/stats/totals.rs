//! `stats`: totals over the ended games.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use jiff::tz::TimeZone;
use twenty48_shared::Invalid;
use twenty48_shared::protocol::{
    CommonMistake, Error, Origin, ScoreOptions, Stats, Status, Summary, TableStats, TileCount, call,
};
use twenty48_shared::review::Cause;

use crate::context::Context;
use crate::daily::streaks;
use crate::disk::now_ms;
use crate::review::CachedReview;

const RECENT: usize = 60;

/// With `player`, the games that were started with that name count. Without it, those that were started with no name do.
pub(crate) async fn stats(cx: &Context, call: call::Stats) -> Result<Stats, Error> {
    cx.with_all_games(move |all| {
        let zone = call.time_zone.as_deref().map_or_else(|| Ok(TimeZone::system()), time_zone)?;
        let wanted = ScoreOptions { unranked: false, player: call.player };
        let mut played = all.games();
        // An imported game was played by someone else, and one without moves by nobody.
        played.retain(|game| game.origin != Origin::Import && game.moves > 0 && game.score_options == wanted);
        let mut groups: BTreeMap<_, Vec<&Summary>> = BTreeMap::new();
        for game in played.iter().filter(|game| game.status == Status::Over) {
            groups.entry(game.table.ok_or(game.kind)).or_default().push(game);
        }
        let review_of = CachedReview::reader(&all.folder);
        let mut tables = Vec::new();
        for (key, games) in groups {
            let name = key.map_or_else(|kind| format!("{kind}-unranked"), |table| table.to_string());
            tables.push(table_stats(
                name,
                &games,
                &Vec::from_iter(games.iter().filter_map(|game| review_of(game)).take(RECENT)),
            ));
        }
        tables.sort_by_key(|table| Reverse(table.games));
        let (streak, best_streak) = streaks(played.iter(), now_ms(), &zone);
        Ok(Stats { tables, streak, best_streak })
    })
    .await
}

fn time_zone(name: &str) -> Result<TimeZone, Invalid> {
    TimeZone::get(name).or_else(|_| TimeZone::posix(name)).map_err(|_| {
        Invalid::new(format!("unknown time zone {}", Invalid::quote(name)))
            .hint("use a name such as Europe/Paris")
    })
}

/// Both lists are latest first.
fn table_stats(table: String, games: &[&Summary], reviews: &[CachedReview]) -> TableStats {
    let mut tiles = BTreeMap::new();
    for tile in games.iter().filter_map(|game| game.top_tile) {
        *tiles.entry(tile).or_default() += 1;
    }
    let scores = || games.iter().map(|game| game.score);
    let mistakes = || reviews.iter().flat_map(|review| &review.findings.mistakes);
    let count = |&cause| CommonMistake {
        cause,
        count: mistakes().filter(|one| one.cause == Some(cause)).count(),
        of: mistakes().count(),
    };
    TableStats {
        table,
        games: games.len(),
        wins: games.iter().filter(|game| game.won && !game.computer_won).count(),
        best: scores().max().unwrap_or(0),
        mean: (scores().map(|score| score as f64).sum::<f64>() / games.len() as f64).round() as u64,
        top_tiles: tiles.into_iter().rev().map(|(tile, games)| TileCount { tile, games }).collect(),
        recent: scores().take(RECENT).rev().collect(),
        played_ms: games.iter().map(|game| game.played_ms).sum(),
        accuracy: reviews.iter().rev().filter_map(|review| review.findings.accuracy).collect(),
        common_mistake: Cause::ALL
            .iter()
            .map(count)
            .filter(|common| common.count > 0)
            .max_by_key(|common| common.count),
    }
}
