//! A game in progress, of any kind.

use super::position::Position;
use super::rules::Rules;
use super::{Event, Kind, Move, View};

/// A game of any kind, at one moment.
pub struct Game {
    kind: Kind,
    rules: Box<dyn Rules>,
}

impl Game {
    pub(super) fn new(kind: Kind, rules: Box<dyn Rules>) -> Self {
        Self { kind, rules }
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Plays a move. Returns false, and changes nothing, if it is blocked or the game is over.
    pub fn play(&mut self, step: Move) -> bool {
        !self.is_over() && self.rules.play(step, &mut |_| {})
    }

    /// Like [`Game::play`], and appends what happened to `events`.
    pub fn play_into(&mut self, step: Move, events: &mut Vec<Event>) -> bool {
        !self.is_over() && self.rules.play(step, &mut |event| events.push(event))
    }

    /// The board after a move and before its new tile. `None` if the move is blocked, and in a game without tiles.
    pub fn view_after(&self, step: Move) -> Option<View> {
        let mut game = self.clone();
        let mut events = Vec::new();
        game.play_into(step, &mut events);
        game.view().with_tile(events.iter().find_map(Event::new_tile)?, 0)
    }

    /// Every move that is not blocked, fatal ones too.
    pub fn legal(&self) -> Vec<Move> {
        if self.is_over() {
            return Vec::new();
        }
        self.kind.moves().iter().copied().filter(|&step| self.rules.allows(step)).collect()
    }

    pub fn is_over(&self) -> bool {
        self.rules.is_over()
    }

    /// Whether a winning move has been made.
    pub fn has_won(&self) -> bool {
        self.rules.has_won()
    }

    /// Whether the computer opponent has won. [`Game::has_won`] is true then too.
    pub fn has_computer_won(&self) -> bool {
        // The turn stays with the winner.
        self.has_won() && self.rules.is_computers_turn()
    }

    pub fn score(&self) -> u64 {
        self.rules.score()
    }

    pub fn view(&self) -> View {
        self.rules.view()
    }

    /// Where the pieces stand, as numbers. Exports store a checksum of these, so they must never change.
    pub(crate) fn fingerprint(&self) -> Vec<u64> {
        self.rules.fingerprint()
    }

    /// The largest tile, in games that have tiles.
    pub fn top_tile(&self) -> Option<u64> {
        self.rules.top_tile()
    }

    /// What the coach may know, in games that have a coach. It holds neither seed nor generator.
    pub fn position(&self) -> Option<Position> {
        self.rules.position()
    }

    /// Whether the next move belongs to the computer opponent.
    pub fn is_computers_turn(&self) -> bool {
        !self.is_over() && self.rules.is_computers_turn()
    }

    /// The computer opponent's choice, if it is its turn.
    pub fn computers_move(&self) -> Option<Move> {
        self.is_computers_turn().then(|| self.rules.computers_move()).flatten()
    }

    /// In a game with a clock, the move that is made when the player does nothing.
    pub fn default_move(&self) -> Option<Move> {
        self.rules.default_move()
    }

    /// In a game with a clock, whether `turn` would change its course once the `queued` turns are made.
    pub fn is_turn_after(&self, queued: impl IntoIterator<Item = Move>, turn: Move) -> bool {
        let mut ahead = self.clone();
        for step in queued {
            ahead.play(step);
        }
        ahead.default_move() != Some(turn) && ahead.rules.allows(turn)
    }
}

impl Clone for Game {
    fn clone(&self) -> Self {
        Self::new(self.kind, self.rules.boxed_clone())
    }
}
