//! What happens without a request: syncs, the steps of Snake, and the moves of a recorded rival. At rest, no timer runs.

use std::rc::Rc;
use std::time::{Duration, Instant};

use tokio::time::{sleep, timeout_at};
use twenty48_shared::protocol::GameId;

use super::change::{Change, Transition};
use super::contents::Store;
use super::owner::Owner;
use crate::worker::ProgressReporter;

/// How long a move waits for its sync, so that a burst of them shares one.
const SYNC_DELAY: Duration = Duration::from_millis(500);
/// A fast rival makes several moves in one notification.
const SHORTEST_RIVAL_WAIT: Duration = Duration::from_millis(15);

/// It never returns.
pub(crate) async fn run_timers(owner: &Rc<Owner>) {
    let sync_needed = owner.now(|store| store.sync_needed.clone());
    let syncs = async {
        loop {
            sync_needed.notified().await;
            sleep(SYNC_DELAY).await;
            owner.sync().await;
        }
    };
    let clocks_changed = owner.now(|store| store.clocks_changed.clone());
    let clocks = async {
        loop {
            let next_rival = owner.now(move_rivals);
            match owner.now(|store| next_snake(store)) {
                Some((due, id)) if due <= Instant::now() => step_snake(owner, id).await,
                next_snake => match next_snake.map(|(due, _)| due).into_iter().chain(next_rival).min() {
                    Some(due) => drop(timeout_at(due.into(), clocks_changed.notified()).await),
                    None => clocks_changed.notified().await,
                },
            }
        }
    };
    tokio::join!(syncs, clocks);
}

/// A Snake runs only while it is watched.
fn next_snake(store: &Store) -> Option<(Instant, GameId)> {
    let watched = store.subscribers.watched_games().into_iter().filter(|id| !store.busy.contains_key(id));
    watched.filter_map(|id| Some((store.games.get(&id)?.clock()?.next_step, id))).min()
}

async fn step_snake(owner: &Rc<Owner>, id: GameId) {
    let step = |store: &mut Store| {
        let game = store.open(id)?;
        let step = game.clock().and_then(|clock| clock.next_move(game.history().game()));
        Ok((Change::from(game.play(step.as_slice()).then(Transition::Tick)), |_: &mut Store| Ok(())))
    };
    if let Err(error) = owner.change(&ProgressReporter::default(), step).await {
        owner.now(|store| {
            store.warn(id, format!("paused: {error}"));
            store.games.entry(id).and_modify(|game| game.apply(Transition::Pause));
            store.publish(id, Vec::new());
        });
    }
}

/// Publishes the watched races whose rival has moved. Returns when the next rival moves.
fn move_rivals(store: &mut Store) -> Option<Instant> {
    let watched = store.subscribers.watched_games();
    let next_move = |id: GameId| {
        let game = store.games.get(&id)?;
        let race = store.race(game)?;
        let wait = race.until_next_move().filter(|_| !game.is_paused());
        if race.position().1 != race.schedule.told_moves {
            store.publish(id, Vec::new());
        }
        Some(Instant::now() + wait?.max(SHORTEST_RIVAL_WAIT))
    };
    watched.into_iter().filter_map(next_move).min()
}
