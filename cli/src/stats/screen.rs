//! The one screen for how the player is doing. Its tabs are the totals, highscores, records and daily games.

use std::time::Duration;

use twenty48_shared::config::Key;
use twenty48_shared::games::Table;
use twenty48_shared::protocol::{Call, call};

use super::tab::Tab;
use super::totals::{Totals, stats_call};
use crate::daily::history::DailyHistory;
use crate::draw::Extent;
use crate::local_time;
use crate::screen::action::{Action, Destination, Message, StatsTab};
use crate::screen::context::Context;
use crate::screen::effect::Request;
use crate::screen::model::Screen;
use crate::screen::widgets::{Button, Canvas, PageLayout, Tabs, list_keys};

const PAGE: Extent = Extent::new(84, 36);
const TABS: [(&str, StatsTab); 4] = [
    ("totals", StatsTab::Totals),
    ("highscores", StatsTab::Highscores),
    ("records", StatsTab::Records),
    ("daily games", StatsTab::Daily),
];

/// Opens the screen on a tab, or switches to that.
pub(crate) fn open(kind: StatsTab, table: Table) -> Request {
    match kind {
        StatsTab::Totals => load(kind, table, stats_call(None), move |report| {
            let totals = Totals(report);
            (Vec::new(), totals.row_of(table), Box::new(totals))
        }),
        StatsTab::Highscores => {
            let call = call::Scores { game: None, table: Some(table), all: true, with_games: true };
            load(kind, table, call, |report| (report.warnings.clone(), 0, Box::new(report)))
        }
        StatsTab::Records => {
            let call = call::Records {
                table: Some(table.with_assistance(false)),
                progress: true,
                ..Default::default()
            };
            load(kind, table, call, |report| (report.warnings.clone(), 0, Box::new(report)))
        }
        StatsTab::Daily => load(kind, table, call::DailyHistory { progress: true }, |days| {
            (days.warnings, 0, Box::new(DailyHistory::new(days.games, local_time::now_ms())))
        }),
    }
}

/// The warnings, the row to select, and the tab.
type Loaded = (Vec<String>, usize, Box<dyn Tab>);

fn load<C: Call>(
    kind: StatsTab,
    table: Table,
    call: C,
    read: impl FnOnce(C::Reply) -> Loaded + Send + 'static,
) -> Request {
    Request::new(call, move |model, reply| {
        let (warnings, row, tab) = read(reply);
        model.show(Statistics { kind, table, tab, row });
        model.warn_of_first(&warnings);
        Vec::new()
    })
}

pub(crate) struct Statistics {
    pub(crate) kind: StatsTab,
    pub(crate) table: Table,
    pub(crate) tab: Box<dyn Tab>,
    pub(crate) row: usize,
}

impl Statistics {
    fn toolbar(&self) -> Vec<Button> {
        self.tab.buttons(self.row).into_iter().chain([Button::back()]).collect()
    }

    fn tabs(&self) -> Tabs {
        let table = self.tab.table(self.row).unwrap_or(self.table);
        Tabs::new(&TABS, self.kind, |kind| Destination::Statistics(kind, Some(table)).into())
    }
}

impl Screen for Statistics {
    fn buttons(&self, _: &Context) -> Vec<Button> {
        self.toolbar().into_iter().chain(self.tabs().buttons).collect()
    }

    fn shortcuts(&self, cx: &Context) -> Vec<(Key, Action)> {
        let body = PageLayout::new(cx.extent, PAGE, &self.toolbar()).body;
        let rows = Some(self.tab.rows()).filter(|&rows| rows > 0);
        rows.into_iter()
            .flat_map(|rows| list_keys(body, rows, self.row))
            .chain([self.tabs().shortcut()])
            .collect()
    }

    fn update(&mut self, message: Message, _: Duration) {
        if let Message::Select(row) = message {
            self.row = row;
        }
    }

    fn view(&self, canvas: &mut Canvas, _: &Context) {
        let mut area = canvas.page(&self.tab.title(self.row), PAGE, &self.toolbar());
        self.tabs().draw(canvas, &mut area);
        self.tab.draw(canvas, area, self.row);
    }
}
