//! One table's statistics, for `2048 stats` and for the front end.

use twenty48_shared::protocol::{Stats, TableStats};

use super::phrases::{self, counted};
use super::text_layout::Align;
use super::{Frame, Rect, Style, Theme, chart, review_text};

pub(crate) const NO_GAMES: &str = "No game has ended yet.";
const MAX_BARS: usize = 6;
const AXIS_WIDTH: i32 = 9;

pub(crate) fn streak(stats: &Stats) -> String {
    format!("Daily streak: {} (best {})", counted(stats.streak.into(), "day"), stats.best_streak)
}

/// How many lines [`draw`] needs for plots of that height.
pub(crate) fn height(table @ TableStats { accuracy, common_mistake, .. }: &TableStats, plot: i32) -> i32 {
    let bars = table.top_tiles.len().min(MAX_BARS) as i32;
    let plots = i32::from(table.best > 0) + i32::from(!accuracy.is_empty());
    2 + i32::from(common_mistake.is_some()) + if bars > 0 { bars + 2 } else { 0 } + plots * (plot + 2)
}

pub(crate) fn draw(frame: &mut Frame, mut area: Rect, table: &TableStats, theme: &Theme) {
    let (games, time) = (counted(table.games as u64, "game"), phrases::duration(table.played_ms));
    frame.label(
        area.take_top(1),
        &format!("{games}, {} won, {time} played", table.wins),
        Align::Left,
        theme.text(),
    );
    frame.label(
        area.take_top(1),
        &format!("best {}, mean {}", table.best, table.mean),
        Align::Left,
        theme.text(),
    );
    let gap = i32::from(area.h >= height(table, 3) - 2);
    if let Some(common) = table.common_mistake {
        frame.label(area.take_top(1), &review_text::common_mistake(common), Align::Left, theme.text());
    }

    if let Some(most) = table.top_tiles.iter().map(|count| count.games).max() {
        area.take_top(gap);
        frame.label(area.take_top(1), "Top tiles", Align::Left, theme.quiet());
        for count in table.top_tiles.iter().take(MAX_BARS.min(area.h.max(0) as usize)) {
            let mut row = area.take_top(1);
            frame.label(
                row.take_left(AXIS_WIDTH - 1),
                &phrases::tile(count.tile, AXIS_WIDTH - 1),
                Align::Right,
                theme.text(),
            );
            frame.label(row.take_left(6), &format!("{} ", count.games), Align::Right, theme.quiet());
            chart::bar(
                frame,
                row,
                count.games as f64 / most as f64,
                Style::of(theme.tile(count.tile)),
                theme.glyphs,
            );
        }
    }

    let scores: Vec<f64> = table.recent.iter().map(|&score| score as f64).collect();
    let plots = [
        (table.best > 0).then(|| ("Recent scores, oldest first", &scores, chart::range(&scores).1)),
        (!table.accuracy.is_empty()).then_some((
            "Accuracy of the reviewed games, oldest first",
            &table.accuracy,
            100.0,
        )),
    ];
    let plots: Vec<_> = plots.into_iter().flatten().take((area.h / 3).max(0) as usize).collect();
    let each = area.h / plots.len().max(1) as i32;
    for (title, values, top) in plots {
        let mut room = area.take_top(each);
        room.take_top(gap);
        frame.label(room.take_top(1), title, Align::Left, theme.quiet());
        draw_plot(frame, room, values, top, theme);
    }
}

fn draw_plot(frame: &mut Frame, mut area: Rect, values: &[f64], top: f64, theme: &Theme) {
    let axis = Rect { w: AXIS_WIDTH - 1, ..area.take_left(AXIS_WIDTH) };
    let recent = &values[values.len().saturating_sub(area.w.max(0) as usize)..];
    frame.label(axis.row(axis.h - 1), "0", Align::Right, theme.quiet());
    frame.label(axis.row(0), &format!("{top:.0}"), Align::Right, theme.quiet());
    // Every value gets the same width.
    let count = (recent.len() as i32).max(1);
    let plot = Rect { w: count * (area.w / count).min(3), ..area };
    chart::plot(frame, plot, recent, (0.0, top), theme.glyphs, Style::of(theme.inks.accent));
}
