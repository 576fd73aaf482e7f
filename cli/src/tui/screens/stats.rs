//! The statistics, one table at a time.

use twenty48_shared::protocol::Stats;

use super::draw_message;
use crate::draw::words::Align;
use crate::draw::{Extent, stats};
use crate::tui::action::Action;
use crate::tui::canvas::{Button, Canvas};

pub(super) fn draw(canvas: &mut Canvas, report: &Stats, cursor: usize) {
    let (table, count) = (report.tables.get(cursor), report.tables.len().max(1));
    let others = [
        Button::new('n', "next table", Action::Select((cursor + 1) % count)),
        Button::new('p', "previous", Action::Select((cursor + count - 1) % count)),
    ];
    let title = table.map_or("Statistics".into(), |table| format!("Statistics {}", table.table));
    let mut area = canvas.page(
        &title,
        Extent::new(90, 34),
        others.into_iter().filter(|_| count > 1).chain([Button::back()]),
    );
    canvas.frame.label(area.take_top(1), &stats::streak(report), Align::Left, canvas.theme.quiet());
    match table {
        Some(table) => stats::draw(&mut canvas.frame, area, table, &canvas.theme),
        None => draw_message(canvas, area, stats::NO_GAMES),
    }
}
