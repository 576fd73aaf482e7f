//! Grades a move by how many rollouts survive after it, and how many after a better move.

use super::reasons::{self, Fault};
use super::rollouts::{Players, Work};
use super::survival::Survival;
use crate::coach::{AssessedMove, Assessment};
use crate::games::position::Position;
use crate::games::{Move, Timeline};

word_enum! {
    pub enum Grade("grade") {
        Inaccuracy = "inaccuracy",
        Mistake = "mistake",
        Blunder = "blunder",
    }
}

/// The [`Survival::benefit_over`] from which a move is a mistake. Where half of the games last, 0.4 is 20 games in 100.
const CLEAR_BENEFIT: f64 = 0.4;
/// From here on the better move helps most people, and the move is at least an inaccuracy.
const LIKELY_BENEFIT: f64 = 0.19;
/// With the better move after a blunder, so many more of all games last.
const BLUNDER_GAIN: f64 = 0.35;
/// The loss, in percent, from which a move that is no mistake is an inaccuracy.
const INACCURACY_LOSS: f64 = 15.0;
/// Cold has no loss, and no rollouts. There the three grades begin at so many cells of the lead.
const COLD_COSTS: [f64; 3] = [3.0, 6.0, 12.0];

/// The number of rollouts a move has after each round. After a round, a move that is unlikely to be a mistake is dropped.
const ROUNDS: [usize; 5] = [18, 48, 120, 240, 360];
/// The health player is many times slower than the corner players, so it stops after so many rounds.
const HEALTH_ROUNDS: usize = 3;
/// A move gets another round while the effect size for all players together may still reach this.
const MIN_EFFECT_TO_CONTINUE: f64 = 0.22;

/// What was wrong with a move.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub grade: Grade,
    pub better: Move,
    pub fault: Option<Fault>,
    /// How clearly the better move helps a person. `None` unless it is likely to.
    pub benefit: Option<f64>,
}

/// For the positions of one game. Its rollouts have a fixed seed, so its verdicts are always the same.
#[derive(Default)]
pub struct Judge {
    players: Players,
}

impl Judge {
    pub fn for_game(timeline: &Timeline) -> Self {
        Self { players: Players::for_game(timeline) }
    }

    /// `None` if the move was good enough. `work` grows by what the rollouts took.
    pub fn judge(
        &self,
        position: &Position,
        assessment: &Assessment,
        played: Move,
        work: &mut Work,
    ) -> Option<Verdict> {
        let played = assessment.of(played)?;
        let is_better = |other: &&AssessedMove| {
            other.loss.zip(played.loss).is_some_and(|(other, played)| 2.0 * other < played)
        };
        let better: Vec<Move> =
            assessment.moves.iter().filter(is_better).map(|other| other.rated.step).collect();
        let verdict = match played.loss {
            Some(loss) => {
                self.grade(position, played.rated.step, loss, &better, assessment.for_person, work)?
            }
            None => {
                let cost = assessment.of(assessment.best)?.rated.rating - played.rated.rating;
                let reached = Grade::ALL.iter().zip(COLD_COSTS).rfind(|&(_, min)| cost >= min)?;
                Verdict { grade: *reached.0, better: assessment.best, fault: None, benefit: None }
            }
        };
        Some(Verdict { fault: reasons::find(position, played, assessment.of(verdict.better)?), ..verdict })
    }

    /// Like [`Judge::judge`], against one move that is known to be good.
    pub fn compare(
        &self,
        position: &Position,
        assessment: &Assessment,
        played: Move,
        better: Move,
    ) -> Option<Verdict> {
        let (own, other) = assessment.of(played).zip(assessment.of(better))?;
        let verdict =
            self.grade(position, played, own.loss? - other.loss?, &[better], better, &mut Work(0))?;
        Some(Verdict { fault: reasons::find(position, own, other), ..verdict })
    }

    /// `default_better` is the one of the `better` moves to name if the rollouts tell nothing.
    fn grade(
        &self,
        position: &Position,
        played: Move,
        loss: f64,
        better: &[Move],
        default_better: Move,
        work: &mut Work,
    ) -> Option<Verdict> {
        let inaccuracy = |better| Verdict { grade: Grade::Inaccuracy, better, fault: None, benefit: None };
        let by_loss_alone = |better| (loss >= INACCURACY_LOSS).then(|| inaccuracy(better));
        if better.is_empty() {
            return None;
        }
        let mut played = Survival::new(played);
        let mut others: Vec<_> = better.iter().copied().map(Survival::new).collect();
        let rounds = if self.players.uses_corner_players(position) { ROUNDS.len() } else { HEALTH_ROUNDS };
        for games in ROUNDS.into_iter().take(rounds) {
            *work += self.players.roll_out(position, &mut played, games);
            if played.rate() == 1.0 {
                return by_loss_alone(default_better);
            } else if games == ROUNDS[0] {
                continue;
            }
            for other in &mut others {
                *work += self.players.roll_out(position, other, games);
            }
            others.sort_by(|one, other| other.rate().total_cmp(&one.rate()));
            let effect = others[0].effect_over(&played);
            let error = (2.0 / games as f64).sqrt();
            if effect + 0.7 * error < MIN_EFFECT_TO_CONTINUE {
                return by_loss_alone(others[0].step).filter(|_| effect >= 0.0);
            } else if games > ROUNDS[1] && others[0].benefit_over(&played) - 2.0 * error > CLEAR_BENEFIT {
                break;
            }
            others.truncate(if games <= ROUNDS[1] { 2 } else { 1 });
        }
        let best = &others[0];
        let benefit = best.benefit_over(&played);
        let gain = best.rate() - played.rate();
        let grade = match benefit {
            ..LIKELY_BENEFIT => return by_loss_alone(best.step),
            ..CLEAR_BENEFIT => Grade::Inaccuracy,
            _ if gain < BLUNDER_GAIN => Grade::Mistake,
            _ => Grade::Blunder,
        };
        Some(Verdict { grade, benefit: Some(benefit), ..inaccuracy(best.step) })
    }
}
