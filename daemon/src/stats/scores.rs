//! `scores`: a highscore table.

use std::collections::{BTreeMap, VecDeque};

use twenty48_shared::Invalid;
use twenty48_shared::games::Table;
use twenty48_shared::protocol::{Error, GameLabel, GameRef, Score, ScoreTable, call};

use crate::context::{Context, Json};
use crate::disk::DataFolder;
use crate::highscores::ScoreFile;
use crate::store::Results;
use crate::worker::on_worker_thread;

const TOP: usize = 5;
const MAX_WARNINGS: usize = 20;

pub(crate) async fn scores(cx: &Context, call: call::Scores) -> Result<Json, Error> {
    let table = chosen_table(cx, call.table, call.game.as_ref()).await?;
    cx.owner().record_owed_scores().await;
    // The table is worth having even if the games cannot be read.
    let results = if call.with_games { cx.with_all_results(Ok).await.ok() } else { None };
    let folder = cx.owner().folder.clone();
    let json = on_worker_thread(move || {
        let file = ScoreFile::read(&folder.table(table))?;
        let mut scores = file.ranking();
        scores.truncate(if call.all { usize::MAX } else { TOP });
        let games = results.map_or(Vec::new(), |results| games_of(table, &scores, &results));
        Ok(Json::of(ScoreTable {
            table,
            scores,
            tables: folder.tables()?,
            games,
            warnings: warnings(&folder, table, &file),
        }))
    });
    cx.long_answer(json.await?)
}

/// The table that is named, or else that of the game, or else the main one.
pub(crate) async fn chosen_table(
    cx: &Context,
    named: Option<Table>,
    game: Option<&GameRef>,
) -> Result<Table, Error> {
    let table = match named {
        Some(table) => Some(table),
        None => {
            cx.read(|store| {
                Ok(store
                    .find(game)?
                    .and_then(|game| game.history().table().or(game.history().setup().table())))
            })
            .await?
        }
    };
    Ok(table.unwrap_or(Table::MAIN))
}

fn warnings(folder: &DataFolder, table: Table, file: &ScoreFile) -> Vec<String> {
    let path = folder.table(table).display().to_string();
    let mut unranked = file.ignored_lines();
    let warn = |(number, text, explanation)| {
        format!(
            "{path}, line {number}: {} {explanation}; it is kept as it is, and not ranked",
            Invalid::quote(text)
        )
    };
    let mut warnings: Vec<_> = unranked.by_ref().take(MAX_WARNINGS).map(warn).collect();
    if let more @ 1.. = unranked.count() {
        warnings.push(format!("{path}: {more} more lines are not ranked"));
    }
    warnings
}

/// For each line, the game that wrote it. Equal lines get their games in the order of their ids.
fn games_of(table: Table, scores: &[Score], results: &Results) -> Vec<Option<GameLabel>> {
    let mut writers = BTreeMap::<&Score, VecDeque<_>>::new();
    for result in results.all() {
        if let Some((line, (_, game))) = result.line_in(table).zip(result.ending_in(Some(table))) {
            writers.entry(line).or_default().push_back(game);
        }
    }
    scores.iter().map(|line| writers.get_mut(line)?.pop_front().map(GameLabel::from)).collect()
}
