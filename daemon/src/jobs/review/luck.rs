//! What chance did in a game of tiles, and when its large tiles were made.

use twenty48_shared::games::{Event, Timeline};
use twenty48_shared::protocol::{Ending, Luck, Milestone, Mistake};

use super::mistakes::collapses;
use super::rated_move::RatedMove;

/// Of the tiles that a game has made, so many of the largest are marked.
const MILESTONES: usize = 5;
/// A mistake that is at most so many moves before the end has led to it.
const LAST_STRETCH: usize = 30;
/// A risk looks so many moves ahead.
const RISK_MOVES: usize = 4;
const NEEDLESS_RISK: f64 = 0.05;
/// Losing is bad luck if it was less likely than this.
const EVEN_ODDS: f64 = 0.5;

/// `mistakes` are all that were found, and not only the listed ones.
pub(super) fn luck_and_milestones(
    timeline: &Timeline,
    moves: &[RatedMove],
    mistakes: &[Mistake],
) -> (Option<Luck>, Vec<Milestone>) {
    let (mut game, mut events, mut fours, mut milestones) =
        (timeline.setup().start(), Vec::new(), 0, Vec::new());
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
