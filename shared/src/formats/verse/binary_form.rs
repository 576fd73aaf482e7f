//! The binary form of a replay, RPL1, which 2048EndgameTablebase and 2048next write. As text it is [`START`] and then Base64.

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_NO_PAD};

use crate::Invalid;
use crate::games::recording::{MAX_MOVES, OPENING_TILES, Recording, Turn};
use crate::games::{Cell, Direction, Size};

pub(super) const START: &str = "REPLAY_v1RPL_B64_";
const MAGIC: &[u8] = b"RPL1";

const DIRECTIONS: [Direction; 4] = [Direction::Up, Direction::Right, Direction::Down, Direction::Left];
const HAS_START_TIME: u8 = 1;
const HAS_WIDE_TILES: u8 = 8;
const CHECKPOINT_BITS_A_CELL: usize = 5;

/// The first byte of each record but a plain move.
const UNDO: u8 = 128;
const UNDO_SEVERAL: u8 = 129;
const CHECKPOINT: u8 = 130;
const EXTENSION: u8 = 131;
const END: u8 = 132;
const WIDE_MOVE: u8 = 133;

/// `None` unless the bytes are a replay in this form.
pub(crate) fn as_text(bytes: &[u8]) -> Option<String> {
    bytes.starts_with(MAGIC).then(|| START.to_owned() + &STANDARD.encode(bytes))
}

/// `text` follows [`START`]. Returns the moves that were not taken back, and whether any was.
pub(super) fn read(text: &str) -> Result<(Recording, bool), Invalid> {
    let digits: String = text.chars().filter(|letter| !letter.is_whitespace()).collect();
    let bytes = STANDARD_NO_PAD
        .decode(digits.trim_end_matches('='))
        .map_err(|_| Invalid::new("the replay is no Base64 text, or is cut off"))?;
    let (content, checksum) = bytes.split_last_chunk().ok_or_else(cut_off)?;
    if crc32fast::hash(content) != u32::from_le_bytes(*checksum) {
        return Err(Invalid::new("the replay's checksum is wrong"));
    }
    let rest =
        content.strip_prefix(MAGIC).ok_or_else(|| Invalid::new("the replay does not begin with RPL1"))?;
    let mut input = Input(rest);
    let mut game = read_header(&mut input)?;
    while !input.0.is_empty() && game.turns.len() <= OPENING_TILES + MAX_MOVES {
        let number = game.turns.len().saturating_sub(OPENING_TILES) + 1;
        game.read_record(&mut input).map_err(|error| error.at(format_args!("move {number}")))?;
    }
    game.finish()
}

fn cut_off() -> Invalid {
    Invalid::new("the replay is cut off")
}

fn unusual_start() -> Invalid {
    Invalid::new("the replay does not start with two new tiles, as a whole game does")
}

/// The bytes that are still to be read.
struct Input<'a>(&'a [u8]);

impl<'a> Input<'a> {
    fn bytes(&mut self, count: u64) -> Result<&'a [u8], Invalid> {
        self.0.split_off(..usize::try_from(count).unwrap_or(usize::MAX)).ok_or_else(cut_off)
    }

    fn byte(&mut self) -> Result<u8, Invalid> {
        Ok(self.bytes(1)?[0])
    }

    /// In unsigned LEB128.
    fn number(&mut self) -> Result<u64, Invalid> {
        let mut number = 0;
        for shift in (0..63).step_by(7) {
            let byte = self.byte()?;
            number |= u64::from(byte & 127) << shift;
            if byte < 128 {
                return Ok(number);
            }
        }
        Err(Invalid::new("a number in the replay is too large"))
    }

    /// In milliseconds. The largest one stands for a time that is not known.
    fn time(&mut self) -> Result<Option<u32>, Invalid> {
        Ok(u32::try_from(self.number()?).ok().filter(|&ms| ms < u32::MAX))
    }
}

/// What has been read, and not yet checked against the rules.
struct Unchecked<'a> {
    size: Size,
    turns: Vec<Turn>,
    /// The board that the replay states after so many turns.
    checkpoints: BTreeMap<usize, &'a [u8]>,
    /// The time of undos and of the moves that they took back. It goes to the next move, so that the game keeps its length.
    spent_ms: u32,
    has_undo: bool,
}

fn read_header<'a>(input: &mut Input<'a>) -> Result<Unchecked<'a>, Invalid> {
    let (sides, flags, tiles) = (input.byte()?, input.byte()?, input.byte()?);
    let size = Size::new(sides >> 4, sides & 15).within(2..=8, 2..=8)?;
    if flags & HAS_START_TIME != 0 {
        input.number()?;
    }
    let mut game =
        Unchecked { size, turns: Vec::new(), checkpoints: BTreeMap::new(), spent_ms: 0, has_undo: false };
    for _ in 0..tiles {
        let (cell, is_four) = match flags & HAS_WIDE_TILES {
            0 => input.byte().map(|byte| (u64::from(byte & 15), byte & 16 != 0))?,
            _ => input.number().map(|number| (number / 2, number % 2 == 1))?,
        };
        game.add(Direction::Up, cell, is_four, None);
    }
    if [0, OPENING_TILES].contains(&game.turns.len()) { Ok(game) } else { Err(unusual_start()) }
}

impl<'a> Unchecked<'a> {
    fn read_record(&mut self, input: &mut Input<'a>) -> Result<(), Invalid> {
        match input.byte()? {
            ..UNDO | WIDE_MOVE if self.turns.is_empty() => return Err(unusual_start()),
            bits @ ..UNDO => self.add(
                DIRECTIONS[usize::from(bits & 3)],
                (bits >> 2 & 15).into(),
                bits & 64 != 0,
                input.time()?,
            ),
            WIDE_MOVE => {
                let direction = DIRECTIONS.get(usize::from(input.byte()?));
                let direction =
                    *direction.ok_or_else(|| Invalid::new("its direction belongs to other rules"))?;
                let (cell, tile) = (input.number()?, input.byte()?);
                if tile > 1 {
                    return Err(Invalid::new("the new tile is neither a 2 nor a 4"));
                }
                self.add(direction, cell, tile == 1, input.time()?);
            }
            UNDO => self.undo(1, input.time()?)?,
            UNDO_SEVERAL => self.undo(input.number()?, input.time()?)?,
            CHECKPOINT => {
                self.checkpoint(input.bytes((self.size.area() * CHECKPOINT_BITS_A_CELL).div_ceil(8) as u64)?)?
            }
            EXTENSION => {
                let (_kind, length) = (input.number()?, input.number()?);
                input.bytes(length)?;
            }
            END if input.0.is_empty() => {}
            END => return Err(Invalid::new("the replay goes on after its end")),
            other => return Err(Invalid::new(format!("the record {other} is unknown"))),
        }
        Ok(())
    }

    /// `cell` counts row by row.
    fn add(&mut self, direction: Direction, cell: u64, is_four: bool, ms: Option<u32>) {
        let cols = u64::from(self.size.cols);
        let cell = Cell((cell / cols).min(self.size.rows.into()) as u8, (cell % cols) as u8);
        let spent_ms = std::mem::take(&mut self.spent_ms);
        self.turns.push(Turn {
            direction,
            cell,
            rank: 1 + u8::from(is_four),
            ms: ms.map(|ms| ms.saturating_add(spent_ms)),
        });
    }

    fn undo(&mut self, count: u64, ms: Option<u32>) -> Result<(), Invalid> {
        let kept = usize::try_from(count).ok().and_then(|count| self.turns.len().checked_sub(count));
        let kept = kept
            .filter(|&kept| kept >= OPENING_TILES)
            .ok_or_else(|| Invalid::new("an undo goes back past the start"))?;
        let times = self.turns.drain(kept..).filter_map(|turn| turn.ms).chain(ms);
        self.spent_ms = times.fold(self.spent_ms, u32::saturating_add);
        self.checkpoints.split_off(&(kept + 1));
        self.has_undo = true;
        Ok(())
    }

    /// Some writers have no opening tiles, and give the first board as a checkpoint.
    fn checkpoint(&mut self, board: &'a [u8]) -> Result<(), Invalid> {
        if self.turns.is_empty() {
            let tiles: Vec<_> = (0..).zip(ranks(board, self.size)).filter(|&(_, rank)| rank > 0).collect();
            if tiles.len() != OPENING_TILES || tiles.iter().any(|&(_, rank)| rank > 2) {
                return Err(unusual_start());
            }
            tiles.into_iter().for_each(|(cell, rank)| self.add(Direction::Up, cell, rank == 2, None));
        }
        self.checkpoints.insert(self.turns.len(), board);
        Ok(())
    }

    fn finish(self) -> Result<(Recording, bool), Invalid> {
        let recording = Recording::new(self.size, self.turns.into_iter().map(Ok))?;
        for (count, board) in (1..).zip(recording.boards()) {
            let actual = board.tiles().iter().map(|tile| tile.rank);
            if self.checkpoints.get(&count).is_some_and(|stated| !ranks(stated, self.size).eq(actual)) {
                let moves = count - OPENING_TILES;
                return Err(Invalid::new(format!(
                    "after move {moves}, the replay's checkpoint does not follow from its moves"
                )));
            }
        }
        Ok((recording, self.has_undo))
    }
}

/// The exponents of a checkpoint, row by row.
fn ranks(board: &[u8], size: Size) -> impl Iterator<Item = u8> {
    let bit = |index: usize| board[index / 8] >> (index % 8) & 1;
    (0..size.area()).map(move |cell| {
        (0..CHECKPOINT_BITS_A_CELL).map(|place| bit(cell * CHECKPOINT_BITS_A_CELL + place) << place).sum()
    })
}
