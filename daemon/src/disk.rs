//! Where each file is in the data folder, and how to tell that one has changed. `docs/files.md` has the formats.

use std::fs::{self, DirEntry, Metadata};
use std::io::{self, ErrorKind};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use twenty48_shared::files;
use twenty48_shared::games::Table;
use twenty48_shared::protocol::{Error, ErrorCode, GameId};

/// Our own data folder, or one that is being imported.
#[derive(Clone)]
pub(crate) struct DataFolder(Arc<Path>);

impl DataFolder {
    pub(crate) fn new(path: &Path) -> Self {
        Self(path.into())
    }

    pub(crate) fn path(&self) -> &Path {
        &self.0
    }

    pub(crate) fn games(&self) -> PathBuf {
        self.0.join("games")
    }

    pub(crate) fn journal(&self, id: GameId) -> PathBuf {
        self.0.join(format!("games/{id}.jsonl"))
    }

    pub(crate) fn trash(&self) -> PathBuf {
        self.0.join("trash")
    }

    pub(crate) fn pending(&self) -> PathBuf {
        self.0.join("pending")
    }

    /// An empty file, which says that the game's score may not be in its table yet.
    pub(crate) fn score_marker(&self, id: GameId) -> PathBuf {
        self.pending().join(id.to_string())
    }

    pub(crate) fn results(&self) -> PathBuf {
        self.0.join("results.jsonl")
    }

    /// An empty file, which says that the trash may have games whose results are not stored yet.
    pub(crate) fn results_marker(&self) -> PathBuf {
        self.pending().join("results")
    }

    /// Creates one of those two kinds of file. This blocks.
    pub(crate) fn add_marker(&self, path: &Path) -> Result<(), Error> {
        let create = || {
            files::create_synced_dir(&self.pending())?;
            files::private_file().open(path)?;
            files::sync_dir(&self.pending())
        };
        create().map_err(|error| Error::storage("write", path, &error))
    }

    pub(crate) fn table(&self, table: Table) -> PathBuf {
        self.0.join(table.file_name())
    }

    pub(crate) fn state(&self) -> PathBuf {
        self.0.join("state.json")
    }

    pub(crate) fn index(&self) -> PathBuf {
        self.0.join("index.jsonl")
    }

    pub(crate) fn practice(&self) -> PathBuf {
        self.0.join("practice.json")
    }

    pub(crate) fn reviews(&self) -> PathBuf {
        self.0.join("reviews")
    }

    pub(crate) fn game_ids(&self) -> Result<Vec<GameId>, Error> {
        parse_file_names(&self.games(), journal_id)
    }

    /// The copies that people and sync tools have made of our files, and that we do not read.
    pub(crate) fn unused_copies(&self) -> Result<Vec<PathBuf>, Error> {
        let in_folder = |folder: &Path, is_copy: fn(&str) -> bool| {
            parse_file_names(folder, |name| {
                (!name.starts_with('.') && is_copy(name)).then(|| folder.join(name))
            })
        };
        let journals =
            in_folder(&self.games(), |name| name.ends_with(".jsonl") && journal_id(name).is_none())?;
        let others = in_folder(&self.0, |name| {
            let is_mergeable =
                ["highscores", "results", "practice"].iter().any(|start| name.starts_with(start));
            is_mergeable && name.contains("conflict") && !name.contains(".merged")
        })?;
        Ok([journals, others].concat())
    }

    /// The games that have a [`DataFolder::score_marker`].
    pub(crate) fn marked_games(&self) -> Result<Vec<GameId>, Error> {
        parse_file_names(&self.pending(), |name| name.parse().ok())
    }

    /// Those that have a file.
    pub(crate) fn tables(&self) -> Result<Vec<Table>, Error> {
        parse_file_names(&self.0, Table::of_file)
    }
}

fn journal_id(file_name: &str) -> Option<GameId> {
    let stem = file_name.strip_suffix(".jsonl")?;
    stem.parse::<GameId>().ok().filter(|id| id.to_string() == stem)
}

/// What `parse` makes of the names in a folder, sorted. A folder that is not there is empty.
pub(crate) fn parse_file_names<T: Ord>(
    folder: &Path,
    parse: impl Fn(&str) -> Option<T>,
) -> Result<Vec<T>, Error> {
    let entries: Vec<DirEntry> = match fs::read_dir(folder).and_then(Iterator::collect) {
        Err(error) if error.kind() == ErrorKind::NotFound => check_not_dangling(folder).map(|()| Vec::new()),
        other => other.map_err(|error| Error::storage("read", folder, &error)),
    }?;
    let mut parsed: Vec<_> = entries.iter().filter_map(|entry| parse(entry.file_name().to_str()?)).collect();
    parsed.sort_unstable();
    Ok(parsed)
}

/// Unlike [`Path::exists`], this is true of a link to nowhere.
pub(crate) fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// For a path that was not found. A link to nowhere, as to a disk that is not mounted, must not pass for no file.
pub(crate) fn check_not_dangling(path: &Path) -> Result<(), Error> {
    let is_dangling = |link: &&Path| link.is_symlink() && !link.exists();
    let Some(link) = path.ancestors().take(2).find(is_dangling) else { return Ok(()) };
    let target = fs::read_link(link).unwrap_or_default();
    let message =
        format!("cannot read {}: it is a link to {}, which is not there", link.display(), target.display());
    Err(Error::new(ErrorCode::Storage, message).hint("mount its disk, or remove the link"))
}

/// Where to keep a copy of a file: under its name with another extension, which gets a number if that is taken.
pub(crate) fn spare_path(path: &Path, extension: &str) -> PathBuf {
    let numbered = (2u32..).map(|number| path.with_extension(format!("{extension}-{number}")));
    let mut names = std::iter::once(path.with_extension(extension)).chain(numbered);
    names.find(|name| !name.exists()).unwrap_or_default()
}

/// The `format` of a JSON object, whatever else a later release has changed in it.
pub(crate) fn format_of(json: &[u8]) -> Option<u64> {
    #[derive(Deserialize)]
    struct Version {
        format: u64,
    }

    serde_json::from_slice(json).ok().map(|version: Version| version.format)
}

/// Milliseconds since 1970, as in every stored time.
pub(crate) fn now_ms() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_millis() as u64)
}

/// Tells one version of a file from the next, without reading it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Stamp {
    inode: u64,
    pub(crate) length: u64,
    /// The time of the last change. Unlike the modification time, `cp -p` and `rsync` cannot set it back.
    changed_ns: i64,
}

impl Stamp {
    pub(crate) fn of(info: &Metadata) -> Self {
        let changed_ns = info.ctime().wrapping_mul(1_000_000_000).wrapping_add(info.ctime_nsec());
        Self { inode: info.ino(), length: info.len(), changed_ns }
    }

    pub(crate) fn of_path(path: &Path) -> io::Result<Self> {
        path.metadata().map(|info| Self::of(&info))
    }

    /// File times are coarse, so a file that has only just changed could change again and keep its stamp.
    pub(crate) fn is_recent(self) -> bool {
        const RESOLUTION_MS: u64 = 20;
        now_ms().abs_diff(self.changed_ns.unsigned_abs() / 1_000_000) < RESOLUTION_MS
    }
}
