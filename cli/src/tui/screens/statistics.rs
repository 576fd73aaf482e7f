//! The statistics, one table at a time.

use std::time::Duration;

use twenty48_shared::games::Table;
use twenty48_shared::protocol::Stats;

use super::component::Component;
use crate::draw::text_layout::Align;
use crate::draw::{Extent, stats};
use crate::tui::action::{Destination, Message};
use crate::tui::context::Context;
use crate::tui::widgets::{Button, Canvas, table_buttons};
use crate::wrap_around::Side;

pub(crate) struct Statistics {
    report: Stats,
    /// Of the table that is shown.
    index: usize,
}

impl Statistics {
    /// It opens on `first`, if that table has games.
    pub(crate) fn new(report: Stats, first: Option<Table>) -> Self {
        let first = first.map(|table| table.to_string());
        let index = report.tables.iter().position(|table| Some(&table.table) == first.as_ref()).unwrap_or(0);
        Self { report, index }
    }
}

impl Component for Statistics {
    fn buttons(&self, _: &Context) -> Vec<Button> {
        let count = self.report.tables.len();
        let step = |side| if side == Side::Next { 1 } else { count - 1 };
        let others = table_buttons(count, |side| Message::Select((self.index + step(side)) % count).into());
        others
            .into_iter()
            .chain([Button::new('d', "daily games", Destination::DailyHistory), Button::back()])
            .collect()
    }

    fn update(&mut self, message: Message, _: Duration) {
        if let Message::Select(index) = message {
            self.index = index;
        }
    }

    fn view(&self, canvas: &mut Canvas, cx: &Context) {
        let table = self.report.tables.get(self.index);
        let title = table.map_or("Statistics".into(), |table| format!("Statistics {}", table.table));
        let mut area = canvas.page(&title, Extent::new(90, 34), &self.buttons(cx));
        canvas.frame.label(area.take_top(1), &stats::streak(&self.report), Align::Left, canvas.theme.quiet());
        match table {
            Some(table) => stats::draw(&mut canvas.frame, area, table, &canvas.theme),
            None => canvas.message(area, stats::NO_GAMES),
        }
    }
}
