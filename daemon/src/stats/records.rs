//! `records`: the best score, the largest tile, and the best ways to each tile, in the user's own games before any help.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use twenty48_shared::games::Table;
use twenty48_shared::protocol::{
    BestSplit, Error, GameId, GameLabel, Records, ScoreOptions, Split, Summary, call,
};

use super::scores::chosen_table;
use crate::context::Context;
use crate::store::Results;

pub(crate) async fn records(cx: &Context, call: call::Records) -> Result<Records, Error> {
    let table = chosen_table(cx, call.table, call.game.as_ref()).await?;
    // The records of an assisted game are those that it would have set without help.
    let table = if call.table.is_some() { table } else { table.with_assistance(false) };
    cx.with_all_results(move |all| Ok(records_in(&all, table, call.without))).await
}

/// The table in which a game sets records, if it does.
pub(crate) fn table_of_records(game: &Summary) -> Option<Table> {
    let is_own = game.moves > 0 && game.score_options == ScoreOptions::default();
    game.table.filter(|table| is_own && !table.is_assisted())
}

/// Of equal games, the one that came first keeps the record.
fn records_in(results: &Results, table: Table, without: Option<GameId>) -> Records {
    let unassisted = || results.all().filter_map(|result| Some((result.unassisted()?, &result.splits)));
    let counts = |game: &Summary| {
        table_of_records(game) == Some(table) && (without.is_none() || game.id_if_present() != without)
    };
    let mut entries: Vec<_> = unassisted().filter(|(game, _)| counts(game)).collect();
    entries.sort_by_key(|(game, _)| (game.updated_ms, game.started_ms));
    let games = || entries.iter().map(|&(game, _)| game);
    let best = games().min_by_key(|game| Reverse(game.score));
    let largest = games().min_by_key(|game| Reverse(game.top_tile));
    let mut by_tile: BTreeMap<u64, Vec<(Split, &Summary)>> = BTreeMap::new();
    for &(game, splits) in &entries {
        splits.iter().for_each(|&split| by_tile.entry(split.tile).or_default().push((split, game)));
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
    let tables: BTreeSet<_> = unassisted().filter_map(|(game, _)| table_of_records(game)).collect();
    Records {
        table,
        best: best.map_or(0, |game| game.score),
        best_game: best.map(GameLabel::from),
        top_tile,
        top_tile_game: top_tile.and(largest).map(GameLabel::from),
        splits: by_tile.into_values().filter_map(best_split).collect(),
        tables: tables.into_iter().collect(),
        warnings: results.warnings.clone(),
    }
}
