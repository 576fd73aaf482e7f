//! A game's file, to which things are appended before they count.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use twenty48_shared::games::{Setup, Timeline};
use twenty48_shared::protocol::{Error, ErrorCode, GameId, Origin, ScoreOptions};
use twenty48_shared::{GameName, MoveTimes, files};

use super::file_operations::damaged_name;
use super::file_stamp::Stamp;
use super::game_history::History;
use super::journal_reader::{self, Reading, Tail};
use super::record::{Checksum, Header, RECORDED_FORMAT, Record, RivalLink, SEEDED_FORMAT};
use crate::dates;
use crate::progress::ProgressReporter;

/// Keeps an imported game's lines as short as a request's. A game with times fits one record, as [`History`] expects.
const MOVES_PER_RECORD: usize = 100_000;

/// A game that is yet to be stored.
pub(crate) struct NewGame {
    /// With no moves past its cursor.
    pub(crate) timeline: Timeline,
    pub(crate) origin: Origin,
    pub(crate) name: Option<GameName>,
    pub(crate) score_options: ScoreOptions,
    /// What follows the moves.
    pub(crate) records: Vec<Record>,
    /// One for each move.
    pub(crate) times: Option<MoveTimes>,
    pub(crate) rival: Option<RivalLink>,
    pub(crate) second_try: bool,
}

impl NewGame {
    pub(crate) fn new(setup: Setup, origin: Origin, name: Option<GameName>) -> Self {
        Self {
            timeline: Timeline::new(setup),
            origin,
            name,
            score_options: ScoreOptions::default(),
            records: Vec::new(),
            times: None,
            rival: None,
            second_try: false,
        }
    }

    /// A classic game in which `left` scores 4.
    #[cfg(test)]
    pub(crate) fn for_test() -> Self {
        Self::new(
            Setup::new(Default::default(), &Default::default(), "7".parse().unwrap()).unwrap(),
            Origin::New,
            None,
        )
    }
}

/// A game and its file, always in step.
pub(crate) struct Journal {
    history: History,
    path: PathBuf,
    checksum: Checksum,
    length: u64,
    tail: Tail,
    /// Opened by the first write, so that games in a read-only folder can still be seen.
    file: Option<File>,
    /// Of the file as we left it.
    stamp: Stamp,
}

impl Journal {
    /// Writes a new file, whole or not at all.
    pub(super) fn create(path: PathBuf, id: GameId, game: NewGame) -> Result<Self, Error> {
        let NewGame { timeline, origin, name, score_options, records, times, rival, second_try } = game;
        let (setup, at) = (timeline.setup(), dates::now_ms());
        let (kind, seed, options) = (setup.kind(), setup.seed(), setup.options().clone());
        let recording = setup.recording().cloned();
        let format = if recording.is_some() { RECORDED_FORMAT } else { SEEDED_FORMAT };
        let header = Header {
            format,
            kind,
            seed,
            options,
            origin,
            name,
            score_options,
            at,
            recording,
            times,
            rival,
            second_try,
        };
        let mut bytes = serde_json::to_vec(&header).unwrap_or_default();
        bytes.push(b'\n');
        let mut checksum = Checksum::after_header(&bytes);
        let mut history = History::new(id, header)?;
        for record in timeline.played().chunks(MOVES_PER_RECORD).map(Record::of_moves).chain(records) {
            checksum.encode(at, &record, &mut bytes);
            history.apply(at, record).map_err(|_| impossible())?;
        }
        let written = files::replace(&path, &bytes).and_then(|()| Stamp::of_path(&path));
        let stamp = written.map_err(|error| Error::storage("write", &path, &error))?;
        Ok(Self::new(
            path,
            Reading { history, checksum, length: bytes.len() as u64, tail: Tail::Clean },
            stamp,
        ))
    }

    /// Opens a file. If it is damaged, the second value says so for the user.
    pub(super) fn open(
        path: PathBuf,
        id: GameId,
        progress: &ProgressReporter,
    ) -> Result<(Self, Option<String>), Error> {
        let (reading, stamp) = journal_reader::read_file(&path, id, progress)
            .map_err(|error| discard_if_unreadable(&path, error))?;
        let mut journal = Self::new(path, reading, stamp);
        let Tail::Damaged { line } = journal.tail else { return Ok((journal, None)) };
        let kept = journal.keep_damaged_copy().unwrap_or_else(|_| journal.path.clone());
        let (name, moves) = (&journal.history.name, journal.history.timeline.played().len());
        let warning = format!(
            "the file of {name} is damaged in line {line}, so the game goes on from move {moves}; \
             the damaged file is kept as {}",
            kept.display()
        );
        Ok((journal, Some(warning)))
    }

    fn new(path: PathBuf, Reading { history, checksum, length, tail }: Reading, stamp: Stamp) -> Self {
        Self { history, stamp, path, checksum, length, tail, file: None }
    }

    pub(crate) fn history(&self) -> &History {
        &self.history
    }

    pub(crate) fn stamp(&self) -> Stamp {
        self.stamp
    }

    /// Whether both hold the same records, as a file and its copy do.
    pub(crate) fn has_same_records(&self, other: &Self) -> bool {
        self.checksum == other.checksum
    }

    /// Writes the records, then applies them. If the write fails, the game is as it was.
    pub(crate) fn commit(&mut self, records: Vec<Record>) -> Result<(), Error> {
        let (at, mut checksum, mut bytes) = (dates::now_ms(), self.checksum, Vec::with_capacity(64));
        if self.tail == Tail::Unterminated {
            bytes.push(b'\n');
        }
        for record in &records {
            checksum.encode(at, record, &mut bytes);
        }
        self.append(&bytes).map_err(|error| Error::storage("write", &self.path, &error))?;
        self.checksum = checksum;
        records.into_iter().try_for_each(|record| self.history.apply(at, record)).map_err(|_| impossible())
    }

    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        if matches!(self.tail, Tail::Damaged { .. }) {
            self.keep_damaged_copy()?;
        }
        let file = match &self.file {
            Some(file) => file,
            None => self.file.insert(OpenOptions::new().write(true).open(&self.path)?),
        };
        if self.tail == Tail::Torn {
            file.set_len(self.length)?;
            self.tail = Tail::Clean;
        }
        let written = file.write_all_at(bytes, self.length);
        if written.is_ok() {
            (self.length, self.tail) = (self.length + bytes.len() as u64, Tail::Clean);
        } else if file.set_len(self.length).is_err() {
            // A full disk may have taken a part. The old stamp stays, so the file is read again before the next write.
            return written;
        }
        self.stamp = file.metadata().map_or(self.stamp, |info| Stamp::of(&info));
        written
    }

    /// The next write opens it again.
    pub(crate) fn close_file(&mut self) {
        self.file = None;
    }

    /// Whether somebody else has replaced, changed or deleted the file. This is quick.
    pub(crate) fn has_changed_on_disk(&self) -> bool {
        Stamp::of_path(&self.path).ok() != Some(self.stamp)
    }

    /// Keeps the damaged file under another name, and puts its readable part in its place.
    fn keep_damaged_copy(&mut self) -> io::Result<PathBuf> {
        let (kept, bytes) = (damaged_name(&self.path), fs::read(&self.path)?);
        files::replace(&kept, &bytes)?;
        let readable = bytes.get(..self.length as usize).unwrap_or(&bytes);
        files::replace(&self.path, readable).inspect_err(|_| drop(fs::remove_file(&kept)))?;
        (self.tail, self.stamp) = (Tail::Clean, Stamp::of_path(&self.path)?);
        Ok(kept)
    }
}

/// Moves a file without a readable part out of the way, so that it is reported once.
fn discard_if_unreadable(path: &Path, error: Error) -> Error {
    let kept = damaged_name(path);
    if error.code == ErrorCode::Damaged && fs::rename(path, &kept).is_ok() {
        return error.hint(format!("it is kept as {}; start another game with: 2048 new", kept.display()));
    }
    error
}

fn impossible() -> Error {
    Error::new(ErrorCode::Failed, "a move was stored that cannot be played")
        .hint("this is a bug; please report it")
}
