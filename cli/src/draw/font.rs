//! Large digits. All sizes come from the seven segments of a display, so they look like one family.

use super::{Extent, Glyphs};

/// Top, upper right, lower right, bottom, lower left, upper left, middle: from the lowest bit up.
const SEGMENTS: [u8; 10] = [0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07, 0x7f, 0x6f];

fn segments(digit: u8) -> [bool; 7] {
    std::array::from_fn(|segment| SEGMENTS[usize::from(digit)] >> segment & 1 == 1)
}

/// The number as lines of equal width that suit a tile's `room`, or `None` if it has no room to be large.
pub(crate) fn large(number: u64, room: Extent, glyphs: Glyphs) -> Option<Vec<String>> {
    let digits: Vec<u8> = number.to_string().bytes().map(|digit| digit - b'0').collect();
    match glyphs {
        _ if room.h < 3 => None,
        Glyphs::Unicode => in_blocks(&digits, room).or_else(|| in_strokes(&digits, room)),
        Glyphs::Ascii => in_hashes(&digits, room).or_else(|| in_bars(&digits, room)),
    }
}

fn side_by_side(digits: &[u8], rows: usize, gap: i32, row_of: impl Fn(u8, usize) -> String) -> Vec<String> {
    let line = |row| {
        digits.iter().map(|&digit| row_of(digit, row)).collect::<Vec<_>>().join(&" ".repeat(gap as usize))
    };
    (0..rows).map(line).collect()
}

/// A digit as pixels.
#[derive(Clone, Copy)]
struct Shape {
    w: i32,
    h: i32,
    /// The thickness of upright strokes, and of level ones.
    stroke: (i32, i32),
}

impl Shape {
    fn is_set(self, digit: u8, x: i32, y: i32) -> bool {
        let Self { w, h, stroke: (across, down) } = self;
        if !(0..h).contains(&y) {
            return false;
        }
        let (top, bottom, middle_y) = (y < down, y >= h - down, (h - down) / 2);
        if digit == 1 {
            let stem = (w - across + 1) / 2;
            return bottom || (stem..stem + across).contains(&x) || (top && x < stem);
        }
        let (left, right, upper, lower) = (x < across, x >= w - across, y < middle_y + down, y >= middle_y);
        let zones =
            [top, right && upper, right && lower, bottom, left && lower, left && upper, upper && lower];
        let hits =
            zones.into_iter().zip(segments(digit)).filter(|&(inside, is_lit)| inside && is_lit).count();
        // Where two thick strokes meet in a corner, it is rounded off.
        let is_corner = down > 1 && hits > 1 && (x == 0 || x == w - 1) && (y == 0 || y == h - 1);
        hits > 0 && !is_corner
    }
}

/// Half blocks, for tall tiles.
fn in_blocks(digits: &[u8], room: Extent) -> Option<Vec<String>> {
    let count = digits.len() as i32;
    let shape = (3..=room.h).rev().find_map(|w| {
        let stroke = (w / 3).min(2 + w / 12);
        let h = (w * 5 / 3).max(5 * stroke);
        let shape = Shape { w, h: h + (h - stroke) % 2, stroke: (stroke, stroke) };
        let margin = if count <= 2 { room.w / 5 } else { room.w / 10 };
        let fits = count * (w + (stroke + 1) / 2) <= room.w - margin && shape.h * 7 <= room.h * 10;
        fits.then_some(shape).filter(|_| w >= 4)
    })?;
    let cell = |digit, x, y| match (shape.is_set(digit, x, y), shape.is_set(digit, x, y + 1)) {
        (true, true) => '█',
        (true, false) => '▀',
        (false, true) => '▄',
        (false, false) => ' ',
    };
    // As many rows as leave equal margins in the room, with the pixels in their middle.
    let rows = room.h - (2 * room.h - shape.h) / 4 * 2;
    let top = (2 * rows - shape.h + 1) / 2;
    let row_of = |digit, row: usize| (0..shape.w).map(|x| cell(digit, x, 2 * row as i32 - top)).collect();
    Some(side_by_side(digits, rows as usize, (shape.stroke.0 + 1) / 2, row_of))
}

/// Box-drawing lines, three rows tall and as narrow as two columns a digit.
fn in_strokes(digits: &[u8], room: Extent) -> Option<Vec<String>> {
    // By the arms up, down, left and right, from the lowest bit.
    const JOINTS: [char; 16] =
        [' ', '╹', '╻', '┃', '╸', '┛', '┓', '┫', '╺', '┗', '┏', '┣', '━', '┻', '┳', '╋'];
    let count = digits.len() as i32;
    let width = [4, 3].into_iter().find(|width| count * width + 4 <= room.w).unwrap_or(2);
    let row_of = |digit, row: usize| {
        if digit == 1 {
            return [["╻", "┃", "╹"], ["╺┓ ", " ┃ ", "╺┻╸"], ["╺━┓ ", "  ┃ ", "╺━┻╸"]][width as usize - 2]
                [row]
                .into();
        }
        let [top, upper_right, lower_right, bottom, lower_left, upper_left, middle] = segments(digit);
        let level = [top, middle, bottom][row];
        let joint = |upper: bool, lower: bool, arm: usize| {
            let [up, down] = [[false, upper], [upper, lower], [lower, false]][row];
            JOINTS[usize::from(up) + 2 * usize::from(down) + arm * usize::from(level)]
        };
        let bar = if level { "━" } else { " " }.repeat(width as usize - 2);
        format!("{}{bar}{}", joint(upper_left, lower_left, 8), joint(upper_right, lower_right, 4))
    };
    (count * width <= room.w).then(|| side_by_side(digits, 3, 0, row_of))
}

fn in_hashes(digits: &[u8], room: Extent) -> Option<Vec<String>> {
    let shapes = [
        Shape { w: 8, h: 7, stroke: (2, 1) },
        Shape { w: 6, h: 5, stroke: (2, 1) },
        Shape { w: 4, h: 5, stroke: (1, 1) },
    ];
    let fits = |shape: &Shape| digits.len() as i32 * (shape.w + 1) < room.w && shape.h + 2 <= room.h;
    let shape = shapes.into_iter().find(fits)?;
    let row_of = |digit, y: usize| {
        (0..shape.w).map(|x| if shape.is_set(digit, x, y as i32) { '#' } else { ' ' }).collect()
    };
    Some(side_by_side(digits, shape.h as usize, 1, row_of))
}

/// Underscores and bars. Only where four digits fit, so that a board does not mix them with text too soon.
fn in_bars(digits: &[u8], room: Extent) -> Option<Vec<String>> {
    let row_of = |digit, row: usize| {
        let [top, upper_right, lower_right, bottom, lower_left, upper_left, middle] = segments(digit);
        let lit =
            [[false, top, false], [upper_left, middle, upper_right], [lower_left, bottom, lower_right]][row];
        lit.into_iter().zip("|_|".chars()).map(|(is_lit, bar)| if is_lit { bar } else { ' ' }).collect()
    };
    (3 * digits.len().max(4) as i32 <= room.w).then(|| side_by_side(digits, 3, 0, row_of))
}
