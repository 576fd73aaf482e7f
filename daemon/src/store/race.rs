//! A race in memory: the racer's clock, and how far the rival has come on it.

use std::cmp::Ordering;
use std::time::Duration;

use twenty48_shared::MAX_GAP_MS;
use twenty48_shared::games::{Event, Game, Timeline};
use twenty48_shared::protocol::{FIRST_SPLIT_TILE, GameId, Pace, Race, Rival, TileLead, Winner};

use crate::disk::DataFolder;
use crate::journal::{FirstTile, History, TimedHistory};

/// What a racer knows of its rival, besides that game's history.
pub(super) struct RivalSchedule {
    pub(super) id: GameId,
    /// The time played at each of its moves, if it has times.
    times: Option<Vec<u64>>,
    /// How many moves it had made when the racer's subscribers were last told.
    pub(super) told_moves: usize,
}

impl RivalSchedule {
    /// `None` unless the game is a race whose rival is still there. This blocks.
    pub(super) fn read(folder: &DataFolder, racer: &History) -> Option<Self> {
        let link = racer.rival.filter(|link| link.id != racer.id)?;
        let rival = TimedHistory::read(folder, link.id)
            .ok()
            .filter(|rival| rival.history.started_ms == link.started_ms)?;
        let add = |total: &mut u64, gap| {
            *total += gap;
            Some(*total)
        };
        let times =
            rival.times_of(rival.history.timeline.played()).filter(|_| rival.history.has_move_times());
        let times = times.map(|times| times.gaps().scan(0, add).collect());
        Some(Self { id: link.id, times, told_moves: 0 })
    }
}

/// Both games of a race at one moment.
pub(super) struct RaceMoment<'a> {
    pub(super) racer: &'a History,
    /// Since the racer's last move.
    pub(super) idle_ms: u64,
    pub(super) rival: &'a History,
    pub(super) schedule: &'a RivalSchedule,
}

impl RaceMoment<'_> {
    pub(super) fn standing(&self) -> Race {
        let Self { racer, rival, .. } = *self;
        let (pace, moves) = self.position();
        let (game, events) = after_move(&rival.timeline, moves);
        let has_ended = moves == rival.timeline.played().len() && (pace != Pace::Live || rival.is_over());
        let goal = racer.setup().options().goal.unwrap_or_default().get();
        let leads: Vec<_> = (racer.splits.within(racer.timeline.played().len()))
            .filter_map(|own| {
                Some(self.lead(own, rival.splits.within(moves).find(|other| other.tile == own.tile)?))
            })
            .collect();
        let first_to_goal = match (racer.game().has_won(), game.has_won()) {
            (true, true) => {
                let lead = leads.iter().find(|lead| lead.tile == goal);
                Some(winner(lead.map_or(0, |lead| lead.ms.unwrap_or(lead.moves)).cmp(&0)))
            }
            (true, false) => Some(Winner::You),
            (false, true) => Some(Winner::Rival),
            (false, false) => (racer.is_over() && has_ended).then_some(Winner::Nobody),
        };
        let is_decided = racer.is_over() && (has_ended || game.score() > racer.game().score());
        Race {
            rival: Rival {
                id: rival.id,
                name: rival.name.clone(),
                daily: rival.daily(),
                player: rival.player.clone(),
                pace,
                score: game.score(),
                moves,
                has_ended,
                events,
                view: game.view(),
            },
            clock_ms: racer.played_ms + if racer.is_over() { 0 } else { self.idle_ms },
            leads: leads.into_iter().filter(|lead| lead.tile >= FIRST_SPLIT_TILE.min(goal)).collect(),
            first_to_goal,
            higher_score: is_decided.then(|| winner(racer.game().score().cmp(&game.score()))),
        }
    }

    /// The rival's pace, and how many moves it has made. Once the racer's game is over, it has made all.
    pub(super) fn position(&self) -> (Pace, usize) {
        let Self { racer, rival, idle_ms, .. } = *self;
        let is_live = racer.rival.is_some_and(|link| link.live) || rival.moved_ms > racer.started_ms;
        let all = rival.timeline.played().len();
        let (pace, moves) = match &self.schedule.times {
            _ if is_live => (Pace::Live, all),
            Some(_) if racer.timeline.played().is_empty() => (Pace::Recorded, 0),
            Some(times) => (Pace::Recorded, times.partition_point(|&ms| ms <= racer.played_ms + idle_ms)),
            None => (Pace::MoveForMove, racer.timeline.played().len()),
        };
        (pace, if racer.is_over() { all } else { moves.min(all) })
    }

    /// How long a running clock takes until a recorded rival's next move. `None` if it stops before that.
    pub(super) fn until_next_move(&self) -> Option<Duration> {
        let (Pace::Recorded, moves) = self.position() else { return None };
        self.racer.timeline.played().first()?;
        let wait =
            self.schedule.times.as_ref()?.get(moves)?.saturating_sub(self.racer.played_ms + self.idle_ms);
        (self.idle_ms + wait <= MAX_GAP_MS).then(|| Duration::from_millis(wait))
    }

    fn lead(&self, own: FirstTile, other: FirstTile) -> TileLead {
        let racer = self.racer;
        let ended_ms = if racer.is_over() { racer.updated_ms } else { u64::MAX };
        // Two people who play side by side go by the clock on the wall.
        let ms = if racer.rival.is_some_and(|link| link.live)
            || (racer.started_ms < other.at && other.at <= ended_ms)
        {
            Some(other.at.wrapping_sub(own.at) as i64)
        } else {
            let recorded = self.schedule.times.as_ref().and_then(|times| times.get(other.moves - 1));
            recorded.map(|&ms| ms as i64 - own.played_ms as i64)
        };
        TileLead { tile: own.tile, ms, moves: other.moves as i64 - own.moves as i64 }
    }
}

/// The game after so many moves, and what the last of them did.
fn after_move(timeline: &Timeline, moves: usize) -> (Game, Vec<Event>) {
    let mut game = timeline.after(moves.saturating_sub(1));
    let mut events = Vec::new();
    if let Some(&last) = timeline.played()[..moves].last() {
        game.play_into(last, &mut events);
    }
    (game, events)
}

/// `lead` compares the racer with the rival, where more is better.
fn winner(lead: Ordering) -> Winner {
    match lead {
        Ordering::Greater => Winner::You,
        Ordering::Less => Winner::Rival,
        Ordering::Equal => Winner::Tie,
    }
}
