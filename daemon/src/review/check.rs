//! The close look at one move: the chances of all moves of its position, and what the new tile before it did.

use twenty48_shared::coach::{AssessedMove, Coach, Position};
use twenty48_shared::games::{Event, Game, Move, Timeline};
use twenty48_shared::protocol::{BadLuck, Mistake};
use twenty48_shared::review::{Estimate, Grade, Rollouts, Verdict, Work, tile_reason};

use super::curve::Curve;
use super::entries::Checked;
use super::rated_move::RatedMove;

/// A review looks at so many moves, and at one more for every so many of the game.
const SUSPECTS: usize = 40;
const MOVES_PER_SUSPECT: usize = 25;
/// The standard errors of the rough estimates that may clear a move, before it gets all its rollouts.
const SCREENING_ERRORS: [f64; 2] = [0.1, 0.055];
/// A move is cleared unless another one is ahead by this much, less the error.
const MIN_LEAD: f64 = 0.16;
/// The new tile is looked at where it has taken this share of the coach's rating.
const SUSPECT_TILE_LOSS: f64 = 0.3;
/// It is also looked at where the chance falls by so much in one move.
const SUSPECT_FALL: f64 = 0.1;
/// A loss by the coach, times the danger, is guessed to take this share of itself from the chance.
const CHANCE_PER_LOSS: f64 = 0.3;

#[derive(Clone, Copy)]
pub(super) struct Suspect {
    /// Of the move in the timeline.
    index: usize,
    /// Whether the chance seems to have fallen since the move before, which may be the fault of the tile between them.
    has_fallen: bool,
}

/// The most suspect first: the move that ended the game, the falls of the curve, and then the coach's losses.
pub(super) fn suspects(moves: &[RatedMove], curve: &Curve, has_ended: bool) -> Vec<Suspect> {
    let chances = curve.for_each_move();
    let mut falls = vec![0.0; chances.len()];
    for (from, to, fall) in curve.falls() {
        falls[from + 1..=to].fill(fall / (to - from) as f64);
    }
    let suspect = |(place, one): (usize, &RatedMove)| {
        let index = one.number - 1;
        let Some(&chance) = chances.get(index) else {
            return (one.penalty, Suspect { index, has_fallen: false });
        };
        let rating_before = place.checked_sub(1).map_or(0.0, |before| moves[before].played.rated.rating);
        let tile_loss = (1.0 - (one.played.rated.rating + one.cost) / rating_before).max(0.0);
        // The same loss takes more of the chance where there is danger, but not where hardly any chance is left.
        // So this runs from a quarter at both ends to 1 at an even chance.
        let danger = (0.25 + 3.0 * chance * (1.0 - chance)).max(falls[index]);
        let by_coach = CHANCE_PER_LOSS * danger * (one.penalty + tile_loss);
        // The move before a fall may have allowed it.
        let by_curve = falls[index].max(falls.get(index + 1).map_or(0.0, |next| next / 2.0));
        let is_last = has_ended && index + 1 == chances.len();
        let has_fallen = falls[index] > SUSPECT_FALL || tile_loss >= SUSPECT_TILE_LOSS;
        (if is_last { f64::MAX } else { by_coach + by_curve }, Suspect { index, has_fallen })
    };
    let mut all: Vec<_> =
        moves.iter().enumerate().map(suspect).filter(|&(suspicion, _)| suspicion > 0.0).collect();
    all.sort_by(|one, other| other.0.total_cmp(&one.0));
    all.into_iter().take(SUSPECTS + moves.len() / MOVES_PER_SUSPECT).map(|(_, suspect)| suspect).collect()
}

impl Suspect {
    /// `None` if rough estimates clear it. `work` grows by what the rollouts took.
    pub(super) fn check(
        self,
        coach: &mut Coach,
        rollouts: &Rollouts,
        timeline: &Timeline,
        work: &mut Work,
    ) -> Option<Checked> {
        let index = self.index;
        let game = timeline.after(index);
        let position = game.position()?;
        let played = timeline.played()[index];
        let mut moves = coach.assess(&position)?.moves;
        if game.top_tile().is_none() {
            let mistake = mistake(&game, index, &Verdict::new(&moves, played)?);
            return Some(Checked { mistake, ..Checked::default() });
        }
        let has_ended = index + 1 == timeline.played().len() && timeline.now().is_over();
        let mut refine = |position: &Position, estimate: &mut Estimate, error| {
            *work += rollouts.refine(position, estimate, error);
            estimate.chance()
        };
        let mut estimates: Vec<_> = moves.iter().map(|one| Estimate::new(one.rated.step)).collect();
        let own = estimates.iter().position(|one| one.step == played)?;
        let mut previous = index.checked_sub(1).filter(|_| self.has_fallen).and_then(|before| {
            Some((timeline.after(before).position()?, Estimate::new(timeline.played()[before])))
        });
        for error in SCREENING_ERRORS.into_iter().filter(|_| !has_ended) {
            let needed = refine(&position, &mut estimates[own], error) + MIN_LEAD - error;
            let rivals = estimates.iter_mut().map(|estimate| (&position, estimate));
            let mut rivals =
                previous.iter_mut().map(|(position, estimate)| (&*position, estimate)).chain(rivals);
            if needed > 1.0 || !rivals.any(|(position, estimate)| refine(position, estimate, error) >= needed)
            {
                return None;
            }
        }
        for (one, estimate) in moves.iter_mut().zip(&mut estimates) {
            one.chance = Some(refine(&position, estimate, 0.0));
        }

        let verdict = Verdict::new(&moves, played)?;
        let chance = verdict.played.chance?;
        let mut checked = Checked {
            chances: vec![(index, chance)],
            mistake: mistake(&game, index, &verdict),
            ..Checked::default()
        };
        if let Some((position, estimate)) = &mut previous {
            let chance_before = refine(position, estimate, 0.0);
            checked.chances.push((index - 1, chance_before));
            checked.bad_luck.extend(bad_luck(timeline, index - 1, chance_before, verdict.better.chance?));
        }
        if has_ended {
            let escapes: Vec<_> =
                moves.into_iter().filter(|one| one.rated.step == played || goes_on(&game, one)).collect();
            checked.mistake = checked.mistake.or_else(|| needless_end(&game, index, &escapes, played));
            checked.had_escape = escapes.len() > 1;
            checked.bad_luck.extend(bad_luck(timeline, index, chance, 0.0));
        }
        Some(checked)
    }
}

fn goes_on(game: &Game, instead: &AssessedMove) -> bool {
    let mut game = game.clone();
    game.play(instead.rated.step) && !game.is_over()
}

/// The move that ended the game has the lowest grade, however small its drop. `None` if each of the `escapes`, which include
/// it, has a lower chance.
fn needless_end(game: &Game, index: usize, escapes: &[AssessedMove], played: Move) -> Option<Mistake> {
    let (own, others): (Vec<_>, Vec<_>) = escapes.iter().cloned().partition(|one| one.rated.step == played);
    let better = Verdict::new(&others, others.first()?.rated.step)?.better;
    let played = own.into_iter().find(|own| own.chance <= better.chance)?;
    mistake(game, index, &Verdict { played, better, grade: Some(Grade::Inaccuracy) })
}

/// `game` is the one before the move. `None` if the move was good enough.
fn mistake(game: &Game, index: usize, verdict: &Verdict) -> Option<Mistake> {
    let Verdict { played, better, grade } = verdict;
    let grade = (*grade)?;
    let (cause, reason) =
        verdict.reason(&game.position()?).map(|reason| (reason.cause, reason.fault)).unzip();
    Some(Mistake {
        number: index + 1,
        played: played.rated.step,
        better: better.rated.step,
        grade,
        chance: played.chance,
        better_chance: better.chance,
        loss: played.loss,
        risk: played.risk,
        reason,
        cause,
        view: game.view(),
    })
}

/// For the new tile after the move with this index.
fn bad_luck(timeline: &Timeline, index: usize, chance_before: f64, chance: f64) -> Option<BadLuck> {
    let mut game = timeline.after(index);
    let played = timeline.played()[index];
    let mut events = Vec::new();
    game.play_into(played, &mut events);
    let cell = events.iter().find_map(Event::new_tile)?;
    let reason = tile_reason(&game.position()?, cell);
    Some(BadLuck { number: index + 1, played, chance_before, chance, reason, cell, view: game.view() })
}
