//! The review of a game. The coach rates every move, and rollouts then find where the chance fell, and why.

mod check;
mod curve;
mod entries;
mod findings;
mod methods;
mod passes;
mod rated_move;
mod work_queue;

pub(crate) use self::methods::{cached_or_new, review, review_export};
