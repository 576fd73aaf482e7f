//! The highscore tables: `2048 scores`, and their screen.

use std::time::Duration;

use twenty48_shared::config::Key;
use twenty48_shared::games::Table;
use twenty48_shared::protocol::{GameLabel, Score, ScoreTable, call};

use crate::draw::text_layout::{self, Align, columns};
use crate::draw::{Extent, Style, chart, phrases};
use crate::exit_status::{Exit, Outcome};
use crate::screen::action::{Action, Destination, Message};
use crate::screen::context::Context;
use crate::screen::effect::Request;
use crate::screen::model::Screen;
use crate::screen::widgets::{Button, Canvas, PageLayout, list_keys, table_buttons};
use crate::wrap_around::{Side, cycle};
use crate::{context, local_time};

const PAGE: Extent = Extent::new(78, 34);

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

pub(crate) fn open(table: Table) -> Request {
    Request::new(
        call::Scores { game: None, table: Some(table), all: true, with_games: true },
        |model, report| {
            model.warn_of_first(&report.warnings);
            model.show(Highscores::new(report));
            Vec::new()
        },
    )
}

pub(crate) struct Highscores {
    report: ScoreTable,
    index: usize,
}

impl Highscores {
    pub(crate) fn new(mut report: ScoreTable) -> Self {
        if !report.tables.contains(&report.table) {
            report.tables.push(report.table);
        }
        Self { report, index: 0 }
    }

    fn other_table(&self, side: Side) -> Action {
        Destination::Highscores(Some(cycle(&self.report.tables, self.report.table, side))).into()
    }

    fn game(&self, index: usize) -> Option<&GameLabel> {
        self.report.games.get(index)?.as_ref()
    }

    fn replay(&self) -> Action {
        let unknown = || Action::Tell("The game of this score is not here");
        self.game(self.index).map_or_else(unknown, super::records::replay)
    }
}

impl Screen for Highscores {
    fn buttons(&self, _: &Context) -> Vec<Button> {
        let replay =
            self.report.games.iter().any(Option::is_some).then(|| Button::new('r', "replay", self.replay()));
        let others = table_buttons(self.report.tables.len(), |side| self.other_table(side));
        replay.into_iter().chain(others).chain([Button::back()]).collect()
    }

    fn shortcuts(&self, cx: &Context) -> Vec<(Key, Action)> {
        match self.report.scores.len() {
            0 => vec![
                (Key::PageUp, self.other_table(Side::Previous)),
                (Key::PageDown, self.other_table(Side::Next)),
            ],
            count => list_keys(PageLayout::new(cx.extent, PAGE, &self.buttons(cx)).body, count, self.index),
        }
    }

    fn update(&mut self, message: Message, _: Duration) {
        if let Message::Select(index) = message {
            self.index = index;
        }
    }

    fn view(&self, canvas: &mut Canvas, cx: &Context) {
        let report = &self.report;
        let theme = canvas.theme;
        let area = canvas.page(&format!("Highscores {}", report.table), PAGE, &self.buttons(cx));
        let Some(best) = report.scores.first() else { return canvas.message(area, "No scores here yet.") };
        for (index, mut row) in canvas.list(area, report.scores.len(), self.index) {
            let entry = &report.scores[index];
            let game = self.game(index);
            let line = row.take_left(if row.w >= 70 { row.w - 16 } else { row.w });
            let (mut text, style) = canvas.list_row(line, index == self.index);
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
            if index == self.index {
                canvas.clickable(line, self.replay());
            }
            row.take_left(2);
            let share = entry.score as f64 / best.score.max(1) as f64;
            let ink = theme.tile(2048 >> index.min(8));
            chart::bar(&mut canvas.frame, row, share, Style::of(ink), theme.glyphs);
        }
    }
}
