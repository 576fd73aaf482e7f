//! Opening a game, and changing it. Every change goes through [`Sessions::commit`].

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Notify, watch};
use twenty48_shared::games::Event;
use twenty48_shared::protocol::{Counts, Deleted, Error, GameId, GameReply, Update};

use super::cache::Cache;
use super::change::{Change, Transition};
use super::client_state;
use super::races::Races;
use super::rival::Rival;
use super::session::Session;
use super::syncer::Syncer;
use crate::memory_budget::IDLE_GAMES_BYTES;
use crate::progress::ProgressReporter;
use crate::scoring::{Rankings, ScoreKeeper};
use crate::storage::{Journal, KnownGame, Record, Storage};
use crate::subscribers::{Outbox, Subscribers};
use crate::tasks::{on_worker_thread, to_completion};

/// When no game has been loaded for this long, only so many stay in memory.
const TRIM_AFTER: Duration = Duration::from_secs(60);
const GAMES_KEPT_AT_REST: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    /// Does not wait for a change that is under way, and sees the game as it was before that.
    Read,
    /// The game may be changed until the caller's next `await`.
    Write,
}

type Loaded = Result<Rc<Session>, Error>;

pub(crate) struct Sessions {
    storage: Arc<Storage>,
    pub(crate) subscribers: Subscribers,
    pub(crate) keeper: ScoreKeeper,
    pub(crate) rankings: Rankings,
    cache: RefCell<Cache>,
    cache_has_grown: Notify,
    /// The loads that are under way. All who need a game wait for the same one.
    loading: RefCell<HashMap<GameId, watch::Receiver<Option<Loaded>>>>,
    syncer: Syncer,
    races: Races,
    current: Cell<Option<GameId>>,
}

/// Keeps other requests from changing a game while a change waits for the disk. Subscribers hear of it afterwards.
pub(crate) struct GameLock {
    sessions: Rc<Sessions>,
    session: Rc<Session>,
}

impl Drop for GameLock {
    fn drop(&mut self) {
        if let Some(events) = self.session.unlock() {
            self.sessions.publish(&self.session, events);
        }
    }
}

impl Sessions {
    pub(crate) fn new(storage: Arc<Storage>, keeper: ScoreKeeper) -> Rc<Self> {
        Rc::new(Self {
            subscribers: Subscribers::default(),
            keeper,
            rankings: Rankings::new(storage.clone()),
            cache: RefCell::default(),
            cache_has_grown: Notify::new(),
            loading: RefCell::default(),
            syncer: Syncer::new(storage.clone()),
            races: Races::default(),
            current: Cell::new(None),
            storage,
        })
    }

    /// The game, read from its file if it is not in memory or if somebody else has changed that file.
    pub(crate) async fn open(
        self: &Rc<Self>,
        id: GameId,
        access: Access,
        progress: &ProgressReporter,
    ) -> Loaded {
        let (mut has_read_highscores, mut has_sought_rival) = (false, false);
        loop {
            let cached = self.cache.borrow_mut().get(id);
            let is_usable = |session: &Rc<Session>| {
                session.is_locked() || !session.journal.borrow().has_changed_on_disk()
            };
            let session = match cached.filter(is_usable) {
                Some(session) => session,
                None => self.load(id, progress).await?,
            };
            let is_fresh = |table| {
                has_read_highscores || (access == Access::Write && self.rankings.is_just_confirmed(table))
            };
            let table = session.history().table().filter(|&table| !is_fresh(table));
            if access == Access::Write && session.is_locked() {
                session.wait_until_unlocked().await;
            } else if !has_sought_rival && session.history().rival.is_some() && !session.is_race() {
                self.link_rival(&session).await;
                has_sought_rival = true;
            } else if let Some(table) = table.filter(|&table| !self.rankings.refresh_if_quick(table)) {
                self.rankings.refresh(table).await;
                has_read_highscores = true;
            } else {
                return Ok(session);
            }
        }
    }

    /// Writes the change, applies it, and tells the subscribers. If the write fails, the game is as it was.
    pub(crate) fn commit(
        &self,
        session: &Session,
        Change { mut records, events, transition }: Change,
    ) -> Result<(), Error> {
        if !records.is_empty() {
            let table_before = session.history().table();
            let moves = records
                .iter()
                .any(|record| matches!(record, Record::Move(_) | Record::Undo(_) | Record::Redo(_)));
            if moves && let Some(correction) = session.time_correction() {
                records.insert(0, correction);
            }
            session.journal.borrow_mut().commit(records)?;
            if moves {
                session.reset_stopwatch();
            }
            self.syncer.note_write(session.id);
            self.cache.borrow_mut().note_write(session.id);
            if let Some(table) = session.history().table().filter(|&table| Some(table) != table_before) {
                self.rankings.refresh_if_quick(table);
            }
        }
        session.apply(transition);
        self.publish(session, events);
        Ok(())
    }

    /// Commits a change that ends the game, and has the score keeper record it. Once the change is written the game
    /// has ended, even if its score must wait.
    pub(crate) async fn commit_ending(
        self: &Rc<Self>,
        session: &Rc<Session>,
        change: Change,
    ) -> Result<(), Error> {
        let lock = self.lock(session);
        to_completion(async move {
            let GameLock { sessions, session } = &lock;
            if session.history().table().is_some() {
                sessions.keeper.expect_score(session.id).await?;
            }
            sessions.commit(session, change)?;
            sessions.syncer.forget(session.id);
            if let Err(error) = sessions.record_score(session).await {
                tracing::warn!("game {}: {error}", session.id);
                session.warn([format!("{error}; the score will be recorded as soon as that works")]);
            }
            Ok(())
        })
        .await
    }

    /// The caller holds the game's lock.
    pub(super) async fn record_score(&self, session: &Session) -> Result<(), Error> {
        let (outcome, table) = (self.keeper.record(&session.journal).await, session.history().table());
        if let Some(table) = table {
            self.rankings.refresh(table).await;
        }
        outcome
    }

    pub(crate) fn lock(self: &Rc<Self>, session: &Rc<Session>) -> GameLock {
        session.lock(client_state::state(session, &self.rankings));
        GameLock { sessions: self.clone(), session: session.clone() }
    }

    /// Pauses a game that no front end shows.
    pub(crate) fn pause_unless_shown(&self, id: GameId) {
        let session =
            self.cache.borrow_mut().get(id).filter(|session| !session.is_paused() && !self.has_front_end(id));
        if let Some(session) = session {
            // Nothing is written, so nothing can fail.
            let _ = self.commit(&session, Transition::Pause.into());
        }
    }

    pub(crate) fn stop_autoplay(&self, session: &Session) {
        if session.stop_autoplay() {
            self.publish(session, Vec::new());
        }
    }

    pub(crate) fn reply(&self, session: &Session, counts: Counts) -> GameReply {
        client_state::reply(session, &self.rankings, counts)
    }

    /// For a subscriber that has just come.
    pub(crate) fn update(&self, session: &Session) -> Update {
        if session.history().rival.is_some() {
            self.races.reschedule();
        }
        client_state::update(session, &self.rankings, Vec::new())
    }

    pub(crate) fn current(&self) -> Option<GameId> {
        self.current.get()
    }

    pub(crate) fn is_watched(&self, id: GameId) -> bool {
        self.subscribers.is_watched(id, self.current())
    }

    /// Makes the front ends that show a game stay with it, but for those of `except`. Returns whether there are any.
    pub(crate) fn pin_front_ends(&self, session: &Session, except: &Rc<Outbox>) -> bool {
        self.subscribers.pin_front_ends(self.update(session), except, self.current())
    }

    /// Whether the game is in memory, or has a score that waits to be recorded.
    pub(crate) fn is_in_use(&self, id: GameId) -> bool {
        self.cache.borrow_mut().get(id).is_some() || self.keeper.is_queued(id)
    }

    pub(crate) fn has_front_end(&self, id: GameId) -> bool {
        self.subscribers.has_front_end(id, self.current())
    }

    /// Follows a change of `state.json`. The game that was current is paused, unless a front end stays with it or it is
    /// being raced.
    pub(crate) fn set_current(&self, id: Option<GameId>) {
        if let Some(before) = self.current.replace(id).filter(|&before| Some(before) != id)
            && !id.is_some_and(|id| self.races.is_live_race(id, before))
        {
            self.pause_unless_shown(before);
        }
    }

    /// Takes in a game that has just been stored.
    pub(super) async fn insert(self: &Rc<Self>, journal: Journal) -> Rc<Session> {
        let session = self.cache.borrow_mut().insert(journal, None);
        self.link_rival(&session).await;
        self.evict(usize::MAX);
        let table = session.history().table();
        if let Some(table) = table {
            self.rankings.refresh(table).await;
        }
        session
    }

    /// Forgets a game whose file is gone, and tells its subscribers.
    pub(super) fn remove(&self, deleted: &Deleted) {
        self.cache.borrow_mut().remove(deleted.id);
        self.subscribers.send_deletion(deleted, self.current());
        self.current.set(self.current().filter(|&current| current != deleted.id));
        for racer in self.races.against(deleted.id) {
            racer.rival.take();
            self.tell_subscribers(&racer, Vec::new());
        }
    }

    /// For a scan of all games.
    pub(super) fn known_games(&self) -> (Vec<KnownGame>, HashSet<GameId>) {
        let cache = self.cache.borrow();
        (cache.known_games(), cache.playing())
    }

    /// Syncs the journals, moves recorded rivals, and gives back the memory of a busy spell. It never returns.
    pub(crate) async fn run_background_work(&self) {
        let trim = async {
            loop {
                self.cache_has_grown.notified().await;
                while tokio::time::timeout(TRIM_AFTER, self.cache_has_grown.notified()).await.is_ok() {}
                self.evict(GAMES_KEPT_AT_REST);
                crate::platform::release_memory();
            }
        };
        let races =
            self.races.run(|id| self.is_watched(id), |racer| self.tell_subscribers(racer, Vec::new()));
        tokio::join!(self.syncer.run(), trim, races);
    }

    /// Leaves everything on disk, for the next daemon.
    pub(crate) async fn close(&self) {
        self.storage.index.append(&self.cache.borrow().index_entries());
        self.sync_journals().await;
    }

    pub(super) async fn sync_journals(&self) {
        self.syncer.sync_now().await;
    }

    /// Without its rival, a race is an ordinary game.
    async fn link_rival(self: &Rc<Self>, racer: &Rc<Session>) {
        let Some(link) = racer.history().rival.filter(|link| link.id != racer.id) else { return };
        let cached = self.cache.borrow_mut().get(link.id);
        let rival = match cached {
            Some(rival) => Ok(rival),
            None => self.load(link.id, &ProgressReporter::default()).await,
        };
        let Some(rival) = rival.ok().filter(|rival| rival.history().started_ms == link.started_ms) else {
            return;
        };
        let linked = Rival::load(self.storage.clone(), rival.journal.clone()).await;
        if self.cache.borrow().contains(&rival) {
            self.races.add(racer, linked);
        }
    }

    /// Tells those who watch the game, and those who race it.
    fn publish(&self, session: &Session, events: Vec<Event>) {
        self.tell_subscribers(session, events);
        if session.history().rival.is_some() {
            self.races.reschedule();
        }
        for racer in self.races.against(session.id) {
            self.tell_subscribers(&racer, Vec::new());
        }
    }

    fn tell_subscribers(&self, session: &Session, events: Vec<Event>) {
        // The state below has the rival's latest move, so that need not be told again.
        session.with_rival(|rival, racer| rival.take_has_moved(racer));
        if self.is_watched(session.id)
            && self.cache.borrow().contains(session)
            && let Some(events) = session.defer_events(events)
        {
            self.subscribers
                .send_state(client_state::update(session, &self.rankings, events), self.current());
        }
    }

    async fn load(self: &Rc<Self>, id: GameId, progress: &ProgressReporter) -> Loaded {
        let start = || {
            let ((sender, receiver), sessions, progress) =
                (watch::channel(None), self.clone(), progress.clone());
            tokio::task::spawn_local(async move {
                let storage = sessions.storage.clone();
                let read = on_worker_thread(move || storage.games.load(id, &progress)).await;
                sessions.loading.borrow_mut().remove(&id);
                sender.send_replace(Some(sessions.take_loaded(id, read)));
            });
            receiver
        };
        let mut receiver = self.loading.borrow_mut().entry(id).or_insert_with(start).clone();
        let loaded = receiver.wait_for(Option::is_some).await.ok().and_then(|loaded| loaded.clone());
        loaded.unwrap_or_else(|| Err(Error::no_such_game(&id.into())))
    }

    fn take_loaded(&self, id: GameId, read: Result<(Journal, Option<String>), Error>) -> Loaded {
        let (journal, damage) = read.inspect_err(|_| self.cache.borrow_mut().remove(id))?;
        damage.iter().for_each(|warning| tracing::warn!("{warning}"));
        let cached = self.cache.borrow_mut().get(id);
        let Some(session) = cached else {
            let stamp = journal.stamp();
            let session = self.cache.borrow_mut().insert(journal, Some(stamp));
            session.warn(damage);
            self.evict(usize::MAX);
            return Ok(session);
        };
        let old = session.journal.replace(journal);
        if damage.is_some() || !session.journal.borrow().has_same_records(&old) {
            let name = &old.history().name;
            let replaced = format!("the file of {name} was replaced, so the game is now as that file has it");
            session.warn([damage.unwrap_or(replaced)]);
            session.stop_autoplay();
            // A running Snake runs on, because a turn that arrives after a pause would count as assistance.
            let is_same_kind = session.history().setup().kind() == old.history().setup().kind();
            self.commit(&session, if is_same_kind { Transition::None } else { Transition::Pause }.into())?;
        }
        Ok(session)
    }

    fn evict(&self, max_games: usize) {
        let is_needed = |id| self.current() == Some(id) || self.is_watched(id);
        let evicted = self.cache.borrow_mut().evict(max_games, IDLE_GAMES_BYTES, is_needed);
        if self.cache.borrow().len() > GAMES_KEPT_AT_REST && max_games > GAMES_KEPT_AT_REST {
            self.cache_has_grown.notify_one();
        }
        if !evicted.is_empty() {
            let storage = self.storage.clone();
            tokio::task::spawn_blocking(move || storage.index.append(&evicted));
        }
    }
}
