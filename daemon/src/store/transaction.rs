//! Changes several files, whole or not at all.
//!
//! Before it touches any of them, a transaction writes into a log in `pending/` how to take each operation back. It is
//! committed by deleting that log. After an error, and after a crash, the same [`Transaction::roll_back`] undoes it.
//! Everything here blocks.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use serde::{Deserialize, Serialize};
use twenty48_shared::files;
use twenty48_shared::protocol::{Error, ErrorCode, Score};

use crate::disk::{DataFolder, Stamp, is_taken, now_ms, parse_file_names};
use crate::highscores::{LineChanges, ScoreFile};
use crate::worker::ProgressReporter;

const LOG_EXTENSION: &str = ".undo";
/// A file that is removed or replaced stays under a hidden name with this extension until the commit.
const SET_ASIDE_EXTENSION: &str = ".removed";

/// Makes the bytes of a file when its turn comes, so that thousands of them need not be in memory at once.
pub(super) type Contents = Box<dyn FnOnce() -> Result<Vec<u8>, Error> + Send>;

pub(super) enum Operation {
    Create {
        path: PathBuf,
        contents: Contents,
    },
    Replace {
        path: PathBuf,
        expected: Stamp,
        contents: Contents,
    },
    Append {
        path: PathBuf,
        expected: Stamp,
        bytes: Vec<u8>,
    },
    Move {
        from: PathBuf,
        to: PathBuf,
    },
    Remove {
        path: PathBuf,
    },
    /// Creates or replaces a small file, whose old text goes into the log.
    Write {
        path: PathBuf,
        text: String,
    },
    /// `recorded` is as for [`ScoreFile::accept_recorded`].
    ChangeLines {
        path: PathBuf,
        recorded: Vec<Score>,
        changes: LineChanges,
    },
}

/// Each does nothing if its operation was not made, or has been taken back already. Paths start in the data folder.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Undo {
    Delete {
        path: PathBuf,
    },
    MoveBack {
        from: PathBuf,
        to: PathBuf,
    },
    Truncate {
        path: PathBuf,
        length: u64,
        appended: u64,
    },
    Rewrite {
        path: PathBuf,
        text: String,
    },
    /// Counts, and not the old text, because a person may edit the table before the next daemon starts.
    CountLines {
        path: PathBuf,
        recorded: Vec<Score>,
        counts: Vec<(Score, usize)>,
    },
}

pub(super) struct Transaction {
    folder: DataFolder,
    name: String,
    is_logged: bool,
    undo: Vec<Undo>,
    set_aside: Vec<PathBuf>,
}

impl Transaction {
    pub(super) fn new(folder: &DataFolder) -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let name = format!("{}-{}", now_ms(), COUNT.fetch_add(1, Relaxed));
        Self { folder: folder.clone(), name, is_logged: false, undo: Vec::new(), set_aside: Vec::new() }
    }

    /// Those that a crash has left. Call it only while none is running.
    pub(super) fn unfinished(folder: &DataFolder) -> Result<Vec<Self>, Error> {
        let names =
            parse_file_names(&folder.pending(), |file| file.strip_suffix(LOG_EXTENSION).map(String::from))?;
        let read = |name| {
            let mut transaction = Self { name, is_logged: true, ..Self::new(folder) };
            let path = transaction.log_path();
            let log = fs::read(&path).map_err(|error| Error::storage("read", &path, &error))?;
            // A line that was cut short is of operations that had not begun.
            let lines = log
                .split(|&byte| byte == b'\n')
                .map_while(|line| serde_json::from_slice::<Vec<Undo>>(line).ok());
            transaction.undo = lines.flatten().collect();
            Ok(transaction)
        };
        names.into_iter().map(read).collect()
    }

    /// After an error, the caller rolls back. Without `log`, a crash may leave only some of the operations made.
    pub(super) fn run(
        &mut self,
        operations: Vec<Operation>,
        log: bool,
        progress: &ProgressReporter,
    ) -> Result<(), Error> {
        let undo =
            operations.iter().map(|operation| self.undo_of(operation)).collect::<Result<Vec<_>, _>>()?;
        if log && !undo.is_empty() {
            self.append_to_log(&undo).map_err(|error| Error::storage("write", &self.log_path(), &error))?;
        }
        let first = self.undo.len();
        self.undo.extend(undo);
        let total = operations.len() as u64;
        for (done, operation) in (0..).zip(operations) {
            progress.set(done, total);
            self.perform(operation)?;
        }
        self.sync_moves(&self.undo[first..])
    }

    pub(super) fn commit(&mut self) -> Result<(), Error> {
        self.remove_log()?;
        self.set_aside.iter().for_each(|path| drop(fs::remove_file(path)));
        Ok(())
    }

    /// If this fails it can be tried again, and nothing else may be changed before it has worked.
    pub(super) fn roll_back(&mut self) -> Result<(), Error> {
        self.undo.iter().rev().try_for_each(|undo| self.take_back(undo))?;
        self.sync_moves(&self.undo)?;
        self.undo.clear();
        self.remove_log()
    }

    fn undo_of(&self, operation: &Operation) -> Result<Undo, Error> {
        let relative = |path: &Path| path.strip_prefix(self.folder.path()).unwrap_or(path).to_owned();
        let move_back = |from: &Path, to: &Path| Undo::MoveBack { from: relative(from), to: relative(to) };
        Ok(match operation {
            Operation::Create { path, .. } | Operation::Move { to: path, .. } if is_taken(path) => {
                return Err(changed_meanwhile(path));
            }
            Operation::Replace { path, expected, .. } | Operation::Append { path, expected, .. }
                if Stamp::of_path(path).ok() != Some(*expected) =>
            {
                return Err(changed_meanwhile(path));
            }
            Operation::Create { path, .. } => Undo::Delete { path: relative(path) },
            Operation::Replace { path, .. } => {
                let target = files::follow_links(path);
                move_back(&self.aside_path(&target), &target)
            }
            Operation::Append { path, expected, bytes } => {
                Undo::Truncate { path: relative(path), length: expected.length, appended: bytes.len() as u64 }
            }
            Operation::Move { from, to } => move_back(to, from),
            Operation::Remove { path } => move_back(&self.aside_path(path), path),
            Operation::Write { path, .. } if !is_taken(path) => Undo::Delete { path: relative(path) },
            Operation::Write { path, .. } => Undo::Rewrite { path: relative(path), text: read_text(path)? },
            Operation::ChangeLines { path, recorded, changes } => {
                let counts =
                    count_in(&read_table(path, recorded)?, changes.added.iter().chain(&changes.removed));
                Undo::CountLines { path: relative(path), recorded: recorded.clone(), counts }
            }
        })
    }

    fn perform(&mut self, operation: Operation) -> Result<(), Error> {
        match operation {
            Operation::Create { path, contents } => write_file(&path, &contents()?),
            Operation::Replace { path, contents, .. } => {
                let bytes = contents()?;
                self.set_aside(&files::follow_links(&path))?;
                write_file(&path, &bytes)
            }
            Operation::Append { path, expected, bytes } => {
                let append =
                    |file: File| file.write_all_at(&bytes, expected.length).and_then(|()| file.sync_data());
                File::options().write(true).open(&path).and_then(append).map_err(failed("write", &path))
            }
            Operation::Move { from, to } => move_file(&from, &to),
            Operation::Remove { path } => self.set_aside(&path),
            Operation::Write { path, text } => write_file(&path, text.as_bytes()),
            Operation::ChangeLines { path, recorded, changes } => {
                change_lines(&path, &read_table(&path, &recorded)?, &changes)
            }
        }
    }

    fn take_back(&self, undo: &Undo) -> Result<(), Error> {
        let absolute = |path: &Path| self.folder.path().join(path);
        match undo {
            Undo::Delete { path } => remove_if_there(&absolute(path)),
            Undo::MoveBack { from, .. } if !is_taken(&absolute(from)) => Ok(()),
            Undo::MoveBack { from, to } => move_file(&absolute(from), &absolute(to)),
            Undo::Truncate { path, length, appended } => {
                let path = absolute(path);
                // A file that is longer still has been played on, as when the log came back with a backup.
                let ours = length + 1..=length + appended;
                if !Stamp::of_path(&path).is_ok_and(|stamp| ours.contains(&stamp.length)) {
                    return Ok(());
                }
                let truncate = |file: File| file.set_len(*length).and_then(|()| file.sync_data());
                File::options().write(true).open(&path).and_then(truncate).map_err(failed("write", &path))
            }
            Undo::Rewrite { path, text } if read_text(&absolute(path))? == *text => Ok(()),
            Undo::Rewrite { path, text } => write_file(&absolute(path), text.as_bytes()),
            Undo::CountLines { path, recorded, counts } => {
                let path = absolute(path);
                let file = read_table(&path, recorded)?;
                let present = count_in(&file, counts.iter().map(|(line, _)| line));
                let mut changes = LineChanges::default();
                for ((line, wanted), (_, present)) in counts.iter().zip(&present) {
                    changes.change_count(line, *present, *wanted);
                }
                if present == *counts { Ok(()) } else { change_lines(&path, &file, &changes) }
            }
        }
    }

    fn set_aside(&mut self, path: &Path) -> Result<(), Error> {
        let aside = self.aside_path(path);
        fs::rename(path, &aside).map_err(failed("delete", path))?;
        self.set_aside.push(aside);
        Ok(())
    }

    fn aside_path(&self, path: &Path) -> PathBuf {
        let name = path.file_name().unwrap_or_default().display();
        path.with_file_name(format!(".{name}.{}{SET_ASIDE_EXTENSION}", self.name))
    }

    /// Each folder once, however many files have moved. Writing a file has synced its folder already.
    fn sync_moves(&self, undo: &[Undo]) -> Result<(), Error> {
        let folders = undo.iter().filter_map(|undo| match undo {
            Undo::MoveBack { from, to } => Some([from.parent()?, to.parent()?]),
            _ => None,
        });
        for folder in
            BTreeSet::from_iter(folders).into_iter().flatten().map(|folder| self.folder.path().join(folder))
        {
            if folder.is_dir() {
                files::sync_dir(&folder).map_err(failed("sync", &folder))?;
            }
        }
        Ok(())
    }

    fn log_path(&self) -> PathBuf {
        self.folder.pending().join(format!("{}{LOG_EXTENSION}", self.name))
    }

    fn append_to_log(&mut self, undo: &[Undo]) -> io::Result<()> {
        let line = serde_json::to_string(undo)? + "\n";
        files::create_synced_dir(&self.folder.pending())?;
        let mut log = files::private_file().append(true).open(self.log_path())?;
        self.is_logged = true;
        log.write_all(line.as_bytes())?;
        log.sync_data()?;
        files::sync_dir(&self.folder.pending())
    }

    fn remove_log(&mut self) -> Result<(), Error> {
        if self.is_logged {
            fs::remove_file(self.log_path()).map_err(failed("delete", &self.log_path()))?;
            self.is_logged = false;
            // Without its log the outcome is final, so this failure must not be reported as that of the change.
            if let Err(error) = files::sync_dir(&self.folder.pending()) {
                tracing::error!("{}", Error::storage("sync", &self.folder.pending(), &error));
            }
        }
        Ok(())
    }
}

/// The hidden files that a kill has left: drafts that were never renamed, and files that were set aside.
pub(super) fn leftovers(folder: &DataFolder) -> Vec<PathBuf> {
    let is_leftover = |name: &str| {
        name.starts_with('.')
            && (name.ends_with(files::DRAFT_EXTENSION) || name.ends_with(SET_ASIDE_EXTENSION))
    };
    let in_folder = |folder: PathBuf| {
        parse_file_names(&folder, |name| is_leftover(name).then(|| folder.join(name))).unwrap_or_default()
    };
    [folder.path().into(), folder.games(), folder.trash(), folder.reviews()]
        .into_iter()
        .flat_map(in_folder)
        .collect()
}

pub(super) fn changed_meanwhile(path: &Path) -> Error {
    Error::new(ErrorCode::Failed, format!("{} has changed meanwhile", path.display()))
        .hint("run the command again")
}

fn failed(verb: &str, path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |error| Error::storage(verb, path, &error)
}

fn create_parent(path: &Path) -> Result<(), Error> {
    path.parent().map_or(Ok(()), |folder| files::create_synced_dir(folder).map_err(failed("create", folder)))
}

fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    create_parent(path)?;
    files::replace(path, bytes).map_err(failed("write", path))
}

fn read_text(path: &Path) -> Result<String, Error> {
    Ok(String::from_utf8_lossy(&files::read_stored(path).map_err(failed("read", path))?).into())
}

fn remove_if_there(path: &Path) -> Result<(), Error> {
    if !is_taken(path) {
        return Ok(());
    }
    let sync = |()| path.parent().map_or(Ok(()), files::sync_dir);
    fs::remove_file(path).and_then(sync).map_err(failed("delete", path))
}

fn move_file(from: &Path, to: &Path) -> Result<(), Error> {
    create_parent(to)?;
    match fs::rename(from, to) {
        // `games` may be a link to another disk.
        Err(error) if error.kind() == ErrorKind::CrossesDevices => {
            fs::read(from).and_then(|bytes| files::replace(to, &bytes)).and_then(|()| fs::remove_file(from))
        }
        other => other,
    }
    .map_err(failed("move", from))
}

fn read_table(path: &Path, recorded: &[Score]) -> Result<ScoreFile, Error> {
    Ok(ScoreFile::read(path)?.accept_recorded(|line| recorded.contains(line)))
}

/// How often each of `lines` stands in the file, in the order of [`Score`].
fn count_in<'a>(file: &ScoreFile, lines: impl Iterator<Item = &'a Score>) -> Vec<(Score, usize)> {
    let mut counts: BTreeMap<Score, usize> = lines.map(|line| (line.clone(), 0)).collect();
    file.scores().for_each(|line| counts.get_mut(line).into_iter().for_each(|count| *count += 1));
    counts.into_iter().collect()
}

fn change_lines(path: &Path, file: &ScoreFile, changes: &LineChanges) -> Result<(), Error> {
    write_file(path, &file.changed(changes).map_err(failed("write", path))?)
}
