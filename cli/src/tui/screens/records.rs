//! The player's records, one table at a time.

use std::time::Duration;

use twenty48_shared::config::Key;
use twenty48_shared::protocol;

use super::component::Component;
use crate::draw::text_layout::Align;
use crate::draw::{Extent, phrases, records_text};
use crate::tui::action::{Action, Destination, Message};
use crate::tui::context::Context;
use crate::tui::widgets::{Button, Canvas, PageLayout, list_keys, table_buttons};
use crate::wrap_around::cycle;

const PAGE: Extent = Extent::new(70, 34);

pub(crate) struct Records {
    report: protocol::Records,
    index: usize,
}

impl Records {
    pub(crate) fn new(mut report: protocol::Records) -> Self {
        if !report.tables.contains(&report.table) {
            report.tables.push(report.table);
        }
        Self { report, index: 0 }
    }
}

impl Component for Records {
    fn buttons(&self, _: &Context) -> Vec<Button> {
        let (report, rows) = (&self.report, records_text::rows(&self.report));
        let of_game = rows.get(self.index).into_iter().flat_map(|row| {
            let race =
                row.game.top_tile.map(|_| Button::new('c', "race it", Action::Race(Some(row.game.id))));
            [Button::new('r', "replay", Destination::Replay(row.game.id, None))].into_iter().chain(race)
        });
        let other_table = |side| Destination::Records(Some(cycle(&report.tables, report.table, side))).into();
        of_game.chain(table_buttons(report.tables.len(), other_table)).chain([Button::back()]).collect()
    }

    fn shortcuts(&self, cx: &Context) -> Vec<(Key, Action)> {
        let body = PageLayout::new(cx.extent, PAGE, &self.buttons(cx)).body;
        list_keys(body, records_text::rows(&self.report).len(), self.index)
    }

    fn update(&mut self, message: Message, _: Duration) {
        if let Message::Select(index) = message {
            self.index = index;
        }
    }

    fn view(&self, canvas: &mut Canvas, cx: &Context) {
        let area = canvas.page(&format!("Records {}", self.report.table), PAGE, &self.buttons(cx));
        let rows = records_text::rows(&self.report);
        if rows.is_empty() {
            return canvas.message(area, &records_text::none_yet(&self.report));
        }
        for (index, line) in canvas.list(area, rows.len(), self.index) {
            let (row, (text, style)) = (&rows[index], canvas.list_row(line, index == self.index));
            let (date, game) = (row.date(), phrases::title(&row.game.name, row.game.daily));
            let columns =
                [(&row.value[..], 8, Align::Right), (&date, 12, Align::Centre), (&game, 20, Align::Left)];
            canvas.cells(text, (&row.what, 21), &columns, style);
            if index == self.index {
                canvas.clickable(line, Destination::Replay(row.game.id, None));
            }
        }
    }
}
