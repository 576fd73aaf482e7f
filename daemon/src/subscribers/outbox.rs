//! The notifications that wait for one connection. Posting never blocks, and the queue never grows large.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use serde::Serialize;
use tokio::sync::Notify;
use twenty48_shared::protocol::{GameId, Notification};

/// Past this, a subscriber counts as slow, and gets only the latest state of each game.
const MAX_BYTES: usize = 64 << 10;
/// A subscriber that follows the current game could otherwise collect a message for every game there is.
const MAX_GAMES: usize = 256;

/// A notification as its line, shared by all who get it.
#[derive(Clone)]
pub(super) struct Message {
    game: GameId,
    line: Rc<[u8]>,
}

impl Message {
    pub(super) fn about(game: GameId, notification: &Notification) -> Self {
        let mut line = Vec::with_capacity(1024);
        write_notification(&mut line, notification);
        Self { game, line: line.into() }
    }
}

#[derive(Default)]
pub(crate) struct Outbox {
    messages: RefCell<VecDeque<Message>>,
    bytes: Cell<usize>,
    changed: Notify,
}

impl Outbox {
    pub(super) fn post(&self, message: &Message) {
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
