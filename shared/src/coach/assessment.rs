//! What the coach answers.

use serde::{Deserialize, Serialize};

use super::search::Ratings;
use crate::games::Move;
use crate::games::position::Position;

/// A rating below this means that the game is lost.
const LOST_RATING: f64 = 1e-3;

/// The noise of exact ratings, which differ only by rounding.
pub(crate) const SOLVER_NOISE: f64 = 1e-9;

/// The ratings of a position. They are all that playing needs, and cost less than an [`Assessment`].
#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    /// The move with the highest rating, and the first of equals.
    pub best: Move,
    /// One for each legal move, in the order of [`Game::legal`](crate::games::Game::legal).
    pub ratings: Vec<Rating>,
}

/// How good one move is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rating {
    #[serde(rename = "move")]
    pub step: Move,
    /// Finite, and higher is better. The scale is the same throughout a game:
    ///
    /// - classic 4x4: how many more moves the game is expected to last, which is 0 for a certain loss;
    /// - other sizes and thermal: the board's expected health, from 0 for a certain loss to about 100;
    /// - Cold: the expected lead, in cells.
    pub rating: f64,
}

impl Advice {
    /// `None` if there is no move to rate.
    pub(super) fn from_ratings(rated: impl IntoIterator<Item = (Move, f64)>) -> Option<Self> {
        let ratings: Vec<_> = rated.into_iter().map(|(step, rating)| Rating { step, rating }).collect();
        let best = ratings.iter().reduce(|best, next| if next.rating > best.rating { next } else { best })?;
        Some(Self { best: best.step, ratings })
    }
}

/// An [`Advice`] with what each move gives up and risks: numbers that mean the same to a player on every board.
#[derive(Clone, Debug, PartialEq)]
pub struct Assessment {
    /// The move with the highest rating, and the first of equals.
    pub best: Move,
    /// One for each legal move, in the order of [`Game::legal`](crate::games::Game::legal).
    pub moves: Vec<AssessedMove>,
}

/// One move of an [`Assessment`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AssessedMove {
    #[serde(flatten)]
    pub rated: Rating,
    /// How much of the best move's prospects it gives up, in percent. It is 0 for a move that the coach cannot tell from
    /// the best, and when all moves lose. `None` in Cold.
    pub loss: Option<f64>,
    /// The probability that the game ends with one of the next four new tiles, with the best defence. `None`
    /// but in classic.
    pub risk: Option<f64>,
    /// From 0 to 1, once [`Rollouts`](crate::review::Rollouts) have worked it out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chance: Option<f64>,
}

impl Assessment {
    /// A loss of less than `noise` percent counts as none.
    pub(crate) fn new(
        Advice { best, ratings }: Advice,
        position: &Position,
        risks: Ratings,
        noise: f64,
    ) -> Self {
        let risks: Vec<f64> = risks.into_iter().flatten().collect();
        let top = ratings.iter().map(|rated| rated.rating).fold(0.0, f64::max);
        let all_lose = top < LOST_RATING || (!risks.is_empty() && risks.iter().all(|&risk| risk == 1.0));
        let noise = if noise > SOLVER_NOISE && is_opening(position) { f64::INFINITY } else { noise };
        let loss = |rating: f64| {
            Some(100.0 * (1.0 - rating / top)).filter(|&loss| !all_lose && loss >= noise).unwrap_or(0.0)
        };
        let has_prospects = position.board().is_some();
        let assess = |(index, rated): (usize, Rating)| AssessedMove {
            loss: has_prospects.then(|| loss(rated.rating)),
            risk: risks.get(index).copied(),
            chance: None,
            rated,
        };
        Self { best, moves: ratings.into_iter().enumerate().map(assess).collect() }
    }

    /// `None` if the move is not legal.
    pub fn of(&self, step: Move) -> Option<&AssessedMove> {
        self.moves.iter().find(|assessed| assessed.rated.step == step)
    }
}

/// Among a few small tiles nothing is at stake, and the ratings are at their noisiest, because training spends few
/// moves there.
fn is_opening(position: &Position) -> bool {
    const MAX_RANK: u8 = 3;
    let Some(board) = position.board() else { return false };
    let tiles = board.tiles();
    2 * board.free().count_ones() as usize > tiles.len() && tiles.iter().all(|tile| tile.rank <= MAX_RANK)
}
