//! The player's records: `2048 records`, and their tab.

use twenty48_shared::games::Table;
use twenty48_shared::protocol::{GameLabel, Records, call};

use super::tab::{Tab, game_buttons, other_tables, replay};
use crate::draw::text_layout::{Align, columns};
use crate::draw::{Rect, phrases};
use crate::exit_status::{Exit, Outcome};
use crate::screen::action::StatsTab;
use crate::screen::widgets::{Button, Canvas};
use crate::{context, local_time};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Such as 4x4 or thermal [default: the game's table]
    table: Option<Table>,
}

pub(crate) fn run(cx: &context::Context, Args { table }: Args) -> Outcome {
    use Align::{Left, Right};
    let mut records =
        cx.call(&call::Records { game: cx.game.clone(), table, without: None, progress: true })?;
    cx.out.warn(std::mem::take(&mut records.warnings));
    let cells = |row: Row| {
        let date = row.date();
        let game = cx.out.name(&phrases::name_and_daily(&row.game.name, row.game.daily));
        [row.what, row.value, date, if row.game.deleted { game + " (deleted)" } else { game }]
    };
    let text = || match rows(&records) {
        rows if rows.is_empty() => none_yet(&records) + "\n",
        rows => format!(
            "Records {}\n{}",
            records.table,
            columns(rows.into_iter().map(cells), [Left, Right, Left, Left])
        ),
    };
    cx.out.json_or_text(&records, text).map(|()| Exit::Done)
}

fn none_yet(records: &Records) -> String {
    match records.table.is_assisted() {
        true => "Assisted games set no records.".into(),
        false => {
            format!(
                "No records in {} yet. Play a game without undo or hints, and it sets them.",
                records.table
            )
        }
    }
}

/// One line of the records.
struct Row<'a> {
    what: String,
    value: String,
    game: &'a GameLabel,
}

impl Row<'_> {
    fn date(&self) -> String {
        local_time::date(self.game.updated_ms)
    }
}

fn rows(records: &Records) -> Vec<Row<'_>> {
    fn row(what: String, value: Option<String>, game: Option<&GameLabel>) -> Option<Row<'_>> {
        Some(Row { what, value: value?, game: game? })
    }
    let totals = [
        row("best score".into(), Some(records.best.to_string()), records.best_game.as_ref()),
        row(
            "largest tile".into(),
            records.top_tile.map(|tile| tile.to_string()),
            records.top_tile_game.as_ref(),
        ),
    ];
    let splits = || records.splits.iter().rev();
    let times = splits().map(|best| {
        row(
            format!("fastest to {}", best.split.tile),
            best.split.ms.map(phrases::clock),
            best.ms_game.as_ref(),
        )
    });
    let moves = splits().map(|best| {
        row(
            format!("fewest moves to {}", best.split.tile),
            Some(best.split.moves.to_string()),
            Some(&best.moves_game),
        )
    });
    totals.into_iter().chain(times).chain(moves).flatten().collect()
}

impl Tab for Records {
    fn title(&self, _: usize) -> String {
        format!("Records {}", self.table)
    }

    fn rows(&self) -> usize {
        rows(self).len()
    }

    fn buttons(&self, row: usize) -> Vec<Button> {
        let of_game = rows(self).get(row).map(|row| game_buttons(Some(row.game)));
        of_game
            .into_iter()
            .flatten()
            .chain(other_tables(StatsTab::Records, &self.tables, self.table))
            .collect()
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, selected: usize) {
        let rows = rows(self);
        if rows.is_empty() {
            return canvas.message(area, &none_yet(self));
        }
        for (index, line) in canvas.list(area, rows.len(), selected) {
            let row = &rows[index];
            let (text, style) = canvas.list_row(line, index == selected);
            let date = row.date();
            let game = if row.game.deleted {
                "a deleted game".into()
            } else {
                phrases::title(&row.game.name, row.game.daily)
            };
            let columns =
                [(&row.value[..], 8, Align::Right), (&date, 12, Align::Centre), (&game, 20, Align::Left)];
            canvas.cells(text, (&row.what, 21), &columns, style);
            if index == selected {
                canvas.clickable(line, replay(Some(row.game)));
            }
        }
    }
}
