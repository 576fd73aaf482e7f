//! `stats`: totals over the ended games.

use std::collections::BTreeMap;

use jiff::tz::TimeZone;
use twenty48_shared::PlayerName;
use twenty48_shared::protocol::{
    CommonMistake, FullStats, FullSummary, FullTableStats, Origin, ScoreOptions, Status, Summary, TableStats,
    TileCount,
};
use twenty48_shared::review::Cause;

use super::streak::streaks;
use crate::dates;
use crate::storage::CachedReview;

const RECENT: usize = 60;

/// `games` are latest first. With `player`, the games that were started with that name count. Without it, those
/// that were started with no name do.
pub(crate) fn sum_up(
    games: &[FullSummary],
    player: Option<PlayerName>,
    zone: &TimeZone,
    review_of: impl Fn(&Summary) -> Option<CachedReview>,
) -> FullStats {
    let wanted = ScoreOptions { unranked: false, player };
    // An imported game was played by someone else, and one without moves by nobody.
    let counts = |FullSummary { summary, extras }: &&FullSummary| {
        summary.origin != Origin::Import && summary.moves > 0 && extras.score_options == wanted
    };
    let played = || games.iter().filter(counts);
    let mut groups: BTreeMap<_, Vec<&FullSummary>> = BTreeMap::new();
    for game in played().filter(|game| game.summary.status == Status::Over) {
        groups.entry(game.summary.table.ok_or(game.summary.kind)).or_default().push(game);
    }
    let mut tables: Vec<_> = (groups.into_iter())
        .map(|(key, games)| {
            let totals = table(key.map_or_else(|kind| format!("{kind}-unranked"), |t| t.to_string()), &games);
            with_reviews(
                totals,
                games.iter().filter_map(|game| review_of(&game.summary)).take(RECENT).collect(),
            )
        })
        .collect();
    tables.sort_by_key(|table| std::cmp::Reverse(table.totals.games));

    let (streak, best_streak) = streaks(played(), dates::now_ms(), zone);
    FullStats { tables, streak, best_streak }
}

fn table(table: String, games: &[&FullSummary]) -> TableStats {
    let summaries = || games.iter().map(|game| &game.summary);
    let mut tiles = BTreeMap::new();
    for tile in summaries().filter_map(|game| game.top_tile) {
        *tiles.entry(tile).or_default() += 1;
    }
    let scores = || summaries().map(|game| game.score);
    TableStats {
        table,
        games: games.len(),
        wins: games.iter().filter(|game| game.summary.won && !game.extras.computer_won).count(),
        best: scores().max().unwrap_or(0),
        mean: (scores().map(|score| score as f64).sum::<f64>() / games.len() as f64).round() as u64,
        top_tiles: tiles.into_iter().rev().map(|(tile, games)| TileCount { tile, games }).collect(),
        recent: scores().take(RECENT).rev().collect(),
        played_ms: summaries().map(|game| game.played_ms).sum(),
    }
}

/// `reviews` are latest first.
fn with_reviews(totals: TableStats, reviews: Vec<CachedReview>) -> FullTableStats {
    let mistakes = || reviews.iter().flat_map(|review| &review.findings.mistakes);
    let count = |&cause| CommonMistake {
        cause,
        count: mistakes().filter(|one| one.cause == Some(cause)).count(),
        of: mistakes().count(),
    };
    FullTableStats {
        totals,
        accuracy: reviews.iter().rev().filter_map(|review| review.findings.accuracy).collect(),
        common_mistake: Cause::ALL
            .iter()
            .map(count)
            .filter(|common| common.count > 0)
            .max_by_key(|common| common.count),
    }
}
