//! How bad a move was, by the drop in chance from the better one.

use super::reasons::Reason;
use crate::coach::AssessedMove;
use crate::games::Move;
use crate::games::position::Position;

word_enum! {
    pub enum Grade("grade") {
        Inaccuracy = "inaccuracy",
        Mistake = "mistake",
        Blunder = "blunder",
    }
}

impl Grade {
    /// The drop in chance, in points, from which a move has this grade.
    pub fn least_drop(self) -> i32 {
        match self {
            Self::Inaccuracy => 10,
            Self::Mistake => 25,
            Self::Blunder => 40,
        }
    }

    /// Cold has no chance. There a grade begins where a move gives up so many cells of the lead.
    fn least_cells(self) -> f64 {
        match self {
            Self::Inaccuracy => 3.0,
            Self::Mistake => 6.0,
            Self::Blunder => 12.0,
        }
    }
}

/// A chance, or a difference of two, in whole percent.
pub fn points(chance: f64) -> i32 {
    (100.0 * chance).round() as i32
}

/// A move beside the best of some others.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub played: AssessedMove,
    pub better: AssessedMove,
    /// `None` if the move was good enough.
    pub grade: Option<Grade>,
}

impl Verdict {
    /// `moves` have their chances, except in Cold. `None` unless `played` is among them.
    pub fn new(moves: &[AssessedMove], played: Move) -> Option<Self> {
        let played = moves.iter().find(|one| one.rated.step == played)?;
        let merit = |one: &AssessedMove| (one.chance, one.rated.rating);
        let better = moves.iter().fold(played, |best, one| if merit(one) > merit(best) { one } else { best });
        let is_reached = |grade: &Grade| match better.chance.zip(played.chance) {
            Some((better, played)) => points(better - played) >= grade.least_drop(),
            None => better.rated.rating - played.rated.rating >= grade.least_cells(),
        };
        let grade = Grade::ALL.iter().copied().rfind(is_reached);
        Some(Self { played: played.clone(), better: better.clone(), grade })
    }

    pub fn reason(&self, position: &Position) -> Option<Reason> {
        Reason::find(position, &self.played, &self.better)
    }
}
