//! Reading a journal, whatever has happened to it. Nothing here writes.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use twenty48_shared::protocol::{Error, ErrorCode, GameId};
use twenty48_shared::text::without_byte_order_mark;

use super::history::History;
use super::record::{Checksum, DecodeError, RECORDED_FORMAT, Record};
use crate::disk::{Stamp, check_not_dangling, format_of};
use crate::worker::ProgressReporter;

/// More than the longest line that is ever written, which is a header with a recording.
const MAX_LINE: u64 = 20 << 20;

/// The readable part of a journal.
pub(crate) struct Reading {
    pub(crate) history: History,
    pub(crate) checksum: Checksum,
    /// Where that part ends.
    pub(crate) length: u64,
    pub(crate) tail: Tail,
}

/// What follows the readable part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tail {
    Clean,
    /// The last line is whole but for its line end, as some editors save it.
    Unterminated,
    /// A part of a last line. It was never answered, so it is dropped.
    Torn,
    Damaged {
        line: u64,
    },
}

pub(crate) enum Failure {
    Io(io::Error),
    BadHeader,
    Newer(String),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

pub(crate) fn read_file(
    path: &Path,
    id: GameId,
    progress: &ProgressReporter,
) -> Result<(Reading, Stamp), Error> {
    inspect_file(path, id, progress, |_, _, _| {})
}

/// Like [`read_file`], and shows `inspect` each record with its time, and the game before it.
pub(crate) fn inspect_file(
    path: &Path,
    id: GameId,
    progress: &ProgressReporter,
    inspect: impl FnMut(&History, u64, &Record),
) -> Result<(Reading, Stamp), Error> {
    let read = || {
        let file = File::open(path)?;
        let stamp = Stamp::of(&file.metadata()?);
        Ok((read(BufReader::with_capacity(64 << 10, file), id, progress, inspect)?, stamp))
    };
    read().map_err(|failure| match failure {
        Failure::Io(error) if error.kind() == io::ErrorKind::NotFound => {
            check_not_dangling(path).err().unwrap_or_else(|| Error::no_such_game(&id.into()))
        }
        Failure::Io(error) => Error::storage("read", path, &error),
        Failure::BadHeader => {
            Error::new(ErrorCode::Damaged, format!("{} is damaged in line 1", path.display()))
        }
        Failure::Newer(what) => {
            let message = format!("{} is of a newer format: it has {what}", path.display());
            Error::new(ErrorCode::NewerFormat, message)
                .hint("upgrade 2048 to open it; the file is left as it is")
        }
    })
}

pub(crate) fn read(
    source: impl BufRead,
    id: GameId,
    progress: &ProgressReporter,
    mut inspect: impl FnMut(&History, u64, &Record),
) -> Result<Reading, Failure> {
    let mut lines = Lines { source, line: Vec::new(), number: 0, offset: 0, has_line_end: true };
    lines.advance()?;
    let mut checksum = Checksum::after_header(&lines.line);
    let mut history = read_header(&mut lines, id)?;
    let (mut length, mut tail) = (lines.offset, lines.tail());
    while lines.advance()? {
        let mut next = checksum;
        match next.decode(&lines.line) {
            Ok((at, record)) => {
                inspect(&history, at, &record);
                // A record with a right checksum that cannot be played was made by other rules than ours.
                let unplayable =
                    |_| Failure::Newer(format!("a record in line {} that cannot be played", lines.number));
                history.apply(at, record).map_err(unplayable)?;
                progress.set(history.timeline.played().len() as u64, 0);
            }
            Err(DecodeError::Damaged) => {
                let is_torn = !lines.has_line_end && lines.source.fill_buf()?.is_empty();
                let tail = match is_torn && !has_lost_its_end(checksum, &lines.line) {
                    true => Tail::Torn,
                    false => Tail::Damaged { line: lines.number },
                };
                return Ok(Reading { history, checksum, length, tail });
            }
            Err(DecodeError::Unknown) => {
                return Err(Failure::Newer(format!("an unknown record in line {}", lines.number)));
            }
        }
        (checksum, length, tail) = (next, lines.offset, lines.tail());
    }
    // Blank lines at the end go the way of a torn one.
    Ok(Reading { history, checksum, length, tail: if length < lines.offset { Tail::Torn } else { tail } })
}

/// The lines of a journal as they were written, whatever git or an editor has done to their ends.
struct Lines<R> {
    source: R,
    /// Always ends in `\n`.
    line: Vec<u8>,
    number: u64,
    /// Where the line ends in the file.
    offset: u64,
    has_line_end: bool,
}

impl<R: BufRead> Lines<R> {
    /// Goes to the next line that is not blank. Returns whether there is one.
    fn advance(&mut self) -> io::Result<bool> {
        loop {
            self.line.clear();
            let count = self.source.by_ref().take(MAX_LINE).read_until(b'\n', &mut self.line)?;
            if count == 0 {
                return Ok(false);
            }
            (self.number, self.offset) = (self.number + 1, self.offset + count as u64);
            self.has_line_end = self.line.ends_with(b"\n");
            if self.number == 1 {
                self.line.drain(..count - without_byte_order_mark(&self.line).len());
            }
            self.line.truncate(self.line.trim_ascii_end().len());
            if !self.line.is_empty() {
                self.line.push(b'\n');
                return Ok(true);
            }
        }
    }

    fn tail(&self) -> Tail {
        if self.has_line_end { Tail::Clean } else { Tail::Unterminated }
    }
}

/// Whether a last line is a whole one whose `\n` was overwritten, which no crash does.
fn has_lost_its_end(mut checksum: Checksum, line: &[u8]) -> bool {
    checksum.decode(&[&line[..line.len() - 2], b"\n"].concat()).is_ok()
}

fn read_header(lines: &mut Lines<impl BufRead>, id: GameId) -> Result<History, Failure> {
    let line = &lines.line;
    let format = format_of(line).ok_or(Failure::BadHeader)?;
    if format > RECORDED_FORMAT {
        return Err(Failure::Newer(format!(
            "format {format}, and this 2048 reads up to format {RECORDED_FORMAT}"
        )));
    }
    if let Some(history) = serde_json::from_slice(line).ok().and_then(|header| History::new(id, header).ok())
    {
        return Ok(history);
    }
    // The first record's checksum covers the header, and so tells damage from a later release's game.
    let mut checksum = Checksum::after_header(line);
    let has_record = lines.advance()? && lines.has_line_end;
    Err(match checksum.decode(&lines.line) {
        Err(DecodeError::Damaged) if has_record => Failure::BadHeader,
        _ => Failure::Newer("a game or an option that this 2048 does not know".into()),
    })
}
