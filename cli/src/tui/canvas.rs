//! A frame, and what can be pressed on it. Drawing a button is what makes it take its key, Enter and a click.

use twenty48_shared::config::Key;

use super::action::Action;
use crate::draw::words::{self, Align};
use crate::draw::{Border, Extent, Frame, Rect, Style, Theme};

pub(super) struct Target {
    pub(super) area: Rect,
    pub(super) key: Option<Key>,
    /// Its number among the buttons that the arrows go through.
    pub(super) button: Option<usize>,
    pub(super) action: Action,
}

pub(super) struct Button {
    key: Option<Key>,
    label: String,
    action: Action,
}

impl Button {
    pub(super) fn new(key: char, label: impl Into<String>, action: impl Into<Action>) -> Self {
        Self::with_key(Some(Key::Char(key)), label, action)
    }

    pub(super) fn with_key(key: Option<Key>, label: impl Into<String>, action: impl Into<Action>) -> Self {
        Self { key, label: label.into(), action: action.into() }
    }

    pub(super) fn back() -> Self {
        Self::with_key(Some(Key::Esc), "back", Action::Back)
    }

    fn prefix(&self) -> String {
        self.key.map(|key| format!("({key}) ")).unwrap_or_default()
    }

    fn width(&self) -> i32 {
        words::width(&self.prefix()) + words::width(&self.label) + 2
    }
}

pub(super) struct Canvas {
    pub(super) frame: Frame,
    pub(super) theme: Theme,
    pub(super) targets: Vec<Target>,
    pub(super) focus: Option<usize>,
    pub(super) buttons: usize,
    /// Where a drag is a move.
    pub(super) board: Option<Rect>,
}

impl Canvas {
    pub(super) fn new(extent: Extent, theme: Theme, focus: Option<usize>) -> Self {
        Self {
            frame: Frame::new(extent, theme.page()),
            theme,
            targets: Vec::new(),
            focus,
            buttons: 0,
            board: None,
        }
    }

    pub(super) fn hotkey(&mut self, key: Key, action: Action) {
        self.targets.push(Target { area: Rect::default(), key: Some(key), button: None, action });
    }

    pub(super) fn clickable(&mut self, area: Rect, action: Action) {
        self.targets.push(Target { area, key: None, button: None, action });
    }

    fn has_focus(&self) -> bool {
        self.focus == Some(self.buttons)
    }

    /// Paints a line that is selected or not, and returns the style for its text.
    pub(super) fn bar(&mut self, area: Rect, is_selected: bool) -> Style {
        let style = if is_selected {
            self.theme.marked(self.theme.inks.accent)
        } else {
            self.theme.text().on(self.theme.inks.panel)
        };
        self.frame.fill(area, style);
        style
    }

    pub(super) fn button(&mut self, area: Rect, button: Button) {
        let has_focus = self.has_focus();
        let style = self.bar(area, has_focus);
        let (mut line, prefix) = (area.inset(1, 0), button.prefix());
        let key_style = if has_focus { style } else { self.theme.accent() };
        self.frame.label(line.take_left(words::width(&prefix)), &prefix, Align::Left, key_style);
        self.frame.label(line, &button.label, Align::Left, style);
        self.targets.push(Target {
            area,
            key: button.key,
            button: Some(self.buttons),
            action: button.action,
        });
        self.buttons += 1;
    }

    /// A button that goes through values: forward by its key, Enter, a click or Right, and back by Left.
    pub(super) fn dial(&mut self, area: Rect, button: Button, value: &str, back: Action) {
        let has_focus = self.has_focus();
        if has_focus {
            self.hotkey(Key::Left, back.clone());
            self.hotkey(Key::Right, button.action.clone());
        }
        self.button(area, button);
        let [left, right] = self.theme.glyphs.pick(["‹", "›"], ["<", ">"]);
        let text = format!("{left} {value} {right}");
        let style =
            if has_focus { self.theme.marked(self.theme.inks.accent) } else { self.theme.text().bold() };
        self.frame.label(area.inset(1, 0), &text, Align::Right, style);
        self.clickable(Rect { x: area.right() - 2 - words::width(&text), w: 3.min(area.w), ..area }, back);
    }

    /// Buttons one below the other, cut off the top of `area`.
    pub(super) fn column(&mut self, area: &mut Rect, gap: i32, buttons: impl IntoIterator<Item = Button>) {
        for button in buttons {
            self.button(area.take_top(1).row(0), button);
            area.take_top(gap);
        }
    }

    /// Buttons side by side, on as many lines as they need, cut off the bottom of `area`.
    pub(super) fn toolbar(&mut self, area: &mut Rect, buttons: impl IntoIterator<Item = Button>) {
        let lines = flow(buttons, area.w);
        let bar = area.take_bottom(lines.len() as i32);
        for (row, (width, buttons)) in (0..).zip(lines) {
            let mut line = bar.row(row).centred(Extent::new(width, 1));
            for button in buttons {
                self.button(line.take_left(button.width()), button);
                line.take_left(1);
            }
        }
    }

    /// Starts a page of at most that size: draws its title and its toolbar, and returns the room between.
    pub(super) fn page(
        &mut self,
        title: &str,
        most: Extent,
        buttons: impl IntoIterator<Item = Button>,
    ) -> Rect {
        let screen = self.frame.area();
        let margin = i32::from(screen.h >= 20);
        let mut area = screen.inset(1, margin).centred(most);
        let head = area.take_top(1 + margin).row(0);
        self.frame.label(
            head,
            &self.theme.glyphs.pick("─", "-").repeat(head.w.max(0) as usize),
            Align::Left,
            self.theme.quiet(),
        );
        self.frame.label(head, &format!(" {title} "), Align::Centre, self.theme.accent());
        self.toolbar(&mut area, buttons);
        area.take_bottom(margin);
        area
    }

    /// Lets all so far recede, out of reach, and returns the inside of a box over it.
    pub(super) fn modal(&mut self, inside: Extent, focus: Option<usize>) -> Rect {
        let screen = self.frame.area();
        if self.theme.is_rich() {
            self.frame.fade(screen, self.theme.inks.page, 0.6);
        }
        (self.targets, self.buttons, self.focus, self.board) = (Vec::new(), 0, focus, None);
        let pad = i32::from(screen.h >= inside.h + 6);
        let area = screen.centred(Extent::new(inside.w + 4 + 2 * pad, inside.h + 2 + 2 * pad));
        self.frame.fill(area, self.theme.page());
        self.frame.border(area, Border::Round, self.theme.glyphs, self.theme.on_page(self.theme.inks.accent));
        area.inset(2 + pad, 1 + pad)
    }

    /// The lines of a list with a selected row, scrolled so that it shows. The arrows and a click select.
    pub(super) fn list(&mut self, area: Rect, count: usize, cursor: usize) -> Vec<(usize, Rect)> {
        let height = area.h.max(1) as usize;
        self.scroll_keys(cursor, count.saturating_sub(1), height);
        let first = cursor.saturating_sub(height / 2).min(count.saturating_sub(height));
        let rows: Vec<_> = (first..count).zip((0..area.h).map(|row| area.row(row))).collect();
        rows.iter().for_each(|&(index, row)| self.clickable(row, Action::Select(index)));
        rows
    }

    /// The lines of a text that is scrolled down by `cursor`, with a mark where it goes on.
    pub(super) fn scroll(&mut self, area: Rect, count: usize, cursor: usize) -> Vec<(usize, Rect)> {
        let last = count.saturating_sub(area.h.max(0) as usize);
        let first = cursor.min(last);
        self.scroll_keys(first, last, area.h.max(1) as usize);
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

    fn scroll_keys(&mut self, cursor: usize, last: usize, page: usize) {
        let jumps = [
            (Key::Up, cursor.saturating_sub(1)),
            (Key::Down, cursor + 1),
            (Key::PageUp, cursor.saturating_sub(page)),
            (Key::PageDown, cursor + page),
            (Key::Home, 0),
            (Key::End, last),
        ];
        jumps.into_iter().for_each(|(key, to)| self.hotkey(key, Action::Select(to.min(last))));
    }
}

/// Breaks buttons into lines, each with its width.
fn flow(buttons: impl IntoIterator<Item = Button>, room: i32) -> Vec<(i32, Vec<Button>)> {
    let mut lines: Vec<(i32, Vec<Button>)> = Vec::new();
    for button in buttons {
        match lines.last_mut().filter(|(width, _)| width + 1 + button.width() <= room) {
            Some((width, line)) => {
                *width += 1 + button.width();
                line.push(button);
            }
            None => lines.push((button.width(), vec![button])),
        }
    }
    lines
}
