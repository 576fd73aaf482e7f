//! A menu or a list in plain lines, read off its drawing.

use std::any::TypeId;

use crate::screen::model::Model;
use crate::tui::view::draw_screen;

/// What the borders, rules, bars and plots are made of in ASCII.
const DECORATION: [char; 8] = [' ', '-', '|', '+', '=', '#', '_', '>'];

#[derive(Default)]
pub(super) struct ScreenText {
    kind: Option<TypeId>,
    lines: Vec<String>,
    focused: String,
}

impl ScreenText {
    /// All lines of a new screen. Later, those that have changed, or else the item that has got the focus.
    pub(super) fn tell_changes(&mut self, model: &Model) -> Vec<String> {
        let canvas = draw_screen(model);
        let rows = canvas.frame.lines();
        let from_cursor = rows
            .get(canvas.cursor.y as usize)
            .map(|row| row.rsplit_once(">(").map_or(row.clone(), |(_, rest)| format!("({rest}")));
        let focused =
            from_cursor.map(|row| words(row.split("  (").next().unwrap_or_default())).unwrap_or_default();
        let lines: Vec<_> = rows
            .iter()
            .map(|row| words(&row.replace(">(", " (")))
            .filter(|line| line.contains(char::is_alphanumeric))
            .collect();

        let kind = Some(model.page.screen_type());
        let is_new = self.kind != kind;
        let mut changes: Vec<_> =
            lines.iter().filter(|&line| is_new || !self.lines.contains(line)).cloned().collect();
        if !is_new && focused != self.focused && !changes.contains(&focused) {
            changes.insert(0, focused.clone());
        }
        *self = Self { kind, lines, focused };
        changes
    }
}

fn words(row: &str) -> String {
    row.replace("< ", "").trim_matches(DECORATION).split_whitespace().collect::<Vec<_>>().join(" ")
}
