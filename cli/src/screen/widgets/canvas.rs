//! A frame that widgets are drawn on. It notes which places take a click.

use twenty48_shared::games::{Move, View};

use super::button::Button;
use super::page_layout::{PageLayout, line_width, toolbar_lines};
use super::scrolling::last_offset;
use crate::draw::text_layout::{self, Align};
use crate::draw::{Border, Cursor, Extent, Frame, Rect, Scene, Style, Theme, renderer};
use crate::screen::action::{Action, Message};
use crate::screen::context::Context;

pub(crate) struct Canvas {
    pub(crate) frame: Frame,
    pub(crate) theme: Theme,
    /// What a click does. Later places lie over earlier ones.
    pub(crate) click_targets: Vec<(Rect, Action)>,
    /// Where a swipe is a move.
    pub(crate) board: Option<Rect>,
    /// The tile that has just won, which nothing may cover.
    pub(crate) winning_tile: Option<Rect>,
    /// Where the cursor rests, so that a screen reader speaks the focused item.
    pub(crate) cursor: Cursor,
    /// The places that name a key.
    key_hints: Vec<Rect>,
    /// Whether previews of games are drawn.
    shows_previews: bool,
    /// The number of the button that has the focus.
    pub(crate) focus: Option<usize>,
    /// The number of the next button to be drawn. Buttons are drawn in the order in which their screen lists them.
    pub(crate) next_button: usize,
}

impl Canvas {
    pub(crate) fn new(cx: &Context, theme: Theme, focus: Option<usize>) -> Self {
        Self {
            frame: Frame::new(cx.extent, theme.page()),
            theme,
            click_targets: Vec::new(),
            board: None,
            winning_tile: None,
            cursor: Cursor::default(),
            key_hints: Vec::new(),
            shows_previews: cx.is_full_screen(),
            focus,
            next_button: 0,
        }
    }

    pub(crate) fn rest_cursor_on(&mut self, item: Rect) {
        self.cursor = Cursor { x: item.x, y: item.y, is_visible: false };
    }

    /// Notes a place that names a key, for [`Canvas::hide_keys`].
    pub(crate) fn key_hint(&mut self, area: Rect) {
        self.key_hints.push(area);
    }

    /// Wipes the buttons and keys that are drawn so far, because something else now takes the keys.
    pub(crate) fn hide_keys(&mut self) {
        for area in std::mem::take(&mut self.key_hints) {
            self.frame.fill(area, self.theme.page());
        }
        self.click_targets = Vec::new();
        self.next_button = 0;
        self.focus = None;
        self.board = None;
    }

    pub(crate) fn clickable(&mut self, area: Rect, action: impl Into<Action>) {
        self.click_targets.push((area, action.into()));
    }

    /// Paints a line that is selected or not, and returns the style for its text.
    pub(crate) fn bar(&mut self, area: Rect, is_selected: bool) -> Style {
        let style = if is_selected {
            self.theme.marked(self.theme.inks.accent)
        } else {
            self.theme.text().on(self.theme.inks.panel)
        };
        self.frame.fill(area, style);
        style
    }

    /// Paints a row of a list. Returns the room and the style for its text.
    pub(crate) fn list_row(&mut self, row: Rect, is_selected: bool) -> (Rect, Style) {
        let style = self.bar(row, is_selected);
        if is_selected {
            self.frame.label(row, self.theme.focus_marker(), Align::Left, style);
            // The cursor stays on a button once the arrows have gone there.
            if self.focus.is_none_or(|button| button == 0) {
                self.rest_cursor_on(row);
            }
        }
        (row.inset(1, 0), style)
    }

    pub(crate) fn button(&mut self, area: Rect, button: &Button) {
        let has_focus = self.focus == Some(self.next_button);
        self.next_button += 1;
        let mut style = self.bar(area, has_focus);
        if button.is_chosen && !has_focus {
            style = Style { reverse: !self.theme.has_shades(), ..self.theme.marked(self.theme.inks.text) };
            self.frame.fill(area, style);
        }
        self.key_hint(area);
        if has_focus {
            self.frame.label(area, self.theme.focus_marker(), Align::Left, style);
            self.rest_cursor_on(area);
        }
        let mut line = area.inset(1, 0);
        let prefix = button.prefix();
        let key_style = if has_focus || button.is_chosen { style } else { self.theme.accent() };
        self.frame.label(line.take_left(text_layout::width(&prefix)), &prefix, Align::Left, key_style);
        self.frame.label(line, &button.label, Align::Left, style);
        self.clickable(area, button.action.clone());
        if let Some(selector) = &button.selector {
            let [left, right] = self.theme.glyphs.pick(["‹", "›"], ["<", ">"]);
            let text = format!("{left} {} {right}", selector.value);
            let style = if has_focus { style } else { self.theme.text().bold() };
            self.frame.label(area.inset(1, 0), &text, Align::Right, style);
            let left_arrow =
                Rect { x: area.right() - 2 - text_layout::width(&text), w: 3.min(area.w), ..area };
            self.clickable(left_arrow, selector.previous.clone());
        }
    }

    /// Buttons one below the other, cut off the top of `area`.
    pub(crate) fn column(&mut self, area: &mut Rect, gap: i32, buttons: &[Button]) {
        for button in buttons {
            self.button(area.take_top(1).row(0), button);
            area.take_top(gap);
        }
    }

    /// Buttons side by side, on as many lines as they need, cut off the bottom of `area`.
    pub(crate) fn toolbar(&mut self, area: &mut Rect, buttons: &[Button]) {
        let lines = toolbar_lines(buttons, area.w);
        let bar = area.take_bottom(lines.len() as i32);
        for (row, buttons) in (0..).zip(lines) {
            let mut line = bar.row(row).centred(Extent::new(line_width(buttons), 1));
            for button in buttons {
                self.button(line.take_left(button.width()), button);
                line.take_left(1);
            }
        }
    }

    /// Draws the title and the toolbar of a page of at most the size `largest`, and returns the room between them.
    pub(crate) fn page(&mut self, title: &str, largest: Extent, buttons: &[Button]) -> Rect {
        let mut layout = PageLayout::new(self.frame.area().extent(), largest, buttons);
        let rule = self.theme.glyphs.pick("─", "-").repeat(layout.title.w.max(0) as usize);
        self.frame.label(layout.title, &rule, Align::Left, self.theme.quiet());
        self.frame.label(layout.title, &format!(" {title} "), Align::Centre, self.theme.accent());
        self.toolbar(&mut layout.toolbar, buttons);
        layout.body
    }

    /// Dims what is drawn so far, so that it takes no clicks, and returns the inside of a box over it.
    pub(crate) fn modal(&mut self, inside: Extent, focus: Option<usize>) -> Rect {
        let screen = self.frame.area();
        self.hide_keys();
        self.focus = focus;
        if self.theme.has_shades() {
            self.frame.fade(screen, self.theme.inks.page, 0.6);
        }
        let pad = i32::from(screen.h >= inside.h + 6);
        let area = screen.centred(Extent::new(inside.w + 4 + 2 * pad, inside.h + 2 + 2 * pad));
        self.frame.fill(area, self.theme.page());
        self.frame.border(area, Border::Round, self.theme.glyphs, self.theme.on_page(self.theme.inks.accent));
        area.inset(2 + pad, 1 + pad)
    }

    /// The visible rows of a list, scrolled so that the selected one shows. A click selects a row.
    pub(crate) fn list(&mut self, area: Rect, count: usize, selected: usize) -> Vec<(usize, Rect)> {
        let first = selected.saturating_sub(area.h.max(1) as usize / 2).min(last_offset(area, count));
        let rows: Vec<_> = (first..count).zip((0..area.h).map(|row| area.row(row))).collect();
        rows.iter().for_each(|&(index, row)| self.clickable(row, Message::Select(index)));
        rows
    }

    /// The visible lines of a text that is scrolled down by `offset`, with a mark where it goes on.
    pub(crate) fn scrolled_text(&mut self, area: Rect, count: usize, offset: usize) -> Vec<(usize, Rect)> {
        let last = last_offset(area, count);
        let first = offset.min(last);
        let [up, down] = self.theme.glyphs.pick(["▲", "▼"], ["^", "v"]);
        for (is_more, row, mark) in [(first > 0, 0, up), (first < last, area.h - 1, down)] {
            self.frame.label(
                area.row(row),
                if is_more { mark } else { "" },
                Align::Right,
                self.theme.accent(),
            );
        }
        (first..count).zip((0..area.h).map(|row| Rect { w: area.w - 2, ..area.row(row) })).collect()
    }

    /// A game in the middle of an area, as large as fits. Returns false if it does not fit.
    pub(crate) fn preview(&mut self, area: Rect, view: &View, scene: Scene) -> bool {
        if !self.shows_previews {
            return true;
        }
        let renderer = renderer(view);
        // On a page of another colour, only the board takes the game's own.
        let mut theme = renderer.theme(*scene.theme);
        theme.inks.page = scene.theme.inks.page;
        let Some(extent) = renderer.fit(area.extent(), &theme) else { return false };
        renderer.draw(&mut self.frame, area.centred(extent), &Scene { theme: &theme, ..scene });
        true
    }

    /// Boards side by side, each under its caption. Where room is short, all but the last two are left out. `choice` is
    /// marked on a board that stands alone.
    pub(crate) fn boards(&mut self, area: Rect, boards: &[(String, View)], choice: Option<Move>) {
        const GAP: i32 = 3;
        /// The least width for each board at which a third one is shown.
        const ROOMY: i32 = 28;
        let shown = &boards[boards.len().saturating_sub(if area.w >= 3 * ROOMY { 3 } else { 2 })..];
        let count = shown.len() as i32;
        let theme = self.theme;
        let room = Extent::new((area.w + GAP) / count.max(1) - GAP, area.h - 1);
        let Some(each) = shown
            .first()
            .and_then(|(_, view)| renderer(view).fit(room, &theme))
            .filter(|_| self.shows_previews)
        else {
            return;
        };
        let mut row = area.centred(Extent::new(count * (each.w + GAP) - GAP, each.h + 1));
        for (caption, view) in shown {
            let mut place = row.take_left(each.w);
            row.take_left(GAP);
            self.frame.label(place.take_top(1), caption, Align::Centre, theme.text().bold());
            self.preview(
                place,
                view,
                Scene { choice: choice.filter(|_| count == 1), ..Scene::still(&theme) },
            );
        }
    }

    /// Wrapped text in the middle of an area.
    pub(crate) fn message(&mut self, area: Rect, text: &str) {
        self.frame.centre(area, &text_layout::wrap(text, area.w), self.theme.quiet());
    }

    /// Wrapped text, cut off the top of `area`.
    pub(crate) fn paragraph(&mut self, area: &mut Rect, text: &str, style: Style) {
        for line in text_layout::wrap(text, area.w) {
            self.frame.label(area.take_top(1).row(0), &line, Align::Left, style);
        }
    }

    /// Texts in columns of these widths, after one that takes the rest of the line. That one comes with its least width,
    /// for which the last columns are left out.
    pub(crate) fn cells(
        &mut self,
        mut line: Rect,
        first: (&str, i32),
        others: &[(&str, i32, Align)],
        style: Style,
    ) {
        let (text, least) = first;
        let width = |count: usize| others[..count].iter().map(|(_, width, _)| width + 1).sum::<i32>();
        let count =
            (1..=others.len()).rfind(|&count| least + width(count) <= line.w).unwrap_or(others.len().min(1));
        self.frame.label(line.take_left(line.w - width(count)), text, Align::Left, style);
        for &(text, width, align) in &others[..count] {
            line.take_left(1);
            self.frame.label(line.take_left(width), text, align, style);
        }
    }

    /// A name on the left and a value on the right. If they do not fit, the name is cut.
    pub(crate) fn pair(&mut self, mut line: Rect, name: &str, value: &str, styles: [Style; 2]) {
        self.frame.label(line, value, Align::Right, styles[1]);
        self.frame.label(
            line.take_left(line.w - text_layout::width(value) - 1),
            name,
            Align::Left,
            styles[0],
        );
    }
}
