//! The list of subscriptions. Where a method takes `current`, that is the current game.

use std::cell::RefCell;
use std::rc::Rc;

use twenty48_shared::protocol::{Deleted, GameId, Notification, Update};

use super::outbox::{Message, Outbox};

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

impl Subscription {
    fn is_for(&self, id: GameId, current: Option<GameId>) -> bool {
        self.game.or(current) == Some(id)
    }
}

#[derive(Default)]
pub(crate) struct Subscribers(RefCell<Vec<Subscription>>);

impl Subscribers {
    /// Takes the place of that connection's subscription to the same game, if it has one.
    pub(crate) fn add(&self, outbox: &Rc<Outbox>, game: Option<GameId>, role: Role) {
        let mut all = self.0.borrow_mut();
        all.retain(|old| !(Rc::ptr_eq(&old.outbox, outbox) && old.game == game));
        all.push(Subscription { outbox: outbox.clone(), game, role });
    }

    /// Ends a connection's subscriptions. Returns the games that it showed as a front end.
    pub(crate) fn remove(&self, outbox: &Rc<Outbox>, current: Option<GameId>) -> Vec<GameId> {
        let mut all = self.0.borrow_mut();
        let ended = all.extract_if(.., |old| Rc::ptr_eq(&old.outbox, outbox));
        ended.filter(|old| old.role == Role::FrontEnd).filter_map(|old| old.game.or(current)).collect()
    }

    pub(crate) fn includes(&self, outbox: &Rc<Outbox>) -> bool {
        self.0.borrow().iter().any(|subscription| Rc::ptr_eq(&subscription.outbox, outbox))
    }

    pub(crate) fn is_watched(&self, id: GameId, current: Option<GameId>) -> bool {
        self.0.borrow().iter().any(|subscription| subscription.is_for(id, current))
    }

    pub(crate) fn has_front_end(&self, id: GameId, current: Option<GameId>) -> bool {
        self.0
            .borrow()
            .iter()
            .any(|subscription| subscription.role == Role::FrontEnd && subscription.is_for(id, current))
    }

    pub(crate) fn send_state(&self, update: Update, current: Option<GameId>) {
        self.send(update.state.id, &Notification::State(Box::new(update)), current);
    }

    /// Also ends the subscriptions to that game.
    pub(crate) fn send_deletion(&self, deleted: &Deleted, current: Option<GameId>) {
        self.send(deleted.id, &Notification::Deleted(deleted.clone()), current);
        self.0.borrow_mut().retain(|subscription| subscription.game != Some(deleted.id));
    }

    /// Makes the front ends that follow the current game stay with that of `update`, if they show it, and tells them so.
    /// Returns whether it has any front end. Those of `except` are left out.
    pub(crate) fn pin_front_ends(
        &self,
        mut update: Update,
        except: &Rc<Outbox>,
        current: Option<GameId>,
    ) -> bool {
        let id = update.state.id;
        update.pinned = true;
        let (message, mut all) =
            (Message::about(id, &Notification::State(Box::new(update))), self.0.borrow_mut());
        let shows_it = |one: &Subscription| {
            one.role == Role::FrontEnd && one.is_for(id, current) && !Rc::ptr_eq(&one.outbox, except)
        };
        for follower in all.iter_mut().filter(|one| one.game.is_none() && shows_it(one)) {
            follower.game = Some(id);
            follower.outbox.post(&message);
        }
        all.iter().any(shows_it)
    }

    /// Moves the subscribers of a restarted game to the new one.
    pub(crate) fn transfer(&self, old: GameId, new: GameId) {
        for subscription in
            self.0.borrow_mut().iter_mut().filter(|subscription| subscription.game == Some(old))
        {
            subscription.game = Some(new);
        }
    }

    /// The notification is serialised once, however many get it.
    fn send(&self, id: GameId, notification: &Notification, current: Option<GameId>) {
        let message = Message::about(id, notification);
        for subscription in self.0.borrow().iter().filter(|subscription| subscription.is_for(id, current)) {
            subscription.outbox.post(&message);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_follower_hears_of_the_current_game_and_a_pinned_one_of_its_own_and_its_successor() {
        let [first, second, third] = [1, 2, 3].map(|id| GameId::try_from(id).unwrap());
        let (subscribers, follower, pinned) = (Subscribers::default(), Rc::default(), Rc::default());
        subscribers.add(&follower, None, Role::FrontEnd);
        subscribers.add(&pinned, Some(first), Role::Observer);
        subscribers.transfer(first, third);
        assert!(
            subscribers.has_front_end(second, Some(second))
                && !subscribers.has_front_end(third, Some(second))
        );
        assert!(!subscribers.is_watched(first, Some(second)));

        subscribers.send_deletion(&Deleted { id: third, name: "lunch".parse().unwrap() }, Some(second));
        let has_mail = |outbox: &Outbox| {
            let mut bytes = Vec::new();
            outbox.drain_into(&mut bytes);
            !bytes.is_empty()
        };
        assert!(has_mail(&pinned) && !has_mail(&follower) && !subscribers.includes(&pinned));
        assert_eq!(subscribers.remove(&follower, Some(second)), [second]);
    }
}
