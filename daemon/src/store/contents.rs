//! What the owner holds, and how a step finds a game in it.
//!
//! A step may look at all of this, and change what is not stored, such as subscriptions. No method that is visible
//! outside `store` writes a game, a name, a score or the trash: for that, a step returns a [`Change`].

use std::collections::{HashMap, HashSet, VecDeque};
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Instant;

use tokio::sync::Notify;
use twenty48_shared::GameName;
use twenty48_shared::games::Table;
use twenty48_shared::protocol::{Error, ErrorCode, GameId, GameRef, Status};

use super::catalog::{Catalog, Entry, Snapshot};
use super::change::{Change, Halt, Transition};
use super::open_game::{AutoplayId, OpenGame};
use super::state_file::StateFile;
use super::stopwatch::Stopwatch;
use super::subscribers::Subscribers;
use super::tables::{Ranking, Tables};
use super::transaction::Transaction;
use super::trash::DeletionId;
use crate::disk::{DataFolder, Stamp};
use crate::journal::GameResult;

/// A listing walks over all open games on the serving thread.
const MAX_OPEN_GAMES: usize = 2048;
/// For the games that nobody is playing or watching. `docs/commands.md` states it.
const MAX_OPEN_BYTES: usize = 128 << 20;

/// Why no step can use a game just now.
pub(super) enum Busy {
    Loading,
    Writing { new_name: Option<GameName> },
}

/// What the owner has done so far for the request whose step is running.
pub(super) struct Attempts {
    pub(super) began: Instant,
    pub(super) failed_loads: Vec<(GameId, Error)>,
}

impl Default for Attempts {
    fn default() -> Self {
        Self { began: Instant::now(), failed_loads: Vec::new() }
    }
}

pub(crate) struct Store {
    pub(super) folder: DataFolder,
    pub(super) config_file: PathBuf,
    /// `None` until it has been read.
    pub(super) state: Option<StateFile>,
    pub(super) catalog: Catalog,
    pub(super) tables: Tables,
    pub(super) subscribers: Subscribers,
    pub(super) games: HashMap<GameId, OpenGame>,
    /// The games that were playing when they were dropped from memory, and still are.
    pub(super) playing_on_disk: HashSet<GameId>,
    pub(super) busy: HashMap<GameId, Busy>,
    /// How many changes are being written.
    pub(super) writes: usize,
    /// Transactions that could not be rolled back yet. `None` until `pending/` has been read.
    pub(super) unfinished: Option<Vec<Transaction>>,
    pub(super) last_rollback: Instant,
    /// The games whose score a crash or an error has held up.
    pub(super) owed_scores: VecDeque<GameId>,
    /// The journals that have been appended to since their last sync.
    pub(super) unsynced: HashSet<GameId>,
    /// The journals whose entries `index.jsonl` may not have.
    pub(super) unindexed: HashSet<GameId>,
    /// The one game whose file stays open.
    pub(super) last_written: Option<GameId>,
    /// The results of deleted games that are not stored yet, and whether the trash may have more.
    pub(super) owed_results: Vec<GameResult>,
    pub(super) has_results_in_trash: bool,
    /// The last deletion that this daemon has begun.
    pub(super) last_deletion: DeletionId,
    /// Tell the timers that a sync, or a move of a Snake or a rival, may have become due.
    pub(super) sync_needed: Rc<Notify>,
    pub(super) clocks_changed: Rc<Notify>,
    autoplays_started: u64,
    /// The step that is running need not look again at a file that has been looked at since then.
    pub(super) fresh_since: Instant,
    pub(super) attempts: Attempts,
}

impl Store {
    /// Touches no file.
    pub(super) fn new(folder: DataFolder, config_file: PathBuf) -> Self {
        Self {
            folder,
            config_file,
            state: None,
            catalog: Catalog::default(),
            tables: Tables::default(),
            subscribers: Subscribers::default(),
            games: HashMap::new(),
            playing_on_disk: HashSet::new(),
            busy: HashMap::new(),
            writes: 0,
            unfinished: None,
            last_rollback: Instant::now(),
            owed_scores: VecDeque::new(),
            unsynced: HashSet::new(),
            unindexed: HashSet::new(),
            last_written: None,
            owed_results: Vec::new(),
            has_results_in_trash: false,
            last_deletion: DeletionId::default(),
            sync_needed: Rc::default(),
            clocks_changed: Rc::default(),
            autoplays_started: 0,
            fresh_since: Instant::now(),
            attempts: Attempts::default(),
        }
    }

    pub(super) fn run_step<T>(
        &mut self,
        step: impl FnOnce(&mut Self) -> Result<(Change, T), Halt>,
        attempts: &mut Attempts,
    ) -> Result<(Change, T), Halt> {
        let rollback = self.roll_back_unfinished();
        self.fresh_since = Instant::now();
        std::mem::swap(&mut self.attempts, attempts);
        let planned = step(self);
        std::mem::swap(&mut self.attempts, attempts);
        let (change, answer) = planned?;
        change.games_whose_score_must_be_recorded().try_for_each(|id| self.require_recorded(id))?;
        // Games can be looked at meanwhile, but whatever was changed would be lost with the rollback.
        if !self.is_plain(&change) || change.edits.iter().any(|edit| !edit.records.is_empty()) {
            rollback?;
        }
        Ok((change, answer))
    }

    /// A look at a file holds for every request that had arrived by then. That spares pipelined moves half their time.
    pub(crate) fn request_arrived_at(&mut self, time: Instant) {
        self.fresh_since = time.max(self.last_rollback);
    }

    /// The named game, or else the current one.
    pub(crate) fn game(&mut self, game: Option<&GameRef>) -> Result<&mut OpenGame, Halt> {
        Ok(self.find(game)?.ok_or_else(Error::no_current_game)?)
    }

    /// Like [`Store::game`], but `None` if no game is named and none is current.
    pub(crate) fn find(&mut self, game: Option<&GameRef>) -> Result<Option<&mut OpenGame>, Halt> {
        let id = match game {
            None => self.current()?,
            Some(GameRef::Id(id)) => Some(*id),
            Some(GameRef::Name(name)) => Some(self.id_of(name)?),
        };
        match id.map(|id| self.open(id)).transpose() {
            Err(Halt::Failed(error)) if game.is_none() && error.code == ErrorCode::NoSuchGame => Ok(None),
            found => found,
        }
    }

    /// The game as its file has it now, with all that its state needs.
    pub(crate) fn open(&mut self, id: GameId) -> Result<&mut OpenGame, Halt> {
        let game = self.open_alone(id)?;
        let table = game.history().table();
        if let Some(rival) = game.rival.as_ref().map(|rival| rival.id) {
            let is_in_memory = self.games.contains_key(&rival);
            match self.open_alone(rival) {
                // Without its rival, a race is an ordinary game.
                Err(Halt::Failed(_)) => self.open_alone(id)?.rival = None,
                Err(Halt::Wait) if is_in_memory => {}
                outcome => drop(outcome?),
            }
        }
        if let Some(table) = table {
            self.ranking(table);
        }
        self.open_alone(id)
    }

    fn open_alone(&mut self, id: GameId) -> Result<&mut OpenGame, Halt> {
        self.wait_for(id)?;
        match self.games.get_mut(&id) {
            Some(game) if game.checked >= self.fresh_since => Ok(game),
            Some(game) if !game.journal.has_changed_on_disk() => {
                game.checked = Instant::now();
                Ok(game)
            }
            _ => {
                let failure = self.attempts.failed_loads.iter().find(|(failed, _)| *failed == id);
                Err(failure.map_or(Halt::Load(id), |(_, error)| error.clone().into()))
            }
        }
    }

    pub(super) fn wait_for(&self, id: GameId) -> Result<(), Halt> {
        if self.busy.contains_key(&id) { Err(Halt::Wait) } else { Ok(()) }
    }

    pub(super) fn is_being_written(&self, id: GameId) -> bool {
        matches!(self.busy.get(&id), Some(Busy::Writing { .. }))
    }

    pub(super) fn games_being_written(&self) -> HashSet<GameId> {
        self.busy.keys().copied().filter(|&id| self.is_being_written(id)).collect()
    }

    /// For the game's next reply.
    pub(super) fn warn(&mut self, id: GameId, warning: String) {
        self.games.entry(id).and_modify(|game| game.warnings.push(warning));
    }

    pub(crate) fn current(&mut self) -> Result<Option<GameId>, Error> {
        if self.state.is_none() {
            self.read_state()?;
        }
        Ok(self.subscribers.current)
    }

    /// Reads `state.json` the first time, and again if a backup has been put in its place.
    pub(super) fn read_state(&mut self) -> Result<&StateFile, Error> {
        // While a change is being written, a new stamp may be its own.
        let is_replaced = |state: &mut StateFile| self.writes == 0 && state.has_changed_on_disk(&self.folder);
        self.state.take_if(is_replaced);
        let state = match self.state.take() {
            Some(state) => state,
            None => {
                let mut state = StateFile::read(&self.folder)?;
                if let Err(error) = self.migrate(&mut state) {
                    tracing::warn!("{error}");
                }
                self.set_current(state.saved.current);
                state
            }
        };
        Ok(self.state.insert(state))
    }

    /// That `state.json` was damaged, once.
    pub(crate) fn take_warning(&mut self) -> Option<String> {
        self.state.as_mut()?.warning.take()
    }

    pub(super) fn ranking(&mut self, table: Table) -> &Ranking {
        self.tables.refresh_unless_fresh(&self.folder, table, self.fresh_since)
    }

    /// Lets the game be played by a run of `auto`, which takes the place of any other.
    pub(crate) fn start_autoplay(&mut self, id: GameId) -> Result<AutoplayId, Halt> {
        self.autoplays_started += 1;
        let run = AutoplayId(self.autoplays_started);
        self.open(id)?.autoplay = Some(run);
        Ok(run)
    }

    /// Makes sure that the catalog has every game, as far as the stamp of the folder tells.
    pub(super) fn complete_catalog(&mut self) -> Result<(), Halt> {
        self.observe_folder();
        if self.catalog.is_complete { Ok(()) } else { self.rescan() }
    }

    /// Makes sure that every journal has been looked at since the request came. Only this finds one that was
    /// overwritten in place.
    pub(crate) fn rescan(&self) -> Result<(), Halt> {
        if self.catalog.scanned >= Some(self.attempts.began) { Ok(()) } else { Err(Halt::Scan) }
    }

    /// Whether a sync tool may have put a copy of a journal into the folder since this was last asked.
    pub(crate) fn may_have_new_copies(&mut self) -> bool {
        self.observe_folder();
        std::mem::take(&mut self.catalog.may_have_copies)
    }

    pub(super) fn observe_folder(&mut self) {
        if self.writes == 0 {
            self.catalog.observe(Stamp::of_path(&self.folder.games()).ok());
        }
    }

    /// Every game. After [`Store::rescan`], that includes what others have done to the files.
    pub(crate) fn snapshot(&mut self) -> Result<Snapshot, Halt> {
        let current = self.current()?;
        self.complete_catalog()?;
        self.update_catalog();
        // An empty list would say that there are no games.
        if let Some(fault) = self.catalog.unreadable().filter(|_| self.catalog.entries.is_empty()) {
            return Err(fault.clone().into());
        }
        let playing = self.games.values().filter(|game| game.status() == Status::Playing).map(OpenGame::id);
        Ok(Snapshot {
            folder: self.folder.clone(),
            entries: self.catalog.entries.clone(),
            current,
            playing: playing.chain(self.playing_on_disk.iter().copied()).collect(),
            owed_results: self.owed_results.clone(),
            old_utc_offset: self.state.as_ref().and_then(|state| state.saved.old_utc_offset),
            warnings: self.catalog.faults.iter().map(|fault| fault.message.clone()).collect(),
        })
    }

    /// A move leaves the catalog alone, because hardly any is followed by a look at it.
    pub(super) fn update_catalog(&mut self) {
        let is_due = |game: &&OpenGame| game.is_ahead_of_catalog && !self.is_being_written(game.id());
        for id in Vec::from_iter(self.games.values().filter(is_due).map(OpenGame::id)) {
            self.update_entry(id);
        }
    }

    pub(super) fn update_entry(&mut self, id: GameId) {
        let Some(game) = self.games.get_mut(&id) else { return };
        game.is_ahead_of_catalog = false;
        self.catalog.set(id, Some(Entry::new(Some(game.journal.stamp()), game.history())));
        self.unindexed.insert(id);
    }

    /// Takes in a game that has just been read from its file.
    pub(super) fn insert(&mut self, mut game: OpenGame) {
        let id = game.id();
        game.checked = Instant::now();
        if self.playing_on_disk.remove(&id) {
            game.stopwatch = Stopwatch::running_since(game.history().updated_ms);
            game.apply(Transition::Resume);
        }
        self.games.insert(id, game);
        self.update_entry(id);
    }

    /// Drops a game from memory. It is read again when it is next needed.
    pub(super) fn close(&mut self, id: GameId) {
        if self.games.remove(&id).is_some_and(|game| !game.is_paused()) {
            self.playing_on_disk.insert(id);
        }
    }

    /// Closes the idle games that were used longest ago, if too many are open.
    pub(super) fn make_room(&mut self) {
        let size = |game: &OpenGame| game.history().memory_estimate();
        let mut bytes: usize = self.games.values().map(size).sum();
        if self.games.len() <= MAX_OPEN_GAMES && bytes <= MAX_OPEN_BYTES {
            return;
        }
        self.update_catalog();
        let mut needed = self.subscribers.watched_games();
        needed.extend(self.subscribers.current.iter().chain(self.busy.keys()));
        needed.extend(Vec::from_iter(
            needed.iter().filter_map(|id| Some(self.games.get(id)?.rival.as_ref()?.id)),
        ));
        let idle = self.games.values().filter(|game| !needed.contains(&game.id()) && game.autoplay.is_none());
        let mut idle: Vec<_> = idle.map(|game| (game.checked, game.id(), size(game))).collect();
        idle.sort_unstable();
        // A step may need two games at once, a racer and its rival, however large they are.
        idle.truncate(idle.len().saturating_sub(2));
        for (_, id, size) in idle {
            // Making some room to spare keeps the next games from each causing all of this again.
            if self.games.len() <= MAX_OPEN_GAMES / 8 * 7 && bytes <= MAX_OPEN_BYTES / 8 * 7 {
                break;
            }
            self.close(id);
            bytes -= size;
        }
    }
}
