//! The review of a game. The coach rates every move, and rollouts then check those that lost the most.

mod findings;
mod methods;
mod mistakes;
mod rated_move;
mod work_queue;

pub(crate) use self::methods::{cached_or_new, review, review_export};
