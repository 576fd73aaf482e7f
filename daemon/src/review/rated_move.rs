//! One move of a game, as the coach sees it.

use twenty48_shared::coach::{AssessedMove, Assessment, Coach};
use twenty48_shared::games::{Move, Timeline};

pub(super) struct RatedMove {
    /// Which move of the game it is, from 1.
    pub(super) number: usize,
    pub(super) played: AssessedMove,
    pub(super) best: Move,
    /// How far its rating is below the best.
    pub(super) cost: f64,
    /// How much higher its risk is than that of the safest move.
    pub(super) needless_risk: f64,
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
        let assessment @ Assessment { best, moves, .. } = &coach.assess(&game.position()?)?;
        let played = assessment.of(timeline.played()[index])?;
        let top = assessment.of(*best)?.rated.rating;
        let penalty = |one: &AssessedMove| {
            let (amount, half) = one
                .loss
                .map_or((top - one.rated.rating, HALF_PENALTY_CELLS), |loss| (loss, HALF_PENALTY_LOSS));
            amount / (amount + half)
        };
        let least_risk = moves.iter().filter_map(|one| one.risk).fold(1.0, f64::min);
        Some(Self {
            number: index + 1,
            played: played.clone(),
            best: *best,
            cost: top - played.rated.rating,
            needless_risk: played.risk.map_or(0.0, |risk| risk - least_risk),
            penalty: penalty(played),
            random_penalty: moves.iter().map(penalty).sum::<f64>() / moves.len() as f64,
        })
    }

    /// A move that the coach cannot tell from its own has a cost, and no loss.
    pub(super) fn agrees(&self) -> bool {
        self.penalty == 0.0
    }
}
