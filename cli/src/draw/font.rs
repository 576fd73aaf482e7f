//! Large digits. One drawing of each is stretched to the tile, so all sizes are one family.
//!
//! A font has one height and one weight. Long numbers get narrower digits, and never thinner ones.

use super::bitmap::{Bitmap, smallest_block};
use super::{Extent, Glyphs};

/// A number in large digits is shortened to this many characters.
pub(super) const LONGEST_SHORT_FORM: i32 = 4;
const LEAST_HEIGHT: i32 = 5;

/// Five rows of three zones. The outer rows and columns and the middle row are as thick as a stroke, and the rest
/// stretches. `o` is a rounded corner, `=` is a waist, and `/` is an arm that leans toward the stem.
fn zones(letter: char) -> [&'static str; 5] {
    match letter {
        '0' => ["o#o", "# #", "# #", "# #", "o#o"],
        '1' => ["## ", " # ", " # ", " # ", "###"],
        '2' => ["##o", "  #", "o#o", "#  ", "###"],
        '3' => ["##o", "  #", " #=", "  #", "##o"],
        '4' => ["# #", "# #", "o##", "  #", "  #"],
        '5' => ["###", "#  ", "##o", "  #", "##o"],
        '6' => ["o##", "#  ", "##o", "# #", "o#o"],
        '7' => ["###", "  #", "  #", "  #", "  #"],
        '8' => ["o#o", "# #", "=#=", "# #", "o#o"],
        '9' => ["o#o", "# #", "o##", "  #", "##o"],
        'K' => ["# #", "# /", "## ", "# /", "# #"],
        'M' => ["# #", "###", "###", "# #", "# #"],
        'G' => ["o##", "#  ", "# #", "# #", "o##"],
        'T' => ["###", " # ", " # ", " # ", " # "],
        'P' => ["##o", "# #", "##o", "#  ", "#  "],
        _ => ["###", "#  ", "## ", "#  ", "###"],
    }
}

/// Its lengths count the smallest blocks that the terminal can draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Font {
    height: i32,
    /// The thickness of upright strokes, and of level ones.
    stroke: Extent,
    /// The width of the tile.
    room: i32,
    block: Extent,
}

impl Font {
    /// The font for a tile of this many columns and half rows, if four large digits fit on it.
    pub(crate) fn for_tile(tile: Extent, glyphs: Glyphs) -> Option<Self> {
        let block = smallest_block(glyphs);
        let room = 2 * tile.w / block.w;
        let rows = tile.h / block.h;
        let margin = (rows / 4).min((rows - LEAST_HEIGHT) / 2);
        let height = rows - 2 * margin;
        let level = height / LEAST_HEIGHT;
        let with_stroke = |upright| Self { height, stroke: Extent::new(upright, level), room, block };
        let fits = |font: &Self| font.narrowest(LONGEST_SHORT_FORM) <= font.widest_text();
        (1..=level * squareness(block)).rev().map(with_stroke).find(fits).filter(|_| margin >= 1)
    }

    /// In half rows.
    pub(super) fn height(self) -> i32 {
        self.height * self.block.h
    }

    /// `None` if the text would come too near the tile's edge.
    pub(crate) fn render(self, text: &str) -> Option<Bitmap> {
        let count = text.len() as i32;
        if self.narrowest(count) > self.widest_text() {
            return None;
        }
        let natural = (self.height * squareness(self.block) * 2 / 3).min(5 * self.stroke.w + 1) / 2 * 2;
        let is_roomy =
            |width: &i32| self.text_width(count, *width) <= self.widest_text().min(self.room - self.room / 6);
        // Even widths keep the number exactly in the middle.
        let width =
            (self.least_width()..=natural).rev().step_by(2).find(is_roomy).unwrap_or(self.least_width());

        let glyphs: Vec<_> = text.chars().map(|letter| self.glyph(letter, width)).collect();
        let gap = std::iter::repeat_n(None, self.gap(width) as usize);
        let columns = glyphs
            .iter()
            .flat_map(|glyph| gap.clone().chain((0..glyph.extent.w).map(move |x| Some((glyph, x)))));
        let columns: Vec<_> = columns.skip(gap.len()).collect();
        Some(Bitmap::new(Extent::new(columns.len() as i32 * self.block.w, self.height()), |x, y| {
            columns[(x / self.block.w) as usize].is_some_and(|(glyph, x)| glyph.get(x, y / self.block.h))
        }))
    }

    fn half_stroke(self) -> i32 {
        (self.stroke.w + 1) / 2
    }

    fn least_width(self) -> i32 {
        2 * self.stroke.w + self.half_stroke()
    }

    fn gap(self, width: i32) -> i32 {
        if width >= 3 * self.stroke.w { self.stroke.w } else { self.half_stroke() }
    }

    fn text_width(self, count: i32, width: i32) -> i32 {
        count * (width + self.gap(width)) - self.gap(width)
    }

    fn narrowest(self, count: i32) -> i32 {
        self.text_width(count, self.least_width())
    }

    /// It leaves at least a column on each side.
    fn widest_text(self) -> i32 {
        self.room - (4 / self.block.w).max(self.room / 9)
    }

    fn glyph(self, letter: char, width: i32) -> Bitmap {
        let zones = zones(letter).map(str::as_bytes);
        let stroke = self.stroke;
        let side = (width - stroke.w) / 2;
        let columns = if matches!(letter, '1' | 'T') {
            [side, stroke.w, side]
        } else {
            [stroke.w, width - 2 * stroke.w, stroke.w]
        };
        // Where the halves cannot be equal, the one with a digit's loop is the larger.
        let stretch = self.height - 3 * stroke.h;
        let upper = (stretch + i32::from(matches!(letter, '4' | '9' | 'P'))) / 2;
        let rows = [stroke.h, upper, stroke.h, stretch - upper, stroke.h];
        let rounding = stroke.w / 2;
        // In a narrow letter a leaning arm would touch the stem.
        let lean = if columns[1] > self.half_stroke() { self.half_stroke() } else { 0 };
        Bitmap::new(Extent::new(columns.iter().sum(), self.height), |x, y| {
            let (column, x) = locate(&columns, x);
            let (row, y) = locate(&rows, y);
            let from_side = if column == 0 { x } else { columns[column] - 1 - x };
            let is_open_above = row == 0 || zones[row - 1][column] == b' ';
            match (zones[row][column], zones[row][2]) {
                (b'o', _) => from_side + if is_open_above { y } else { rows[row] - 1 - y } >= rounding,
                (b'=', _) => from_side >= rounding,
                (b'/', _) => from_side >= lean,
                (b' ', b'/') => from_side < lean,
                (zone, _) => zone == b'#',
            }
        })
    }
}

/// How many blocks side by side are as wide as one is tall. A cell is about twice as tall as it is wide.
fn squareness(block: Extent) -> i32 {
    2 * block.h / block.w
}

/// The zone that a position is in, and the position within it.
fn locate(lengths: &[i32], mut position: i32) -> (usize, i32) {
    let mut zone = 0;
    while zone + 1 < lengths.len() && position >= lengths[zone] {
        position -= lengths[zone];
        zone += 1;
    }
    (zone, position)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::phrases;

    fn fonts() -> impl Iterator<Item = (Extent, Font)> {
        let tiles = (1..40).flat_map(|h| (h..h + 6).map(move |w| Extent::new(w, h)));
        let in_each = |tile| {
            [Glyphs::Unicode, Glyphs::Console, Glyphs::Ascii]
                .map(|glyphs| Some((tile, Font::for_tile(tile, glyphs)?)))
        };
        tiles.flat_map(in_each).flatten()
    }

    #[test]
    fn every_value_fits_every_font_with_a_margin_and_at_one_height() {
        for (tile, font) in fonts() {
            for value in [2, 16, 512, 1024, 2048, 8192, 1 << 17, 1 << 29, 1 << 63] {
                let text = phrases::tile(value, LONGEST_SHORT_FORM);
                let extent = font.render(&text).unwrap().extent;
                assert!(extent.w + 4 <= 2 * tile.w && extent.h + 2 <= tile.h, "{text} on {tile:?}");
                assert_eq!(extent.h, font.height());
            }
        }
    }

    #[test]
    fn a_digit_has_the_same_weight_alone_and_among_four() {
        for (tile, font) in fonts() {
            let strokes = ["0", "0000"].map(|text| {
                let bitmap = font.render(text).unwrap();
                (0..).take_while(|&x| bitmap.get(x, bitmap.extent.h / 2)).count()
            });
            assert!(strokes[0] > 0 && strokes[0] == strokes[1], "{tile:?}: {strokes:?}");
        }
    }
}
