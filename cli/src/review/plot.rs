//! The chance over a game, or in Cold the lead, with its large tiles above and its entries on the axis below.

use twenty48_shared::protocol::{Entry, Findings};
use twenty48_shared::review::Grade;

use super::text;
use crate::draw::text_layout::{Align, width};
use crate::draw::{Frame, Rect, Style, Theme, chart, phrases};

/// The lines for the tiles, the axis and its numbers.
pub(crate) const MARGIN: i32 = 3;
const AXIS_WIDTH: i32 = 7;

/// `selected` is an index of the entries. Returns where the mark of each entry stands.
pub(crate) fn draw(
    frame: &mut Frame,
    mut area: Rect,
    findings: &Findings,
    selected: Option<usize>,
    theme: &Theme,
) -> Vec<Rect> {
    if area.h <= MARGIN || area.w < 3 * AXIS_WIDTH || findings.ratings.is_empty() {
        return Vec::new();
    }
    let mut labels = area.take_left(AXIS_WIDTH);
    let tiles = area.take_top(1);
    let numbers = area.take_bottom(1);
    let axis = area.take_bottom(1);
    let column = |number: usize| {
        area.x
            + ((2 * number).saturating_sub(1) * area.w as usize / (2 * findings.moves.max(number).max(1)))
                as i32
    };

    let (title, values, (low, high), scale, unit) = match findings.chances.is_empty() {
        true => ("lead", &findings.ratings, chart::range(&findings.ratings), 1.0, ""),
        false => ("chance", &findings.chances, (0.0, 1.0), 100.0, "%"),
    };
    chart::plot(frame, area, values, (low, high), theme.glyphs, theme.quiet());
    let [upright, corner, level] = theme.glyphs.pick(["│", "└", "─"], ["|", "+", "-"]);
    (0..area.h).for_each(|row| _ = frame.text(area.x - 1, area.y + row, upright, theme.quiet()));
    frame.text(area.x - 1, axis.y, &(corner.to_owned() + &level.repeat(area.w as usize)), theme.quiet());
    labels.w -= 1;
    for (row, text) in [
        (0, title.into()),
        (1, format!("{:.0}{unit}", scale * high)),
        (area.h + 1, format!("{low:.0}{unit}")),
        (area.h + 2, "move".into()),
    ] {
        frame.label(labels.row(row), &text, Align::Right, theme.quiet());
    }
    for (align, number) in
        [(Align::Left, 0), (Align::Centre, findings.moves / 2), (Align::Right, findings.moves)]
    {
        frame.label(numbers, &number.to_string(), align, theme.quiet());
    }

    // From the right, so that the larger of two tiles that would overlap is the one that is named.
    let mut taken_from = tiles.right() + 1;
    for milestone in findings.milestones.iter().rev() {
        let text = phrases::tile(milestone.tile, 5) + theme.glyphs.pick("▼", "v");
        let end = column(milestone.number) + 1;
        let start = column(milestone.number) + 1 - width(&text);
        if end < taken_from && start >= tiles.x {
            frame.text(start, tiles.y, &text, theme.text());
            taken_from = start;
        }
    }

    let entries = findings.entries();
    let places: Vec<_> =
        entries.iter().map(|entry| Rect::new(column(entry.number()), axis.y, 1, 1)).collect();
    // Where marks fall on one column, the later one covers the others.
    let mut order: Vec<_> = (0..entries.len()).collect();
    order.sort_by_key(|&index| (Some(index) == selected, entries[index].weight()));
    for index in order {
        let entry = entries[index];
        let style =
            if Some(index) == selected { theme.marked(theme.inks.accent) } else { style(entry, theme) };
        frame.label(places[index], text::mark(entry), Align::Left, style);
    }
    places
}

pub(crate) fn style(entry: Entry, theme: &Theme) -> Style {
    if entry.weight().1 > Some(Grade::Inaccuracy) { theme.accent() } else { theme.text() }
}
