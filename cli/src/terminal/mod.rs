//! The terminal: curses for output, the modes that we set, and its bytes turned into input.

mod curses;
mod decoder;
mod input;
mod keyboard_layouts;
mod line_terminal;
mod modes;
mod sequences;

pub(crate) use self::curses::Terminal;
pub(crate) use self::curses::check_terminal;
pub(crate) use self::decoder::{Decoder, DecoderSettings};
pub(crate) use self::input::{Input, Mouse};
pub(crate) use self::keyboard_layouts::KeyboardLayouts;
pub(crate) use self::line_terminal::LineTerminal;
pub(crate) use self::line_terminal::check_keyboard;
