//! Where tiles stand. Heights here are in pixels, which are half rows, so that tiles grow in small steps.

use twenty48_shared::config::Digits;
use twenty48_shared::games::{Cell, Size};

use crate::draw::{Extent, Font, Rect, Theme};

/// From one row of tiles to the next, in whole rows.
const MAX_PITCH: i32 = 30;
/// How many columns wider than tall a tile may be, to make room for four large digits.
const MAX_WIDENING: i32 = 4;

/// What a game puts on a tile besides its number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::draw) enum Marks {
    None,
    /// A row of marks, or one mark at the end of a tile of one line.
    Heat,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::draw) struct Grid {
    size: Size,
    pub(in crate::draw) tile: Extent,
    gap: Extent,
    pub(in crate::draw) rim: Extent,
    /// For every number on the board. Without one, they are all text.
    pub(in crate::draw) font: Option<Font>,
    /// The board's top left corner.
    origin: (i32, i32),
}

impl Grid {
    /// Every way to lay the board out, best first.
    pub(in crate::draw) fn all(size: Size, theme: &Theme, marks: Marks) -> Vec<Self> {
        let mut grids = Vec::new();
        if theme.digits == Digits::Large {
            grids.extend(Self::for_large_digits(size, theme, marks));
        }
        grids.extend(Self::for_text(size, theme, i32::from(marks == Marks::Heat)));
        grids
    }

    fn new(size: Size, tile: (i32, i32), gap: (i32, i32), rim: (i32, i32), top: i32) -> Self {
        let [tile, gap, rim] = [tile, gap, rim].map(|(w, h)| Extent::new(w, h));
        Self { size, tile, gap, rim, font: None, origin: (0, top) }
    }

    fn for_large_digits(size: Size, theme: &Theme, marks: Marks) -> impl Iterator<Item = Self> {
        let pitches = (8..=2 * MAX_PITCH).rev().filter(|pitch| theme.has_half_blocks() || pitch % 2 == 0);
        let shapes =
            pitches.flat_map(|pitch| (0..=MAX_WIDENING).rev().map(move |widening| (pitch, widening)));
        let grids = shapes.filter_map(move |(pitch, widening)| {
            let (grid, mut room) = if theme.has_shades() {
                let gap = if pitch < 15 && theme.has_half_blocks() { 1 } else { 2 };
                let tile = (pitch - gap + widening, pitch - gap);
                (Self::new(size, tile, (gap, gap), (gap, gap), 0), Extent::new(tile.0, tile.1))
            } else {
                // The line of a border runs through the middle of its cells, which leaves a margin.
                let tile = (pitch + 1 + widening, pitch);
                (Self::new(size, tile, (0, 0), (1, 2), 0), Extent::new(tile.0 - 1, tile.1 - 2))
            };
            if marks == Marks::Heat && theme.has_shades() {
                room.h -= 4;
            }
            let font = Font::for_tile(room, theme.glyphs)?;
            let is_clear_of_border = theme.has_shades() || font.height() + 4 <= grid.tile.h;
            is_clear_of_border.then_some(Self { font: Some(font), ..grid })
        });
        // Where one row is missing, the rim above and below gives way before the digits get smaller.
        grids.flat_map(|grid| {
            let without_rim = (grid.rim.h == 1).then_some(Self { rim: Extent::new(grid.rim.w, 0), ..grid });
            [grid].into_iter().chain(without_rim)
        })
    }

    /// `extra` columns are added to the tiles of one line.
    fn for_text(size: Size, theme: &Theme, extra: i32) -> Vec<Self> {
        let grid = |tile, gap, rim, top| Self::new(size, tile, gap, rim, top);
        let mut grids = Vec::new();
        for pitch in (3..=MAX_PITCH).rev() {
            let width = [6 + extra, 7].get(pitch as usize - 3).copied().unwrap_or(2 * pitch);
            let tile = (width, 2 * pitch - 2);
            if !theme.has_shades() {
                // Tiles with a border need no gap. Their height is odd, so that the number can be centred.
                let frame = (2 * pitch + 2, 2 * pitch);
                grids.extend((pitch % 2 == 1).then(|| grid(frame, (0, 0), (1, 2), 0)));
                grids.extend((pitch == 3).then(|| grid((6 + extra, 6), (0, 0), (0, 0), 0)));
            } else if pitch % 2 == 0 {
                grids.push(grid(tile, (2, 2), (2, 2), 0));
            } else if theme.has_half_blocks() {
                // Starting on half a row gives these tiles a whole row in their middle.
                grids.extend([grid(tile, (2, 2), (2, 2), 1), grid(tile, (2, 2), (2, 1), 0)]);
            }
        }
        for width in [6, 5, 4].map(|width| width + extra) {
            if theme.has_half_blocks() {
                grids.push(grid((width, 3), (1, 1), (1, 1), 1));
            } else {
                grids.push(grid((width, 2), (1, 2), (1, 2), 0));
            }
        }
        grids.extend([6, 5, 4].map(|width| grid((width + extra, 2), (1, 0), (0, 0), 0)));
        grids
    }

    /// The best layout that fits, moved to the area.
    pub(in crate::draw) fn within(area: Rect, size: Size, theme: &Theme, marks: Marks) -> Option<Self> {
        let grid =
            Self::all(size, theme, marks).into_iter().find(|grid| grid.extent().fits(area.extent()))?;
        Some(Self { origin: (area.x, 2 * area.y + grid.origin.1), ..grid })
    }

    /// The cells that a tile and its glow reach into.
    pub(in crate::draw) fn tile_area(&self, cell: Cell) -> Rect {
        whole_rows(self.place(cell).inset(-1, -2))
    }

    /// In cells.
    pub(in crate::draw) fn extent(&self) -> Extent {
        Extent::new(self.board().w, (self.origin.1.rem_euclid(2) + self.board().h + 1) / 2)
    }

    pub(in crate::draw) fn board(&self) -> Rect {
        let span = |count: u8, tile, gap, rim| i32::from(count) * (tile + gap) - gap + 2 * rim;
        let w = span(self.size.cols, self.tile.w, self.gap.w, self.rim.w);
        Rect::new(self.origin.0, self.origin.1, w, span(self.size.rows, self.tile.h, self.gap.h, self.rim.h))
    }

    pub(in crate::draw) fn place(&self, Cell(row, col): Cell) -> Rect {
        let x = self.origin.0 + self.rim.w + i32::from(col) * (self.tile.w + self.gap.w);
        let y = self.origin.1 + self.rim.h + i32::from(row) * (self.tile.h + self.gap.h);
        Rect::new(x, y, self.tile.w, self.tile.h)
    }
}

/// The whole rows within a rectangle of pixels.
pub(in crate::draw) fn whole_rows(pixels: Rect) -> Rect {
    let top = (pixels.y + 1).div_euclid(2);
    Rect::new(pixels.x, top, pixels.w, pixels.bottom().div_euclid(2) - top)
}

/// The pixels of a rectangle of cells.
pub(in crate::draw) fn pixels(cells: Rect) -> Rect {
    Rect { y: 2 * cells.y, h: 2 * cells.h, ..cells }
}
