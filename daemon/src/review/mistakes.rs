//! Which moves are checked with rollouts, and which of the bad ones are listed.

use twenty48_shared::coach::Coach;
use twenty48_shared::games::Timeline;
use twenty48_shared::protocol::Mistake;
use twenty48_shared::review::{Grade, Judge, Work};

use super::rated_move::RatedMove;

/// A check plays hundreds of games. A review takes so many, and one more for every so many moves. Twice as many find
/// hardly any more mistakes.
const ROLLOUT_CHECKS: usize = 50;
const MOVES_PER_ROLLOUT_CHECK: usize = 30;
/// The checks end early when they have taken this much [`Work`] for each move of the game.
const WORK_PER_MOVE: usize = 4500;
/// A shorter game has the same budget as one of so many moves.
const MIN_BUDGET_MOVES: usize = 1500;
/// A mistake within so many moves of another belongs to the same collapse.
const COLLAPSE_GAP: usize = 10;
const MAX_INACCURACIES: usize = 10;
/// A careful player learns from the smaller faults too, so with fewer mistakes than this the worst of those count.
const WANTED_MISTAKES: usize = 3;

/// A move that the judge has graded.
pub(super) struct Graded {
    mistake: Mistake,
    benefit: Option<f64>,
}

/// The indices in the timeline of the moves that lost the most, the worst first.
pub(super) fn candidates(moves: &[RatedMove]) -> Vec<usize> {
    let mut worse: Vec<_> = moves.iter().filter(|one| !one.agrees()).collect();
    worse.sort_by(|one, other| other.penalty.total_cmp(&one.penalty));
    worse
        .iter()
        .take(ROLLOUT_CHECKS + moves.len() / MOVES_PER_ROLLOUT_CHECK)
        .map(|one| one.number - 1)
        .collect()
}

/// How much work all checks of a game of this length may take.
pub(super) fn budget(length: usize) -> Work {
    Work(WORK_PER_MOVE * length.max(MIN_BUDGET_MOVES))
}

/// `work` grows by what it took.
pub(super) fn check_with_rollouts(
    coach: &mut Coach,
    judge: &Judge,
    timeline: &Timeline,
    index: usize,
    work: &mut Work,
) -> Option<Graded> {
    let game = timeline.after(index);
    let played = timeline.played()[index];
    let position = game.position()?;
    let assessment = coach.assess(&position)?;
    let verdict = judge.judge(&position, &assessment, played, work)?;
    let rated = assessment.of(played)?;
    let (cause, reason) = verdict.fault.map(|fault| (fault.cause, fault.reason)).unzip();
    let mistake = Mistake {
        number: index + 1,
        played,
        better: verdict.better,
        grade: verdict.grade,
        loss: rated.loss,
        risk: rated.risk,
        reason,
        cause,
        view: game.view(),
    };
    Some(Graded { mistake, benefit: verdict.benefit })
}

/// In the order of the game, with their last grades.
pub(super) fn in_order(mut graded: Vec<Graded>) -> Vec<Mistake> {
    graded.sort_by_key(|one| one.mistake.number);
    let is_slight = |&(_, one): &(usize, &Graded)| one.mistake.grade == Grade::Inaccuracy;
    let slight = graded.iter().enumerate().filter(is_slight);
    let mut worst: Vec<_> = slight.filter_map(|(index, one)| Some((index, one.benefit?))).collect();
    worst.sort_by(|one, other| other.1.total_cmp(&one.1));
    let mut all: Vec<_> = graded.into_iter().map(|one| one.mistake).collect();
    for (index, _) in worst {
        if collapses(&all).len() >= WANTED_MISTAKES {
            break;
        }
        all[index].grade = Grade::Mistake;
    }
    all
}

/// The mistakes and blunders of `all`, which is in the order of the game, in runs that follow each other closely.
pub(super) fn collapses(all: &[Mistake]) -> Vec<Vec<&Mistake>> {
    let grave: Vec<_> = all.iter().filter(|one| one.grade > Grade::Inaccuracy).collect();
    // In Cold each roll of the dice is a new question.
    let follows =
        |one: &&Mistake, next: &&Mistake| one.loss.is_some() && next.number - one.number <= COLLAPSE_GAP;
    grave.chunk_by(follows).map(Vec::from).collect()
}

/// The first move of each collapse, and the worst inaccuracies that are no part of one.
pub(super) fn listed(all: &[Mistake]) -> Vec<Mistake> {
    let collapses = collapses(all);
    let mut slight: Vec<_> = all.iter().filter(|one| one.grade == Grade::Inaccuracy).collect();
    slight.sort_by(|one, other| other.loss.unwrap_or(0.0).total_cmp(&one.loss.unwrap_or(0.0)));
    let mut kept: Vec<&Mistake> = Vec::new();
    for one in slight {
        let is_near =
            |other: &&Mistake| one.loss.is_some() && one.number.abs_diff(other.number) <= COLLAPSE_GAP;
        if kept.len() < MAX_INACCURACIES && !collapses.iter().flatten().chain(&kept).any(is_near) {
            kept.push(one);
        }
    }
    kept.extend(collapses.iter().map(|collapse| collapse[0]));
    kept.sort_by_key(|one| one.number);
    kept.into_iter().cloned().collect()
}
