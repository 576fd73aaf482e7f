//! Perfect play on 2x2 and 2x3, which have few enough positions to look at them all.

use std::collections::HashMap;

use super::search::{Ratings, TILE_ODDS};
use crate::games::classic::Classic;
use crate::games::tile_game::Variant;
use crate::games::tiles::{Board, Merges};
use crate::games::{Direction, Size};

const MAX_CELLS: usize = 6;
/// A game from the start meets 21,752 positions. Given boards add their own, so the table is emptied now and then.
const MAX_POSITIONS: usize = 100_000;

/// The ranks in reading order, and 0 after the last cell.
type Position = [u8; MAX_CELLS];

pub(super) struct Solver {
    size: Size,
    /// For each turn and reflection of the board: where each cell comes from.
    symmetries: Vec<Vec<usize>>,
    /// The points still to come with perfect play, for the smallest of each position's symmetries.
    points: HashMap<Position, f64>,
}

impl Solver {
    /// `None` if the board is too large.
    pub(super) fn new(size: Size) -> Option<Self> {
        let symmetry = |cells: Vec<(usize, usize)>| {
            cells.iter().map(|(row, col)| row * usize::from(size.cols) + col).collect()
        };
        let symmetries = || size.symmetries(size.cells()).into_iter().map(symmetry).collect();
        (size.area() <= MAX_CELLS).then(|| Self { size, symmetries: symmetries(), points: HashMap::new() })
    }

    pub(super) fn size(&self) -> Size {
        self.size
    }

    /// For each move, its own points and all that perfect play adds on average.
    pub(super) fn rate(&mut self, board: &Board) -> Ratings {
        if self.points.len() > MAX_POSITIONS {
            self.points.clear();
        }
        self.rate_moves(board)
    }

    fn rate_moves(&mut self, board: &Board) -> Ratings {
        Direction::ARRAY.map(|direction| {
            let mut afterstate = *board;
            // No line of three cells holds two pairs, so the house rule changes nothing.
            let points = Classic::shift(&mut afterstate, direction, Merges::All, &mut |_| {})?.points;
            let position =
                std::array::from_fn(|cell| afterstate.tiles().get(cell).map_or(0, |tile| tile.rank));
            Some(points as f64 + self.after_new_tile(position, Self::points_to_come))
        })
    }

    /// The mean of `value` over the tiles that may appear.
    fn after_new_tile(&mut self, position: Position, value: fn(&mut Self, Position) -> f64) -> f64 {
        let mut sum = 0.0;
        let mut cells = 0.0;
        for cell in (0..self.size.area()).filter(|&cell| position[cell] == 0) {
            for (rank, odds) in (1..).zip(TILE_ODDS) {
                let mut next = position;
                next[cell] = rank;
                sum += odds * value(self, next);
            }
            cells += 1.0;
        }
        sum / cells
    }

    fn points_to_come(&mut self, position: Position) -> f64 {
        let turned = |cells: &Vec<usize>| {
            std::array::from_fn(|cell| cells.get(cell).map_or(0, |&from| position[from]))
        };
        // All symmetries are worked out from the same one, so that their sums round alike.
        let canonical: Position = self.symmetries.iter().map(turned).min().unwrap_or(position);
        if let Some(&points) = self.points.get(&canonical) {
            return points;
        }
        let board = (0..self.size.area())
            .fold(Board::empty(self.size), |board, cell| board.with(cell, canonical[cell]));
        let points = self.rate_moves(&board).into_iter().flatten().fold(0.0, f64::max);
        self.points.insert(canonical, points);
        points
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_means_and_the_numbers_of_positions_are_the_published_ones() {
        for (size, mean, positions) in [(Size::new(2, 2), "66.96", 110), (Size::new(2, 3), "480.26", 21_752)]
        {
            let mut solver = Solver::new(size).unwrap();
            let second_tile =
                |solver: &mut Solver, position| solver.after_new_tile(position, Solver::points_to_come);
            let found = solver.after_new_tile(Position::default(), second_tile);
            assert_eq!((&format!("{found:.2}")[..], solver.points.len()), (mean, positions));
        }
    }
}
