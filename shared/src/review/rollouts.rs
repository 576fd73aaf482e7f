//! Rollouts: games that simple players play to a fixed length from a position, to see how often they survive.
//!
//! A `direction` here is an index of left, right, up and down.

use std::ops::AddAssign;
use std::sync::OnceLock;

use super::corner_players::{CornerPlayers, Policy};
use super::orientation::Orientation;
use super::survival::{PLAYERS, Survival};
use crate::coach::health::{HealthModel, HealthWeights};
use crate::coach::network::Packed;
use crate::coach::random::Random;
use crate::coach::search::Model;
use crate::games::classic::Classic;
use crate::games::position::{Pieces, Position};
use crate::games::thermal::Thermal;
use crate::games::tile_game::Variant;
use crate::games::tiles::Board;
use crate::games::{Move, Size, Timeline};

const MAX_ROLLOUT_LENGTH: usize = 150;

/// The [`Work`] of a move of the health player, for each cell of the board. Both were timed on boards from 4x4 to 8x8.
const CLASSIC_WORK_PER_CELL: f64 = 0.4;
const THERMAL_WORK_PER_CELL: f64 = 0.7;

/// How long rollouts take, in moves of a corner player. Unlike a time, it is the same on every machine.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Work(pub usize);

impl AddAssign for Work {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

#[derive(Default)]
pub(super) struct Players {
    /// Where the game's player usually keeps the large tiles.
    usual_orientation: Option<Orientation>,
    corner_players: OnceLock<CornerPlayers>,
}

/// A position as one player sees it, with its corner in the top left.
#[derive(Clone, Copy)]
struct Start {
    policy: Policy,
    orientation: Orientation,
    board: Packed,
}

impl Players {
    pub(super) fn for_game(timeline: &Timeline) -> Self {
        const SAMPLES: usize = 100;
        let counts = (0..=timeline.played().len()).step_by(timeline.played().len() / SAMPLES + 1);
        let boards: Vec<Board> =
            counts.filter_map(|count| timeline.after(count).position()?.board().copied()).collect();
        Self { usual_orientation: Orientation::of(&boards), ..Self::default() }
    }

    /// Whether the corner players can play this position. The health player takes all others.
    pub(super) fn uses_corner_players(&self, position: &Position) -> bool {
        matches!(position.0, Pieces::Classic(board, _) if self.starts(&board).is_some())
    }

    /// Plays rollouts until `survival` has so many games. Returns the work that it took.
    pub(super) fn roll_out(&self, position: &Position, survival: &mut Survival, games: usize) -> Work {
        let Some(direction) = Move::DIRECTIONS.iter().position(|&step| step == survival.step) else {
            return Work(0);
        };
        match position.0 {
            Pieces::Classic(board, merges) => {
                let Some(starts) = self.starts(&board) else {
                    let model = HealthModel::<Classic>::new(&board, merges, &HealthWeights::CLASSIC);
                    return roll_out_by_health(
                        &model,
                        &board,
                        direction,
                        survival,
                        games,
                        CLASSIC_WORK_PER_CELL,
                    );
                };
                let size = starts[0].orientation.size(board.size());
                let max_moves = rollout_length(board.size());
                let players = self.corner_players.get_or_init(|| CornerPlayers::new(size, merges));
                let moves = survival.add(games, max_moves, |player, random| {
                    let Start { policy, orientation, board } = starts[player];
                    players.roll_out(policy, board, orientation.direction(direction), max_moves, random)
                });
                Work(moves)
            }
            Pieces::Thermal(board, merges) => {
                let model = HealthModel::<Thermal>::new(&board, merges, &HealthWeights::THERMAL);
                roll_out_by_health(&model, &board, direction, survival, games, THERMAL_WORK_PER_CELL)
            }
            Pieces::Cold(_) => Work(0),
        }
    }

    /// Two players keep to the usual orientation, and one takes the corner that is nearest now. `None` if the board
    /// cannot be packed.
    fn starts(&self, board: &Board) -> Option<[Start; PLAYERS]> {
        let nearest = Orientation::of(&[*board])?;
        let usual_orientation = self.usual_orientation.unwrap_or(nearest);
        let start = |policy, orientation: Orientation| {
            Some(Start { policy, orientation, board: orientation.board(board)? })
        };
        Some([
            start(Policy::Chain, usual_orientation)?,
            start(Policy::Slope, nearest)?,
            start(Policy::Planner, usual_orientation)?,
        ])
    }
}

/// Like [`Players::roll_out`], with the health player alone.
fn roll_out_by_health<V: Variant>(
    model: &HealthModel<V>,
    board: &Board,
    direction: usize,
    survival: &mut Survival,
    games: usize,
    work_per_cell: f64,
) -> Work {
    let start = (*board).into();
    let max_moves = rollout_length(board.size());
    let moves = survival
        .add(games, max_moves, |_, random| health_rollout(model, &start, direction, max_moves, random));
    Work(((moves * board.size().area()) as f64 * work_per_cell) as usize)
}

/// How many moves a rollout must last to count as survived. On a small board no person's game lasts 150.
fn rollout_length(size: Size) -> usize {
    (size.area().pow(2) * 3 / 5).min(MAX_ROLLOUT_LENGTH)
}

/// The health player takes thermal and the boards that are too large for the corner players. It picks the healthiest
/// afterstate. Returns how many moves it makes after the first, up to `max_moves`.
fn health_rollout<M: Model>(
    model: &M,
    board: &M::Board,
    direction: usize,
    max_moves: usize,
    random: &mut Random,
) -> usize {
    let Some(mut afterstate) = model.afterstates(board)[direction] else { return 0 };
    let next = |_| {
        let (cell, rank) = random.new_tile(model.free(&afterstate));
        let afterstates = model.afterstates(&model.spawn(&afterstate, cell, rank));
        let rated =
            afterstates.into_iter().flatten().map(|afterstate| (model.evaluate(&afterstate), afterstate));
        afterstate = rated.reduce(|best, other| if other.0 > best.0 { other } else { best })?.1;
        Some(())
    };
    (0..max_moves).map_while(next).count()
}
