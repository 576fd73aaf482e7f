//! One move of a game, as the coach sees it.

use twenty48_shared::coach::{AssessedMove, Assessment, Coach};
use twenty48_shared::games::{Move, Timeline};
use twenty48_shared::review::Flaw;

pub(super) struct RatedMove {
    /// Which move of the game it is, from 1.
    pub(super) number: usize,
    pub(super) played: AssessedMove,
    pub(super) best: Move,
    /// Those of the board before the move.
    pub(super) flaws: Vec<Flaw>,
    /// How far its rating is below the best.
    pub(super) cost: f64,
    /// What it takes from the accuracy, and what a random move would have taken.
    pub(super) penalty: f64,
    pub(super) random_penalty: f64,
}

/// A move that gives up this much has half the penalty of one that gives up everything: so many percent or, in Cold,
/// cells. One fatal move must not outweigh a whole game.
const HALF_PENALTY_LOSS: f64 = 20.0;
const HALF_PENALTY_CELLS: f64 = 8.0;

impl RatedMove {
    /// `None` for a move of the computer.
    pub(super) fn new(coach: &mut Coach, timeline: &Timeline, index: usize) -> Option<Self> {
        let game = Some(timeline.after(index)).filter(|game| !game.is_computers_turn())?;
        let position = game.position()?;
        let assessment @ Assessment { best, moves } = &coach.assess(&position)?;
        let played = assessment.of(timeline.played()[index])?;
        let top = assessment.of(*best)?.rated.rating;
        let penalty = |one: &AssessedMove| {
            let (amount, half) = one
                .loss
                .map_or((top - one.rated.rating, HALF_PENALTY_CELLS), |loss| (loss, HALF_PENALTY_LOSS));
            amount / (amount + half)
        };
        Some(Self {
            number: index + 1,
            played: played.clone(),
            best: *best,
            flaws: Flaw::ALL.into_iter().filter(|flaw| flaw.is_in(&position)).collect(),
            cost: top - played.rated.rating,
            penalty: penalty(played),
            random_penalty: moves.iter().map(penalty).sum::<f64>() / moves.len() as f64,
        })
    }

    /// A move that the coach cannot tell from its own has a cost, and no loss.
    pub(super) fn agrees(&self) -> bool {
        self.penalty == 0.0
    }
}
