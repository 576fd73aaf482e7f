//! The screen of a review, with the coach's rating over the game and the mistakes, and the screen that waits for it.

use std::time::Duration;

use twenty48_shared::config::Key;
use twenty48_shared::protocol::{Call, GameId, Mistake, Progress, Review, call};

use super::{plot, text};
use crate::draw::text_layout::{self, Align};
use crate::draw::{Extent, Rect, Scene, chart, phrases};
use crate::screen::action::{Action, Destination, Message};
use crate::screen::context::Context;
use crate::screen::effect::{Effect, Request};
use crate::screen::model::{Job, Model, Page, Screen};
use crate::screen::widgets::{Button, Canvas, PageLayout, list_keys};

const PAGE: Extent = Extent::new(120, 44);
const LIST_WIDTH: i32 = 41;
/// With fewer lines than this below it, the plot gives way to the list.
const LEAST_LIST_HEIGHT: i32 = 7;

pub(crate) fn open(model: &mut Model, game: GameId) -> Vec<Effect> {
    let call = call::Review { game: Some(game.into()), depth: None, progress: true };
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
    /// Of the selected mistake.
    index: usize,
}

struct Layout {
    /// The accuracy, and the luck.
    summary: Rect,
    plot: Rect,
    /// All that is below the plot: the next four together.
    lower_part: Rect,
    heading: Rect,
    list: Rect,
    preview: Rect,
    reason: Rect,
}

impl ReviewScreen {
    /// It opens on the worst mistake.
    pub(crate) fn new(report: Review) -> Self {
        let worst =
            report.findings.mistakes.iter().enumerate().rev().max_by_key(|(_, mistake)| mistake.grade);
        Self { index: worst.map_or(0, |(index, _)| index), report }
    }

    fn selected(&self) -> Option<&Mistake> {
        self.report.findings.mistakes.get(self.index)
    }

    fn replay(&self) -> Destination {
        Destination::Replay(self.report.id, self.selected().map(|mistake| mistake.number.saturating_sub(1)))
    }

    /// The lines of as many whole sentences as fit the top third of `body`.
    fn summary(&self, body: Rect) -> Vec<String> {
        let findings = &self.report.findings;
        let sentences =
            [phrases::capitalised(&text::summary(findings))].into_iter().chain(text::luck(findings));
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
        let plot_height = (plot::MARGIN + body.h / 5).min(body.h - LEAST_LIST_HEIGHT);
        let plot = body.take_top(if plot_height > plot::MARGIN { plot_height } else { 0 });
        body.take_top(i32::from(body.h > LEAST_LIST_HEIGHT + 1 && plot.h > 0));
        let lower_part = body;
        let reason = body.take_bottom(if body.w < 76 { 2 } else { 1 });
        let mut list = body.take_left(if body.w >= LIST_WIDTH + 20 { LIST_WIDTH } else { body.w });
        let heading = list.take_top(1);
        body.take_left(2);
        Layout { summary, plot, lower_part, heading, list, preview: body, reason }
    }

    fn draw_list(&self, canvas: &mut Canvas, layout: &Layout) {
        let columns = |number: &str, grade: &str, played: &str, better: &str| {
            format!("{number:>5} {grade:<12} {played:<6} {better}")
        };
        let mistakes = &self.report.findings.mistakes;
        let quiet = canvas.theme.quiet();
        let has_loss = layout.list.w >= LIST_WIDTH && mistakes.iter().any(|mistake| mistake.loss.is_some());
        let heading = columns("move", "", "played", "better");
        canvas.pair(layout.heading.inset(1, 0), &heading, if has_loss { "loss" } else { "" }, [quiet; 2]);
        for (index, row) in canvas.list(layout.list, mistakes.len(), self.index) {
            let mistake = &mistakes[index];
            let (room, style) = canvas.list_row(row, index == self.index);
            let grade = format!("{} {}", text::mark(mistake.grade), mistake.grade);
            let text =
                columns(&mistake.number.to_string(), &grade, mistake.played.word(), mistake.better.word());
            canvas.pair(
                room,
                &text,
                &mistake.loss.filter(|_| has_loss).map(phrases::percent).unwrap_or_default(),
                [style; 2],
            );
            if index == self.index {
                canvas.clickable(row, self.replay());
            }
        }
    }
}

impl Screen for ReviewScreen {
    fn buttons(&self, _: &Context) -> Vec<Button> {
        vec![Button::new('r', "replay from here", self.replay()), Button::back()]
    }

    fn shortcuts(&self, cx: &Context) -> Vec<(Key, Action)> {
        let list = self.layout(PageLayout::new(cx.extent, PAGE, &self.buttons(cx)).body).list;
        self.selected()
            .map_or(Vec::new(), |_| list_keys(list, self.report.findings.mistakes.len(), self.index))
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
            let selected = self.selected().map(|mistake| mistake.number);
            let marks = plot::draw(&mut canvas.frame, layout.plot, &self.report.findings, selected, &theme);
            marks
                .into_iter()
                .enumerate()
                .for_each(|(index, mark)| canvas.clickable(mark, Message::Select(index)));
        }
        let Some(mistake) = self.selected() else {
            return canvas.message(layout.lower_part, text::NO_MISTAKES);
        };
        self.draw_list(canvas, &layout);
        if let Some(reason) = text::reason(mistake.played, mistake.reason.as_deref()) {
            canvas.paragraph(&mut layout.reason, &reason, theme.accent());
        }
        canvas.preview(
            layout.preview,
            &mistake.view,
            Scene { choice: Some(mistake.better), ..Scene::still(&theme) },
        );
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
