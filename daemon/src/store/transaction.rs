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
    ChangeLines {
        path: PathBuf,
        changes: LineChanges,
    },
}

/// Makes an operation that has been prepared.
type Perform = Box<dyn FnOnce() -> Result<(), Error>>;

/// Each does nothing if its operation was not made, or has been taken back already. Paths start in the data folder.
/// `length` is the most that the file has had during the transaction.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Undo {
    Delete {
        path: PathBuf,
        length: u64,
    },
    MoveBack {
        from: PathBuf,
        to: PathBuf,
        length: u64,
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
        counts: Vec<(Score, usize)>,
    },
}

pub(super) struct Transaction {
    folder: DataFolder,
    name: String,
    is_logged: bool,
    undo: Vec<Undo>,
    drafts: Vec<PathBuf>,
    set_aside: Vec<PathBuf>,
}

impl Transaction {
    pub(super) fn new(folder: &DataFolder) -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let name = format!("{}-{}", now_ms(), COUNT.fetch_add(1, Relaxed));
        Self {
            folder: folder.clone(),
            name,
            is_logged: false,
            undo: Vec::new(),
            drafts: Vec::new(),
            set_aside: Vec::new(),
        }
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
            if transaction.is_outdated() {
                tracing::warn!("{} is older than the games, and is ignored", path.display());
                transaction.undo.clear();
            }
            Ok(transaction)
        };
        names.into_iter().map(read).collect()
    }

    /// Whether one of its files has grown since, as when a backup has brought the log into a folder that was played on.
    fn is_outdated(&self) -> bool {
        let has_grown = |path: &Path, length| length_of(&self.folder.path().join(path)) > length;
        self.undo.iter().any(|undo| match undo {
            Undo::Delete { path, length } => has_grown(path, *length),
            Undo::MoveBack { from, to, length } => has_grown(from, *length) || has_grown(to, *length),
            Undo::Truncate { path, length, appended } => has_grown(path, length + appended),
            Undo::Rewrite { .. } | Undo::CountLines { .. } => false,
        })
    }

    /// After an error, the caller rolls back. Without `log`, a crash may leave only some of the operations made.
    pub(super) fn run(
        &mut self,
        operations: Vec<Operation>,
        log: bool,
        progress: &ProgressReporter,
    ) -> Result<(), Error> {
        let total = operations.len() as u64;
        let mut steps = Vec::new();
        for (done, operation) in (0..).zip(operations) {
            progress.set(done, total);
            steps.push(self.prepare(operation)?);
        }
        let (undo, steps): (Vec<_>, Vec<_>) = steps.into_iter().unzip();
        if log && !undo.is_empty() {
            self.append_to_log(&undo).map_err(|error| Error::storage("write", &self.log_path(), &error))?;
        }
        let first = self.undo.len();
        self.undo.extend(undo);
        steps.into_iter().try_for_each(|perform| perform())?;
        self.sync_folders(&self.undo[first..])
    }

    pub(super) fn commit(&mut self) -> Result<(), Error> {
        self.remove_log()
    }

    /// The files that are left to remove after the commit.
    pub(super) fn into_set_aside(self) -> Vec<PathBuf> {
        self.set_aside
    }

    /// If this fails it can be tried again, and nothing else may be changed before it has worked.
    pub(super) fn roll_back(&mut self) -> Result<(), Error> {
        self.undo.iter().rev().try_for_each(|undo| self.take_back(undo))?;
        self.sync_folders(&self.undo)?;
        self.undo.clear();
        self.drafts.iter().chain(&self.set_aside).for_each(|path| drop(fs::remove_file(path)));
        self.remove_log()
    }

    /// Changes nothing that a user can see. A new file is written as a draft, so that the log can have its length.
    fn prepare(&mut self, operation: Operation) -> Result<(Undo, Perform), Error> {
        let folder = self.folder.clone();
        let relative = |path: &Path| path.strip_prefix(folder.path()).unwrap_or(path).to_owned();
        let move_back = |from: &Path, to: &Path, length| Undo::MoveBack {
            from: relative(from),
            to: relative(to),
            length,
        };
        Ok(match operation {
            Operation::Create { path, .. } | Operation::Move { to: path, .. } if is_taken(&path) => {
                return Err(changed_meanwhile(&path));
            }
            Operation::Replace { path, expected, .. } | Operation::Append { path, expected, .. }
                if Stamp::of_path(&path).ok() != Some(expected) =>
            {
                return Err(changed_meanwhile(&path));
            }
            Operation::Create { path, contents } => {
                let draft = self.write_draft(&path, &contents()?)?;
                let undo = Undo::Delete { path: relative(&path), length: length_of(&draft) };
                (undo, Box::new(move || move_file(&draft, &path)))
            }
            Operation::Replace { path, expected, contents } => {
                let target = files::follow_links(&path);
                let draft = self.write_draft(&target, &contents()?)?;
                let aside = self.aside_path(&target);
                let undo = move_back(&aside, &target, expected.length.max(length_of(&draft)));
                // With a link, a reader never finds the file missing. Not every file system has links.
                let keep = move || {
                    fs::hard_link(&target, &aside).or_else(|_| move_file(&target, &aside)).map(|()| target)
                };
                (undo, Box::new(move || move_file(&draft, &keep()?)))
            }
            Operation::Append { path, expected: Stamp { length, .. }, bytes } => {
                let undo = Undo::Truncate { path: relative(&path), length, appended: bytes.len() as u64 };
                let append =
                    move |file: File| file.write_all_at(&bytes, length).and_then(|()| file.sync_data());
                (undo, Box::new(move || change_file(&path, append)))
            }
            Operation::Move { from, to } => {
                (move_back(&to, &from, length_of(&from)), Box::new(move || move_file(&from, &to)))
            }
            Operation::Remove { path } => {
                let aside = self.aside_path(&path);
                let undo = move_back(&aside, &path, length_of(&path));
                (undo, Box::new(move || fs::rename(&path, aside).map_err(failed("delete", &path))))
            }
            Operation::Write { path, text } => {
                let undo = match is_taken(&path) {
                    true => Undo::Rewrite { path: relative(&path), text: read_text(&path)? },
                    false => Undo::Delete { path: relative(&path), length: text.len() as u64 },
                };
                (undo, Box::new(move || write_file(&path, text.as_bytes())))
            }
            Operation::ChangeLines { path, changes } => {
                let counts = count_in(&ScoreFile::read(&path)?, changes.added.iter().chain(&changes.removed));
                let undo = Undo::CountLines { path: relative(&path), counts };
                // It is read again, so that an edit by hand has only a moment in which to be lost.
                (undo, Box::new(move || change_lines(&path, &ScoreFile::read(&path)?, &changes)))
            }
        })
    }

    fn take_back(&self, undo: &Undo) -> Result<(), Error> {
        let absolute = |path: &Path| self.folder.path().join(path);
        match undo {
            Undo::Delete { path, .. } | Undo::MoveBack { from: path, .. } if !is_taken(&absolute(path)) => {
                Ok(())
            }
            Undo::Delete { path, .. } => {
                fs::remove_file(absolute(path)).map_err(failed("delete", &absolute(path)))
            }
            Undo::MoveBack { from, to, .. } => move_file(&absolute(from), &absolute(to)),
            Undo::Truncate { path, length, .. } if length_of(&absolute(path)) <= *length => Ok(()),
            Undo::Truncate { path, length, .. } => {
                change_file(&absolute(path), |file| file.set_len(*length).and_then(|()| file.sync_data()))
            }
            Undo::Rewrite { path, text } if read_text(&absolute(path))? == *text => Ok(()),
            Undo::Rewrite { path, text } => write_file(&absolute(path), text.as_bytes()),
            Undo::CountLines { path, counts } => {
                let path = absolute(path);
                let file = ScoreFile::read(&path)?;
                let present = count_in(&file, counts.iter().map(|(line, _)| line));
                let mut changes = LineChanges::default();
                for ((line, wanted), (_, present)) in counts.iter().zip(&present) {
                    changes.change_count(line, *present, *wanted);
                }
                if present == *counts { Ok(()) } else { change_lines(&path, &file, &changes) }
            }
        }
    }

    fn write_draft(&mut self, target: &Path, bytes: &[u8]) -> Result<PathBuf, Error> {
        create_parent(target)?;
        let draft = files::write_draft(target, bytes).map_err(failed("write", target))?;
        self.drafts.push(draft.clone());
        Ok(draft)
    }

    fn aside_path(&mut self, path: &Path) -> PathBuf {
        let name = path.file_name().unwrap_or_default().display();
        let aside = path.with_file_name(format!(".{name}.{}{SET_ASIDE_EXTENSION}", self.name));
        self.set_aside.push(aside.clone());
        aside
    }

    /// Each folder once, however many files have come or gone.
    fn sync_folders(&self, undo: &[Undo]) -> Result<(), Error> {
        let files = undo.iter().flat_map(|undo| match undo {
            Undo::MoveBack { from, to, .. } => vec![from, to],
            Undo::Delete { path, .. } => vec![path],
            Undo::Truncate { .. } | Undo::Rewrite { .. } | Undo::CountLines { .. } => Vec::new(),
        });
        for folder in BTreeSet::from_iter(files.filter_map(|file| file.parent())) {
            let folder = self.folder.path().join(folder);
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

fn change_file(path: &Path, change: impl FnOnce(File) -> io::Result<()>) -> Result<(), Error> {
    File::options().write(true).open(path).and_then(change).map_err(failed("write", path))
}

/// 0 if it is not there.
fn length_of(path: &Path) -> u64 {
    path.metadata().map_or(0, |info| info.len())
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

/// How often each of `lines` stands in the file, in the order of [`Score`].
fn count_in<'a>(file: &ScoreFile, lines: impl Iterator<Item = &'a Score>) -> Vec<(Score, usize)> {
    let mut counts: BTreeMap<Score, usize> = lines.map(|line| (line.clone(), 0)).collect();
    file.scores().for_each(|line| counts.get_mut(line).into_iter().for_each(|count| *count += 1));
    counts.into_iter().collect()
}

fn change_lines(path: &Path, file: &ScoreFile, changes: &LineChanges) -> Result<(), Error> {
    write_file(path, &file.changed(changes).map_err(failed("write", path))?)
}
