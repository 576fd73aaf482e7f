//! The current form of a replay: `ROWSxCOLS-1_`, and then three digits of base 128 for each turn.

use crate::Invalid;
use crate::games::recording::{Recording, Turn};
use crate::games::{Cell, Direction};

const DIRECTIONS: [Direction; 4] = [Direction::Up, Direction::Down, Direction::Left, Direction::Right];
/// A time is one of these scales, as its start and its step in milliseconds, and a number of steps.
const SCALES: [(u32, u32); 8] = [
    (0, 1),
    (256, 3),
    (1024, 12),
    (4096, 48),
    (16_384, 192),
    (65_536, 768),
    (266_734, 3072),
    (1_053_166, 12_288),
];
/// The bits of the longest time stand for one that is not known.
const UNKNOWN_TIME: u32 = (1 << 11) - 1;

fn digits() -> Vec<char> {
    ('0'..='9')
        .chain('a'..='z')
        .chain('A'..='Z')
        .chain('\u{c0}'..='\u{ff}')
        .chain(['\u{a4}', '\u{be}'])
        .collect()
}

/// The size, and what follows the header. `None` if the text does not begin with one.
pub(super) fn split_header(text: &str) -> Option<(&str, &str)> {
    let (size, rest) = text.split_once('-')?;
    let is_number = |side: &str| !side.is_empty() && side.bytes().all(|byte| byte.is_ascii_digit());
    size.split_once('x').filter(|&(rows, cols)| is_number(rows) && is_number(cols))?;
    Some((size, rest.split_once('_')?.1))
}

/// White space is no digit, so a text may have been wrapped.
pub(super) fn read(size: &str, body: &str) -> Result<Recording, Invalid> {
    let digits = digits();
    let letters: Vec<char> = body.chars().filter(|letter| !letter.is_whitespace()).collect();
    let turn = |letters: &[char]| {
        let bits = letters.iter().try_fold(0, |bits, letter| {
            let digit =
                digits.iter().position(|digit| digit == letter).ok_or_else(|| unknown_character(*letter))?;
            Ok(bits << 7 | digit as u32)
        })?;
        if letters.len() < 3 { Err(Invalid::new("the replay is cut off")) } else { decode(bits) }
    };
    Recording::new(size.parse()?, letters.chunks(3).map(turn))
}

pub(super) fn unknown_character(letter: char) -> Invalid {
    Invalid::new(format!("{} is no character of a replay", Invalid::quote(&letter.to_string())))
}

pub(super) fn write(recording: &Recording) -> String {
    let digits = digits();
    let letters = |turn: &Turn| [14, 7, 0].map(|shift| digits[(encode(turn) >> shift & 127) as usize]);
    format!("{}-1_{}", recording.size(), recording.turns().iter().flat_map(letters).collect::<String>())
}

fn decode(bits: u32) -> Result<Turn, Invalid> {
    let rank = (bits >> 2 & 3) as u8 + 1;
    let time = bits >> 10;
    if rank > 2 {
        return Err(Invalid::new("the new tile is neither a 2 nor a 4"));
    }
    let (start, step) = SCALES[(time & 7) as usize];
    Ok(Turn {
        direction: DIRECTIONS[(bits & 3) as usize],
        cell: Cell((bits >> 7 & 7) as u8, (bits >> 4 & 7) as u8),
        rank,
        ms: (time != UNKNOWN_TIME).then_some(start + step * (time >> 3)),
    })
}

fn encode(&Turn { direction, cell: Cell(row, col), rank, ms }: &Turn) -> u32 {
    let direction = DIRECTIONS.iter().position(|&other| other == direction).unwrap_or_default() as u32;
    let time = ms.map_or(UNKNOWN_TIME, |ms| {
        let scale = SCALES.partition_point(|&(start, _)| start <= ms) - 1;
        let (start, step) = SCALES[scale];
        let most_steps = if scale == SCALES.len() - 1 { 254 } else { 255 };
        ((ms - start).saturating_add(step / 2) / step).min(most_steps) << 3 | scale as u32
    });
    direction | u32::from(rank - 1) << 2 | u32::from(col) << 4 | u32::from(row) << 7 | time << 10
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_turn_that_can_be_read_is_written_as_it_was() {
        let turns = (0..1 << 21).filter_map(|bits| Some((bits, decode(bits).ok()?)));
        assert_eq!(turns.filter(|(bits, turn)| encode(turn) == *bits).count(), 1 << 20);
    }

    #[test]
    fn any_time_is_written_as_a_known_one_near_it() {
        let written = |ms| decode(encode(&Turn { ms: Some(ms), ..decode(0).unwrap() })).unwrap().ms.unwrap();
        assert!((0..4_000_000).step_by(7).all(|ms| written(ms).abs_diff(ms) <= ms / 45));
        assert_eq!(written(u32::MAX), 1_053_166 + 254 * 12_288);
    }
}
