//! One journal of a game, of which there may be others, and how two of them compare.

use std::cmp::Ordering;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use twenty48_shared::GameName;
use twenty48_shared::games::{Kind, Seed};
use twenty48_shared::protocol::{Error, GameId};

use crate::highscores::TableLine;
use crate::journal::reader::{self, Reading, Tail};
use crate::journal::{History, Record, RivalLink};
use crate::store::change::JournalCopy;
use crate::store::trash::TrashedFile;
use crate::worker::ProgressReporter;

/// What all copies of one game have in common.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Identity {
    pub(super) started_ms: u64,
    pub(super) kind: Kind,
    pub(super) seed: Seed,
    /// As JSON, which can be hashed.
    options: String,
}

/// What was played, whenever that was and whatever the game and its player are called.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Play {
    /// Each move is one, and so is each undo, ending and the like.
    pub(super) steps: u64,
    hash: u64,
}

#[derive(Clone)]
pub(in crate::store) struct GameCopy {
    pub(in crate::store) file: JournalCopy,
    pub(in crate::store) tail: Tail,
    /// In its own folder.
    pub(in crate::store) id: GameId,
    pub(in crate::store) lines: Vec<TableLine>,
    pub(super) identity: Identity,
    pub(super) play: Play,
    pub(super) rival: Option<RivalLink>,
    pub(super) name: GameName,
    pub(super) name_is_chosen: bool,
    /// Whether a record has changed its name. If that is not a chosen one, a restart has passed its name on.
    pub(super) was_renamed: bool,
    /// Whether it ends between a `scoring` and its `scored`.
    pub(super) is_half_scored: bool,
}

impl GameCopy {
    pub(in crate::store) fn read(path: &Path, id: GameId) -> Result<Self, Error> {
        Self::read_with_steps(path, id, u64::MAX)
    }

    /// Those that can be read.
    pub(in crate::store) fn read_trashed(files: &[TrashedFile]) -> Vec<Self> {
        files
            .iter()
            .filter(|file| file.path.is_file())
            .filter_map(|file| Self::read(&file.path, file.id).ok())
            .collect()
    }

    /// The name that its file gives it under an id. A default name follows the id.
    pub(in crate::store) fn name_in_file(&self, id: GameId) -> GameName {
        if self.name_is_chosen || self.was_renamed {
            self.name.clone()
        } else {
            GameName::default_for(self.identity.kind, id)
        }
    }

    /// Whether this copy has all that `other`, a copy of the same game, has played.
    pub(super) fn contains(&self, other: &Self) -> Result<bool, Error> {
        Ok(match self.play.steps.cmp(&other.play.steps) {
            Ordering::Less => false,
            Ordering::Equal => self.play == other.play,
            Ordering::Greater => {
                Self::read_with_steps(&self.file.path, self.id, other.play.steps)?.play == other.play
            }
        })
    }

    /// Only the first `max_steps` count toward its [`Play`].
    fn read_with_steps(path: &Path, id: GameId, max_steps: u64) -> Result<Self, Error> {
        let mut hasher = DefaultHasher::new();
        let mut steps = 0;
        let mut was_renamed = false;
        let inspect = |_: &History, _, record: &Record| {
            let mut step = |detail: usize| {
                if steps < max_steps {
                    (std::mem::discriminant(record), detail).hash(&mut hasher);
                    steps += 1;
                }
            };
            match record {
                Record::Move(letters) => letters.bytes().for_each(|letter| step(letter.into())),
                Record::Undo(count) | Record::Redo(count) => step(*count),
                Record::Assist | Record::KeepGoing | Record::Finish | Record::Reopen => step(0),
                Record::Rename(_) | Record::Release(_) => was_renamed = true,
                Record::Took(_)
                | Record::Rival(_)
                | Record::Player(_)
                | Record::Scoring(_)
                | Record::Scored => {}
            }
        };
        let (Reading { history, checksum, length, tail }, stamp) =
            reader::inspect_file(path, id, &ProgressReporter::default(), inspect)?;
        let setup = history.setup();
        let options = serde_json::to_string(setup.options()).unwrap_or_default();
        let mut lines = history.entries.clone();
        lines.extend(history.scoring.clone().map(|scoring| (scoring.table, scoring.line)));
        Ok(Self {
            file: JournalCopy { path: path.into(), stamp, length, checksum },
            tail,
            id,
            lines: lines.into_iter().collect(),
            identity: Identity {
                started_ms: history.started_ms,
                kind: setup.kind(),
                seed: setup.seed(),
                options,
            },
            play: Play { steps, hash: hasher.finish() },
            rival: history.rival,
            name: history.name,
            name_is_chosen: history.name_is_chosen,
            was_renamed,
            is_half_scored: history.scoring.is_some(),
        })
    }
}
