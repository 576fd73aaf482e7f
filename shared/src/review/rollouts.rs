//! The chance of a move: the share of rollouts after it in which a simple player lasts a fixed number of moves.
//!
//! A `direction` here is an index of left, right, up and down.

use std::ops::AddAssign;

use super::corner_players::{CornerPlayers, Policy};
use super::orientation::Orientation;
use crate::coach::AssessedMove;
use crate::coach::corner::top_rank;
use crate::coach::health::{HealthModel, HealthWeights};
use crate::coach::network::Packed;
use crate::coach::random::Random;
use crate::coach::search::Model;
use crate::games::classic::Classic;
use crate::games::position::{Pieces, Position};
use crate::games::thermal::Thermal;
use crate::games::tile_game::Variant;
use crate::games::tiles::{Board, Merges};
use crate::games::{Cell, Move, Size};

const MAX_ROLLOUT_LENGTH: usize = 150;

/// The standard error of a chance. The health player is many times slower than the corner players.
const CORNER_ERROR: f64 = 0.028;
const HEALTH_ERROR: f64 = 0.055;

/// The [`Work`] of a move of the health player, for each cell of the board. Both were timed on boards from 4x4 to 8x8.
const CLASSIC_WORK_PER_CELL: f64 = 0.3;
const THERMAL_WORK_PER_CELL: f64 = 0.5;

/// How long rollouts take, in moves of a corner player. Unlike a time, it is the same on every machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Work(pub usize);

impl AddAssign for Work {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

/// The first rollouts after one move. Each has a fixed seed, so with all of them it comes to the same chance in every
/// review and every hint.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub step: Move,
    survived: usize,
    rollouts: usize,
}

impl Estimate {
    pub fn new(step: Move) -> Self {
        Self { step, survived: 0, rollouts: 0 }
    }

    /// From 0 to 1, in whole percent.
    pub fn chance(&self) -> f64 {
        (100.0 * self.survived as f64 / self.rollouts.max(1) as f64).round() / 100.0
    }

    /// A few equal outcomes must not pass for certainty, so a small error also takes a least number of rollouts.
    fn is_within(&self, error: f64) -> bool {
        let rollouts = self.rollouts as f64;
        let share = self.survived as f64 / rollouts;
        rollouts * error >= 2.5 && share * (1.0 - share) / rollouts <= error * error
    }

    /// `play` gets the number of a rollout, and returns how many moves it lasts. Returns the moves of all, and one more each.
    fn add_rollouts(
        &mut self,
        error: f64,
        length: usize,
        play: impl Fn(usize, &mut Random) -> usize,
    ) -> usize {
        let mut moves = 0;
        while !self.is_within(error) {
            let lasted = play(self.rollouts, &mut Random::for_rollout(self.rollouts));
            self.survived += usize::from(lasted >= length);
            self.rollouts += 1;
            moves += lasted + 1;
        }
        moves
    }
}

/// Plays rollouts from the positions of one game.
pub struct Rollouts {
    /// `None` in thermal, and on a board that is larger than 4x4.
    corner_players: Option<CornerPlayers>,
}

impl Rollouts {
    /// For the game that has this position. Building the players' tables takes some milliseconds.
    pub fn new(position: &Position) -> Self {
        let corner_players = match position.0 {
            Pieces::Classic(board, merges) => {
                let size = Orientation::of(&board).board(&board).size();
                (size.cols <= 4).then(|| CornerPlayers::new(size, merges))
            }
            Pieces::Thermal(..) | Pieces::Cold(_) => None,
        };
        Self { corner_players }
    }

    /// Gives each move its chance, except in Cold.
    pub fn add_chances(&self, position: &Position, moves: &mut [AssessedMove]) {
        for one in moves.iter_mut().filter(|_| position.board().is_some()) {
            let mut estimate = Estimate::new(one.rated.step);
            self.refine(position, &mut estimate, 0.0);
            one.chance = Some(estimate.chance());
        }
    }

    /// Plays on until the estimate has this standard error, or all the rollouts that make up the chance. Returns the work
    /// that it took.
    pub fn refine(&self, position: &Position, estimate: &mut Estimate, error: f64) -> Work {
        let Some(direction) = Move::DIRECTIONS.iter().position(|&step| step == estimate.step) else {
            return Work(0);
        };
        match position.0 {
            Pieces::Classic(board, merges) => {
                let orientation = Orientation::of(&board);
                let turned = orientation.board(&board);
                let direction = orientation.direction(direction);
                let Some((players, packed)) =
                    self.corner_players.as_ref().and_then(|players| Some((players, pack(&turned)?)))
                else {
                    let player = HealthPlayer(&HealthWeights::CLASSIC, CLASSIC_WORK_PER_CELL);
                    return player.refine::<Classic>(&turned, merges, direction, estimate, error);
                };
                let length = rollout_length(board.size());
                let moves = estimate.add_rollouts(error.max(CORNER_ERROR), length, |number, random| {
                    let policy = [Policy::Chain, Policy::Slope, Policy::Planner][number % 3];
                    players.roll_out(policy, packed, direction, length, random)
                });
                Work(moves)
            }
            Pieces::Thermal(board, merges) => HealthPlayer(&HealthWeights::THERMAL, THERMAL_WORK_PER_CELL)
                .refine::<Thermal>(&board, merges, direction, estimate, error),
            Pieces::Cold(_) => Work(0),
        }
    }
}

/// How many moves a rollout must last to count as survived. On a small board no person's game lasts 150.
fn rollout_length(size: Size) -> usize {
    (size.area().pow(2) * 3 / 5).min(MAX_ROLLOUT_LENGTH)
}

/// Tiles that are too large for a packed cell are halved, with all others above a value that no rollout can make. That
/// changes no merge. `None` if there is no such value.
fn pack(board: &Board) -> Option<Packed> {
    /// The largest rank that can still merge in a packed cell.
    const MAX_RANK: u8 = 14;
    const MAX_NEW_SUM: u64 = 4 * MAX_ROLLOUT_LENGTH as u64;
    let mut board = *board;
    while top_rank(&board) > MAX_RANK {
        let sum_up_to = |rank| {
            board.tiles().iter().filter(|tile| tile.rank <= rank).map(|tile| tile.value()).sum::<u64>()
        };
        let Some(gap) = (1..top_rank(&board)).rfind(|&rank| sum_up_to(rank) + MAX_NEW_SUM < 1 << rank) else {
            break;
        };
        for cell in board.size().cells() {
            board[cell].rank -= u8::from(board[cell].rank > gap);
        }
    }
    let add = |packed: Packed, cell @ Cell(row, col)| packed.with((4 * row + col).into(), board[cell].rank);
    (top_rank(&board) <= MAX_RANK + 1).then(|| board.size().cells().fold(Packed::default(), add))
}

/// Takes the boards that the corner players cannot play, and picks the healthiest afterstate. The number is its work for
/// each cell.
struct HealthPlayer(&'static HealthWeights, f64);

impl HealthPlayer {
    fn refine<V: Variant>(
        &self,
        board: &Board,
        merges: Merges,
        direction: usize,
        estimate: &mut Estimate,
        error: f64,
    ) -> Work {
        let model = HealthModel::<V>::new(board, merges, self.0);
        let first = model.afterstates(&(*board).into())[direction];
        let length = rollout_length(board.size());
        let moves = estimate.add_rollouts(error.max(HEALTH_ERROR), length, |_, random| {
            let next = |afterstate: &_| {
                let (cell, rank) = random.new_tile(model.free(afterstate));
                let afterstates = model.afterstates(&model.spawn(afterstate, cell, rank));
                let rated = afterstates.into_iter().flatten().map(|next| (model.evaluate(&next), next));
                Some(rated.reduce(|best, other| if other.0 > best.0 { other } else { best })?.1)
            };
            std::iter::successors(first, next).skip(1).take(length).count()
        });
        Work(((moves * board.size().area()) as f64 * self.1) as usize)
    }
}
