//! The parts of the data folder, and the changes that touch several of them.

use std::fs::DirEntry;
use std::path::Path;

use twenty48_shared::GameName;
use twenty48_shared::protocol::{Error, ErrorCode, GameId};

use super::file_operations::{entries, remove_files};
use super::game_files::GameFiles;
use super::highscores::Highscores;
use super::index::Index;
use super::journal::{Journal, NewGame};
use super::pending::Pending;
use super::practice_file::PracticeFile;
use super::review_cache::ReviewCache;
use super::state_file::StateFile;
use super::trash::{DeletionNote, Trash};

/// Whether a new game takes the place of the current one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Place {
    Current,
    Background,
}

/// Where a deleted game goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Removal {
    ToTrash,
    ForGood,
}

/// The caller runs one change at a time.
pub(crate) struct Storage {
    pub(crate) games: GameFiles,
    pub(crate) highscores: Highscores,
    pub(crate) index: Index,
    pub(crate) pending: Pending,
    pub(crate) practice: PracticeFile,
    pub(crate) reviews: ReviewCache,
    pub(crate) state: StateFile,
    pub(crate) trash: Trash,
}

impl Storage {
    /// Touches no file.
    pub(crate) fn new(data: &Path) -> Self {
        let games = GameFiles { folder: data.join("games") };
        let index = Index::new(data.join("index.jsonl"), games.clone());
        Self {
            games,
            highscores: Highscores::new(data, index.clone()),
            index,
            pending: Pending { folder: data.join("pending") },
            practice: PracticeFile::new(data),
            reviews: ReviewCache { folder: data.join("reviews") },
            state: StateFile::new(data.join("state.json")),
            trash: Trash::new(data.join("trash")),
        }
    }

    /// Reads `state.json`, which must come before any change. Returns the current game, and a warning for the user.
    pub(crate) fn read_state(&self) -> Result<(Option<GameId>, Option<String>), Error> {
        self.state.read(|| self.highest_id())
    }

    /// Damaged and deleted games have had their ids too.
    fn highest_id(&self) -> Result<u64, Error> {
        let id_of =
            |file: DirEntry| file.file_name().to_str()?.split(['.', '-']).next()?.parse::<GameId>().ok();
        let files = entries(&self.games.folder)?.into_iter().chain(entries(&self.trash.folder)?);
        Ok(files.filter_map(id_of).max().map_or(0, GameId::get))
    }

    pub(crate) fn free_id(&self) -> Result<GameId, Error> {
        self.free_id_from(0)
    }

    /// Skips files that are there already: after a crash, or when someone copied a game in.
    pub(super) fn free_id_from(&self, lowest: u64) -> Result<GameId, Error> {
        let state = self.state.contents();
        let ids = (state.next_id.max(lowest)..=u64::MAX).map_while(|number| GameId::try_from(number).ok());
        let mut free = ids.filter(|&id| !state.reserved.contains(&id) && !self.games.has(id));
        free.next().ok_or_else(|| Error::new(ErrorCode::Storage, "no id is left").hint("delete state.json"))
    }

    /// The game gets the id that [`Storage::free_id`] gives.
    pub(crate) fn create_game(&self, game: NewGame, place: Place) -> Result<Journal, Error> {
        let (id, reserved) = (self.free_id()?, game.name.as_ref().and_then(GameName::default_of));
        self.games.create_folder()?;
        let created = Journal::create(self.games.path(id), id, game).and_then(|journal| {
            self.state.update(|state| {
                state.next_id = id.get() + 1;
                state.reserved.extend(reserved);
                if place == Place::Current {
                    state.current = Some(id);
                }
            })?;
            Ok(journal)
        });
        created.inspect_err(|_| drop(self.games.discard(id)))
    }

    /// The caller has synced the journals.
    pub(crate) fn delete_games(
        &self,
        ids: &[GameId],
        removal: Removal,
        note: &DeletionNote,
    ) -> Result<(), Error> {
        self.retire_ids(ids.iter().copied(), [])?;
        let journals = ids.iter().map(|&id| (id, self.games.path(id)));
        match removal {
            Removal::ToTrash => self.trash.put(journals.collect(), note)?,
            Removal::ForGood => remove_files(&journals.map(|(_, path)| path).collect::<Vec<_>>())?,
        }
        ids.iter().for_each(|&id| self.reviews.remove(id));
        // Deleting must work on a full disk, and a current game without a file counts as none.
        let _ =
            self.state.update(|state| state.current = state.current.filter(|current| !ids.contains(current)));
        Ok(())
    }

    /// Keeps later games from getting these ids, or these names as their default.
    pub(super) fn retire_ids<'a>(
        &self,
        ids: impl Iterator<Item = GameId>,
        names: impl IntoIterator<Item = &'a GameName>,
    ) -> Result<(), Error> {
        self.state.update(|state| {
            state.next_id = ids.map(|id| id.get() + 1).fold(state.next_id, u64::max);
            state.reserved.extend(names.into_iter().filter_map(GameName::default_of));
        })
    }
}
