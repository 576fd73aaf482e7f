//! A game with all its moves, through which one can go back and forth.

use super::{Game, Move, Setup};

/// Going back replays the moves since the last checkpoint.
const FIRST_STRIDE: usize = 128;
/// Past this many, every other one is dropped, which bounds the memory of a game of any length.
const MAX_CHECKPOINTS: usize = 2048;

/// Every move of a game, and a cursor between two of them. Moves past the cursor can be redone.
#[derive(Clone)]
pub struct Timeline {
    setup: Setup,
    moves: Vec<Move>,
    cursor: usize,
    /// `checkpoints[n]` is the game after `n * stride` moves.
    checkpoints: Vec<Game>,
    stride: usize,
    now: Game,
}

impl Timeline {
    /// A game before its first move.
    pub fn new(setup: Setup) -> Self {
        let now = setup.start();
        Self {
            setup,
            moves: Vec::new(),
            cursor: 0,
            checkpoints: vec![now.clone()],
            stride: FIRST_STRIDE,
            now,
        }
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The game at the cursor.
    pub fn now(&self) -> &Game {
        &self.now
    }

    /// The moves up to the cursor.
    pub fn played(&self) -> &[Move] {
        &self.moves[..self.cursor]
    }

    /// The moves past the cursor.
    pub fn undone(&self) -> &[Move] {
        &self.moves[self.cursor..]
    }

    /// Plays a move, which drops the undone ones. Returns false, and changes nothing, if it is blocked.
    pub fn play(&mut self, step: Move) -> bool {
        if !self.now.play(step) {
            return false;
        }
        self.drop_undone();
        self.moves.push(step);
        self.cursor += 1;
        if self.cursor.is_multiple_of(self.stride) {
            self.checkpoints.push(self.now.clone());
            if self.checkpoints.len() > MAX_CHECKPOINTS {
                self.checkpoints = self.checkpoints.drain(..).step_by(2).collect();
                self.stride *= 2;
            }
        }
        true
    }

    /// Forgets the moves past the cursor.
    pub fn drop_undone(&mut self) {
        if self.cursor < self.moves.len() {
            self.moves.truncate(self.cursor);
            self.checkpoints.truncate(self.cursor / self.stride + 1);
        }
    }

    /// Puts the cursor after `count` moves, or after the last one.
    pub fn seek(&mut self, count: usize) {
        self.cursor = count.min(self.moves.len());
        self.now = self.after(self.cursor);
    }

    /// The game after `count` moves, or after the last one.
    pub fn after(&self, count: usize) -> Game {
        let count = count.min(self.moves.len());
        let checkpoint = count / self.stride;
        let mut game = self.checkpoints[checkpoint].clone();
        for &step in &self.moves[checkpoint * self.stride..count] {
            game.play(step);
        }
        game
    }
}
