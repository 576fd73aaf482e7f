//! The answer to "what should I play here?".

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::grade::points;
use super::orientation::{Orientation, closeness_to_corner};
use super::reasons::Reason;
use super::rollouts::Rollouts;
use crate::coach::corner::{MIN_CORNER_RANK, corner_score, slide, top_rank};
use crate::coach::{AssessedMove, Assessment, Coach, Depth};
use crate::games::Move;
use crate::games::position::Position;

/// Chances that differ by at most so many points cannot be told apart.
const TIE_POINTS: i32 = 5;
/// A move whose risk is higher by no more than this counts as equally safe.
const RISK_TOLERANCE: f64 = 0.01;
/// Among moves with the same chance, a loss counts only in steps of so many percent. Within a step the tidier move wins.
const LOSS_STEP: f64 = 10.0;

/// The default is the hint for a game that is over.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Hint {
    /// The move with the highest rating.
    #[serde(rename = "move")]
    pub best: Option<Move>,
    /// Of the moves that are as good as the best, the one that builds toward the corner.
    pub for_person: Option<Move>,
    /// What speaks for `for_person`. It follows the name of that move.
    pub reason: Option<String>,
    /// One for each legal move.
    pub ratings: Vec<AssessedMove>,
}

impl Hint {
    /// With `rollouts`, the moves get their chances, and those decide which moves are as good as the best.
    pub fn new(position: &Position, assessment: Assessment, rollouts: Option<&Rollouts>) -> Self {
        let mut hint = Self { best: Some(assessment.best), ratings: assessment.moves, ..Self::default() };
        if let Some(rollouts) = rollouts {
            rollouts.add_chances(position, &mut hint.ratings);
        }
        let ranked = hint.ranked(position);
        let reason = ranked.split_first().and_then(|(first, others)| merit(position, first, others));
        hint.for_person = ranked.first().map(|first| first.rated.step);
        hint.reason = reason;
        hint
    }

    /// Whether a move cannot be told from the best.
    pub fn is_as_good(&self, one: &AssessedMove) -> bool {
        if let Some(chance) = one.chance {
            let mut all = self.ratings.iter().filter_map(|other| other.chance);
            return all.all(|other| points(other - chance) <= TIE_POINTS);
        }
        let best = self.ratings.iter().find(|other| Some(other.rated.step) == self.best);
        let extra_risk = one.risk.zip(best.and_then(|best| best.risk)).map_or(0.0, |(own, best)| own - best);
        Some(one) == best || (one.loss == Some(0.0) && extra_risk <= RISK_TOLERANCE)
    }

    /// Whether the chances of all moves tie near certainty.
    pub fn is_nothing_at_stake(&self) -> bool {
        let is_safe =
            |one: &AssessedMove| one.chance.is_some_and(|chance| points(1.0 - chance) <= TIE_POINTS);
        self.ratings.len() > 1 && self.ratings.iter().all(is_safe)
    }

    /// The moves, with the best for a person first.
    fn ranked(&self, position: &Position) -> Vec<&AssessedMove> {
        let orientation = position.board().map(Orientation::of);
        let rank = |one: &AssessedMove| {
            let step = one.rated.step;
            let turned = orientation.zip(slide(position, step)).map(|(way, (board, _))| way.board(&board));
            (
                self.is_as_good(one),
                corner_score(position, step),
                one.loss.map(|loss| -(loss / LOSS_STEP).floor()),
                turned.as_ref().map(closeness_to_corner),
                one.rated.rating,
            )
        };
        let mut ranked: Vec<_> = self.ratings.iter().map(|one| (rank(one), one)).collect();
        ranked.sort_by(|one, other| other.0.partial_cmp(&one.0).unwrap_or(Ordering::Equal));
        ranked.into_iter().map(|(_, one)| one).collect()
    }
}

/// Gives one hint after another, and keeps the tables for them.
pub struct Hinter {
    pub coach: Coach,
    /// With the position that they were built for.
    rollouts: Option<(Position, Rollouts)>,
}

impl Hinter {
    pub fn new(depth: Depth) -> Self {
        Self { coach: Coach::new(depth), rollouts: None }
    }

    pub fn hint(&mut self, position: Option<Position>, with_chances: bool) -> Hint {
        let Some((position, assessment)) =
            position.and_then(|position| Some((position, self.coach.assess(&position)?)))
        else {
            return Hint::default();
        };
        self.rollouts.take_if(|(built_for, _)| !built_for.has_same_rules(&position));
        let rollouts = with_chances
            .then(|| &self.rollouts.get_or_insert_with(|| (position, Rollouts::new(&position))).1);
        Hint::new(&position, assessment, rollouts)
    }
}

/// `others` are the best first, so that the reason tells the move from its closest rival. `None` in Cold.
fn merit(position: &Position, chosen: &AssessedMove, others: &[&AssessedMove]) -> Option<String> {
    let (top, (after, _)) = position.board().map(top_rank).zip(slide(position, chosen.rated.step))?;
    if top_rank(&after) > top.max(MIN_CORNER_RANK) {
        return Some(format!("makes your new largest tile, {}", 1u64 << top_rank(&after)));
    }
    let found = others.iter().find_map(|other| Reason::find(position, other, chosen));
    Some(match found {
        Some(reason) => reason.merit,
        None if others.is_empty() => "is the only move".into(),
        None => "is as good as any other".into(),
    })
}
