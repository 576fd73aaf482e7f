//! Which files of a folder are to be merged, going by their names. This blocks.
//!
//! People and sync tools make copies beside a file, and keep the beginning and the extension of its name, as in
//! `1.sync-conflict-20270111-101500-ABCDEFG.jsonl` and `highscores (conflicted copy).txt`.

use std::path::{Path, PathBuf};

use twenty48_shared::games::Table;
use twenty48_shared::protocol::{Error, ErrorCode, GameId};

use crate::disk::{DataFolder, parse_file_names};

/// A link may lead back to its own folder.
const MAX_NESTED_FOLDERS: usize = 8;

/// In the order in which they are read, because a table that has not been migrated is read with the help of its games.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum FileKind {
    Journal(GameId),
    Results,
    Table(Table),
    Practice,
}

/// The files to merge from one folder.
pub(crate) struct Source {
    pub(super) folder: DataFolder,
    pub(super) files: Vec<(FileKind, PathBuf)>,
    /// One for each thing that looks like ours, and is not among `files`.
    pub(super) warnings: Vec<String>,
    pub(super) is_our_own: bool,
}

impl Source {
    /// The folder itself, and the `2048` in it, which is what copying into a folder makes. The innermost comes first, as
    /// it is the latest.
    pub(crate) fn all_in(path: &Path) -> Result<Vec<Self>, Error> {
        if !path.is_absolute() {
            let message = "import_folder needs the parameter 'folder', as an absolute path";
            return Err(Error::new(ErrorCode::BadValue, message));
        }
        path.read_dir().map_err(|error| Error::storage("read", path, &error))?;
        let inner = |outer: &PathBuf| Some(outer.join("2048")).filter(|inner| inner.is_dir());
        let folders = std::iter::successors(Some(path.to_owned()), inner).take(MAX_NESTED_FOLDERS);
        let mut sources = Vec::new();
        for folder in folders {
            let source = Self::list(DataFolder::new(&folder))?;
            // `~/.local/share` has the data folder in it, and beside it only what is none of our business.
            let has_inner = inner(&folder).is_some();
            if !source.files.is_empty() && (!has_inner || source.looks_like_data_folder()) {
                sources.insert(0, source);
            }
        }
        if sources.is_empty() {
            return Err(Error::new(
                ErrorCode::BadExport,
                format!("{} is not a data folder of 2048", path.display()),
            )
            .hint("give a copy of ~/.local/share/2048, or import exported files one by one"));
        }
        Ok(sources)
    }

    /// The copies that a sync tool has left in our own folder, if there are any.
    pub(crate) fn conflict_copies(folder: &DataFolder) -> Result<Option<Self>, Error> {
        let files = classified_files(folder, |name| name.to_ascii_lowercase().contains("conflict"))?;
        Ok((!files.is_empty()).then(|| Self {
            folder: folder.clone(),
            files,
            warnings: Vec::new(),
            is_our_own: true,
        }))
    }

    fn list(folder: DataFolder) -> Result<Self, Error> {
        let warning = |name: &str| {
            let path = folder.path().join(name);
            if name.starts_with("highscores") && name.contains(".txt") && kind_in_data_folder(name).is_none()
            {
                return Some(format!("{} is named for no table; it was not imported", path.display()));
            }
            (name != "2048" && DataFolder::new(&path).state().is_file()).then(|| {
                format!("{} is another data folder, and was not imported with this one", path.display())
            })
        };
        let warnings = parse_file_names(folder.path(), warning)?;
        Ok(Self { files: classified_files(&folder, |_| true)?, warnings, folder, is_our_own: false })
    }

    fn looks_like_data_folder(&self) -> bool {
        self.folder.games().is_dir()
            || self.files.iter().any(|(kind, _)| !matches!(kind, FileKind::Journal(_)))
    }
}

fn classified_files(
    folder: &DataFolder,
    is_wanted: fn(&str) -> bool,
) -> Result<Vec<(FileKind, PathBuf)>, Error> {
    let in_folder = |folder: &Path, kind: fn(&str) -> Option<FileKind>| {
        parse_file_names(folder, |name| {
            Some((kind(Some(name).filter(|name| is_wanted(name))?)?, folder.join(name)))
        })
    };
    let mut files = in_folder(&folder.games(), journal)?;
    files.extend(in_folder(folder.path(), kind_in_data_folder)?);
    files.sort();
    Ok(files)
}

fn journal(name: &str) -> Option<FileKind> {
    let digits = name.split(|letter: char| !letter.is_ascii_digit()).next()?;
    let id = digits.parse().or("0".parse()).ok()?;
    (name.contains(".jsonl") && !name.starts_with('.')).then_some(FileKind::Journal(id))
}

fn kind_in_data_folder(name: &str) -> Option<FileKind> {
    let stem = name.split(['.', ' ', '(', '_']).next()?;
    match stem.split('-').next()? {
        "index" => None,
        "results" if name.contains(".jsonl") => Some(FileKind::Results),
        "practice" if name.contains(".json") => Some(FileKind::Practice),
        "highscores" if name.contains(".txt") => Table::of_file(&format!("{stem}.txt")).map(FileKind::Table),
        _ => journal(name),
    }
}
