//! `scores`.

use twenty48_shared::games::Table;
use twenty48_shared::protocol::{Score, call};

use super::context::Context;
use crate::draw::text_layout::{Align, columns};
use crate::exit_status::{Exit, Outcome};
use crate::local_time;

pub(super) fn run(cx: &Context, table: Option<Table>, all: bool) -> Outcome {
    use Align::{Left, Right};
    let call = call::Scores { game: cx.game.clone(), table, all, with_games: !cx.out.json };
    let report = cx.call(&call)?;
    cx.out.warn(report.warnings);
    let row = |(index, line): (usize, &Score)| {
        let game = report.games.get(index).and_then(Option::as_ref);
        let date = game.map(|game| local_time::date(game.updated_ms)).unwrap_or_default();
        let tile = game.and_then(|game| game.top_tile).map(|tile| format!("tile {tile}")).unwrap_or_default();
        [format!("{}.", index + 1), cx.out.name(line.player.as_str()), line.score.to_string(), date, tile]
    };
    cx.out.json_or_text(&report.scores, || match report.scores.is_empty() {
        true => format!("No highscores in {} yet\n", report.table),
        false => {
            let rows = columns(report.scores.iter().enumerate().map(row), [Right, Left, Right, Left, Left]);
            format!("Highscores {}\n{rows}", report.table)
        }
    })?;
    Ok(Exit::Done)
}
