//! The review of a game. The coach rates every move, and then looks closely at those that lost the most.

mod accuracy;
mod findings;
mod luck;
mod mistakes;
mod rated_move;
mod run;
mod work_queue;

pub(crate) use self::run::review;
