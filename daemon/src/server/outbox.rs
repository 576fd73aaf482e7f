//! The notifications that wait for one connection. Posting never blocks, and the queue never grows large.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use tokio::sync::Notify;
use twenty48_shared::protocol::{GameId, Notification, Reason};

use super::rpc;

/// Past this, a subscriber counts as slow, and gets only the latest state of each game.
const MAX_BYTES: usize = 64 << 10;
/// A subscriber that follows the current game could otherwise collect a letter for every game there is.
const MAX_GAMES: usize = 256;

/// A notification as its line, shared by all who get it.
#[derive(Clone)]
pub(crate) struct Letter {
    game: GameId,
    line: Rc<[u8]>,
}

impl Letter {
    pub(crate) fn about(game: GameId, notification: &Notification) -> Self {
        let mut line = Vec::with_capacity(1024);
        rpc::write_notification(&mut line, notification);
        Self { game, line: line.into() }
    }
}

#[derive(Default)]
pub(crate) struct Outbox {
    letters: RefCell<VecDeque<Letter>>,
    bytes: Cell<usize>,
    closing: Cell<Option<Reason>>,
    changed: Notify,
}

impl Outbox {
    pub(crate) fn post(&self, letter: &Letter) {
        let mut letters = self.letters.borrow_mut();
        // A connection may watch one game twice: by its name, and as the current one.
        if letters.back().is_some_and(|last| Rc::ptr_eq(&last.line, &letter.line)) {
            return;
        }
        if self.bytes.get() > MAX_BYTES {
            letters.retain(|old| old.game != letter.game);
            let excess = letters.len().saturating_sub(MAX_GAMES);
            letters.drain(..excess);
            self.bytes.set(letters.iter().map(|old| old.line.len()).sum());
        }
        self.bytes.set(self.bytes.get() + letter.line.len());
        letters.push_back(letter.clone());
        self.changed.notify_one();
    }

    pub(super) fn drain_into(&self, out: &mut Vec<u8>) {
        self.bytes.set(0);
        self.letters.borrow_mut().drain(..).for_each(|letter| out.extend_from_slice(&letter.line));
    }

    pub(super) fn close(&self, reason: Reason) {
        self.closing.set(Some(reason));
        self.changed.notify_one();
    }

    pub(super) fn closing(&self) -> Option<Reason> {
        self.closing.get()
    }

    /// Waits until there is a letter, or the daemon is closing.
    pub(super) async fn ready(&self) {
        while self.letters.borrow().is_empty() && self.closing().is_none() {
            self.changed.notified().await;
        }
    }
}
