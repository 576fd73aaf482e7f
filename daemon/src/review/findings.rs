//! Puts a review together, with its accuracy and what chance did.

use twenty48_shared::games::{Event, Timeline};
use twenty48_shared::protocol::{Blunder, Ending, Findings, Luck, Milestone, Mistake};

use super::mistakes::{collapses, listed};
use super::rated_move::RatedMove;

const MAX_BLUNDERS: usize = 10;
const MAX_POINTS: usize = 400;
/// Of the tiles that a game has made, so many of the largest are marked.
const MILESTONES: usize = 5;
/// A mistake that is at most so many moves before the end has led to it.
const LAST_STRETCH: usize = 30;
/// A risk looks so many moves ahead.
const RISK_MOVES: usize = 4;
const NEEDLESS_RISK: f64 = 0.05;
/// Losing is bad luck if it was less likely than this.
const EVEN_ODDS: f64 = 0.5;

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
        Blunder { number, played: played.rated.step, better: best, cost, loss: played.loss, view }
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

/// How much the player has avoided, in percent, of what random moves would have lost in the same positions. A mean of
/// the losses alone would favour a random player, who never gets far enough to have much to lose.
fn accuracy(moves: &[RatedMove]) -> Option<f64> {
    let (own, random) =
        moves.iter().fold((0.0, 0.0), |(own, random), one| (own + one.penalty, random + one.random_penalty));
    let lost = if own > 0.0 { f64::min(own / random, 1.0) } else { 0.0 };
    (!moves.is_empty()).then(|| (1000.0 * (1.0 - lost)).round() / 10.0)
}

/// `mistakes` are all that were found, and not only the listed ones.
fn luck_and_milestones(
    timeline: &Timeline,
    moves: &[RatedMove],
    mistakes: &[Mistake],
) -> (Option<Luck>, Vec<Milestone>) {
    let mut game = timeline.setup().start();
    let mut events = Vec::new();
    let mut fours = 0;
    let mut milestones = Vec::new();
    let Some(mut top) = game.top_tile() else { return (None, milestones) };
    for (number, &step) in (1..).zip(timeline.played()) {
        game.play_into(step, &mut events);
        for event in events.drain(..) {
            match event {
                Event::Spawn { value: 4, .. } => fours += 1,
                Event::Merge { value, .. } if value > top => {
                    top = value;
                    milestones.push(Milestone { number, tile: value });
                }
                _ => {}
            }
        }
    }
    let ending = moves.last().filter(|_| game.is_over()).map(|last| ending(last.number, moves, mistakes));
    (Some(Luck { fours, ending }), milestones.split_off(milestones.len().saturating_sub(MILESTONES)))
}

fn ending(last_number: usize, moves: &[RatedMove], mistakes: &[Mistake]) -> Ending {
    let last_moves = &moves[moves.len().saturating_sub(RISK_MOVES)..];
    let collapse = collapses(mistakes)
        .pop()
        .filter(|collapse| collapse.iter().any(|one| last_number - one.number < LAST_STRETCH));
    let gambles = last_moves.iter().filter(|one| one.needless_risk >= NEEDLESS_RISK);
    let gamble = gambles.max_by(|one, other| one.needless_risk.total_cmp(&other.needless_risk));
    if let Some(number) = collapse.map(|collapse| collapse[0].number).or(gamble.map(|one| one.number)) {
        return Ending::Choice { number };
    }
    match last_moves[0].played.risk {
        Some(risk) if risk < EVEN_ODDS => Ending::BadLuck { number: last_moves[0].number, risk },
        _ => Ending::NoRoom,
    }
}
