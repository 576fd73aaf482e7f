//! The coaches that all jobs share.

use std::cell::RefCell;
use std::sync::Arc;

use tokio::sync::Semaphore;
use twenty48_shared::coach::{Coach, Depth};
use twenty48_shared::protocol::Error;

use crate::platform;
use crate::tasks::on_worker_thread;

/// How many searches run at once, which bounds the coach's memory.
const MAX_COACHES: usize = 2;

pub(crate) struct CoachPool {
    permits: Arc<Semaphore>,
    /// Kept between the searches of a job, because building a coach's tables takes longer than a move.
    idle: RefCell<Vec<(Depth, Coach)>>,
}

impl Default for CoachPool {
    fn default() -> Self {
        Self { permits: Arc::new(Semaphore::new(MAX_COACHES)), idle: RefCell::default() }
    }
}

/// One job's use of the coaches. However the job ends, their memory is given back.
pub(crate) struct JobContext<'a> {
    coaches: &'a CoachPool,
    depth: Depth,
}

impl<'a> JobContext<'a> {
    pub(crate) fn new(coaches: &'a CoachPool, depth: Option<Depth>) -> Self {
        Self { coaches, depth: depth.unwrap_or_default() }
    }

    /// Runs a short piece of work with a coach. Jobs take turns, so a hint never waits for a whole review.
    pub(crate) async fn with_coach<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Coach) -> T + Send + 'static,
    ) -> Result<T, Error> {
        let (permit, depth) = (self.coaches.permits.clone().acquire_owned().await, self.depth);
        let idle = self.coaches.idle.borrow_mut().pop().filter(|&(other, _)| other == depth);
        // The permit goes with the work, which runs to its end even if the job is cancelled.
        let (outcome, coach, _permit) = on_worker_thread(move || {
            let mut coach = idle.map_or_else(|| Coach::new(depth), |(_, coach)| coach);
            Ok((work(&mut coach), coach, permit))
        })
        .await?;
        self.coaches.idle.borrow_mut().push((depth, coach));
        Ok(outcome)
    }
}

impl Drop for JobContext<'_> {
    fn drop(&mut self) {
        self.coaches.idle.borrow_mut().clear();
        platform::release_weights();
        platform::release_memory();
    }
}
