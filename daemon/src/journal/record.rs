//! The lines of a journal: a header, then `[time, record, checksum]` for each thing that happened.

use std::io::Write;
use std::sync::Arc;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use twenty48_shared::games::{Kind, Move, Options, Recording, Seed, Table};
use twenty48_shared::protocol::{GameId, Origin, Score, ScoreOptions};
use twenty48_shared::{GameName, MoveTimes, PlayerName};

/// A game's tiles follow from its seed in format 1, and from the recording in its header in format 2.
pub(super) const SEEDED_FORMAT: u64 = 1;
pub(super) const RECORDED_FORMAT: u64 = 2;

/// The first line.
#[derive(Serialize, Deserialize)]
pub(crate) struct Header {
    pub(crate) format: u64,
    pub(crate) kind: Kind,
    pub(crate) seed: Seed,
    pub(crate) options: Options,
    pub(crate) origin: Origin,
    /// Set if the user chose it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) name: Option<GameName>,
    #[serde(flatten)]
    pub(crate) score_options: ScoreOptions,
    pub(crate) at: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) recording: Option<Arc<Recording>>,
    /// Of the moves that an imported game came with.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) times: Option<MoveTimes>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) rival: Option<RivalLink>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) second_try: bool,
}

/// The game that a game races.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct RivalLink {
    pub(crate) id: GameId,
    /// If files were copied by hand, another game may have that id. It has another start.
    pub(crate) started_ms: u64,
    /// Whether somebody was playing it when the race began.
    pub(crate) live: bool,
}

/// One thing that happened to a game.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Record {
    /// A letter for each move. Blocked ones are not stored.
    Move(String),
    Undo(usize),
    Redo(usize),
    /// The next move, undo or redo took so many milliseconds, without the pauses and at most a minute.
    Took(u64),
    /// In a daily game: the player's time zone is so many seconds ahead of UTC from now on.
    UtcOffset(i32),
    /// In a race: a merge of folders has given the rival this id.
    Rival(GameId),
    Assist,
    /// The win question was answered with yes.
    KeepGoing,
    Finish,
    Reopen,
    /// The user chose a name for the game.
    Rename(GameName),
    /// The game gave its name to its successor, and has this one now.
    Release(GameName),
    /// The user chose a name for the game's highscores.
    Player(PlayerName),
    /// A highscore file is about to be replaced.
    Scoring(Scoring),
    /// It has been.
    Scored,
}

impl Record {
    pub(crate) fn of_moves(moves: &[Move]) -> Self {
        Self::Move(moves.iter().map(|step| step.letter()).collect())
    }

    /// Whether the time since the last such record counts as played.
    pub(crate) fn is_timed(&self) -> bool {
        matches!(self, Self::Move(_) | Self::Undo(_) | Self::Redo(_) | Self::Reopen)
    }
}

/// A change to a highscore file. A line there does not say which game wrote it, so if a journal ends before
/// [`Record::Scored`], only the count of equal lines tells whether the change was made.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Scoring {
    pub(crate) table: Table,
    pub(crate) line: Score,
    /// How many lines were equal to `line` before.
    pub(crate) equal: usize,
    /// The game's earlier line, which gives way.
    pub(crate) replaces: Option<Score>,
}

/// Why a line is no record.
pub(crate) enum DecodeError {
    Damaged,
    /// Its checksum is right, so a later release wrote it.
    Unknown,
}

/// The CRC-32 of all lines so far, without their checksums. It shows a changed, lost or repeated line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Checksum(u32);

impl Checksum {
    pub(crate) fn after_header(line: &[u8]) -> Self {
        Self(crc32fast::hash(line))
    }

    /// Appends a record's line to `out`.
    pub(crate) fn encode(&mut self, at: u64, record: &Record, out: &mut Vec<u8>) {
        let start = out.len();
        // Neither a `Vec` nor these types can fail to serialise.
        let _ = serde_json::to_writer(&mut *out, &(at, record));
        out.pop();
        *self = self.extended(&out[start..]);
        let _ = out.write_all(&self.ending());
    }

    /// Reads a line that has its `\n`.
    pub(crate) fn decode(&mut self, line: &[u8]) -> Result<(u64, Record), DecodeError> {
        let (body, ending) = line.split_last_chunk::<13>().ok_or(DecodeError::Damaged)?;
        let next = self.extended(body);
        if next.ending() != *ending {
            return Err(DecodeError::Damaged);
        }
        // Checking the whole line at once is faster than serde's check of each string.
        let text = std::str::from_utf8(line).map_err(|_| DecodeError::Unknown)?;
        let (at, record, IgnoredAny) = serde_json::from_str(text).map_err(|_| DecodeError::Unknown)?;
        *self = next;
        Ok((at, record))
    }

    fn extended(self, body: &[u8]) -> Self {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.0);
        hasher.update(body);
        Self(hasher.finalize())
    }

    fn ending(self) -> [u8; 13] {
        let mut ending = *b",\"00000000\"]\n";
        for (place, digit) in ending[2..10].iter_mut().rev().enumerate() {
            *digit = b"0123456789abcdef"[(self.0 >> (4 * place) & 0xf) as usize];
        }
        ending
    }
}
