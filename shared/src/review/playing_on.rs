//! Plays on from the positions of one game, with the players that fit its board.

use std::ops::AddAssign;
use std::sync::OnceLock;

use super::corner_players::{CornerPlayers, Person};
use super::health_player;
use super::orientation::Orientation;
use super::tally::{PLAYERS, Tally};
use crate::coach::any_size_model::AnySizeModel;
use crate::coach::heuristic::Weights;
use crate::coach::network::Packed;
use crate::games::classic::Classic;
use crate::games::coach_position::{Pieces, Position};
use crate::games::thermal::Thermal;
use crate::games::tile_game::Variant;
use crate::games::tiles::Board;
use crate::games::{Move, Size, Timeline};

const MOST_MOVES: usize = 150;

/// The [`Work`] of a move of the health player, for each cell of the board. Both were timed on boards from 4x4 to 8x8.
const CLASSIC_WORK_PER_CELL: f64 = 0.4;
const THERMAL_WORK_PER_CELL: f64 = 0.7;

/// How long playing on takes, in moves of a corner player. Unlike a time, it is the same on every machine.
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
    habit: Option<Orientation>,
    corner_players: OnceLock<CornerPlayers>,
}

/// A position as one person sees it, with their corner in the top left.
#[derive(Clone, Copy)]
struct Start {
    person: Person,
    orientation: Orientation,
    board: Packed,
}

impl Players {
    pub(super) fn for_game(timeline: &Timeline) -> Self {
        const SAMPLES: usize = 100;
        let counts = (0..=timeline.played().len()).step_by(timeline.played().len() / SAMPLES + 1);
        let boards: Vec<Board> =
            counts.filter_map(|count| timeline.after(count).position()?.board().copied()).collect();
        Self { habit: Orientation::of(&boards), ..Self::default() }
    }

    /// Whether the corner players can play this position. The health player takes all others.
    pub(super) fn uses_corner_players(&self, position: &Position) -> bool {
        matches!(position.0, Pieces::Classic(board, _) if self.starts(&board).is_some())
    }

    /// Plays on until the tally has so many games. Returns the work that it took.
    pub(super) fn play_on(&self, position: &Position, tally: &mut Tally, games: usize) -> Work {
        let Some(way) = Move::DIRECTIONS.iter().position(|&step| step == tally.step) else { return Work(0) };
        match position.0 {
            Pieces::Classic(board, merges) => {
                let Some(starts) = self.starts(&board) else {
                    let model = AnySizeModel::<Classic>::new(&board, merges, &Weights::CLASSIC);
                    return by_health(&model, &board, way, tally, games, CLASSIC_WORK_PER_CELL);
                };
                let (size, most) = (starts[0].orientation.size(board.size()), stretch(board.size()));
                let players = self.corner_players.get_or_init(|| CornerPlayers::new(size, merges));
                let moves = tally.add(games, most, |player, random| {
                    let Start { person, orientation, board } = starts[player];
                    players.play_on(person, board, orientation.way(way), most, random)
                });
                Work(moves)
            }
            Pieces::Thermal(board, merges) => {
                let model = AnySizeModel::<Thermal>::new(&board, merges, &Weights::THERMAL);
                by_health(&model, &board, way, tally, games, THERMAL_WORK_PER_CELL)
            }
            Pieces::Cold(_) => Work(0),
        }
    }

    /// Two people keep to the habit, and one takes the corner that is nearest now. `None` if the board cannot be packed.
    fn starts(&self, board: &Board) -> Option<[Start; PLAYERS]> {
        let nearest = Orientation::of(&[*board])?;
        let habit = self.habit.unwrap_or(nearest);
        let start = |person, orientation: Orientation| {
            Some(Start { person, orientation, board: orientation.board(board)? })
        };
        Some([start(Person::Chain, habit)?, start(Person::Slope, nearest)?, start(Person::Planner, habit)?])
    }
}

/// Like [`Players::play_on`], with the health player alone.
fn by_health<V: Variant>(
    model: &AnySizeModel<V>,
    board: &Board,
    way: usize,
    tally: &mut Tally,
    games: usize,
    work_per_cell: f64,
) -> Work {
    let (start, most) = ((*board).into(), stretch(board.size()));
    let moves = tally.add(games, most, |_, random| health_player::play_on(model, &start, way, most, random));
    Work(((moves * board.size().area()) as f64 * work_per_cell) as usize)
}

/// How many moves a game must last. On a small board no person's game lasts 150.
fn stretch(size: Size) -> usize {
    (size.area().pow(2) * 3 / 5).min(MOST_MOVES)
}
