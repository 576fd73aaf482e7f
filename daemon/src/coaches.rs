//! The coaches that all requests share, and what asking one does to a game.

use std::cell::RefCell;
use std::sync::Arc;

use tokio::sync::Semaphore;
use twenty48_shared::coach::{Assessment, Coach, Depth, Position};
use twenty48_shared::games::Kind;
use twenty48_shared::protocol::{Error, ErrorCode};

use crate::journal::Record;
use crate::store::{Edit, OpenGame};
use crate::worker::on_worker_thread;

/// How many searches run at once, which bounds the coach's memory.
const MAX_COACHES: usize = 2;

pub(crate) struct Coaches {
    permits: Arc<Semaphore>,
    /// Kept between searches, because building a coach's tables takes longer than a hint.
    idle: RefCell<Vec<IdleCoach>>,
}

struct IdleCoach {
    coach: Coach,
    depth: Depth,
    /// Set if its last work was a hint, so that it has the tables for positions like this one.
    hinted: Option<Position>,
}

impl Default for Coaches {
    fn default() -> Self {
        Self { permits: Arc::new(Semaphore::new(MAX_COACHES)), idle: RefCell::default() }
    }
}

impl Coaches {
    /// Runs a short piece of work with a coach. Requests take turns, so a hint never waits for a whole review.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        depth: Depth,
        work: impl FnOnce(&mut Coach) -> T + Send + 'static,
    ) -> Result<T, Error> {
        let permit = self.permits.clone().acquire_owned().await;
        let idle = self.idle.borrow_mut().pop().filter(|idle| idle.depth == depth);
        // The permit goes with the work, which runs to its end even if the request is cancelled.
        let (outcome, coach, _permit) = on_worker_thread(move || {
            let mut coach = idle.map_or_else(|| Coach::new(depth), |idle| idle.coach);
            Ok((work(&mut coach), coach, permit))
        })
        .await?;
        self.idle.borrow_mut().push(IdleCoach { coach, depth, hinted: None });
        Ok(outcome)
    }

    pub(crate) async fn hint(&self, position: Position, depth: Depth) -> Result<Option<Assessment>, Error> {
        // With its tables built, a search of the default depth takes about as long as waking a worker thread and back.
        let is_quick = |idle: &&mut IdleCoach| {
            idle.hinted.is_some_and(|last| last.has_same_rules(&position))
                && idle.depth == depth
                && depth <= Depth::default()
        };
        if let Some(idle) = self.idle.borrow_mut().iter_mut().find(is_quick) {
            return Ok(idle.coach.assess(&position));
        }
        let assess = move |coach: &mut Coach| {
            coach.set_threads(std::thread::available_parallelism().map_or(1, usize::from));
            let assessment = coach.assess(&position);
            // A review keeps the cores busy by running several coaches.
            coach.set_threads(1);
            assessment
        };
        let assessment = self.run(depth, assess).await?;
        self.idle.borrow_mut().last_mut().into_iter().for_each(|idle| idle.hinted = Some(position));
        Ok(assessment)
    }

    pub(crate) fn free_memory(&self) {
        self.idle.take();
    }
}

/// The edit that makes a game assisted, unless it is that already or is over.
pub(crate) fn assist(game: &OpenGame) -> Edit {
    game.edit((!game.history().assisted && !game.history().is_over()).then_some(Record::Assist))
}

/// What the coach is to look at. `None` if the game is over.
pub(crate) fn position_of(game: &OpenGame) -> Result<Option<Position>, Error> {
    let history = game.history();
    let position = history.game().position().ok_or_else(|| no_coach(history.setup().kind()))?;
    Ok((!history.is_over()).then_some(position))
}

pub(crate) fn no_coach(kind: Kind) -> Error {
    Error::new(ErrorCode::NoCoach, format!("{kind} has no coach"))
}
