//! A game in a list, with the fields that came after release 1.0.0, whose [`Summary`] cannot grow.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::reports::{AnyGames, Summary};
use super::{GameId, Origin};
use crate::games::Size;
use crate::{DailyDate, PlayerName};

/// Whose records a game counts for. It is chosen when the game starts; the default is the user's own.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ScoreOptions {
    /// It enters no highscore table and no statistics.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unranked: bool,
    /// It is ranked under this name, and counts only in this player's statistics.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player: Option<PlayerName>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct SummaryExtras {
    pub size: Option<Size>,
    pub started_ms: u64,
    /// The game that it races.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rival: Option<GameId>,
    /// It is unranked only because it has the seed of the game that it restarted.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub second_try: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub computer_won: bool,
    /// Its tiles come from a replay of 2048verse.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub recorded: bool,
    #[serde(flatten)]
    pub score_options: ScoreOptions,
}

impl SummaryExtras {
    /// What the user chose. A race and a second try are unranked without that.
    pub fn chosen_score_options(&self) -> ScoreOptions {
        let unranked = self.score_options.unranked && !self.second_try && self.rival.is_none();
        ScoreOptions { unranked, ..self.score_options.clone() }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FullSummary {
    #[serde(flatten)]
    pub summary: Summary,
    #[serde(flatten)]
    pub extras: SummaryExtras,
}

impl Summary {
    /// The date of a daily game.
    pub fn daily(&self) -> Option<DailyDate> {
        DailyDate::of_seed(self.seed).filter(|_| self.origin == Origin::Daily)
    }
}

impl FullSummary {
    /// The date of a daily game, unless this is a second try.
    pub fn first_try_of_daily(&self) -> Option<DailyDate> {
        self.summary.daily().filter(|_| !self.extras.score_options.unranked)
    }

    /// Whether it is a daily game that was begun on its day, and not to catch up.
    pub fn is_daily_on_time(&self) -> bool {
        // The game is stored a moment after its date is chosen, which may be past midnight.
        const GRACE_MS: u64 = 10_000;
        self.summary.daily().is_some_and(|date| self.extras.started_ms < date.end_ms() + GRACE_MS)
    }
}

/// The answer to `list`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "AnyGames")]
pub struct FullGames {
    /// Latest first.
    pub games: Vec<FullSummary>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

impl From<AnyGames> for FullGames {
    fn from(any: AnyGames) -> Self {
        let read = |row: &RawValue| {
            let (summary, extras) = (serde_json::from_str(row.get()), serde_json::from_str(row.get()));
            Some(FullSummary { summary: summary.ok()?, extras: extras.ok()? })
        };
        let (games, warnings) = any.read_rows(read);
        Self { games, warnings }
    }
}
