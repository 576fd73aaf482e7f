//! Grades a move by how often a person would outlast the next stretch of the game after it, and after a better one.

use super::faults::{self, Fault};
use super::playing_on::{Players, Work};
use super::tally::Tally;
use crate::coach::assessment::{AssessedMove, Assessment};
use crate::games::coach_position::Position;
use crate::games::{Move, Timeline};

word_enum! {
    /// How bad a move was.
    pub enum Grade("grade") {
        Inaccuracy = "inaccuracy",
        Mistake = "mistake",
        Blunder = "blunder",
    }
}

/// The [`Tally::benefit_over`] from which a move is a mistake. Where half of the games last, 0.4 is 20 games in 100.
const CLEAR_BENEFIT: f64 = 0.4;
/// From here on the better move helps most people, and the move is at least an inaccuracy.
const LIKELY_BENEFIT: f64 = 0.19;
/// With the better move after a blunder, so many more of all games last.
const BLUNDER_GAIN: f64 = 0.35;
/// The loss, in percent, from which a move that is no mistake is an inaccuracy.
const INACCURACY_LOSS: f64 = 15.0;
/// Cold has no loss, and no person to play on. There the three grades begin at so many cells of the lead.
const COLD_COSTS: [f64; 3] = [3.0, 6.0, 12.0];

/// After so many games from each move, those that no longer promise a mistake are dropped.
const ROUNDS: [usize; 5] = [18, 48, 120, 240, 360];
/// The health player is many times slower than the corner players, so it stops after so many rounds.
const HEALTH_ROUNDS: usize = 3;
/// A move promises one while its effect for all players together may reach this.
const PROMISING_EFFECT: f64 = 0.22;

/// What was wrong with a move.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub grade: Grade,
    pub better: Move,
    pub fault: Option<Fault>,
    /// How clearly the better move helps a person. `None` unless it is likely to.
    pub benefit: Option<f64>,
}

/// For the positions of one game. Its chance has a fixed start, so its verdicts are always the same.
#[derive(Default)]
pub struct Judge {
    players: Players,
}

impl Judge {
    pub fn for_game(timeline: &Timeline) -> Self {
        Self { players: Players::for_game(timeline) }
    }

    /// `None` if the move was good enough. `work` grows by what playing on took.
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
                let reached = Grade::ALL.iter().zip(COLD_COSTS).rfind(|&(_, least)| cost >= least)?;
                Verdict { grade: *reached.0, better: assessment.best, fault: None, benefit: None }
            }
        };
        Some(Verdict { fault: faults::find(position, played, assessment.of(verdict.better)?), ..verdict })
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
        Some(Verdict { fault: faults::find(position, own, other), ..verdict })
    }

    /// `usual` is the one of the `better` moves to name if playing on tells nothing.
    fn grade(
        &self,
        position: &Position,
        played: Move,
        loss: f64,
        better: &[Move],
        usual: Move,
        work: &mut Work,
    ) -> Option<Verdict> {
        let inaccuracy = |better| Verdict { grade: Grade::Inaccuracy, better, fault: None, benefit: None };
        let by_loss_alone = |better| (loss >= INACCURACY_LOSS).then(|| inaccuracy(better));
        let (mut played, mut others): (_, Vec<_>) =
            (Tally::new(played), better.iter().copied().map(Tally::new).collect());
        others.first()?;
        let rounds = if self.players.uses_corner_players(position) { ROUNDS.len() } else { HEALTH_ROUNDS };
        for games in ROUNDS.into_iter().take(rounds) {
            *work += self.players.play_on(position, &mut played, games);
            if played.share() == 1.0 {
                return by_loss_alone(usual);
            } else if games == ROUNDS[0] {
                continue;
            }
            for other in &mut others {
                *work += self.players.play_on(position, other, games);
            }
            others.sort_by(|one, other| other.share().total_cmp(&one.share()));
            let (effect, error) = (others[0].effect_over(&played), (2.0 / games as f64).sqrt());
            if effect + 0.7 * error < PROMISING_EFFECT {
                return by_loss_alone(others[0].step).filter(|_| effect >= 0.0);
            } else if games > ROUNDS[1] && others[0].benefit_over(&played) - 2.0 * error > CLEAR_BENEFIT {
                break;
            }
            others.truncate(if games <= ROUNDS[1] { 2 } else { 1 });
        }
        let best = &others[0];
        let (benefit, gain) = (best.benefit_over(&played), best.share() - played.share());
        let grade = match benefit {
            ..LIKELY_BENEFIT => return by_loss_alone(best.step),
            ..CLEAR_BENEFIT => Grade::Inaccuracy,
            _ if gain < BLUNDER_GAIN => Grade::Mistake,
            _ => Grade::Blunder,
        };
        Some(Verdict { grade, benefit: Some(benefit), ..inaccuracy(best.step) })
    }
}
