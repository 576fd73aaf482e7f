//! A classic game whose new tiles are those of a recording, for as long as its moves are. Then they come from its seed.

use std::sync::Arc;

use super::classic::Classic;
use super::coach_position::Position;
use super::recording::{Recording, Turn};
use super::rng::Rng;
use super::rules::Rules;
use super::tile_game::TileGame;
use super::tiles::{Board, Goal, Merges};
use super::{Event, Move, View};

#[derive(Clone)]
pub(super) struct RecordedGame {
    game: TileGame<Classic>,
    recording: Arc<Recording>,
    /// The index of the recording's next move. `None` once another has been played.
    next: Option<usize>,
}

impl RecordedGame {
    pub(super) fn new(recording: Arc<Recording>, goal: Goal, rng: Rng) -> Self {
        let size = recording.size();
        let add = |board: Board, turn: &Turn| board.with(size.index(turn.cell), turn.rank);
        let board = recording.opening().iter().fold(Board::empty(size), add);
        Self { game: TileGame::new(board, Merges::All, goal, rng), recording, next: Some(0) }
    }
}

impl Rules for RecordedGame {
    fn duplicate(&self) -> Box<dyn Rules> {
        Box::new(self.clone())
    }

    fn allows(&self, step: Move) -> bool {
        self.game.allows(step)
    }

    fn play(&mut self, step: Move, emit: &mut dyn FnMut(Event)) -> bool {
        let turn = self.next.and_then(|index| self.recording.moves().get(index));
        let tile = turn.filter(|turn| Move::Go(turn.direction) == step).map(|turn| (turn.cell, turn.rank));
        let has_moved = self.game.play_with_tile(step, tile, emit);
        if has_moved {
            self.next = tile.and(self.next).map(|index| index + 1);
        }
        has_moved
    }

    fn is_over(&self) -> bool {
        self.game.is_over()
    }

    fn has_won(&self) -> bool {
        self.game.has_won()
    }

    fn score(&self) -> u64 {
        self.game.score()
    }

    fn view(&self) -> View {
        self.game.view()
    }

    fn fingerprint(&self) -> Vec<u64> {
        self.game.fingerprint()
    }

    fn top_tile(&self) -> Option<u64> {
        self.game.top_tile()
    }

    fn position(&self) -> Option<Position> {
        self.game.position()
    }
}
