//! `config.toml`, which is optional.

mod keys;
mod read;
mod settings;
mod tiles;
mod write;

pub use keys::{Binding, Key, Keymap};
pub use read::Reading;
pub use settings::{Animation, ColorDepth, Config, Digits, GlyphSet, ThemeName};
pub use tiles::TileColors;
