//! Puts a review together, with its accuracy, its habit and the cause of its end.

use twenty48_shared::games::{Event, Timeline};
use twenty48_shared::protocol::{Blunder, Ending, Entry, Findings, Luck, Milestone};
use twenty48_shared::review::{Flaw, Grade, points};

use super::curve::Curve;
use super::entries::{Checked, listed};
use super::rated_move::RatedMove;

const MAX_BLUNDERS: usize = 10;
const MAX_POINTS: usize = 400;
/// Of the tiles that a game has made, so many of the largest are marked.
const MILESTONES: usize = 5;
/// A flaw is a habit if it stood for so many moves, and if the chance was so many points lower meanwhile.
const MIN_HABIT_MOVES: usize = 20;
const MIN_HABIT_POINTS: i32 = 10;

/// `moves` are in the order of the game.
pub(super) fn findings(
    timeline: &Timeline,
    moves: &[RatedMove],
    curve: &Curve,
    checked: Vec<Checked>,
) -> Findings {
    let mut worse: Vec<_> = moves.iter().filter(|one| !one.agrees()).collect();
    worse.sort_by(|one, other| other.cost.total_cmp(&one.cost));
    let blunder = |&&RatedMove { number, ref played, best, cost, .. }: &&RatedMove| {
        let view = timeline.after(number - 1).view();
        Blunder { number, played: played.rated.step, better: best, cost, loss: played.loss, view }
    };
    let chances = curve.for_each_move();
    let (mistakes, bad_luck) = listed(checked, timeline, &chances);
    let (fours, milestones) = fours_and_milestones(timeline);
    let mut findings = Findings {
        one_merge: timeline.setup().options().one_merge,
        moves: timeline.played().len(),
        rated: moves.len(),
        agreed: moves.len() - worse.len(),
        blunders: worse.iter().take(MAX_BLUNDERS).map(blunder).collect(),
        ratings: thinned(&Vec::from_iter(moves.iter().map(|one| one.played.rated.rating))),
        chances: thinned(&chances),
        accuracy: accuracy(moves),
        mistakes,
        bad_luck,
        habit: habit(moves, &chances),
        milestones,
        luck: None,
    };
    let is_lost = timeline.now().is_over() && !chances.is_empty();
    findings.luck =
        fours.map(|fours| Luck { fours, ending: is_lost.then(|| ending(&findings, moves, &chances)) });
    findings
}

/// The lowest value of each stretch stands for it, so that a plot shows every fall.
fn thinned(values: &[f64]) -> Vec<f64> {
    let stretches = values.chunks(values.len().div_ceil(MAX_POINTS).max(1));
    stretches.map(|part| part.iter().copied().fold(f64::MAX, f64::min)).collect()
}

/// How much the player has avoided, in percent, of what random moves would have lost in the same positions. A mean of
/// the losses alone would favour a random player, who never gets far enough to have much to lose.
fn accuracy(moves: &[RatedMove]) -> Option<f64> {
    let (own, random) =
        moves.iter().fold((0.0, 0.0), |(own, random), one| (own + one.penalty, random + one.random_penalty));
    let lost = if own > 0.0 { f64::min(own / random, 1.0) } else { 0.0 };
    (!moves.is_empty()).then(|| (1000.0 * (1.0 - lost)).round() / 10.0)
}

/// How many new tiles were 4s, which is `None` in a game without tiles, and the moves that made the largest tiles.
fn fours_and_milestones(timeline: &Timeline) -> (Option<usize>, Vec<Milestone>) {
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
    (Some(fours), milestones.split_off(milestones.len().saturating_sub(MILESTONES)))
}

/// The flaw with the highest cost, which is the moves that it stood for times the points of chance that they lacked.
fn habit(moves: &[RatedMove], chances: &[f64]) -> Option<String> {
    let measure = |flaw| {
        let chances_where = |has_flaw| {
            let fitting = moves.iter().zip(chances).filter(|(one, _)| one.flaws.contains(&flaw) == has_flaw);
            Vec::from_iter(fitting.map(|(_, &chance)| chance))
        };
        let (with, without) = (chances_where(true), chances_where(false));
        let mean = |chances: &[f64]| points(chances.iter().sum::<f64>() / chances.len() as f64);
        let is_habit = with.len().min(without.len()) >= MIN_HABIT_MOVES
            && mean(&without) - mean(&with) >= MIN_HABIT_POINTS;
        is_habit.then(|| (flaw, with.len(), mean(&with), mean(&without)))
    };
    let habits = Flaw::ALL.into_iter().filter_map(measure);
    let (flaw, count, with, without) =
        habits.max_by_key(|&(_, count, with, without)| count * (without - with) as usize)?;
    Some(format!(
        "What cost you most was {}: in those {count} moves your chance averaged {with}%, against {without}% otherwise.",
        flaw.phrase()
    ))
}

/// The cause is the largest entry since the chance last stood at one half. It must be as large as a blunder. If the game
/// would probably have gone on without it, as large as a mistake is enough.
fn ending(findings: &Findings, moves: &[RatedMove], chances: &[f64]) -> Ending {
    let last_good_move = chances.iter().rposition(|&chance| chance >= 0.5).map_or(0, |index| index + 1);
    let entries = findings.entries().into_iter().filter(|entry| entry.number() >= last_good_move);
    let is_cause = |entry: &Entry| {
        let grade = if entry.chances().is_some_and(|(before, _)| before >= 0.5) {
            Grade::Mistake
        } else {
            Grade::Blunder
        };
        entry.drop() >= grade.least_drop()
    };
    match entries.filter(is_cause).max_by_key(|entry| entry.drop()) {
        Some(Entry::Mistake(mistake)) => Ending::Choice { number: mistake.number },
        Some(Entry::BadLuck(luck)) => {
            Ending::BadLuck { number: luck.number, risk: moves[luck.number - 1].played.risk }
        }
        None => Ending::NoRoom,
    }
}
