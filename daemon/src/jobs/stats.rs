//! `stats`: totals over the ended games.

use std::collections::BTreeMap;

use jiff::tz::TimeZone;
use twenty48_shared::PlayerName;
use twenty48_shared::protocol::{
    CommonMistake, Origin, ScoreOptions, Stats, Status, Summary, TableStats, TileCount,
};
use twenty48_shared::review::Cause;

use super::streak::streaks;
use crate::dates;
use crate::storage::CachedReview;

const RECENT: usize = 60;

/// `games` are latest first. With `player`, the games that were started with that name count. Without it, those
/// that were started with no name do.
pub(crate) fn sum_up(
    games: &[Summary],
    player: Option<PlayerName>,
    zone: &TimeZone,
    review_of: impl Fn(&Summary) -> Option<CachedReview>,
) -> Stats {
    let wanted = ScoreOptions { unranked: false, player };
    // An imported game was played by someone else, and one without moves by nobody.
    let counts = |summary: &&Summary| {
        summary.origin != Origin::Import && summary.moves > 0 && summary.score_options == wanted
    };
    let played = || games.iter().filter(counts);
    let mut groups: BTreeMap<_, Vec<&Summary>> = BTreeMap::new();
    for game in played().filter(|game| game.status == Status::Over) {
        groups.entry(game.table.ok_or(game.kind)).or_default().push(game);
    }
    let mut tables: Vec<_> = (groups.into_iter())
        .map(|(key, games)| {
            let totals = table(key.map_or_else(|kind| format!("{kind}-unranked"), |t| t.to_string()), &games);
            with_reviews(totals, games.iter().filter_map(|game| review_of(game)).take(RECENT).collect())
        })
        .collect();
    tables.sort_by_key(|table| std::cmp::Reverse(table.games));

    let (streak, best_streak) = streaks(played(), dates::now_ms(), zone);
    Stats { tables, streak, best_streak }
}

fn table(table: String, games: &[&Summary]) -> TableStats {
    let summaries = || games.iter();
    let mut tiles = BTreeMap::new();
    for tile in summaries().filter_map(|game| game.top_tile) {
        *tiles.entry(tile).or_default() += 1;
    }
    let scores = || summaries().map(|game| game.score);
    TableStats {
        table,
        games: games.len(),
        wins: games.iter().filter(|game| game.won && !game.computer_won).count(),
        best: scores().max().unwrap_or(0),
        mean: (scores().map(|score| score as f64).sum::<f64>() / games.len() as f64).round() as u64,
        top_tiles: tiles.into_iter().rev().map(|(tile, games)| TileCount { tile, games }).collect(),
        recent: scores().take(RECENT).rev().collect(),
        played_ms: summaries().map(|game| game.played_ms).sum(),
        ..TableStats::default()
    }
}

/// `reviews` are latest first.
fn with_reviews(totals: TableStats, reviews: Vec<CachedReview>) -> TableStats {
    let mistakes = || reviews.iter().flat_map(|review| &review.findings.mistakes);
    let count = |&cause| CommonMistake {
        cause,
        count: mistakes().filter(|one| one.cause == Some(cause)).count(),
        of: mistakes().count(),
    };
    TableStats {
        accuracy: reviews.iter().rev().filter_map(|review| review.findings.accuracy).collect(),
        common_mistake: Cause::ALL
            .iter()
            .map(count)
            .filter(|common| common.count > 0)
            .max_by_key(|common| common.count),
        ..totals
    }
}
