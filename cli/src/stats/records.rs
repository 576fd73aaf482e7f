//! The player's records: `2048 records`, and their screen.

use std::time::Duration;

use twenty48_shared::config::Key;
use twenty48_shared::games::Table;
use twenty48_shared::protocol::{GameLabel, Records, call};

use crate::draw::Extent;
use crate::draw::phrases::{self};
use crate::draw::text_layout::{Align, columns};
use crate::exit_status::{Exit, Outcome};
use crate::screen::action::{Action, Destination, Message};
use crate::screen::context::Context;
use crate::screen::effect::Request;
use crate::screen::model::Screen;
use crate::screen::widgets::{Button, Canvas, PageLayout, list_keys, table_buttons};
use crate::wrap_around::cycle;
use crate::{context, local_time};

const PAGE: Extent = Extent::new(70, 34);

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
            format!("No records in {} yet. Your own games set them, until they are assisted.", records.table)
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

pub(crate) fn open(table: Table) -> Request {
    Request::new(
        call::Records { table: Some(table), progress: true, ..Default::default() },
        |model, records| {
            model.warn_of_first(&records.warnings);
            model.show(RecordsScreen::new(records));
            Vec::new()
        },
    )
}

pub(super) fn replay(game: &GameLabel) -> Action {
    match game.deleted {
        true => Action::Tell("This game is deleted. It may still be in the trash"),
        false => Destination::Replay(game.id, None).into(),
    }
}

pub(crate) struct RecordsScreen {
    report: Records,
    index: usize,
}

impl RecordsScreen {
    pub(crate) fn new(mut report: Records) -> Self {
        if !report.tables.contains(&report.table) {
            report.tables.push(report.table);
        }
        Self { report, index: 0 }
    }
}

impl Screen for RecordsScreen {
    fn buttons(&self, _: &Context) -> Vec<Button> {
        let report = &self.report;
        let rows = rows(&self.report);
        let of_game = rows.get(self.index).into_iter().flat_map(|row| {
            let race = row
                .game
                .top_tile
                .filter(|_| !row.game.deleted)
                .map(|_| Button::new('c', "race it", Action::Race(Some(row.game.id))));
            [Button::new('r', "replay", replay(row.game))].into_iter().chain(race)
        });
        let other_table = |side| Destination::Records(Some(cycle(&report.tables, report.table, side))).into();
        of_game.chain(table_buttons(report.tables.len(), other_table)).chain([Button::back()]).collect()
    }

    fn shortcuts(&self, cx: &Context) -> Vec<(Key, Action)> {
        let body = PageLayout::new(cx.extent, PAGE, &self.buttons(cx)).body;
        list_keys(body, rows(&self.report).len(), self.index)
    }

    fn update(&mut self, message: Message, _: Duration) {
        if let Message::Select(index) = message {
            self.index = index;
        }
    }

    fn view(&self, canvas: &mut Canvas, cx: &Context) {
        let area = canvas.page(&format!("Records {}", self.report.table), PAGE, &self.buttons(cx));
        let rows = rows(&self.report);
        if rows.is_empty() {
            return canvas.message(area, &none_yet(&self.report));
        }
        for (index, line) in canvas.list(area, rows.len(), self.index) {
            let row = &rows[index];
            let (text, style) = canvas.list_row(line, index == self.index);
            let date = row.date();
            let game = if row.game.deleted {
                "a deleted game".into()
            } else {
                phrases::title(&row.game.name, row.game.daily)
            };
            let columns =
                [(&row.value[..], 8, Align::Right), (&date, 12, Align::Centre), (&game, 20, Align::Left)];
            canvas.cells(text, (&row.what, 21), &columns, style);
            if index == self.index {
                canvas.clickable(line, replay(row.game));
            }
        }
    }
}
