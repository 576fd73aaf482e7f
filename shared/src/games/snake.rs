//! Snake. The clock that drives it belongs to the daemon; here a move is one step.

use std::collections::VecDeque;

use super::rng::Rng;
use super::rules::{Definition, Opening, Rules};
use super::{Cell, Direction, Event, Kind, Move, Options, Size, SnakeView, Speed, Table, View};
use crate::Invalid;

const DEFAULT_SIZE: Size = Size::new(18, 30);
const START_LENGTH: u8 = 3;
const APPLE_POINTS: u64 = 10;

pub(super) const DEFINITION: Definition = {
    let [left, right, up, down] = Move::DIRECTIONS;
    Definition {
        moves: &[left, right, up, down, Move::Reverse],
        options: &["size", "speed"],
        has_clock: true,
        open,
    }
};

#[derive(Clone)]
struct Snake {
    size: Size,
    /// Head first, and never shorter than `START_LENGTH`.
    body: VecDeque<Cell>,
    /// The body again, by cell, so that a step takes the same time at any length.
    occupied: Vec<bool>,
    apple: Option<Cell>,
    rng: Rng,
    crashed: bool,
}

fn open(options: &Options, rng: Rng) -> Result<Opening, Invalid> {
    let size = options.size.unwrap_or(DEFAULT_SIZE).within(4..=50, 4..=100)?;
    let speed = options.speed.unwrap_or(Speed::DEFAULT);
    let occupied = vec![false; size.area()];
    let mut snake = Snake { size, body: VecDeque::new(), occupied, apple: None, rng, crashed: false };
    for behind in (0..START_LENGTH).rev() {
        snake.enter(Cell(size.rows / 2, size.cols / 2 - behind));
    }
    snake.place_apple();
    Ok(Opening {
        rules: Box::new(snake),
        options: Options { size: Some(size), speed: Some(speed), ..Options::default() },
        table: (size == DEFAULT_SIZE && speed == Speed::DEFAULT).then_some(Table::named(Kind::Snake)),
        warnings: Vec::new(),
    })
}

impl Snake {
    fn heading(&self) -> Direction {
        let Cell(row, col) = self.body[0];
        let Cell(neck_row, neck_col) = self.body[1];
        match (row == neck_row, row < neck_row || col < neck_col) {
            (true, true) => Direction::Left,
            (true, false) => Direction::Right,
            (false, true) => Direction::Up,
            (false, false) => Direction::Down,
        }
    }

    fn enter(&mut self, cell: Cell) {
        self.body.push_front(cell);
        self.occupied[self.size.index(cell)] = true;
    }

    fn place_apple(&mut self) {
        let free = self.size.area() - self.body.len();
        self.apple = (free > 0).then(|| self.rng.below(free)).and_then(|pick| {
            self.size.cells().filter(|&cell| !self.occupied[self.size.index(cell)]).nth(pick)
        });
    }

    fn step(&mut self, direction: Direction, emit: &mut dyn FnMut(Event)) {
        let tail = self.body[self.body.len() - 1];
        let ahead = self.size.neighbour(self.body[0], direction);
        let Some(next) = ahead.filter(|&next| next == tail || !self.occupied[self.size.index(next)]) else {
            self.crashed = true;
            return;
        };
        if Some(next) == self.apple {
            self.enter(next);
            self.place_apple();
            emit(Event::Eat { at: next });
        } else {
            self.body.pop_back();
            self.occupied[self.size.index(tail)] = false;
            self.enter(next);
        }
    }
}

impl Rules for Snake {
    fn boxed_clone(&self) -> Box<dyn Rules> {
        Box::new(self.clone())
    }

    fn allows(&self, step: Move) -> bool {
        match step {
            Move::Go(direction) => direction != self.heading().opposite(),
            other => other == Move::Reverse,
        }
    }

    fn play(&mut self, step: Move, emit: &mut dyn FnMut(Event)) -> bool {
        if !self.allows(step) {
            return false;
        }
        let direction = if let Move::Go(direction) = step {
            direction
        } else {
            self.body.make_contiguous().reverse();
            self.heading()
        };
        self.step(direction, emit);
        true
    }

    fn is_over(&self) -> bool {
        self.crashed || self.has_won()
    }

    fn has_won(&self) -> bool {
        self.apple.is_none()
    }

    fn score(&self) -> u64 {
        (self.body.len() as u64 - u64::from(START_LENGTH)) * APPLE_POINTS
    }

    fn view(&self) -> View {
        let snake = self.body.iter().copied().collect();
        View::Snake(SnakeView { size: self.size, snake, apple: self.apple, heading: self.heading() })
    }

    fn fingerprint(&self) -> Vec<u64> {
        self.body.iter().chain(&self.apple).map(|&cell| self.size.index(cell) as u64).collect()
    }

    fn default_move(&self) -> Option<Move> {
        Some(Move::Go(self.heading()))
    }
}
