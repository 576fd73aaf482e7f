//! Colours, from what a theme means to what a terminal can do.

/// How many colours a terminal has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Palette {
    Mono,
    Eight,
    Sixteen,
    /// xterm's 256.
    Indexed,
    Direct,
}

/// One colour of a theme, in every palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ink {
    rgb: [u8; 3],
    index: u8,
    /// Among 16. `None` is the terminal's own colour, which suits light and dark terminals alike.
    basic: Option<u8>,
}

const CUBE: [u8; 6] = [0, 95, 135, 175, 215, 255];

impl Ink {
    pub(crate) const fn new(hex: u32, index: u8) -> Self {
        let [_, red, green, blue] = hex.to_be_bytes();
        Self { rgb: [red, green, blue], index, basic: None }
    }

    /// With the nearest colour of each palette. A basic colour has a bit each for red, green and blue.
    pub(super) fn nearest(rgb: [u8; 3]) -> Self {
        let basic = rgb.iter().rev().fold(0, |bits, &part| 2 * bits + u8::from(part >= 128));
        Self { rgb, index: nearest_index(rgb), basic: Some(basic) }
    }

    /// The same in exact colours as among the 256.
    pub(super) fn indexed(index: u8) -> Self {
        Self { rgb: xterm_rgb(index), index, basic: None }
    }

    /// With the basic colour of `other`.
    pub(super) fn or_basic_of(self, other: Self) -> Self {
        Self { basic: other.basic, ..self }
    }

    pub(crate) const fn or_basic(self, basic: u8) -> Self {
        Self { basic: Some(basic), ..self }
    }

    pub(super) fn basic(self) -> Option<u8> {
        self.basic
    }

    /// The part `amount`, from 0 to 1, of the way to `other`.
    pub(crate) fn blend(self, other: Self, amount: f32) -> Self {
        let nearer = if amount < 0.5 { self } else { other };
        if amount <= 0.0 || amount >= 1.0 || self == other {
            return nearer;
        }
        let mix = |from: [u8; 3], to: [u8; 3]| {
            [0, 1, 2].map(|part| {
                (f32::from(from[part]) * (1.0 - amount) + f32::from(to[part]) * amount).round() as u8
            })
        };
        let index = nearest_index(mix(self.shown(Palette::Indexed), other.shown(Palette::Indexed)));
        Self { rgb: mix(self.rgb, other.rgb), index, basic: nearer.basic }
    }

    /// Like [`Ink::blend`], but grey among 256 colours, whose few dark ones would turn red into olive.
    pub(super) fn faded(self, toward: Self, amount: f32) -> Self {
        let ink = self.blend(toward, amount);
        if self == toward { self } else { Self { index: nearest_grey(ink.rgb), ..ink } }
    }

    /// The colour that appears with 256 or direct colours.
    pub(super) fn shown(self, palette: Palette) -> [u8; 3] {
        if palette == Palette::Direct { self.rgb } else { xterm_rgb(self.index) }
    }

    /// The WCAG contrast ratio, from 1 to 21.
    pub(super) fn contrast(self, other: Self, palette: Palette) -> f32 {
        let [first, second] = [self, other].map(|ink| luminance(ink.shown(palette)) + 0.05);
        first.max(second) / first.min(second)
    }
}

/// Undoes the gamma of sRGB.
pub(super) fn linear(rgb: [u8; 3]) -> [f32; 3] {
    rgb.map(|part| f32::from(part) / 255.0).map(|part| match part <= 0.04045 {
        true => part / 12.92,
        false => libm::powf((part + 0.055) / 1.055, 2.4),
    })
}

fn luminance(rgb: [u8; 3]) -> f32 {
    let [red, green, blue] = linear(rgb);
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

/// For the numbers from 16 up, which are the same on every terminal.
fn xterm_rgb(index: u8) -> [u8; 3] {
    match index.saturating_sub(16) {
        cube @ 0..216 => [cube / 36, cube / 6 % 6, cube % 6].map(|level| CUBE[usize::from(level)]),
        grey => [8 + 10 * (grey - 216); 3],
    }
}

fn nearest_grey(rgb: [u8; 3]) -> u8 {
    let mean = rgb.map(u16::from).iter().sum::<u16>() / 3;
    232 + (mean.saturating_sub(3) / 10).min(23) as u8
}

pub(super) fn nearest_index(rgb: [u8; 3]) -> u8 {
    let level = |part: u8| (0..6).min_by_key(|&level| CUBE[usize::from(level)].abs_diff(part)).unwrap_or(0);
    let cube = 16 + 36 * level(rgb[0]) + 6 * level(rgb[1]) + level(rgb[2]);
    let grey = nearest_grey(rgb);
    let distance =
        |index| xterm_rgb(index).iter().zip(rgb).map(|(&a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>();
    if distance(cube) < distance(grey) { cube } else { grey }
}

/// How a cell looks. Without an ink, it has the terminal's own colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Style {
    pub(crate) fg: Option<Ink>,
    pub(crate) bg: Option<Ink>,
    pub(crate) bold: bool,
    pub(crate) reverse: bool,
}

impl Style {
    pub(crate) fn of(fg: Ink) -> Self {
        Self { fg: Some(fg), ..Self::default() }
    }

    pub(crate) fn on(self, bg: Ink) -> Self {
        Self { bg: Some(bg), ..self }
    }

    pub(crate) fn bold(self) -> Self {
        Self { bold: true, ..self }
    }
}

/// A colour as a terminal takes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Color {
    #[default]
    Default,
    Indexed(u8),
    Rgb([u8; 3]),
}

/// A style as a terminal takes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct TerminalStyle {
    pub(crate) fg: Color,
    pub(crate) bg: Color,
    pub(crate) bold: bool,
    pub(crate) reverse: bool,
}

impl TerminalStyle {
    /// Whether a space in this style looks like no cell at all.
    pub(crate) fn has_invisible_spaces(self) -> bool {
        self.bg == Color::Default && !self.reverse
    }
}

impl Palette {
    /// The best that a terminal with this many colours can show.
    pub(crate) fn with_colors(count: i32) -> Self {
        let all = [Self::Direct, Self::Indexed, Self::Sixteen, Self::Eight];
        all.into_iter().find(|palette| palette.colors() <= count).unwrap_or(Self::Mono)
    }

    pub(crate) fn colors(self) -> i32 {
        match self {
            Self::Mono => 0,
            Self::Eight => 8,
            Self::Sixteen => 16,
            Self::Indexed => 256,
            Self::Direct => 1 << 24,
        }
    }

    pub(crate) fn terminal_style(self, style: Style) -> TerminalStyle {
        let color = |ink: Option<Ink>| match (self, ink) {
            (Self::Direct, Some(ink)) => Color::Rgb(ink.rgb),
            (Self::Indexed, Some(ink)) => Color::Indexed(ink.index),
            (Self::Sixteen, Some(Ink { basic: Some(basic), .. })) => Color::Indexed(basic),
            (Self::Eight, Some(Ink { basic: Some(basic), .. })) => Color::Indexed(basic % 8),
            _ => Color::Default,
        };
        let fg = color(style.fg);
        // Among few colours, bold black is grey.
        TerminalStyle {
            fg,
            bg: color(style.bg),
            bold: style.bold && fg != Color::Indexed(0),
            reverse: style.reverse,
        }
    }
}
