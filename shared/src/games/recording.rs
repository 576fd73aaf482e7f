//! The moves, new tiles and times of a classic game that was played elsewhere, and so does not follow from a seed.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::classic::Classic;
use super::position::Position;
use super::rng::Rng;
use super::rules::Rules;
use super::tile_game::{TileGame, Variant};
use super::tiles::{Board, Goal, Merges};
use super::{Cell, Direction, Event, Kind, Move, Size, View};
use crate::Invalid;

pub(crate) const MAX_MOVES: usize = 1_000_000;
pub(crate) const OPENING_TILES: usize = 2;

/// A move, and the tile that appeared after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Turn {
    pub(crate) direction: Direction,
    pub(crate) cell: Cell,
    /// 1 for a 2, and 2 for a 4.
    pub(crate) rank: u8,
    /// How long the player took for it, if that is known.
    pub(crate) ms: Option<u32>,
}

/// Each of its moves has been checked against the rules.
///
/// As text it is the size and then the turns, with commas between them. `l032t250` is the move left, a 2 in row 0 and
/// column 3, and 250 ms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recording {
    size: Size,
    /// The first two are the opening tiles, whose direction means nothing.
    turns: Vec<Turn>,
}

impl Recording {
    /// An error names the first move that cannot be read or played.
    pub(crate) fn new(
        size: Size,
        turns: impl Iterator<Item = Result<Turn, Invalid>>,
    ) -> Result<Self, Invalid> {
        let mut board = Board::empty(size.within(2..=8, 2..=8)?);
        let mut checked = Vec::new();
        for (index, turn) in turns.enumerate() {
            let place = |error: Invalid| match index.checked_sub(OPENING_TILES) {
                None => error.at(format_args!("opening tile {}", index + 1)),
                Some(before) => error.at(format_args!("move {}", before + 1)),
            };
            if index == OPENING_TILES + MAX_MOVES {
                return Err(Invalid::new(format!("the replay has more than the limit of {MAX_MOVES} moves")));
            }
            let turn = turn.map_err(place)?;
            board = after_turn(board, index, turn).map_err(place)?;
            checked.push(turn);
        }
        match checked.len() {
            ..OPENING_TILES => Err(Invalid::new("the replay ends before its two opening tiles")),
            _ => Ok(Self { size, turns: checked }),
        }
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    /// With the opening tiles.
    pub(crate) fn turns(&self) -> &[Turn] {
        &self.turns
    }

    pub(crate) fn opening(&self) -> &[Turn] {
        &self.turns[..OPENING_TILES]
    }

    pub(crate) fn moves(&self) -> &[Turn] {
        &self.turns[OPENING_TILES..]
    }

    /// The board after each turn.
    pub(crate) fn boards(&self) -> impl Iterator<Item = Board> {
        self.turns.iter().enumerate().scan(Board::empty(self.size), |board, (index, &turn)| {
            *board = after_turn(*board, index, turn).ok()?;
            Some(*board)
        })
    }

    /// About how many bytes it takes.
    pub fn memory(&self) -> usize {
        size_of_val(&self.turns[..])
    }

    /// In milliseconds, for the moves whose time is known.
    pub fn move_times(&self) -> impl Iterator<Item = u32> {
        self.moves().iter().filter_map(|turn| turn.ms)
    }
}

fn after_turn(mut board: Board, index: usize, turn: Turn) -> Result<Board, Invalid> {
    if index >= OPENING_TILES {
        slide(&mut board, turn.direction)?;
    }
    with_tile(board, turn)
}

fn slide(board: &mut Board, direction: Direction) -> Result<(), Invalid> {
    match Classic::shift(board, direction, Merges::All, &mut |_| {}) {
        Some(_) => Ok(()),
        None if board.is_stuck() => Err(Invalid::new(format!("{direction} comes after the end"))),
        None => Err(Invalid::new(format!("{direction} is blocked"))),
    }
}

fn with_tile(board: Board, Turn { cell, rank, .. }: Turn) -> Result<Board, Invalid> {
    let size = board.size();
    let Cell(row, col) = cell;
    let fault = if row >= size.rows || col >= size.cols {
        "is off the board"
    } else if !board[cell].is_empty() {
        "is not empty"
    } else {
        return Ok(board.with(size.index(cell), rank));
    };
    Err(Invalid::new(format!("the new tile's cell, in row {} and column {}, {fault}", row + 1, col + 1)))
}

impl fmt::Display for Recording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.size.fmt(f)?;
        for &Turn { direction, cell: Cell(row, col), rank, ms } in &self.turns {
            write!(f, ",{}{row}{col}{}", Move::Go(direction).letter(), 1 << rank)?;
            ms.map_or(Ok(()), |ms| write!(f, "t{ms}"))?;
        }
        Ok(())
    }
}

impl FromStr for Recording {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let mut words = text.split(',');
        let size = words.next().unwrap_or_default().parse()?;
        let unreadable = |word| Invalid::new(format!("{} is no move with its tile", Invalid::quote(word)));
        Self::new(size, words.map(|word| parse_turn(word).ok_or_else(|| unreadable(word))))
    }
}

fn parse_turn(word: &str) -> Option<Turn> {
    let (start, ms) = match word.split_once('t') {
        Some((start, ms)) => (start, Some(ms.parse().ok()?)),
        None => (word, None),
    };
    let &[letter, row @ b'0'..=b'7', col @ b'0'..=b'7', value @ (b'2' | b'4')] = start.as_bytes() else {
        return None;
    };
    let Move::Go(direction) = Kind::Classic.move_for(letter.into())? else { return None };
    Some(Turn { direction, cell: Cell(row - b'0', col - b'0'), rank: (value - b'0') / 2, ms })
}

serde_as_text!(Recording);

/// A classic game whose new tiles are those of a recording, for as long as its moves are. Then they come from its seed.
#[derive(Clone)]
pub(super) struct RecordedGame {
    game: TileGame<Classic>,
    recording: Arc<Recording>,
    /// The index of the recording's next move. `None` once another has been played.
    next: Option<usize>,
}

impl RecordedGame {
    pub(super) fn new(recording: Arc<Recording>, goal: Goal, rng: Rng) -> Self {
        let size = recording.size();
        let add = |board: Board, turn: &Turn| board.with(size.index(turn.cell), turn.rank);
        let board = recording.opening().iter().fold(Board::empty(size), add);
        Self { game: TileGame::new(board, Merges::All, goal, rng), recording, next: Some(0) }
    }
}

impl Rules for RecordedGame {
    fn boxed_clone(&self) -> Box<dyn Rules> {
        Box::new(self.clone())
    }

    fn allows(&self, step: Move) -> bool {
        self.game.allows(step)
    }

    fn play(&mut self, step: Move, emit: &mut dyn FnMut(Event)) -> bool {
        let turn = self.next.and_then(|index| self.recording.moves().get(index));
        let tile = turn.filter(|turn| Move::Go(turn.direction) == step).map(|turn| (turn.cell, turn.rank));
        let has_moved = self.game.play_with_tile(step, tile, emit);
        if has_moved {
            self.next = tile.and(self.next).map(|index| index + 1);
        }
        has_moved
    }

    fn is_over(&self) -> bool {
        self.game.is_over()
    }

    fn has_won(&self) -> bool {
        self.game.has_won()
    }

    fn score(&self) -> u64 {
        self.game.score()
    }

    fn view(&self) -> View {
        self.game.view()
    }

    fn fingerprint(&self) -> Vec<u64> {
        self.game.fingerprint()
    }

    fn top_tile(&self) -> Option<u64> {
        self.game.top_tile()
    }

    fn position(&self) -> Option<Position> {
        self.game.position()
    }
}
