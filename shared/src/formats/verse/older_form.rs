//! The older form of a replay: `replay`, perhaps a size, and then one character for each turn. It has no times.

use encoding_rs::WINDOWS_1252;

use super::current_form::unknown_character;
use crate::Invalid;
use crate::games::recording::{Recording, Turn};
use crate::games::{Cell, Direction, Size};

pub(super) const START: &str = "replay";

const DIRECTIONS: [Direction; 4] = [Direction::Up, Direction::Right, Direction::Down, Direction::Left];
/// What code page 850 has from 0x80 on. These follow the printable characters of ASCII.
const BEYOND_ASCII: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒá";

/// `body` follows [`START`]. A space is a turn, and a line end is none.
pub(super) fn read(body: &str) -> Result<Recording, Invalid> {
    let after_mark = body.strip_prefix(['_', ':']).unwrap_or(body);
    match after_mark.as_bytes() {
        [b'0'..=b'9', b'x', b'0'..=b'9', ..] => read_turns(after_mark[..3].parse()?, &after_mark[3..]),
        // The mark may also be the first opening tile.
        _ => read_turns(Size::new(4, 4), after_mark)
            .or_else(|error| read_turns(Size::new(4, 4), body).or(Err(error))),
    }
}

/// The text of a file that was saved in code page 850, and has been read as Windows-1252.
pub(super) fn from_code_page(text: &str) -> String {
    let letter = |&byte: &u8| {
        byte.checked_sub(0x80).and_then(|index| BEYOND_ASCII.chars().nth(index.into())).unwrap_or(byte.into())
    };
    WINDOWS_1252.encode(text).0.iter().map(letter).collect()
}

fn read_turns(size: Size, text: &str) -> Result<Recording, Invalid> {
    let turn = |letter: char| {
        let number = (' '..='~').chain(BEYOND_ASCII.chars()).position(|known| known == letter);
        let number = number.ok_or_else(|| unknown_character(letter))? as u8;
        let direction = DIRECTIONS[usize::from(number / 32)];
        let cell = Cell(number & 3, number >> 2 & 3);
        Ok(Turn { direction, cell, rank: 1 + (number >> 4 & 1), ms: None })
    };
    Recording::new(size, text.chars().filter(|letter| !matches!(letter, '\n' | '\r')).map(turn))
}
