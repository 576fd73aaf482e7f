//! Who hears of which game, and the notifications that wait for each connection.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, VecDeque};
use std::rc::Rc;

use serde::Serialize;
use tokio::sync::Notify;
use twenty48_shared::protocol::{Deleted, GameId, Notification, Update};

/// Past this, a subscriber counts as slow, and gets only the latest state of each game.
const MAX_BYTES: usize = 64 << 10;
/// A subscriber that follows the current game could otherwise collect a message for every game there is.
const MAX_GAMES: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// It shows the game to a player. Snake runs only while one does.
    FrontEnd,
    Observer,
}

struct Subscription {
    outbox: Rc<Outbox>,
    /// `None` follows the current game.
    game: Option<GameId>,
    role: Role,
}

#[derive(Default)]
pub(super) struct Subscribers {
    all: Vec<Subscription>,
    /// The current game, as clients know it.
    pub(super) current: Option<GameId>,
}

impl Subscribers {
    /// Takes the place of that connection's subscription to the same game, if it has one.
    pub(super) fn add(&mut self, outbox: &Rc<Outbox>, game: Option<GameId>, role: Role) {
        self.all.retain(|old| !(Rc::ptr_eq(&old.outbox, outbox) && old.game == game));
        self.all.push(Subscription { outbox: outbox.clone(), game, role });
    }

    /// Ends a connection's subscriptions. Returns the games that it showed as a front end.
    pub(super) fn remove(&mut self, outbox: &Rc<Outbox>) -> Vec<GameId> {
        let ended = self.all.extract_if(.., |old| Rc::ptr_eq(&old.outbox, outbox));
        ended.filter(|old| old.role == Role::FrontEnd).filter_map(|old| old.game.or(self.current)).collect()
    }

    pub(super) fn includes(&self, outbox: &Rc<Outbox>) -> bool {
        self.all.iter().any(|subscription| Rc::ptr_eq(&subscription.outbox, outbox))
    }

    pub(super) fn watched_games(&self) -> BTreeSet<GameId> {
        self.all.iter().filter_map(|subscription| subscription.game.or(self.current)).collect()
    }

    pub(super) fn has_front_end(&self, id: GameId) -> bool {
        self.of(id).any(|subscription| subscription.role == Role::FrontEnd)
    }

    pub(super) fn send_state(&self, update: Update) {
        self.send(update.state.id, &Notification::State(Box::new(update)));
    }

    /// Also ends the subscriptions to that game.
    pub(super) fn send_deletion(&mut self, deleted: &Deleted) {
        if self.of(deleted.id).next().is_some() {
            self.send(deleted.id, &Notification::Deleted(deleted.clone()));
            self.all.retain(|subscription| subscription.game != Some(deleted.id));
        }
    }

    /// Makes the front ends that follow the current game stay with that of `update`, if they show it, and tells them so.
    /// Returns whether it has any front end. Those of `except` are left out.
    pub(super) fn pin_front_ends(&mut self, update: Update, except: &Rc<Outbox>) -> bool {
        let id = update.state.id;
        let message = Message::new(id, &Notification::State(Box::new(Update { pinned: true, ..update })));
        let shows_it = |one: &Subscription| {
            one.role == Role::FrontEnd
                && one.game.or(self.current) == Some(id)
                && !Rc::ptr_eq(&one.outbox, except)
        };
        for follower in self.all.iter_mut().filter(|one| one.game.is_none() && shows_it(one)) {
            follower.game = Some(id);
            follower.outbox.post(&message);
        }
        self.all.iter().any(shows_it)
    }

    /// Moves the subscribers of a restarted game to the new one.
    pub(super) fn transfer(&mut self, old: GameId, new: GameId) {
        self.all.iter_mut().filter(|one| one.game == Some(old)).for_each(|one| one.game = Some(new));
    }

    fn of(&self, id: GameId) -> impl Iterator<Item = &Subscription> {
        self.all.iter().filter(move |subscription| subscription.game.or(self.current) == Some(id))
    }

    /// The notification is serialised once, however many get it.
    fn send(&self, id: GameId, notification: &Notification) {
        let message = Message::new(id, notification);
        self.of(id).for_each(|subscription| subscription.outbox.post(&message));
    }
}

/// A notification as its line, shared by all who get it.
#[derive(Clone)]
struct Message {
    game: GameId,
    line: Rc<[u8]>,
}

impl Message {
    fn new(game: GameId, notification: &Notification) -> Self {
        let mut line = Vec::with_capacity(1024);
        write_notification(&mut line, notification);
        Self { game, line: line.into() }
    }
}

/// Posting never blocks, and the queue never grows large.
#[derive(Default)]
pub(crate) struct Outbox {
    messages: RefCell<VecDeque<Message>>,
    bytes: Cell<usize>,
    changed: Notify,
}

impl Outbox {
    fn post(&self, message: &Message) {
        let mut messages = self.messages.borrow_mut();
        // A connection may watch one game twice: by its name, and as the current one.
        if messages.back().is_some_and(|last| Rc::ptr_eq(&last.line, &message.line)) {
            return;
        }
        if self.bytes.get() > MAX_BYTES {
            messages.retain(|old| old.game != message.game);
            let excess = messages.len().saturating_sub(MAX_GAMES);
            messages.drain(..excess);
            self.bytes.set(messages.iter().map(|old| old.line.len()).sum());
        }
        self.bytes.set(self.bytes.get() + message.line.len());
        messages.push_back(message.clone());
        self.changed.notify_one();
    }

    pub(crate) fn drain_into(&self, out: &mut Vec<u8>) {
        self.bytes.set(0);
        self.messages.borrow_mut().drain(..).for_each(|message| out.extend_from_slice(&message.line));
    }

    /// Waits until there is a message.
    pub(crate) async fn ready(&self) {
        while self.messages.borrow().is_empty() {
            self.changed.notified().await;
        }
    }
}

/// Appends a notification's line.
pub(crate) fn write_notification(out: &mut Vec<u8>, notification: &Notification) {
    #[derive(Serialize)]
    struct Envelope<'a> {
        jsonrpc: &'static str,
        #[serde(flatten)]
        notification: &'a Notification,
    }

    let _ = serde_json::to_writer(&mut *out, &Envelope { jsonrpc: "2.0", notification });
    out.push(b'\n');
}
