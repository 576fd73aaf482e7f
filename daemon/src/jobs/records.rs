//! The best score, the largest tile, and the best ways to each tile, among the user's own games without help.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use twenty48_shared::games::Table;
use twenty48_shared::protocol::{BestSplit, GameId, GameLabel, Records, ScoreOptions, Split, Summary};

use crate::storage::Scan;

/// The table in which a game sets records, if it does.
pub(crate) fn table_of_records(summary: &Summary) -> Option<Table> {
    let is_own = summary.moves > 0 && summary.score_options == ScoreOptions::default();
    summary.table.filter(|table| is_own && !table.is_assisted())
}

/// Of equal games, the one that came first keeps the record.
pub(crate) fn records(scan: &Scan, table: Table, without: Option<GameId>) -> Records {
    let counts = |game: &&Summary| table_of_records(game) == Some(table) && Some(game.id) != without;
    let mut games: Vec<_> = scan.games.iter().filter(counts).collect();
    games.sort_unstable_by_key(|game| (game.updated_ms, game.id));
    let best = games.iter().copied().min_by_key(|game| Reverse(game.score));
    let largest = games.iter().copied().min_by_key(|game| Reverse(game.top_tile));
    let mut by_tile: BTreeMap<u64, Vec<(Split, &Summary)>> = BTreeMap::new();
    for &game in &games {
        for &split in scan.splits.get(&game.id).into_iter().flatten() {
            by_tile.entry(split.tile).or_default().push((split, game));
        }
    }
    let best_split = |all: Vec<(Split, &Summary)>| {
        let fastest = all.iter().filter(|(split, _)| split.ms.is_some()).min_by_key(|(split, _)| split.ms);
        let &(shortest, moves_game) = all.iter().min_by_key(|(split, _)| split.moves)?;
        Some(BestSplit {
            split: Split { ms: fastest.and_then(|(split, _)| split.ms), ..shortest },
            ms_game: fastest.map(|&(_, game)| game.into()),
            moves_game: moves_game.into(),
        })
    };
    let top_tile = largest.and_then(|game| game.top_tile);
    Records {
        table,
        best: best.map_or(0, |game| game.score),
        best_game: best.map(GameLabel::from),
        top_tile,
        top_tile_game: top_tile.and(largest).map(GameLabel::from),
        splits: by_tile.into_values().filter_map(best_split).collect(),
        tables: scan.games.iter().filter_map(table_of_records).collect::<BTreeSet<_>>().into_iter().collect(),
    }
}
