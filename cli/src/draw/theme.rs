//! The themes.

#[cfg(test)]
mod tests;

use twenty48_shared::config::{Digits, ThemeName, TileColors};

use super::{Border, Glyphs, Ink, Palette, Style};

/// It is 3 to 1 when rounded, and so just allows white on the brightest red of 256 colours.
const LEAST_DIGIT_CONTRAST: f32 = 2.95;
const BLACK: Ink = Ink::new(0x000000, 16).or_basic(0);
const GOLD: Ink = Ink::new(0xffd24d, 221).or_basic(11);
pub(super) const WHITE: Ink = Ink::new(0xffffff, 231).or_basic(15);

/// The colours of a theme. Those of the page have no basic colour, so a terminal with few keeps its own.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Inks {
    pub(crate) page: Ink,
    pub(crate) panel: Ink,
    pub(crate) board: Ink,
    pub(crate) empty: Ink,
    pub(crate) text: Ink,
    pub(crate) quiet: Ink,
    pub(crate) accent: Ink,
    /// Two colours that everyone tells apart: the players of Cold, and the apple and the snake.
    pub(crate) sides: [Ink; 2],
    /// Around the tile 2048, and for a win.
    pub(crate) gold: Ink,
    /// The digits on light tiles.
    pub(super) dark: Ink,
    /// For 2 to 131072. Each has the index that is nearest to it, because that is what tmux turns it into.
    pub(super) tiles: &'static [Ink; 17],
}

const fn ink(hex: u32, index: u8, basic: u8) -> Ink {
    Ink::new(hex, index).or_basic(basic)
}

/// Ash, and then coals that glow ever brighter, up to the flame of 2048. Under white digits there is little room for
/// more light, so the hue moves too, from wine through scarlet to orange.
#[rustfmt::skip]
const EMBER: Inks = Inks {
    page: Ink::new(0x141112, 233), panel: Ink::new(0x2b2526, 235), board: Ink::new(0x241f20, 235),
    empty: Ink::new(0x3a3536, 237), text: Ink::new(0xece4e0, 254), quiet: Ink::new(0xa09492, 246),
    accent: ink(0xff8a5c, 209, 1), sides: [ink(0xff6b57, 203, 1), ink(0x62d0a0, 79, 6)], dark: BLACK,
    gold: GOLD,
    tiles: &[
        ink(0x9e9a98, 247, 7), ink(0xd6d2cf, 252, 15), ink(0x5c0c18, 52, 1), ink(0x800c22, 88, 1),
        ink(0xa40c2a, 124, 1), ink(0xc60c1c, 160, 1), ink(0xd60a5e, 161, 9), ink(0xfc0c08, 196, 9),
        ink(0xd46004, 166, 9), ink(0xfa5400, 202, 9), ink(0xff5a58, 203, 9), ink(0xb0108a, 126, 5),
        ink(0x8618d0, 92, 5), ink(0x5a10a8, 55, 5), ink(0x5f5fd7, 62, 5), ink(0xd028d0, 164, 5),
        ink(0x8a0c62, 89, 5),
    ],
};

/// The web game's colours, with larger steps between its golds. The only pale tints among 256 colours are lemon and olive, so there the
/// page and the board are grey.
#[rustfmt::skip]
const PAPER: Inks = Inks {
    page: Ink::new(0xfaf8ef, 231), panel: Ink::new(0xece4d6, 254), board: Ink::new(0xbbada0, 248),
    empty: Ink::new(0xcdc1b4, 251), text: Ink::new(0x463f38, 238), quiet: Ink::new(0x6b6259, 241),
    accent: ink(0xa8440b, 124, 1), sides: [ink(0xb83214, 160, 1), ink(0x1d6b48, 23, 2)],
    dark: ink(0x2a231d, 234, 0), gold: ink(0xffe9a8, 229, 11),
    tiles: &[
        ink(0xf2eae2, 255, 15), ink(0xf0dcb8, 223, 6), ink(0xf2b179, 216, 5), ink(0xf59063, 209, 4),
        ink(0xf26a55, 203, 1), ink(0xf0501e, 202, 2), ink(0xf2dc8c, 222, 11), ink(0xf0cf5c, 221, 14),
        ink(0xf2c820, 220, 13), ink(0xf2b014, 214, 12), ink(0xdca410, 178, 3), ink(0x3c3a32, 237, 2),
        ink(0x14807c, 30, 1), ink(0x205fa8, 25, 4), ink(0x5f5f90, 60, 7), ink(0x842480, 90, 5),
        ink(0x0c5c58, 23, 6),
    ],
};

/// Blues, then yellows, then violets, and always a step of lightness from one value to the next.
#[rustfmt::skip]
const COLORBLIND: Inks = Inks {
    page: Ink::new(0x101216, 233), panel: Ink::new(0x252930, 235), board: Ink::new(0x1f2228, 235),
    empty: Ink::new(0x33373f, 237), text: Ink::new(0xe8ebf0, 254), quiet: Ink::new(0x979eaa, 246),
    accent: ink(0xffc933, 220, 5), sides: [ink(0xffc933, 220, 3), ink(0x56b4e9, 75, 6)], dark: BLACK,
    gold: GOLD,
    tiles: &[
        ink(0xf2f6fb, 255, 15), ink(0xb0d4f8, 153, 6), ink(0x66aef4, 75, 4), ink(0x1c86d8, 32, 6),
        ink(0x105cab, 25, 4), ink(0xfff4a8, 229, 11), ink(0xf8cf28, 220, 7), ink(0xd8a414, 178, 3),
        ink(0xb07c0a, 136, 7), ink(0x805a08, 94, 3), ink(0xfffb20, 226, 15), ink(0xd0b0f8, 183, 4),
        ink(0x8a84dc, 104, 6), ink(0x6458b8, 61, 4), ink(0x4410a0, 55, 7), ink(0xc4c4c4, 251, 4),
        ink(0x6b6b6b, 242, 7),
    ],
};

/// A theme on one terminal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Theme {
    pub(crate) inks: Inks,
    pub(crate) palette: Palette,
    pub(crate) glyphs: Glyphs,
    pub(crate) digits: Digits,
    tile_colors: TileColors,
    /// Whether the whole screen is painted. Among a shell's output it is not.
    has_page: bool,
}

impl Theme {
    pub(crate) fn new(name: ThemeName, palette: Palette, glyphs: Glyphs) -> Self {
        let (inks, palette) = match name {
            ThemeName::Ember => (EMBER, palette),
            ThemeName::Paper => (PAPER, palette),
            ThemeName::Colorblind => (COLORBLIND, palette),
            ThemeName::Mono => (EMBER, Palette::Mono),
        };
        Self {
            inks,
            palette,
            glyphs,
            digits: Digits::Text,
            tile_colors: TileColors::default(),
            has_page: true,
        }
    }

    pub(crate) fn with_digits(self, digits: Digits) -> Self {
        Self { digits, ..self }
    }

    pub(crate) fn with_tile_colors(self, tile_colors: TileColors) -> Self {
        Self { tile_colors, ..self }
    }

    pub(crate) fn without_page(self) -> Self {
        Self { has_page: false, ..self }
    }

    /// Whether there are enough colours for shades. Without them, frames and bold help out.
    pub(crate) fn has_shades(&self) -> bool {
        self.palette >= Palette::Indexed
    }

    pub(crate) fn has_half_blocks(&self) -> bool {
        self.has_shades() && self.glyphs != Glyphs::Ascii
    }

    pub(crate) fn page(&self) -> Style {
        Style { bg: self.has_page.then_some(self.inks.page), ..Style::default() }
    }

    /// An ink for the page. On a background that we do not know, only the terminal's own colour is safe.
    pub(crate) fn on_page(&self, ink: Ink) -> Style {
        Style { fg: self.has_page.then_some(ink), ..Style::default() }
    }

    pub(crate) fn text(&self) -> Style {
        self.on_page(self.inks.text)
    }

    pub(crate) fn quiet(&self) -> Style {
        self.on_page(self.inks.quiet)
    }

    pub(crate) fn accent(&self) -> Style {
        self.on_page(self.inks.accent).bold()
    }

    /// Text that reads well on an ink.
    pub(crate) fn on(&self, bg: Ink) -> Style {
        self.white_if_contrast(bg, 4.5)
    }

    /// The digits of a tile. They are large or bold, and so need less contrast than other text. On a colour of the
    /// user's, nobody has checked that, so they get all of it.
    pub(super) fn on_tile(&self, bg: Ink) -> Style {
        if self.tile_colors.contains(bg.shown(Palette::Direct)) {
            self.on(bg)
        } else {
            self.white_if_contrast(bg, LEAST_DIGIT_CONTRAST)
        }
    }

    fn white_if_contrast(&self, bg: Ink, least: f32) -> Style {
        let is_light = match bg.basic().filter(|_| !self.has_shades()) {
            Some(basic) => matches!(basic % 8, 2 | 3 | 6 | 7),
            None => bg.contrast(WHITE, self.palette) < least,
        };
        Style::of(if is_light { self.inks.dark } else { WHITE }).on(bg).bold()
    }

    /// Like [`Theme::on`], and it stands out without colour too.
    pub(crate) fn marked(&self, bg: Ink) -> Style {
        Style { reverse: self.palette == Palette::Mono, ..self.on(bg) }
    }

    /// Stands before the focused item, so that focus never shows by colour alone.
    pub(crate) fn focus_marker(&self) -> &'static str {
        self.glyphs.pick("▸", ">")
    }

    /// Past 131072 the last six colours come round again.
    pub(crate) fn tile(&self, value: u64) -> Ink {
        if let Some(rgb) = self.tile_colors.of(value) {
            return Ink::nearest(rgb);
        }
        match value.max(2).ilog2() as usize - 1 {
            place @ ..17 => self.inks.tiles[place],
            place => self.inks.tiles[11 + (place - 17) % 6],
        }
    }

    /// Where colours are few, neighbouring values differ in their frames.
    pub(super) fn tile_border(value: u64) -> Border {
        [Border::Double, Border::Round, Border::Heavy][value.max(2).ilog2() as usize % 3]
    }
}
