//! `practice.json`: how each position was last answered, and so when it comes back.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};
use twenty48_shared::protocol::{Error, ErrorCode};
use twenty48_shared::{files, text};

use super::file_operations::damaged_name;

pub(super) const FILE_NAME: &str = "practice.json";
const FORMAT: u64 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LastAnswer {
    /// How many right answers in a row end with this one.
    pub(crate) streak: u32,
    pub(crate) answered_ms: u64,
}

/// By the position's text, which stays the same when its game gets another id or is reviewed again.
pub(crate) type Answers = BTreeMap<String, LastAnswer>;

#[derive(Serialize, Deserialize)]
struct Contents<T> {
    format: u64,
    positions: T,
}

pub(crate) struct PracticeFile {
    path: PathBuf,
    lock: Mutex<()>,
}

impl PracticeFile {
    pub(super) fn new(data: &Path) -> Self {
        Self { path: data.join(FILE_NAME), lock: Mutex::default() }
    }

    /// Gives the answers to `change`, and stores them if it has changed them. If the file was damaged, the second value
    /// says so for the user.
    pub(crate) fn update<T>(
        &self,
        change: impl FnOnce(&mut Answers) -> T,
    ) -> Result<(T, Option<String>), Error> {
        let _guard = self.lock.lock().unwrap_or_else(PoisonError::into_inner);
        let (before, warning) = match read(&self.path) {
            Err(error) if error.code == ErrorCode::Damaged => {
                let kept = damaged_name(&self.path);
                fs::rename(&self.path, &kept).map_err(|error| Error::storage("move", &self.path, &error))?;
                (
                    Answers::new(),
                    Some(format!(
                        "{}, so every position is due again; it is kept as {}",
                        error.message,
                        kept.display()
                    )),
                )
            }
            other => (other?, None),
        };
        let mut positions = before.clone();
        let outcome = change(&mut positions);
        if positions != before {
            let line =
                serde_json::to_string(&Contents { format: FORMAT, positions }).unwrap_or_default() + "\n";
            files::replace(&self.path, line.as_bytes())
                .map_err(|error| Error::storage("write", &self.path, &error))?;
        }
        Ok((outcome, warning))
    }

    /// Takes those of another folder's answers that are later than ours.
    pub(crate) fn merge(&self, others: Answers) -> Result<Option<String>, Error> {
        if others.is_empty() {
            return Ok(None);
        }
        let merge = |ours: &mut Answers| {
            for (position, other) in others {
                if ours.get(&position).is_none_or(|our| our.answered_ms < other.answered_ms) {
                    ours.insert(position, other);
                }
            }
        };
        self.update(merge).map(|((), warning)| warning)
    }
}

pub(super) fn read(path: &Path) -> Result<Answers, Error> {
    #[derive(Deserialize)]
    struct Version {
        format: u64,
    }

    let bytes = files::read_stored(path).map_err(|error| Error::storage("read", path, &error))?;
    let text = text::decode(&bytes).0;
    match (serde_json::from_str(&text), serde_json::from_str(&text)) {
        _ if bytes.is_empty() => Ok(Answers::new()),
        (Ok(Version { format }), _) if format > FORMAT => {
            let message = format!("{} is of a newer format: it has format {format}", path.display());
            Err(Error::new(ErrorCode::NewerFormat, message)
                .hint("upgrade 2048 to practise; the file is left as it is"))
        }
        (_, Ok(Contents { positions, .. })) => Ok(positions),
        _ => Err(Error::new(ErrorCode::Damaged, format!("{} is damaged", path.display()))),
    }
}
