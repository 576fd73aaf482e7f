//! `list`.

use twenty48_shared::protocol::{Summary, call};

use crate::args::GameFilter;
use crate::context::Context;
use crate::draw::phrases::ago;
use crate::draw::text_layout::{Align, columns};
use crate::exit_status::{Exit, Outcome};
use crate::local_time;
use crate::output::Output;

pub(super) const NO_MATCH: &str = "No game matches\n";

/// A filter chooses among all games, so that `list` shows what `delete` would take.
pub(super) fn run(cx: &Context, all: bool, filter: &GameFilter) -> Outcome {
    let mut games = cx.list_games(all || !filter.is_empty())?;
    games.retain(|game| filter.matches(game));
    cx.out.json_or_text(&games, || match games.is_empty() {
        true if !filter.is_empty() => NO_MATCH.into(),
        true if all => "No games yet. Start one with: 2048\n".into(),
        true => "No unfinished games. Start one with: 2048\n".into(),
        false => table(
            &cx.out,
            "PLAYED",
            games.iter().map(|game| (game.clone(), local_time::date(game.updated_ms))),
        ),
    })?;
    Ok(Exit::Done)
}

pub(super) fn deleted(cx: &Context, filter: &GameFilter) -> Outcome {
    let mut report = cx.call(&call::ListDeleted {})?;
    cx.out.warn(report.warnings.clone());
    report.games.retain(|game| filter.matches(&game.summary));
    let now_ms = local_time::now_ms();
    cx.out.json_or_text(&report.games, || match report.games.is_empty() {
        true if !filter.is_empty() => NO_MATCH.into(),
        true if !report.warnings.is_empty() => String::new(),
        true => "The trash is empty\n".into(),
        false => table(
            &cx.out,
            "DELETED",
            report.games.iter().map(|game| (game.summary.clone(), ago(game.deleted_ms, now_ms))),
        ),
    })?;
    Ok(Exit::Done)
}

/// Each game comes with the text for the column of times.
fn table(out: &Output, time_heading: &str, games: impl Iterator<Item = (Summary, String)>) -> String {
    use Align::{Left, Right};
    let row = |(game, time): (Summary, String)| {
        [
            if game.current { "*" } else { " " }.to_owned(),
            game.id.to_string(),
            out.name(game.name.as_str()),
            game.kind.to_string(),
            game.status.to_string(),
            game.score.to_string(),
            game.moves.to_string(),
            game.size.map_or("-".into(), |size| size.to_string()),
            game.top_tile.map_or("-".into(), |tile| tile.to_string()),
            match game.daily() {
                Some(date) if date.to_string() == time => format!("Daily {date}"),
                Some(date) => format!("{time}, Daily {date}"),
                None => time,
            },
        ]
    };
    let head = ["", "ID", "NAME", "KIND", "STATUS", "SCORE", "MOVES", "SIZE", "TILE", time_heading]
        .map(String::from);
    columns(
        [head].into_iter().chain(games.map(row)),
        [Left, Right, Left, Left, Left, Right, Right, Left, Right, Left],
    )
}
