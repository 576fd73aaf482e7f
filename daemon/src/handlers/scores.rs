//! `scores`: a highscore table.

use std::collections::{BTreeMap, HashMap};

use twenty48_shared::games::Table;
use twenty48_shared::protocol::{Error, GameLabel, GameRef, Score, ScoreTable, call};

use super::context::Context;
use super::json_result::{Answer, to_json};
use crate::sessions::{Access, retry_unrecorded};
use crate::storage::Scan;
use crate::tasks::on_worker_thread;

pub(super) async fn scores(cx: &Context, call: call::Scores) -> Result<Answer, Error> {
    let (storage, table) =
        (cx.daemon.storage.clone(), chosen_table(cx, call.table, call.game.as_ref()).await?);
    retry_unrecorded(cx.sessions()).await;
    let report = on_worker_thread(move || storage.highscores.report(table, call.all)).await?;
    // The report may have decided a line with two readings anew.
    cx.sessions().rankings.invalidate(table);
    let mut games = Vec::new();
    if call.with_games && !report.scores.is_empty() {
        let report = report.clone();
        // The table is worth having even if the games cannot be read.
        games = cx
            .daemon
            .lookup
            .scan(&cx.progress, move |scan| Ok(games_of(&report, &scan)))
            .await
            .unwrap_or_default();
    }
    let json = on_worker_thread(move || Ok(to_json(&ScoreTable { games, ..report }))).await?;
    Answer::long(json, &cx.daemon.transfers)
}

/// The table that is named, or else that of the game, or else the main one.
pub(super) async fn chosen_table(
    cx: &Context,
    named: Option<Table>,
    game: Option<&GameRef>,
) -> Result<Table, Error> {
    let table = match named {
        Some(table) => Some(table),
        None => cx.find(game, Access::Write).await?.and_then(|session| {
            let history = session.history();
            history.table().or(history.setup().table())
        }),
    };
    Ok(table.unwrap_or(Table::MAIN))
}

/// For each line, the game that wrote it. Equal lines get their games in the order of their ids.
fn games_of(report: &ScoreTable, scan: &Scan) -> Vec<Option<GameLabel>> {
    let games: HashMap<_, _> = scan.games.iter().map(|game| (game.id, game)).collect();
    let mut writers: BTreeMap<&Score, Vec<_>> = BTreeMap::new();
    for (id, (_, line)) in scan.recorded_scores.iter().filter(|(_, (table, _))| *table == report.table) {
        writers.entry(line).or_default().push(*id);
    }
    writers.values_mut().for_each(|ids| ids.sort_unstable_by(|one, other| other.cmp(one)));
    let game_of = |line| Some(GameLabel::from(*games.get(&writers.get_mut(line)?.pop()?)?));
    report.scores.iter().map(game_of).collect()
}
