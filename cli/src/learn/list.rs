//! The list of what there is to learn: one's own mistakes, the lessons and the drills.

use std::time::Duration;

use twenty48_shared::config::Key;
use twenty48_shared::protocol::{Learned, Tally, call};

use super::board::CourseScreen;
use super::catalog::{Body, CATALOG, Unit};
use super::drill::Drill;
use super::lesson::Lesson;
use crate::draw::text_layout::{self, Align};
use crate::draw::{Extent, Scene};
use crate::screen::action::{Action, Destination, Message};
use crate::screen::context::Context;
use crate::screen::effect::{Effect, Request};
use crate::screen::model::{Model, Page, Role, Screen};
use crate::screen::widgets::{Button, Canvas, PageLayout, list_keys};

const PAGE: Extent = Extent::new(110, 30);
const LIST_WIDTH: i32 = 46;
const PRACTICE_TEXT: &str =
    "The positions in which you went wrong in your own games, until you get them right.";

/// Opens the list, or brings the one in front up to date.
pub(crate) fn open() -> Request {
    Request::new(call::Learn::default(), |model, learned| {
        model.warn_of_all(&learned.warnings);
        model.show(LearnList::new(learned, model.screen::<LearnList>().map(|list| list.row)));
        Vec::new()
    })
}

/// Opens the lesson or drill with this index in the catalog, in the place of the one that is being played.
pub(crate) fn open_unit(model: &mut Model, index: usize) -> Vec<Effect> {
    if !model.cx.is_full_screen() {
        model.tell("Lessons and drills need the full screen: 2048 learn");
        return Vec::new();
    }
    let request = Request::new(call::Learn::default(), move |model, learned| {
        if let Some(page) = CATALOG.get(index).and_then(|unit| page(unit, &learned)) {
            let before = std::mem::replace(&mut model.page, page);
            model.history.extend((before.screen.role() != Role::Board).then_some(before));
        }
        Vec::new()
    });
    request.into()
}

pub(crate) fn count(call: call::Learn) -> Request {
    Request::new(call, |model, learned| {
        model.warn_of_all(&learned.warnings);
        Vec::new()
    })
}

pub(super) fn tally(unit: &Unit, learned: &Learned) -> Tally {
    learned.progress.get(&unit.name).copied().unwrap_or_default()
}

pub(crate) fn page(unit: &'static Unit, learned: &Learned) -> Option<Page> {
    Some(match &unit.body {
        Body::Lesson { positions } => Page::new(CourseScreen(Lesson::new(unit, positions, 0)?)),
        Body::Drill(_) => Page::new(CourseScreen(Drill::new(unit, tally(unit, learned))?)),
    })
}

pub(crate) struct LearnList {
    learned: Learned,
    /// Practice is row 0, and the catalog follows.
    row: usize,
}

impl LearnList {
    /// Without `row`, the first lesson or drill that is not done is selected.
    pub(crate) fn new(learned: Learned, row: Option<usize>) -> Self {
        let first_open = CATALOG.iter().position(|unit| tally(unit, &learned).successes == 0);
        Self { row: row.or(first_open.map(|index| index + 1)).unwrap_or(0), learned }
    }

    fn start(&self) -> Destination {
        self.row.checked_sub(1).map_or(Destination::Practice, Destination::Unit)
    }
}

fn unit_of(row: usize) -> Option<&'static Unit> {
    CATALOG.get(row.checked_sub(1)?)
}

impl Screen for LearnList {
    fn buttons(&self, _: &Context) -> Vec<Button> {
        vec![Button::enter("start", self.start()), Button::back()]
    }

    fn shortcuts(&self, cx: &Context) -> Vec<(Key, Action)> {
        list_keys(PageLayout::new(cx.extent, PAGE, &self.buttons(cx)).body, CATALOG.len() + 1, self.row)
    }

    fn update(&mut self, message: Message, _: Duration) {
        if let Message::Select(row) = message {
            self.row = row;
        }
    }

    fn view(&self, canvas: &mut Canvas, cx: &Context) {
        let mut area = canvas.page("Learn", PAGE, &self.buttons(cx));
        let theme = canvas.theme;
        let has_preview = area.w >= LIST_WIDTH + 24;
        let list = area.take_left(if has_preview { LIST_WIDTH } else { area.w });
        for (row, line) in canvas.list(list, CATALOG.len() + 1, self.row) {
            let (mut room, style) = canvas.list_row(line, row == self.row);
            let (kind, title, progress) = match unit_of(row) {
                Some(unit) => (unit.kind(), &unit.title[..], unit.progress(tally(unit, &self.learned))),
                None => ("", "Practice: my own mistakes", String::new()),
            };
            let quiet = if row == self.row { style } else { theme.quiet() };
            canvas.frame.label(room.take_left(if kind.is_empty() { 0 } else { 7 }), kind, Align::Left, quiet);
            canvas.pair(room, title, &progress, [style; 2]);
            if row == self.row {
                canvas.clickable(line, self.start());
            }
        }
        if has_preview {
            area.take_left(2);
            let unit = unit_of(self.row);
            let text = unit.map_or(PRACTICE_TEXT, |unit| &unit.text);
            // As high as the longest text, so that the board stays still from row to row.
            let height =
                CATALOG.iter().map(|unit| text_layout::wrap(&unit.text, area.w).len()).max().unwrap_or(0);
            canvas.paragraph(&mut area.take_top(height as i32 + 1), text, theme.text());
            unit.and_then(Unit::first_view).map(|view| canvas.preview(area, &view, Scene::still(&theme)));
        }
    }
}
