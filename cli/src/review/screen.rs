//! The screen of a review, with the chance over the game and the entries, and the screen that waits for it.

use std::time::Duration;

use twenty48_shared::config::Key;
use twenty48_shared::protocol::{BadLuck, Call, Entry, GameId, Mistake, Progress, Review, call};

use super::{plot, text};
use crate::draw::text_layout::{self, Align};
use crate::draw::{Extent, Rect, chart, phrases};
use crate::screen::action::{Action, Destination, Message};
use crate::screen::context::Context;
use crate::screen::effect::{Effect, Request};
use crate::screen::local_board::ScratchStart;
use crate::screen::model::{Job, Model, Page, Screen};
use crate::screen::widgets::{Button, Canvas, PageLayout, list_keys};

const PAGE: Extent = Extent::new(150, 44);
const LIST_WIDTH: i32 = 30;
/// With fewer lines than this below it, the plot gives way to the list.
const LEAST_LIST_HEIGHT: i32 = 7;

pub(crate) fn open(model: &mut Model, game: GameId) -> Vec<Effect> {
    let call = call::Review { game: Some(game.into()), progress: true, ..Default::default() };
    open_after_reviewing(model, call, |_, review| ReviewScreen::new(review))
}

/// Shows the progress of a call that reviews games. The screen that is made of its reply then takes that place.
pub(crate) fn open_after_reviewing<C: Call, S: Screen>(
    model: &mut Model,
    call: C,
    make_screen: fn(&mut Model, C::Reply) -> S,
) -> Vec<Effect> {
    model.cx.dialog = None;
    model.push(ReviewProgress::default());
    let request = Request::new(call, move |model, reply| {
        if model.page.is::<ReviewProgress>() {
            model.page = Page::new(make_screen(model, reply));
        }
        Vec::new()
    });
    let request = request.on_error(|model, error| {
        model.show_error(error);
        if model.page.is::<ReviewProgress>() {
            model.pop();
        }
        Vec::new()
    });
    model.start_job(Job::Coach, request)
}

pub(crate) struct ReviewScreen {
    pub(crate) report: Review,
    /// Of the selected entry.
    index: usize,
}

struct Layout {
    /// The accuracy, the end and the habit.
    summary: Rect,
    plot: Rect,
    /// All that is below the plot: the next three together.
    lower_part: Rect,
    list: Rect,
    boards: Rect,
    reason: Rect,
}

impl ReviewScreen {
    /// It opens where the game turned.
    pub(crate) fn new(report: Review) -> Self {
        let turning_point = text::turning_point(&report.findings);
        let index = report.findings.entries().into_iter().position(|entry| Some(entry) == turning_point);
        Self { index: index.unwrap_or(0), report }
    }

    fn selected(&self) -> Option<Entry<'_>> {
        self.report.findings.entries().get(self.index).copied()
    }

    fn replay(&self) -> Destination {
        Destination::Replay(self.report.id, self.selected().map(|entry| entry.number().saturating_sub(1)))
    }

    /// The lines of as many whole sentences as fit the top third of `body`.
    fn summary(&self, body: Rect) -> Vec<String> {
        let findings = &self.report.findings;
        let sentences =
            [phrases::capitalised(&text::summary(findings))].into_iter().chain(text::conclusions(findings));
        let mut lines = Vec::new();
        for more in sentences.map(|sentence| text_layout::wrap(&sentence, body.w)) {
            if lines.is_empty() || (lines.len() + more.len()) as i32 <= body.h / 3 {
                lines.extend(more);
            }
        }
        lines
    }

    fn layout(&self, mut body: Rect) -> Layout {
        let summary = body.take_top((self.summary(body).len() as i32).min(body.h / 3));
        let plot_height = (plot::MARGIN + (body.h + 2) / 5).min(body.h - LEAST_LIST_HEIGHT);
        let plot = body.take_top(if plot_height > plot::MARGIN { plot_height } else { 0 });
        body.take_top(i32::from(body.h > LEAST_LIST_HEIGHT + 2 && plot.h > 0));
        let lower_part = body;
        let reason = body.take_bottom(if body.w < 76 { 2 } else { 1 });
        let list = body.take_left(if body.w >= 2 * LIST_WIDTH { LIST_WIDTH } else { body.w });
        body.take_left(1);
        Layout { summary, plot, lower_part, list, boards: body, reason }
    }

    fn draw_list(&self, canvas: &mut Canvas, area: Rect) {
        let entries = self.report.findings.entries();
        for (index, row) in canvas.list(area, entries.len(), self.index) {
            let entry = entries[index];
            let (room, style) = canvas.list_row(row, index == self.index);
            let text = format!("{:>5} {} {}", entry.number(), text::mark(entry), text::figures(entry));
            canvas.frame.label(Rect { w: room.w + 1, ..room }, &text, Align::Left, style);
            if index == self.index {
                canvas.clickable(row, self.replay());
            }
        }
    }
}

impl Screen for ReviewScreen {
    fn buttons(&self, _: &Context) -> Vec<Button> {
        let explore = self.scratch_start().map(|_| Button::explore());
        [Button::new('p', "replay", self.replay())]
            .into_iter()
            .chain(explore)
            .chain([Button::back()])
            .collect()
    }

    fn scratch_start(&self) -> Option<ScratchStart> {
        let entry = self.selected().filter(|entry| entry.chances().is_some())?;
        let (Entry::Mistake(Mistake { view, .. }) | Entry::BadLuck(BadLuck { view, .. })) = entry;
        Some(ScratchStart::of(
            format!("move {}", entry.number()),
            view.clone(),
            self.report.findings.one_merge,
        ))
    }

    fn shortcuts(&self, cx: &Context) -> Vec<(Key, Action)> {
        let list = self.layout(PageLayout::new(cx.extent, PAGE, &self.buttons(cx)).body).list;
        self.selected()
            .map_or(Vec::new(), |_| list_keys(list, self.report.findings.entries().len(), self.index))
    }

    fn update(&mut self, message: Message, _: Duration) {
        if let Message::Select(index) = message {
            self.index = index;
        }
    }

    fn view(&self, canvas: &mut Canvas, cx: &Context) {
        let body = canvas.page(
            &format!("Review of {}", phrases::title(&self.report.name, self.report.daily)),
            PAGE,
            &self.buttons(cx),
        );
        let mut layout = self.layout(body);
        let theme = canvas.theme;
        for (row, line) in (0..).zip(self.summary(body)) {
            let style = if row == 0 { theme.text().bold() } else { theme.quiet() };
            canvas.frame.label(layout.summary.row(row), &line, Align::Centre, style);
        }
        if cx.is_full_screen() {
            let marks =
                plot::draw(&mut canvas.frame, layout.plot, &self.report.findings, Some(self.index), &theme);
            marks
                .into_iter()
                .enumerate()
                .for_each(|(index, mark)| canvas.clickable(mark, Message::Select(index)));
        }
        let Some(entry) = self.selected() else {
            return canvas.message(layout.lower_part, text::NO_MISTAKES);
        };
        self.draw_list(canvas, layout.list);
        let (kind, better) = match entry {
            Entry::Mistake(mistake) => (mistake.grade.word(), Some(mistake.better)),
            Entry::BadLuck(_) => ("bad luck", None),
        };
        let reason = text::reason(entry).map(|reason| format!(". {}", phrases::capitalised(&reason)));
        canvas.paragraph(
            &mut layout.reason,
            &(phrases::capitalised(kind) + &reason.unwrap_or_default()),
            theme.accent(),
        );
        canvas.boards(layout.boards, &text::boards(entry, self.report.findings.one_merge), better);
    }
}

/// How far the coach is with a review.
#[derive(Default)]
pub(crate) struct ReviewProgress(pub(crate) Progress);

impl Screen for ReviewProgress {
    fn buttons(&self, _: &Context) -> Vec<Button> {
        vec![Button::back()]
    }

    fn show_progress(&mut self, progress: Progress) {
        self.0 = progress;
    }

    fn view(&self, canvas: &mut Canvas, cx: &Context) {
        let Progress { done, total } = self.0;
        let theme = canvas.theme;
        let area = canvas.page("Review", Extent::new(50, 9), &self.buttons(cx));
        let area = area.centred(Extent::new(area.w, 3));
        let text = if total > 0 {
            format!("The coach is at move {done} of {total}")
        } else {
            "The coach is reading".into()
        };
        canvas.frame.label(area.row(0), &text, Align::Centre, theme.text());
        chart::bar(
            &mut canvas.frame,
            area.row(2),
            done as f64 / total.max(1) as f64,
            theme.accent(),
            theme.glyphs,
        );
    }
}
