//! The settings, and their defaults.

use super::{Keymap, TileColors};
use crate::PlayerName;

word_enum! {
    #[derive(Default)]
    pub enum ThemeName("theme") {
        /// Grey into ever more intense reds.
        #[default]
        Ember = "ember",
        /// Cream, orange and gold.
        Paper = "paper",
        /// Told apart by lightness, without red against green.
        Colorblind = "colorblind",
        /// No colour.
        Mono = "mono",
    }
}

word_enum! {
    /// How long tiles take to move.
    #[derive(Default)]
    pub enum Animation("animation") {
        /// No time.
        Off = "off",
        /// About 60 ms.
        Fast = "fast",
        /// About 100 ms.
        #[default]
        Normal = "normal",
    }
}

word_enum! {
    /// How the numbers on tiles are drawn.
    #[derive(Default)]
    pub enum Digits("kind of digits") {
        /// Large, where they have room.
        #[default]
        Large = "large",
        /// Always as text.
        Text = "text",
    }
}

word_enum! {
    /// How many colours the terminal shows.
    #[derive(Default)]
    pub enum ColorDepth("number of colours") {
        /// As `TERM` and `COLORTERM` say.
        #[default]
        Auto = "auto",
        /// Exact colours.
        TrueColor = "truecolor",
        /// xterm's 256.
        Indexed = "256",
        /// The basic ones, and their bright forms.
        Sixteen = "16",
        /// The basic ones.
        Eight = "8",
        /// No colour.
        None = "none",
    }
}

word_enum! {
    /// Which characters the terminal can draw with.
    #[derive(Default)]
    pub enum GlyphSet("kind of glyphs") {
        /// As `TERM` and the locale say.
        #[default]
        Auto = "auto",
        /// Lines and blocks.
        Unicode = "unicode",
        /// ASCII alone.
        Ascii = "ascii",
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Config {
    /// The name for highscores, instead of the login name.
    pub player: Option<PlayerName>,
    pub theme: ThemeName,
    /// How long tiles take to move.
    pub animation: Animation,
    pub digits: Digits,
    /// How many colours the terminal shows.
    pub colors: ColorDepth,
    /// Which characters it can draw with.
    pub glyphs: GlyphSet,
    /// Whether the front end takes clicks and drags.
    pub mouse: bool,
    /// Whether the reactor hums.
    pub sound: bool,
    /// Whether the first undo, hint or autoplay of a game asks first.
    pub confirm_assist: bool,
    /// Whether the front end shows the time played, and the time to each large tile.
    pub show_time: bool,
    pub keys: Keymap,
    pub tiles: TileColors,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            player: None,
            theme: ThemeName::default(),
            animation: Animation::default(),
            digits: Digits::default(),
            colors: ColorDepth::default(),
            glyphs: GlyphSet::default(),
            mouse: true,
            sound: false,
            confirm_assist: true,
            show_time: true,
            keys: Keymap::default(),
            tiles: TileColors::default(),
        }
    }
}
