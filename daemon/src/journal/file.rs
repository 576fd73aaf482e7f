//! A game's file, to which things are appended before they count.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use twenty48_shared::files;
use twenty48_shared::protocol::{Error, ErrorCode, GameId};

use super::history::History;
use super::reader::{self, Reading, Tail};
use super::record::{Checksum, Record};
use crate::disk::{Stamp, now_ms, spare_path};
use crate::worker::ProgressReporter;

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

/// Records, and the bytes that add them to the end of one journal.
pub(crate) struct PreparedRecords {
    pub(crate) bytes: Vec<u8>,
    records: Vec<Record>,
    at: u64,
    checksum: Checksum,
}

impl Journal {
    /// If the file is damaged, the second value says so for the user.
    pub(crate) fn open(
        path: PathBuf,
        id: GameId,
        progress: &ProgressReporter,
    ) -> Result<(Self, Option<String>), Error> {
        let (Reading { history, checksum, length, tail }, stamp) =
            reader::read_file(&path, id, progress).map_err(|error| set_aside_if_unreadable(&path, error))?;
        let mut journal = Self { history, path, checksum, length, tail, file: None, stamp };
        let Tail::Damaged { line } = tail else { return Ok((journal, None)) };
        let kept = journal.keep_damaged_copy().unwrap_or_else(|_| journal.path.clone());
        let warning = format!(
            "the file of {} is damaged in line {line}, so the game goes on from move {}; \
             the damaged file is kept as {}",
            journal.history.name,
            journal.history.timeline.played().len(),
            kept.display()
        );
        Ok((journal, Some(warning)))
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

    /// Whether somebody else has replaced, changed or deleted the file.
    pub(crate) fn has_changed_on_disk(&self) -> bool {
        Stamp::of_path(&self.path).ok() != Some(self.stamp)
    }

    /// Writes the records, then applies them. If the write fails, the game is as it was.
    pub(crate) fn append(&mut self, records: Vec<Record>) -> Result<(), Error> {
        let prepared = self.prepare(records)?;
        self.write(&prepared.bytes).map_err(|error| Error::storage("write", &self.path, &error))?;
        self.apply(prepared)
    }

    /// The first half of [`Journal::append`], for a caller that writes the bytes itself.
    pub(crate) fn prepare(&mut self, records: Vec<Record>) -> Result<PreparedRecords, Error> {
        self.drop_bad_tail().map_err(|error| Error::storage("write", &self.path, &error))?;
        let mut bytes = Vec::with_capacity(64);
        if self.tail == Tail::Unterminated {
            bytes.push(b'\n');
        }
        let at = now_ms();
        let mut checksum = self.checksum;
        records.iter().for_each(|record| checksum.encode(at, record, &mut bytes));
        Ok(PreparedRecords { bytes, records, at, checksum })
    }

    /// The second half, once that caller has written them.
    pub(crate) fn accept(&mut self, prepared: PreparedRecords) -> Result<(), Error> {
        self.close_file();
        let length = self.length + prepared.bytes.len() as u64;
        // With the old stamp, a file that somebody has replaced meanwhile is read again.
        self.stamp =
            Stamp::of_path(&self.path).ok().filter(|stamp| stamp.length == length).unwrap_or(self.stamp);
        self.apply(prepared)
    }

    /// The next write opens it again.
    pub(crate) fn close_file(&mut self) {
        self.file = None;
    }

    fn apply(
        &mut self,
        PreparedRecords { bytes, records, at, checksum }: PreparedRecords,
    ) -> Result<(), Error> {
        self.length += bytes.len() as u64;
        self.checksum = checksum;
        self.tail = Tail::Clean;
        records.into_iter().try_for_each(|record| self.history.apply(at, record)).map_err(|_| {
            Error::new(ErrorCode::Failed, "a move was stored that cannot be played")
                .hint("this is a bug; please report it")
        })
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        let file = match &self.file {
            Some(file) => file,
            None => self.file.insert(File::options().write(true).open(&self.path)?),
        };
        let written = file.write_all_at(bytes, self.length);
        // A full disk may have taken a part. If that stays, so does the old stamp, and the file is read again.
        if written.is_ok() || file.set_len(self.length).is_ok() {
            self.stamp = file.metadata().map_or(self.stamp, |info| Stamp::of(&info));
        }
        written
    }

    fn drop_bad_tail(&mut self) -> io::Result<()> {
        match self.tail {
            Tail::Clean | Tail::Unterminated => {}
            Tail::Damaged { .. } => drop(self.keep_damaged_copy()?),
            Tail::Torn => {
                File::options().write(true).open(&self.path)?.set_len(self.length)?;
                self.tail = Tail::Clean;
                self.stamp = Stamp::of_path(&self.path)?;
            }
        }
        Ok(())
    }

    /// Keeps the damaged file under another name, and puts its readable part in its place.
    fn keep_damaged_copy(&mut self) -> io::Result<PathBuf> {
        let bytes = fs::read(&self.path)?;
        let kept = spare_path(&self.path, "damaged");
        files::replace(&kept, &bytes)?;
        let readable = bytes.get(..self.length as usize).unwrap_or(&bytes);
        files::replace(&self.path, readable).inspect_err(|_| drop(fs::remove_file(&kept)))?;
        self.tail = Tail::Clean;
        self.stamp = Stamp::of_path(&self.path)?;
        Ok(kept)
    }
}

/// Moves a file without a readable part out of the way, so that it is reported once.
fn set_aside_if_unreadable(path: &Path, error: Error) -> Error {
    let kept = spare_path(path, "damaged");
    if error.code == ErrorCode::Damaged && fs::rename(path, &kept).is_ok() {
        return error.hint(format!("it is kept as {}; start another game with: 2048 new", kept.display()));
    }
    error
}
