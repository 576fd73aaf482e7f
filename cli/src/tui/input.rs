//! Turns the terminal's bytes into keys and mouse events.
//!
//! Curses is not asked for them: it truncates modified keys to letters, hands a quick click over release first,
//! and splits a sequence that it does not know into Esc and text.

use std::time::{Duration, Instant};

use twenty48_shared::config::Key;

const ESC: u8 = 0x1b;
/// How long a lone Esc waits to become a sequence.
const ESC_PATIENCE: Duration = Duration::from_millis(20);
/// How long the rest of a sequence may take, over a slow line.
const SEQUENCE_PATIENCE: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Input {
    Key(Key),
    /// With its column and row.
    Mouse(Mouse, i32, i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mouse {
    Press,
    Drag,
    Release,
    WheelUp,
    WheelDown,
}

/// What stands at the start of some bytes and how long it is, or `None` if it is not whole yet.
type Parsed = Option<(Option<Input>, usize)>;

#[derive(Default)]
pub(super) struct Decoder {
    bytes: Vec<u8>,
    fed_at: Option<Instant>,
}

impl Decoder {
    pub(super) fn feed(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
        self.fed_at = Some(Instant::now());
    }

    /// How much longer the bytes at hand wait for more.
    pub(super) fn patience(&self) -> Option<Duration> {
        let limit = match self.bytes[..] {
            [] => return None,
            [ESC] => ESC_PATIENCE,
            _ if parse(&self.bytes).is_some() => Duration::ZERO,
            _ => SEQUENCE_PATIENCE,
        };
        self.fed_at.map(|fed_at| limit.saturating_sub(fed_at.elapsed()))
    }

    pub(super) fn next(&mut self) -> Option<Input> {
        loop {
            let (input, length) = parse(&self.bytes).or_else(|| {
                let is_late = self.patience() == Some(Duration::ZERO);
                is_late.then(|| ((self.bytes == [ESC]).then_some(Input::Key(Key::Esc)), self.bytes.len()))
            })?;
            self.bytes.drain(..length);
            if input.is_some() {
                return input;
            }
        }
    }
}

fn parse(bytes: &[u8]) -> Parsed {
    let key = |key, length| Some((Some(Input::Key(key)), length));
    match *bytes {
        [] | [ESC] => None,
        [ESC, b'[', b'M', ref rest @ ..] => {
            let [button, x, y] = rest.first_chunk()?.map(|byte| i32::from(byte) - 32);
            Some((mouse(button, x, y, button & 0x43 == 3), 6))
        }
        // The Linux console's function keys.
        [ESC, b'[', b'[', ref rest @ ..] => rest.first().map(|_| (None, 4)),
        [ESC, b'[' | b'O', ref rest @ ..] => {
            let end = rest.iter().position(|byte| !(0x20..0x40).contains(byte) || *byte == b'$')?;
            // A control character cuts a sequence short, and counts by itself.
            Some(if rest[end] < 0x20 {
                (None, end + 2)
            } else {
                (sequence(&rest[..end], rest[end]), end + 3)
            })
        }
        // Some terminals send Alt as an Esc before the key.
        [ESC, ESC, b'[' | b'O', ..] | [ESC, 0x20..=0xff, ..] => {
            parse(&bytes[1..]).map(|(_, length)| (None, length + 1))
        }
        [ESC, ..] => key(Key::Esc, 1),
        [b'\r' | b'\n', ..] => key(Key::Enter, 1),
        [b'\t', ..] => key(Key::Tab, 1),
        [0x08 | 0x7f, ..] => key(Key::Backspace, 1),
        [control @ 1..=26, ..] => key(Key::Ctrl(char::from(b'a' + control - 1)), 1),
        _ => {
            let start = &bytes[..bytes.len().min(4)];
            match start.utf8_chunks().next()?.valid().chars().next() {
                Some(letter) if letter.is_control() => Some((None, letter.len_utf8())),
                Some(letter) => key(Key::Char(letter), letter.len_utf8()),
                None => std::str::from_utf8(start).err()?.error_len().map(|length| (None, length)),
            }
        }
    }
}

/// A key with Ctrl, Alt or Shift has parameters, and is none of ours.
fn sequence(parameters: &[u8], last: u8) -> Option<Input> {
    Some(Input::Key(match (parameters, last) {
        (b"", b'A') => Key::Up,
        (b"", b'B') => Key::Down,
        (b"", b'C') => Key::Right,
        (b"", b'D') => Key::Left,
        (b"", b'M') => Key::Enter,
        (b"", b'H') | (b"1" | b"7", b'~') => Key::Home,
        (b"", b'F') | (b"4" | b"8", b'~') => Key::End,
        (b"3", b'~') => Key::Delete,
        (b"5", b'~') => Key::PageUp,
        (b"6", b'~') => Key::PageDown,
        ([b'<', numbers @ ..], b'M' | b'm') => {
            let mut numbers = std::str::from_utf8(numbers).ok()?.split(';').map(str::parse::<u16>);
            let mut next = || numbers.next()?.ok().map(i32::from);
            return mouse(next()?, next()?, next()?, last == b'm');
        }
        _ => return None,
    }))
}

fn mouse(button: i32, x: i32, y: i32, is_release: bool) -> Option<Input> {
    const MODIFIERS: i32 = 0x1c;
    let kind = match button & !MODIFIERS {
        0 | 3 if is_release => Mouse::Release,
        0 => Mouse::Press,
        32 => Mouse::Drag,
        64 => Mouse::WheelUp,
        65 => Mouse::WheelDown,
        _ => return None,
    };
    Some(Input::Mouse(kind, x - 1, y - 1))
}
