//! One game in memory: its journal, and what is true of it only while this daemon runs.

use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;

use tokio::sync::Notify;
use tokio::time::Instant;
use twenty48_shared::MAX_GAP_MS;
use twenty48_shared::games::{Event, Move};
use twenty48_shared::protocol::{GameId, State, Status};

use super::change::Transition;
use super::clock::Clock;
use super::rival::{Racer, Rival};
use super::stopwatch::Stopwatch;
use crate::dates;
use crate::scoring::SharedJournal;
use crate::storage::{History, Journal, Record};

/// The one place that says whether a game is running.
enum Activity {
    Paused,
    /// It is played in turns.
    Playing,
    /// It moves by itself.
    Running(Clock),
}

/// Names one run of `auto`. The run ends when its game has another id, or none.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct AutoplayId(u64);

/// A change that waits for the disk. Until it is done, other requests see the game as it was, or wait.
struct Lock {
    holders: usize,
    state_before: State,
    /// For the notification that is sent when the lock is released.
    events: Vec<Event>,
}

pub(crate) struct Session {
    pub(crate) id: GameId,
    pub(super) journal: SharedJournal,
    activity: RefCell<Activity>,
    stopwatch: Cell<Stopwatch>,
    /// Set in a race, for as long as the rival is there.
    pub(super) rival: RefCell<Option<Rc<Rival>>>,
    autoplay: Cell<Option<AutoplayId>>,
    autoplays_started: Cell<u64>,
    /// What its player has not been told yet.
    warnings: RefCell<Vec<String>>,
    lock: RefCell<Option<Lock>>,
    unlocked: Notify,
}

impl Session {
    pub(super) fn new(journal: Journal) -> Self {
        Self {
            id: journal.history().id,
            journal: Rc::new(RefCell::new(journal)),
            activity: RefCell::new(Activity::Paused),
            stopwatch: Cell::default(),
            rival: RefCell::default(),
            autoplay: Cell::new(None),
            autoplays_started: Cell::new(0),
            warnings: RefCell::default(),
            lock: RefCell::default(),
            unlocked: Notify::new(),
        }
    }

    /// Must be dropped before the game is changed, and before any `await`.
    pub(crate) fn history(&self) -> Ref<'_, History> {
        Ref::map(self.journal.borrow(), Journal::history)
    }

    pub(crate) fn status(&self) -> Status {
        match self.history().stored_status() {
            Status::Paused if !self.is_paused() => Status::Playing,
            status => status,
        }
    }

    pub(crate) fn is_paused(&self) -> bool {
        matches!(*self.activity.borrow(), Activity::Paused)
    }

    pub(crate) fn has_running_clock(&self) -> bool {
        matches!(*self.activity.borrow(), Activity::Running(_))
    }

    /// A game that is over is paused, whatever the transition.
    pub(super) fn apply(&self, transition: Transition) {
        let history = self.history();
        if history.is_over() {
            self.stop_autoplay();
        }
        if history.is_over() || transition == Transition::Pause {
            self.activity.replace(Activity::Paused);
        } else if transition == Transition::Resume && !history.setup().kind().has_clock() {
            self.activity.replace(Activity::Playing);
        }
        if history.rival.is_some() {
            self.stopwatch.set(self.stopwatch.get().set_running(!self.is_paused()));
        }
    }

    /// It is none once its rival has been deleted.
    pub(crate) fn is_race(&self) -> bool {
        self.rival.borrow().is_some()
    }

    /// After a move.
    pub(super) fn reset_stopwatch(&self) {
        self.stopwatch.set(Stopwatch::default());
    }

    /// `None` unless it is a race.
    pub(super) fn with_rival<T>(&self, action: impl FnOnce(&Rival, Racer) -> T) -> Option<T> {
        let rival = self.rival.borrow().clone()?;
        Some(action(&rival, Racer { history: &self.history(), idle_ms: self.stopwatch.get().ms() }))
    }

    /// In a race, the record to put before a move whose time is not that between the journal's time stamps.
    pub(super) fn time_correction(&self) -> Option<Record> {
        const TOLERANCE_MS: u64 = 50;
        let (history, took) = (self.history(), self.stopwatch.get().ms());
        history.rival?;
        let gap = history.gap_until(dates::now_ms()).filter(|&gap| gap <= MAX_GAP_MS);
        gap.is_none_or(|gap| gap.abs_diff(took) > TOLERANCE_MS).then_some(Record::Took(took))
    }

    /// A clock that runs already keeps its turns, and only loses its countdown. Returns when the next step is due, if
    /// that has changed.
    pub(super) fn run_clock(&self, new: Clock) -> Option<Instant> {
        let due = new.next_step;
        match &mut *self.activity.borrow_mut() {
            Activity::Running(clock) if clock.next_step <= due => return None,
            Activity::Running(clock) => clock.next_step = due,
            activity => *activity = Activity::Running(new),
        }
        Some(due)
    }

    /// `None` if the game has no running clock.
    pub(super) fn with_clock<T>(&self, action: impl FnOnce(&mut Clock) -> T) -> Option<T> {
        if let Activity::Running(clock) = &mut *self.activity.borrow_mut() {
            Some(action(clock))
        } else {
            None
        }
    }

    /// Returns how many turns were queued, or `None` if the game has no running clock.
    pub(crate) fn queue_turns(&self, turns: &[Move]) -> Option<usize> {
        self.with_clock(|clock| clock.queue(self.history().game(), turns))
    }

    pub(crate) fn start_autoplay(&self) -> AutoplayId {
        let id = AutoplayId(self.autoplays_started.replace(self.autoplays_started.get() + 1));
        self.autoplay.set(Some(id));
        id
    }

    pub(crate) fn autoplay(&self) -> Option<AutoplayId> {
        self.autoplay.get()
    }

    /// Returns whether `auto` was playing.
    pub(super) fn stop_autoplay(&self) -> bool {
        self.autoplay.take().is_some()
    }

    pub(crate) fn warn(&self, warnings: impl IntoIterator<Item = String>) {
        self.warnings.borrow_mut().extend(warnings);
    }

    pub(crate) fn warnings(&self) -> Vec<String> {
        self.warnings.borrow().clone()
    }

    pub(crate) fn take_warnings(&self) -> Vec<String> {
        self.warnings.take()
    }

    pub(super) fn is_locked(&self) -> bool {
        self.lock.borrow().is_some()
    }

    pub(super) fn state_before_lock(&self) -> Option<State> {
        self.lock.borrow().as_ref().map(|lock| lock.state_before.clone())
    }

    /// Whoever holds the lock may take it again.
    pub(super) fn lock(&self, state_before: State) {
        self.lock
            .borrow_mut()
            .get_or_insert(Lock { holders: 0, state_before, events: Vec::new() })
            .holders += 1;
    }

    /// Keeps the events for the release of the lock. Gives them back if there is no lock.
    pub(super) fn defer_events(&self, events: Vec<Event>) -> Option<Vec<Event>> {
        let mut lock = self.lock.borrow_mut();
        let Some(lock) = lock.as_mut() else { return Some(events) };
        lock.events.extend(events);
        None
    }

    /// Returns the deferred events once the last holder has let go.
    pub(super) fn unlock(&self) -> Option<Vec<Event>> {
        let released = self.lock.borrow_mut().take_if(|lock| {
            lock.holders -= 1;
            lock.holders == 0
        })?;
        self.unlocked.notify_waiters();
        Some(released.events)
    }

    pub(super) async fn wait_until_unlocked(&self) {
        while self.is_locked() {
            self.unlocked.notified().await;
        }
    }
}
