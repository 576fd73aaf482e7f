//! The tab with the daily games of the past days.

use twenty48_shared::protocol::Summary;

use super::text::{self, Day};
use crate::draw::Rect;
use crate::draw::text_layout::Align;
use crate::screen::action::{Action, Destination};
use crate::screen::widgets::{Button, Canvas};
use crate::stats::tab::Tab;

pub(crate) struct DailyHistory {
    /// There is always today.
    days: Vec<Day>,
    pub(crate) footer: String,
}

impl DailyHistory {
    pub(crate) fn new(games: Vec<Summary>, now_ms: u64) -> Self {
        let footer = if games.is_empty() {
            "None played yet. Choose a day, and press Enter.".into()
        } else {
            text::next_daily(now_ms)
        };
        Self { days: text::history(games, now_ms), footer }
    }
}

impl Tab for DailyHistory {
    fn title(&self, _: usize) -> String {
        "Daily games".into()
    }

    fn rows(&self) -> usize {
        self.days.len()
    }

    fn buttons(&self, row: usize) -> Vec<Button> {
        let day = &self.days[row];
        let id = day.game.as_ref().and_then(Summary::id_if_present);
        let open = Button::enter(if id.is_some() { "open" } else { "play" }, Action::Daily(Some(day.date)));
        [open]
            .into_iter()
            .chain(id.map(|id| Button::new('p', "replay", Destination::Replay(id, None))))
            .collect()
    }

    fn draw(&self, canvas: &mut Canvas, mut area: Rect, selected: usize) {
        use Align::{Left, Right};
        let quiet = canvas.theme.quiet();
        canvas.frame.label(area.take_bottom(1), &self.footer, Align::Centre, quiet);
        let draw =
            |canvas: &mut Canvas, line, [date, score, tile, moves, time, remarks]: [&str; 6], style| {
                let remarks = format!(" {remarks}");
                let columns = [
                    (score, 7, Right),
                    (tile, 6, Right),
                    (moves, 6, Right),
                    (time, 8, Right),
                    (&remarks, 34, Left),
                ];
                canvas.cells(line, (date, 10), &columns, style);
            };
        draw(canvas, area.take_top(1).inset(1, 0), text::HEADINGS, quiet);
        for (index, line) in canvas.list(area, self.days.len(), selected) {
            let day = &self.days[index];
            let (text, style) = canvas.list_row(line, index == selected);
            draw(canvas, text, text::row(day).each_ref().map(String::as_str), style);
            if index == selected {
                canvas.clickable(line, Action::Daily(Some(day.date)));
            }
        }
    }
}
