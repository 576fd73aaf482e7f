//! What the module of each game provides.

use super::position::Position;
use super::rng::Rng;
use super::{Event, Move, Options, Table, View};
use crate::Invalid;

/// What is known of a kind of game before one is played.
pub(crate) struct Definition {
    pub(crate) moves: &'static [Move],
    /// The options that it takes, by their names on the command line.
    pub(crate) options: &'static [&'static str],
    /// Whether it moves by itself, at the pace of its option `speed`.
    pub(crate) has_clock: bool,
    pub(crate) open: fn(&Options, Rng) -> Result<Opening, Invalid>,
}

/// A game before its first move.
pub(crate) struct Opening {
    pub(crate) rules: Box<dyn Rules>,
    /// With every default spelled out, so that a later change of default breaks no saved game.
    pub(crate) options: Options,
    pub(crate) table: Option<Table>,
    pub(crate) warnings: Vec<String>,
}

/// A game in progress. [`Game`](super::Game) explains the methods.
pub(crate) trait Rules: Send + Sync {
    fn boxed_clone(&self) -> Box<dyn Rules>;
    fn allows(&self, step: Move) -> bool;
    /// Never called on a game that is over. A blocked move returns false, and neither changes nor emits.
    fn play(&mut self, step: Move, emit: &mut dyn FnMut(Event)) -> bool;
    fn is_over(&self) -> bool;
    fn has_won(&self) -> bool;
    fn score(&self) -> u64;
    fn view(&self) -> View;
    fn fingerprint(&self) -> Vec<u64>;

    fn top_tile(&self) -> Option<u64> {
        None
    }

    fn position(&self) -> Option<Position> {
        None
    }

    fn is_computers_turn(&self) -> bool {
        false
    }

    fn computers_move(&self) -> Option<Move> {
        None
    }

    fn default_move(&self) -> Option<Move> {
        None
    }
}
