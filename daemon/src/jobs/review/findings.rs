//! Puts a review together.

use twenty48_shared::games::Timeline;
use twenty48_shared::protocol::{Blunder, Findings, Mistake};

use super::accuracy::accuracy;
use super::luck::luck_and_milestones;
use super::mistakes::listed;
use super::rated_move::RatedMove;

const MAX_BLUNDERS: usize = 10;
const MAX_POINTS: usize = 400;

/// Both lists are in the order of the game.
pub(super) fn findings(timeline: &Timeline, moves: &[RatedMove], mistakes: &[Mistake]) -> Findings {
    // The worst of each stretch stands for it, so that a plot shows every fall.
    let stretches = moves.chunks(moves.len().div_ceil(MAX_POINTS).max(1));
    let ratings =
        stretches.map(|part| part.iter().map(|one| one.played.rated.rating).fold(f64::MAX, f64::min));
    let mut worse: Vec<_> = moves.iter().filter(|one| !one.agrees()).collect();
    worse.sort_by(|one, other| other.cost.total_cmp(&one.cost));
    let blunder = |&&RatedMove { number, ref played, best, cost, .. }: &&RatedMove| {
        let view = timeline.after(number - 1).view();
        Blunder { loss: played.loss, number, played: played.rated.step, better: best, cost, view }
    };
    let (luck, milestones) = luck_and_milestones(timeline, moves, mistakes);
    Findings {
        moves: timeline.played().len(),
        rated: moves.len(),
        agreed: moves.len() - worse.len(),
        blunders: worse.iter().take(MAX_BLUNDERS).map(blunder).collect(),
        ratings: ratings.collect(),
        accuracy: accuracy(moves),
        mistakes: listed(mistakes),
        milestones,
        luck,
    }
}
