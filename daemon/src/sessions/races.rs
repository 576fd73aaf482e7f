//! The races in memory, whose subscribers are told of each move of the rival too.

use std::cell::RefCell;
use std::rc::{Rc, Weak};
use std::time::Duration;

use tokio::sync::Notify;
use twenty48_shared::protocol::GameId;

use super::rival::Rival;
use super::session::Session;

/// A fast rival makes several moves in one notification.
const SHORTEST_WAIT: Duration = Duration::from_millis(15);

#[derive(Default)]
pub(super) struct Races {
    racers: RefCell<Vec<Weak<Session>>>,
    changed: Notify,
}

impl Races {
    pub(super) fn add(&self, racer: &Rc<Session>, rival: Rival) {
        racer.rival.replace(Some(Rc::new(rival)));
        let mut racers = self.racers.borrow_mut();
        racers.retain(|other| other.strong_count() > 0 && !std::ptr::eq(other.as_ptr(), &**racer));
        racers.push(Rc::downgrade(racer));
    }

    /// The games that race this one.
    pub(super) fn against(&self, rival: GameId) -> Vec<Rc<Session>> {
        self.all(|racer| racer.history().rival.is_some_and(|link| link.id == rival))
    }

    /// Whether somebody was playing the rival when this race against it began.
    pub(super) fn is_live_race(&self, racer: GameId, rival: GameId) -> bool {
        let is_live = |session: &Rc<Session>| session.history().rival.is_some_and(|link| link.live);
        self.against(rival).iter().any(|session| session.id == racer && is_live(session))
    }

    /// To be called when a race's clock or subscribers may have changed.
    pub(super) fn reschedule(&self) {
        self.changed.notify_one();
    }

    /// Moves the recorded rivals of the races that are watched. It never returns, and has no timer while none runs.
    pub(super) async fn run(&self, is_watched: impl Fn(GameId) -> bool, publish: impl Fn(&Session)) {
        loop {
            let next_move = |racer: Rc<Session>| {
                if racer.with_rival(|rival, racer| rival.take_has_moved(racer))? {
                    publish(&racer);
                }
                racer.with_rival(|rival, racer| rival.next_move(racer))?.filter(|_| !racer.is_paused())
            };
            match self.all(|racer| is_watched(racer.id)).into_iter().filter_map(next_move).min() {
                Some(wait) => {
                    drop(tokio::time::timeout(wait.max(SHORTEST_WAIT), self.changed.notified()).await)
                }
                None => self.changed.notified().await,
            }
        }
    }

    fn all(&self, is_wanted: impl Fn(&Session) -> bool) -> Vec<Rc<Session>> {
        self.racers.borrow().iter().filter_map(Weak::upgrade).filter(|racer| is_wanted(racer)).collect()
    }
}
