//! Bars and plots.

use super::{Frame, Glyphs, Rect, Style};

/// A bar from the left, `share` of the area's width. Anything above 0 shows.
pub(crate) fn bar(frame: &mut Frame, area: Rect, share: f64, style: Style, glyphs: Glyphs) {
    let length = (share.clamp(0.0, 1.0) * f64::from(area.w.max(0))).ceil() as usize;
    frame.text(area.x, area.y, &glyphs.pick("▆", "#").repeat(length), style);
}

/// The lowest and the highest value of a plot's axis, which always has 0.
pub(crate) fn range(values: &[f64]) -> (f64, f64) {
    values.iter().fold((0.0, f64::MIN_POSITIVE), |(low, high), &value| (value.min(low), value.max(high)))
}

/// Values as columns that fill the area's width.
pub(crate) fn plot(
    frame: &mut Frame,
    area: Rect,
    values: &[f64],
    (low, high): (f64, f64),
    glyphs: Glyphs,
    style: Style,
) {
    let levels = glyphs
        .pick([' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'], [' ', '_', '_', '.', '.', ':', ':', '#', '#']);
    for column in 0..if values.is_empty() { 0 } else { area.w } {
        let place = |column: i32| column as usize * values.len() / area.w as usize;
        let range = place(column)..place(column + 1).max(place(column) + 1);
        let each = area.w / values.len() as i32;
        if each >= 3 && each * values.len() as i32 == area.w && column % each == each - 1 {
            // Wide columns stand apart.
            continue;
        }
        // The lowest, so that a fall is never lost between two columns.
        let value = values[range].iter().copied().fold(f64::MAX, f64::min);
        let eighths = (((value - low) / (high - low) * f64::from(8 * area.h)).round() as i32).max(1);
        for row in 0..area.h {
            let level = levels[(eighths - 8 * row).clamp(0, 8) as usize];
            frame.text(area.x + column, area.bottom() - 1 - row, level.encode_utf8(&mut [0; 4]), style);
        }
    }
}
