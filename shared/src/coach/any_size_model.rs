//! Any size, and thermal: the game's own rules, judged by the board's health.

use std::marker::PhantomData;

use super::heuristic::{Health, Weights};
use super::search::Model;
use super::transposition_table::scramble;
use crate::games::classic::Classic;
use crate::games::tile_game::Variant;
use crate::games::tiles::{Board, Merges};
use crate::games::{Direction, Event, Size};

pub(crate) const DIRECTIONS: [Direction; 4] =
    [Direction::Left, Direction::Right, Direction::Up, Direction::Down];

pub(crate) struct AnySizeModel<V> {
    size: Size,
    merges: Merges,
    health: Health,
    variant: PhantomData<V>,
}

/// A board, and the penalty for tiles that cracked on the way to it. Without that, a crack would rate as a gain.
#[derive(Clone, Copy)]
pub(crate) struct Outcome {
    board: Board,
    cracked: f32,
}

impl From<Board> for Outcome {
    fn from(board: Board) -> Self {
        Self { board, cracked: 0.0 }
    }
}

impl<V> AnySizeModel<V> {
    /// For a search from `start`.
    pub(crate) fn new(start: &Board, merges: Merges, weights: &Weights) -> Self {
        Self { size: start.size(), merges, health: Health::new(weights, start), variant: PhantomData }
    }
}

impl<V: Variant> Model for AnySizeModel<V> {
    type Board = Outcome;

    /// Just enough to prefer a later loss to an earlier one.
    const MOVE: f64 = 1e-6;

    fn cost(&self) -> usize {
        self.size.area().div_ceil(8)
    }

    fn slides(&self, from: &Outcome) -> [Option<Outcome>; 4] {
        DIRECTIONS.map(|direction| {
            let Outcome { mut board, mut cracked } = *from;
            V::shift(&mut board, direction, self.merges, &mut |event| {
                if let Event::Crack { was, .. } = event {
                    cracked += self.health.tile_weight(was.trailing_zeros() as u8);
                }
            })?;
            Some(Outcome { board, cracked })
        })
    }

    fn free(&self, outcome: &Outcome) -> u64 {
        outcome.board.free()
    }

    fn spawn(&self, outcome: &Outcome, cell: u32, rank: u8) -> Outcome {
        Outcome { board: outcome.board.with(cell as usize, rank), ..*outcome }
    }

    fn worth(&self, outcome: &Outcome) -> f64 {
        self.health.of(&outcome.board, outcome.cracked)
    }

    fn key(&self, outcome: &Outcome) -> u64 {
        scramble(fingerprint(&outcome.board)) ^ u64::from(outcome.cracked.to_bits())
    }
}

/// For left, right, up and down: the board before its new tile, or `None` if the move is blocked.
pub(crate) fn classic_slides(board: &Board, merges: Merges) -> [Option<Board>; 4] {
    DIRECTIONS.map(|direction| classic_slide(board, direction, merges))
}

pub(crate) fn classic_slide(board: &Board, direction: Direction, merges: Merges) -> Option<Board> {
    let mut slid = *board;
    Classic::shift(&mut slid, direction, merges, &mut |_| {})?;
    Some(slid)
}

/// 64 bits that two boards of one search are most unlikely to share.
pub(crate) fn fingerprint(board: &Board) -> u64 {
    board.tiles().chunks(8).fold(0, |print, tiles| {
        let word = tiles.iter().fold(0, |word, tile| word << 8 | u64::from(tile.rank << 2 | tile.heat));
        scramble(scramble(print ^ word))
    })
}
