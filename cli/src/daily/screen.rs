//! The daily games of the past days.

use std::time::Duration;

use twenty48_shared::config::Key;
use twenty48_shared::protocol::{Summary, call};

use super::text::{self, Day};
use crate::draw::Extent;
use crate::draw::text_layout::Align;
use crate::local_time;
use crate::screen::action::{Action, Destination, Message};
use crate::screen::context::Context;
use crate::screen::effect::Request;
use crate::screen::model::Screen;
use crate::screen::widgets::{Button, Canvas, PageLayout, list_keys};

const PAGE: Extent = Extent::new(78, 34);

pub(crate) fn open() -> Request {
    Request::custom(
        call::DailyHistory { progress: true },
        |client, list, on_progress| {
            Ok((client.call_with_progress(&list, on_progress)?, local_time::now_ms()))
        },
        |model, (list, now_ms)| {
            model.warn_of_first(&list.warnings);
            model.show(DailyHistory::new(text::history(list.games, now_ms), text::next_daily(now_ms)));
            Vec::new()
        },
    )
}

pub(crate) struct DailyHistory {
    /// There is always today.
    days: Vec<Day>,
    index: usize,
    /// When the next game begins.
    footer: String,
}

impl DailyHistory {
    pub(crate) fn new(days: Vec<Day>, footer: String) -> Self {
        Self { days, index: 0, footer }
    }
}

impl Screen for DailyHistory {
    fn buttons(&self, _: &Context) -> Vec<Button> {
        let day = &self.days[self.index];
        let id = day.game.as_ref().and_then(Summary::id_if_present);
        let open =
            Button::new('o', if id.is_some() { "open" } else { "play" }, Action::Daily(Some(day.date)));
        let replay = id.map(|id| Button::new('r', "replay", Destination::Replay(id, None)));
        [open].into_iter().chain(replay).chain([Button::back()]).collect()
    }

    fn shortcuts(&self, cx: &Context) -> Vec<(Key, Action)> {
        list_keys(PageLayout::new(cx.extent, PAGE, &self.buttons(cx)).body, self.days.len(), self.index)
    }

    fn update(&mut self, message: Message, _: Duration) {
        if let Message::Select(index) = message {
            self.index = index.min(self.days.len() - 1);
        }
    }

    fn view(&self, canvas: &mut Canvas, cx: &Context) {
        use Align::{Left, Right};
        let mut area = canvas.page("Daily games", PAGE, &self.buttons(cx));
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
        for (index, line) in canvas.list(area, self.days.len(), self.index) {
            let day = &self.days[index];
            let (text, style) = canvas.list_row(line, index == self.index);
            draw(canvas, text, text::row(day).each_ref().map(String::as_str), style);
            if index == self.index {
                canvas.clickable(line, Action::Daily(Some(day.date)));
            }
        }
    }
}
