//! `stats`: totals over the ended games.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use twenty48_shared::protocol::{
    CommonMistake, Error, ScoreOptions, Stats, Summary, TableStats, TileCount, call,
};
use twenty48_shared::review::Cause;

use crate::context::Context;
use crate::daily::streaks;
use crate::disk::now_ms;
use crate::journal::{DailyMove, LatestCopies};
use crate::saved_reviews::{MadeBy, SavedReview};
use twenty48_shared::time_zone;

const RECENT: usize = 60;

/// With `player`, the games that were started with that name count. Without it, those that were started with no name do.
pub(crate) async fn stats(cx: &Context, call: call::Stats) -> Result<Stats, Error> {
    cx.with_all_results(move |results| {
        let zone = time_zone::of_request(call.time_zone.as_deref())?;
        let wanted = ScoreOptions { unranked: false, player: call.player };
        let played =
            || results.all().filter(|result| result.counts() && result.summary.score_options == wanted);
        let latest = LatestCopies::among(played());
        let mut endings = Vec::new();
        for result in played() {
            let is_outdated =
                |ending| latest.with(ending).is_some_and(|copy| copy.version() > result.version());
            endings.extend(
                result.best_endings().filter(|&(ending, _)| !is_outdated(ending)).map(|(_, game)| game),
            );
        }
        endings.sort_by_key(|game| Reverse((game.updated_ms, game.started_ms, game.score)));
        let mut groups: BTreeMap<_, Vec<&Summary>> = BTreeMap::new();
        endings
            .into_iter()
            .for_each(|game| groups.entry(game.table.ok_or(game.kind)).or_default().push(game));
        let review_of = SavedReview::reader(&results.games.folder, MadeBy::AnyCoach);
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
        let in_zone = |step: &DailyMove| DailyMove {
            utc_offset: step.utc_offset.or(results.games.old_utc_offset),
            ..*step
        };
        let daily_moves = played().flat_map(|result| &result.daily_moves).map(in_zone).collect();
        let (streak, best_streak) = streaks(daily_moves, now_ms(), &zone);
        Ok(Stats { tables, streak, best_streak, warnings: results.warnings.clone() })
    })
    .await
}

/// Both lists are latest first.
fn table_stats(table: String, games: &[&Summary], reviews: &[SavedReview]) -> TableStats {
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
