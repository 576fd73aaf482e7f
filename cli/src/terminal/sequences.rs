//! What a whole escape sequence means.
//!
//! An earlier program may have left the terminal in any keyboard mode. Reading them all is safer than switching them
//! off, because then there is nothing to put back.

use twenty48_shared::config::Key;

use super::input::Mouse;

/// The bits of the modifier parameter, which xterm and kitty send as one more than their sum.
const SHIFT: u32 = 1;
const ALT: u32 = 2;
const CTRL: u32 = 4;
const CAPS_LOCK: u32 = 64;
const NUM_LOCK: u32 = 128;

/// The event type with which the kitty protocol reports that a key has come up.
const KEY_RELEASE: u32 = 3;
/// kitty numbers the keys without a character from Unicode's private use area, with the keypad in this order.
const KITTY_KEYPAD_START: u32 = 57399;
const KITTY_KEYPAD_CHARACTERS: &str = "0123456789./*-+\r=,";
const KITTY_KEYPAD_KEYS: [Key; 8] =
    [Key::Left, Key::Right, Key::Up, Key::Down, Key::PageUp, Key::PageDown, Key::Home, Key::End];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sequence {
    Key(Key),
    AltKey(Key),
    /// With its column and row.
    Mouse(Mouse, i32, i32),
    PasteStart,
    FocusLost,
    /// A reply, a gained focus, or a key that we have no use for.
    Other,
}

/// The numbers of a sequence: fields are split by `;`, and the parts of a field by `:`.
#[derive(Clone, Copy)]
struct Parameters<'a>(&'a str);

impl Parameters<'_> {
    fn get(self, field: usize, part: usize) -> Option<u32> {
        self.0.split(';').nth(field)?.split(':').nth(part)?.parse().ok()
    }

    fn modifiers(self) -> u32 {
        self.get(1, 0).unwrap_or(1).saturating_sub(1)
    }
}

/// The key that sends this character when no special mode is on.
pub(super) fn key_of_character(character: char) -> Option<Key> {
    Some(match character {
        '\r' | '\n' => Key::Enter,
        '\t' => Key::Tab,
        '\x1b' => Key::Esc,
        '\x08' | '\x7f' => Key::Backspace,
        '\x01'..='\x1a' => Key::Ctrl(char::from(b'a' + character as u8 - 1)),
        _ if character.is_control() => return None,
        _ => Key::Char(character),
    })
}

/// A sequence that began with `ESC [`.
pub(super) fn csi(text: &str, last: u8) -> Sequence {
    if let (Some(numbers), b'M' | b'm') = (text.strip_prefix('<'), last) {
        let number = |field| i32::try_from(Parameters(numbers).get(field, 0)?).ok().filter(|&n| n <= 0xffff);
        let report = || Some(mouse(number(0)?, number(1)?, number(2)?, last == b'm'));
        return report().unwrap_or(Sequence::Other);
    }
    let parameters = Parameters(text);
    let is_reply = text.contains(|letter: char| !matches!(letter, '0'..='9' | ':' | ';'));
    if is_reply || parameters.get(1, 1) == Some(KEY_RELEASE) {
        return Sequence::Other;
    }
    let key = match (parameters.get(0, 0), last) {
        (Some(200), b'~') => return Sequence::PasteStart,
        (None, b'O') => return Sequence::FocusLost,
        (_, b'_') => return windows_key(parameters),
        (Some(1 | 7), b'~') => Some(Key::Home),
        (Some(4 | 8), b'~') => Some(Key::End),
        (Some(3), b'~') => Some(Key::Delete),
        (Some(5), b'~') => Some(Key::PageUp),
        (Some(6), b'~') => Some(Key::PageDown),
        // xterm's modifyOtherKeys.
        (Some(27), b'~') => parameters.get(2, 0).and_then(char::from_u32).and_then(key_of_character),
        (Some(code), b'u') => kitty_key(code, parameters),
        // rxvt's arrows with Shift.
        (None, b'a'..=b'd') => cursor_key(last.to_ascii_uppercase()),
        (None | Some(1), _) => cursor_key(last),
        _ => None,
    };
    with_modifiers(key, parameters.modifiers())
}

/// A sequence that began with `ESC O`: a cursor key or a key of the keypad, in application mode.
pub(super) fn ss3(text: &str, last: u8) -> Sequence {
    let key = match last {
        b'M' | b'j'..=b'y' => key_of_character(char::from(last - 0x40)),
        _ => cursor_key(last),
    };
    let modifiers = text.rsplit(';').next().and_then(|number| number.parse::<u32>().ok()).unwrap_or(1);
    with_modifiers(key, modifiers.saturating_sub(1))
}

/// The bytes after `ESC [ M`, or `None` while some are missing. In mode 1005 each of the three is in UTF-8.
pub(super) fn legacy_mouse(bytes: &[u8]) -> Option<Sequence> {
    let numbers: Vec<i32> = match std::str::from_utf8(bytes) {
        Ok(text) => text.chars().map(|character| character as i32).collect(),
        // The last byte may begin a UTF-8 character, or be the row of a very tall terminal. Either way it can wait.
        Err(error) if error.error_len().is_none() => return None,
        Err(_) => bytes.iter().map(|&byte| byte.into()).collect(),
    };
    let [button, x, y] = numbers.first_chunk()?.map(|number| number - 32);
    Some(mouse(button, x, y, button & 0x43 == 3))
}

fn cursor_key(last: u8) -> Option<Key> {
    Some(match last {
        b'A' => Key::Up,
        b'B' => Key::Down,
        b'C' => Key::Right,
        b'D' => Key::Left,
        b'H' => Key::Home,
        b'F' => Key::End,
        _ => return None,
    })
}

/// `CSI code:shifted:base ; modifiers ; text u`, where `code` is the key's character without Shift.
fn kitty_key(code: u32, parameters: Parameters) -> Option<Key> {
    if (0xe000..=0xf8ff).contains(&code) {
        let characters = KITTY_KEYPAD_CHARACTERS.chars().filter_map(key_of_character);
        return characters.chain(KITTY_KEYPAD_KEYS).nth(code.checked_sub(KITTY_KEYPAD_START)? as usize);
    }
    let modifiers = parameters.modifiers();
    let reported = match modifiers {
        _ if modifiers & CTRL != 0 => parameters.get(0, 2),
        _ if modifiers & SHIFT != 0 => parameters.get(2, 0).or(parameters.get(0, 1)),
        _ => parameters.get(2, 0),
    };
    let character = char::from_u32(reported.unwrap_or(code))?;
    let is_upper_case = (modifiers & SHIFT != 0) != (modifiers & CAPS_LOCK != 0);
    key_of_character(match character {
        _ if reported.is_some() => character,
        '/' if modifiers & SHIFT != 0 => '?',
        '=' if modifiers & SHIFT != 0 => '+',
        _ if is_upper_case => character.to_uppercase().next()?,
        _ => character,
    })
}

/// Windows Terminal's `CSI virtual key ; scan code ; character ; is down ; control keys ; count _`.
fn windows_key(parameters: Parameters) -> Sequence {
    const LEFT_ALT: u32 = 2;
    let field = |index| parameters.get(index, 0).unwrap_or(0);
    let key = match field(0) {
        code @ 33..=40 => {
            use Key::*;
            Some([PageUp, PageDown, End, Home, Left, Up, Right, Down][code as usize - 33])
        }
        46 => Some(Key::Delete),
        _ => char::from_u32(field(2)).and_then(key_of_character),
    };
    with_modifiers(key.filter(|_| field(3) == 1), if field(4) & LEFT_ALT != 0 { ALT } else { 0 })
}

/// Shift and the lock keys change nothing. Ctrl goes only with a letter.
fn with_modifiers(key: Option<Key>, modifiers: u32) -> Sequence {
    match (key, modifiers & !(SHIFT | CAPS_LOCK | NUM_LOCK)) {
        (Some(key), 0) => Sequence::Key(key),
        (Some(key), ALT) => Sequence::AltKey(key),
        (Some(Key::Char(letter)), CTRL) if letter.is_ascii_alphabetic() => {
            key_of_character(char::from(letter as u8 & 0x1f)).map_or(Sequence::Other, Sequence::Key)
        }
        _ => Sequence::Other,
    }
}

fn mouse(button: i32, x: i32, y: i32, is_release: bool) -> Sequence {
    const MODIFIERS: i32 = 0x1c;
    let kind = match button & !MODIFIERS {
        0 | 3 if is_release => Mouse::Release,
        0 => Mouse::Press,
        32 => Mouse::Drag,
        64 => Mouse::WheelUp,
        65 => Mouse::WheelDown,
        _ => return Sequence::Other,
    };
    Sequence::Mouse(kind, x - 1, y - 1)
}
