//! The highscore tables: `2048 scores`, and their tab.

use twenty48_shared::games::Table;
use twenty48_shared::protocol::{GameLabel, Score, ScoreTable, call};

use super::tab::{Tab, game_buttons, other_tables, replay};
use crate::draw::text_layout::{self, Align, columns};
use crate::draw::{Rect, Style, chart, phrases};
use crate::exit_status::{Exit, Outcome};
use crate::screen::action::StatsTab;
use crate::screen::widgets::{Button, Canvas};
use crate::{context, local_time};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Such as 4x4, thermal or 4x4-assisted [default: the game's table]
    table: Option<Table>,
    /// Every line
    #[arg(long)]
    all: bool,
}

pub(crate) fn run(cx: &context::Context, Args { table, all }: Args) -> Outcome {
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

fn game_of(report: &ScoreTable, row: usize) -> Option<&GameLabel> {
    report.games.get(row)?.as_ref()
}

impl Tab for ScoreTable {
    fn title(&self, _: usize) -> String {
        format!("Highscores {}", self.table)
    }

    fn rows(&self) -> usize {
        self.scores.len()
    }

    fn buttons(&self, row: usize) -> Vec<Button> {
        let of_game = self.games.iter().any(Option::is_some).then(|| game_buttons(game_of(self, row)));
        of_game
            .into_iter()
            .flatten()
            .chain(other_tables(StatsTab::Highscores, &self.tables, self.table))
            .collect()
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, selected: usize) {
        let theme = canvas.theme;
        let Some(best) = self.scores.first() else {
            return canvas
                .message(area, "No scores here yet. Play a game to its end, and its score is recorded.");
        };
        for (index, mut row) in canvas.list(area, self.scores.len(), selected) {
            let entry = &self.scores[index];
            let game = game_of(self, index);
            let line = row.take_left(if row.w >= 70 { row.w - 16 } else { row.w });
            let (mut text, style) = canvas.list_row(line, index == selected);
            canvas.frame.label(text.take_left(4), &format!("{} ", index + 1), Align::Right, style);
            let tile =
                game.and_then(|game| game.top_tile).map(|tile| format!("tile {}", phrases::tile(tile, 5)));
            let date = game.map(|game| local_time::date(game.updated_ms));
            let score = entry.score.to_string();
            let tile = tile.unwrap_or_default();
            let date = date.unwrap_or_default();
            let score_width = text_layout::width(&best.score.to_string());
            let columns = [
                (&score[..], score_width, Align::Right),
                (&date, 11, Align::Right),
                (&tile, 11, Align::Right),
            ];
            canvas.cells(text, (entry.player.as_str(), 12), &columns, style);
            if index == selected {
                canvas.clickable(line, replay(game));
            }
            row.take_left(2);
            let share = entry.score as f64 / best.score.max(1) as f64;
            let ink = theme.tile(2048 >> index.min(8));
            chart::bar(&mut canvas.frame, row, share, Style::of(ink), theme.glyphs);
        }
    }
}
