//! The highscore tables.

use twenty48_shared::config::Key;
use twenty48_shared::protocol::ScoreTable;

use super::{around, draw_message, draw_pair};
use crate::draw::words::Align;
use crate::draw::{Extent, Style, chart};
use crate::tui::action::Action;
use crate::tui::canvas::{Button, Canvas};

pub(super) fn draw(canvas: &mut Canvas, report: &ScoreTable, cursor: usize) {
    let theme = canvas.theme;
    let [previous, next] = around(&report.tables, report.table).map(|table| Action::ListScores(Some(table)));
    let others =
        [Button::new('n', "next table", next.clone()), Button::new('p', "previous", previous.clone())];
    let has_others = report.tables.iter().any(|&table| table != report.table);
    let buttons = others.into_iter().filter(|_| has_others).chain([Button::back()]);
    let area = canvas.page(&format!("Highscores {}", report.table), Extent::new(70, 34), buttons);
    canvas.hotkey(Key::PageUp, previous);
    canvas.hotkey(Key::PageDown, next);
    let Some(best) = report.scores.first() else { return draw_message(canvas, area, "No scores here yet.") };
    for (index, mut row) in canvas.scroll(area, report.scores.len(), cursor) {
        let entry = &report.scores[index];
        let style = if index == 0 { theme.accent() } else { theme.text() };
        canvas.frame.label(row.take_left(5), &format!("{}  ", index + 1), Align::Right, theme.quiet());
        let text = row.take_left(if row.w >= 50 { row.w - 22 } else { row.w });
        draw_pair(canvas, text, entry.player.as_str(), &entry.score.to_string(), [style; 2]);
        row.take_left(2);
        let ink = theme.tile(2048 >> index.min(8));
        chart::bar(
            &mut canvas.frame,
            row,
            entry.score as f64 / best.score.max(1) as f64,
            Style::of(ink),
            theme.glyphs,
        );
    }
}
