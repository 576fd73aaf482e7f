//! The game that another one races, and how far it has come in that race.

use std::cell::Cell;
use std::cmp::Ordering;
use std::sync::Arc;
use std::time::Duration;

use twenty48_shared::MAX_GAP_MS;
use twenty48_shared::games::{Event, Game, Timeline};
use twenty48_shared::protocol::{self, FIRST_SPLIT_TILE, Pace, Race, TileLead, Winner};

use crate::scoring::SharedJournal;
use crate::storage::{FirstTile, History, Storage, move_times};
use crate::tasks::on_worker_thread;

pub(super) struct Rival {
    /// Holding it keeps that game in memory.
    journal: SharedJournal,
    /// The time played at each of its moves, if it has times.
    schedule: Option<Vec<u64>>,
    /// Its `rev` and its number of moves, when the racer's subscribers were last told.
    told: Cell<(u64, usize)>,
}

/// The racer's game, and the time since its last move.
#[derive(Clone, Copy)]
pub(super) struct Racer<'a> {
    pub(super) history: &'a History,
    pub(super) idle_ms: u64,
}

impl Rival {
    pub(super) async fn load(storage: Arc<Storage>, journal: SharedJournal) -> Self {
        let timed =
            |history: &History| history.has_move_times().then(|| (history.id, history.timeline.clone()));
        let game = timed(journal.borrow().history());
        let read =
            move || Ok(game.and_then(|(id, timeline)| move_times::read_whole(&storage.games, id, &timeline)));
        let times = on_worker_thread(read).await.unwrap_or_default();
        let add = |total: &mut u64, gap| {
            *total += gap;
            Some(*total)
        };
        let schedule = times.map(|times| times.gaps().scan(0, add).collect());
        Self { journal, schedule, told: Cell::default() }
    }

    pub(super) fn standing(&self, racer: Racer) -> Race {
        let journal = self.journal.borrow();
        let (own, other) = (racer.history, journal.history());
        let (pace, moves) = self.position(racer, other);
        let (game, events) = after_move(&other.timeline, moves);
        let has_ended = moves == other.timeline.played().len() && (pace != Pace::Live || other.is_over());
        let goal = own.setup().options().goal.unwrap_or_default().get();
        let all_leads: Vec<_> = (own.splits.within(own.timeline.played().len()))
            .filter_map(|first| {
                Some(self.lead(own, first, other.splits.within(moves).find(|one| one.tile == first.tile)?))
            })
            .collect();
        let first_to_goal = match (own.game().has_won(), game.has_won()) {
            (true, true) => {
                let lead = all_leads.iter().find(|lead| lead.tile == goal);
                Some(winner(lead.map_or(0, |lead| lead.ms.unwrap_or(lead.moves)).cmp(&0)))
            }
            (true, false) => Some(Winner::You),
            (false, true) => Some(Winner::Rival),
            (false, false) => (own.is_over() && has_ended).then_some(Winner::Nobody),
        };
        let is_decided = own.is_over() && (has_ended || game.score() > own.game().score());
        let rival = protocol::Rival {
            id: other.id,
            name: other.name.clone(),
            daily: other.daily(),
            player: other.player.clone(),
            pace,
            score: game.score(),
            moves,
            has_ended,
            events,
            view: game.view(),
        };
        Race {
            clock_ms: own.played_ms + if own.is_over() { 0 } else { racer.idle_ms },
            leads: all_leads.into_iter().filter(|lead| lead.tile >= FIRST_SPLIT_TILE.min(goal)).collect(),
            first_to_goal,
            higher_score: is_decided.then(|| winner(own.game().score().cmp(&rival.score))),
            rival,
        }
    }

    /// Whether it has moved since the last call.
    pub(super) fn take_has_moved(&self, racer: Racer) -> bool {
        let journal = self.journal.borrow();
        let now = (journal.history().rev, self.position(racer, journal.history()).1);
        self.told.replace(now) != now
    }

    /// How long a running clock takes until a recorded rival's next move. `None` if it stops before that.
    pub(super) fn next_move(&self, racer: Racer) -> Option<Duration> {
        let (Pace::Recorded, moves) = self.position(racer, self.journal.borrow().history()) else {
            return None;
        };
        let wait =
            self.schedule.as_ref()?.get(moves)?.saturating_sub(racer.history.played_ms + racer.idle_ms);
        (racer.idle_ms + wait <= MAX_GAP_MS).then(|| Duration::from_millis(wait))
    }

    /// Its pace, and how many moves it has made. Once the racer's game is over, it has made all.
    fn position(&self, Racer { history: own, idle_ms }: Racer, other: &History) -> (Pace, usize) {
        let is_live = own.rival.is_some_and(|link| link.live) || other.moved_ms > own.started_ms;
        let all = other.timeline.played().len();
        let (pace, moves) = match &self.schedule {
            _ if is_live => (Pace::Live, all),
            Some(times) => (Pace::Recorded, times.partition_point(|&ms| ms <= own.played_ms + idle_ms)),
            None => (Pace::MoveForMove, own.timeline.played().len()),
        };
        (pace, if own.is_over() { all } else { moves.min(all) })
    }

    fn lead(&self, race: &History, own: FirstTile, other: FirstTile) -> TileLead {
        let ended_ms = if race.is_over() { race.updated_ms } else { u64::MAX };
        // Two people who play side by side go by the clock on the wall.
        let ms = if race.rival.is_some_and(|link| link.live)
            || (race.started_ms < other.at && other.at <= ended_ms)
        {
            Some(other.at.wrapping_sub(own.at) as i64)
        } else {
            let recorded = self.schedule.as_ref().and_then(|times| times.get(other.moves - 1));
            recorded.map(|&ms| ms as i64 - own.played_ms as i64)
        };
        TileLead { tile: own.tile, ms, moves: other.moves as i64 - own.moves as i64 }
    }
}

/// The game after so many moves, and what the last of them did.
fn after_move(timeline: &Timeline, moves: usize) -> (Game, Vec<Event>) {
    let (mut game, mut events) = (timeline.after(moves.saturating_sub(1)), Vec::new());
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
