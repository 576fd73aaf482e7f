//! The game that the front end is on, as the daemon last reported it.

use std::time::Duration;

use twenty48_shared::MAX_GAP_MS;
use twenty48_shared::games::{Cell, Event, Move, Opponent};
use twenty48_shared::protocol::{ComputerTurn, Details, Race, Split, State, Status, Update};
use twenty48_shared::review::Hint;

use super::animation::LastMove;
use crate::draw::{phrases, renderer};
use crate::games::{Declaration, declaration, goals};

const COUNTDOWN_STEP: Duration = Duration::from_millis(500);

/// The fields up to `has_player` are those of the last [`Update`]. The rest is the front end's own.
pub(crate) struct LiveGame {
    pub(crate) state: State,
    pub(crate) details: Details,
    pub(crate) played_ms: u64,
    pub(crate) previous_best: Option<u64>,
    pub(crate) splits: Vec<Split>,
    pub(crate) computer_turn: Option<ComputerTurn>,
    pub(crate) has_player: bool,
    pub(crate) last_move: LastMove,
    /// What the last move scored, for as long as that is shown.
    pub(crate) gain: Option<u64>,
    /// The coach's move, or the one that the arrows have chosen.
    pub(crate) choice: Option<Move>,
    pub(crate) hint: Option<Hint>,
    /// When the clock starts, if somebody else has resumed the game.
    pub(crate) starts_at: Duration,
    /// When this state came from the daemon.
    pub(crate) received_at: Duration,
    pub(crate) rival_move: LastMove,
    pub(crate) bests: Bests,
    /// `None` until it has ended and they have been asked for.
    pub(crate) ending: Option<EndingFacts>,
}

/// What an ending says besides the game's state. They come a moment after it.
#[derive(Clone, Default)]
pub(crate) struct EndingFacts {
    /// The text to share, and the streak.
    pub(crate) daily: Vec<String>,
    pub(crate) turning_point: Option<String>,
}

/// The player's best splits in other games, which are looked up when this one has its first.
#[derive(Clone, Default)]
pub(crate) enum Bests {
    #[default]
    Unknown,
    Awaited,
    Known(Vec<Split>),
}

impl LiveGame {
    pub(crate) fn new(update: Update) -> Self {
        let Update { state, details, played_ms, previous_best, splits, computer_turn, has_player, .. } =
            update;
        Self {
            state,
            details,
            played_ms,
            previous_best,
            splits,
            computer_turn,
            has_player,
            last_move: LastMove::default(),
            gain: None,
            choice: None,
            hint: None,
            starts_at: Duration::ZERO,
            received_at: Duration::ZERO,
            rival_move: LastMove::default(),
            bests: Bests::default(),
            ending: None,
        }
    }

    pub(crate) fn declaration(&self) -> &'static Declaration {
        declaration(self.state.kind)
    }

    pub(crate) fn title(&self) -> String {
        phrases::title(&self.state.name, self.state.daily)
    }

    pub(crate) fn race(&self) -> Option<&Race> {
        self.state.race.as_deref()
    }

    /// The time played, and whether that is running. It runs between moves only in a race, and there for a minute.
    pub(crate) fn time_played(&self, now: Duration) -> (u64, bool) {
        let Some(race) = self.race() else { return (self.played_ms, false) };
        let is_running = matches!(self.state.status, Status::Playing | Status::Won) && self.state.moves > 0;
        let since_received =
            if is_running { now.saturating_sub(self.received_at).as_millis() as u64 } else { 0 };
        let time = race.clock_ms + since_received;
        let limit = self.played_ms + MAX_GAP_MS;
        (time.min(limit), is_running && time < limit)
    }

    /// Whether the game moves by itself.
    pub(crate) fn has_clock(&self) -> bool {
        self.state.kind.has_clock()
    }

    pub(crate) fn is_playing(&self) -> bool {
        self.state.status == Status::Playing
    }

    pub(crate) fn is_over(&self) -> bool {
        self.state.status == Status::Over
    }

    /// The number that the countdown has reached, and when the next comes.
    pub(crate) fn countdown(&self, now: Duration) -> Option<(u32, Duration)> {
        let left = self.starts_at.checked_sub(now).filter(|left| !left.is_zero())?;
        let count = left.as_nanos().div_ceil(COUNTDOWN_STEP.as_nanos()) as u32;
        Some((count, self.starts_at.saturating_sub(COUNTDOWN_STEP * (count - 1))))
    }

    pub(crate) fn opponent(&self) -> Opponent {
        self.details.options.vs.unwrap_or_default()
    }

    /// The goal or, once that is made, the next larger tile, if the board has room to reach it.
    pub(crate) fn open_goal(&self) -> Option<u64> {
        let options = &self.details.options;
        let next = self.state.top_tile.filter(|_| self.state.won).map(|tile| 2 * tile);
        let goal = options.goal?.get().max(next.unwrap_or(0));
        Some(goal).filter(|&goal| goals::is_reachable(goal, options) && !self.is_over())
    }

    /// The tile that has made the goal, while the player is asked whether to keep going.
    pub(crate) fn winning_tile(&self) -> Option<Cell> {
        let renderer = renderer(&self.state.view);
        let (tiles, goal) = renderer.tiles().zip(renderer.goal()).filter(|_| self.asks_to_keep_going())?;
        let just_made = self.last_move.events.iter().find_map(|event| match *event {
            Event::Merge { at, value, .. } if value >= goal => Some(at),
            _ => None,
        });
        just_made.or_else(|| tiles.size().cells().max_by_key(|&cell| tiles.get(cell)))
    }

    /// During autoplay the player is not asked, because the coach's next move answers the question.
    pub(crate) fn asks_to_keep_going(&self) -> bool {
        self.state.status == Status::Won && !self.details.auto
    }
}
