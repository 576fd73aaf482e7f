//! Works through a list of moves on two coaches at once, in short pieces, until the list or the budget ends.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use twenty48_shared::coach::{Coach, Depth};
use twenty48_shared::protocol::Error;
use twenty48_shared::review::Work;

use crate::coaches::Coaches;

/// How long a review keeps a coach before other jobs get their turn.
const SLICE: Duration = Duration::from_millis(20);

/// What came of one move.
struct Outcome<T> {
    /// In the list.
    place: usize,
    result: Option<T>,
    work: Work,
}

pub(super) struct WorkQueue<M> {
    moves: Vec<M>,
    budget: Option<Work>,
    taken: AtomicUsize,
    spent: AtomicUsize,
}

impl<M: Copy + Send + Sync + 'static> WorkQueue<M> {
    pub(super) fn new(moves: Vec<M>, budget: Option<Work>) -> Self {
        Self { moves, budget, taken: AtomicUsize::new(0), spent: AtomicUsize::new(0) }
    }

    /// The results, in the order of the list. `task` notes the work that it takes. `report` gets the share that is
    /// done, from 0 to 1.
    pub(super) async fn run<T: Send + 'static>(
        self,
        coaches: &Coaches,
        depth: Depth,
        task: impl Fn(&mut Coach, M, &mut Work) -> Option<T> + Send + Sync + 'static,
        report: impl Fn(f64),
    ) -> Result<Vec<T>, Error> {
        let queue = Arc::new(self);
        let task = Arc::new(task);
        let worker = async || {
            let mut outcomes = Vec::new();
            while !queue.is_done() {
                report(queue.share_done());
                let queue = queue.clone();
                let task = task.clone();
                outcomes.extend(
                    coaches
                        .run(depth, move |coach| queue.run_slice(|one, work| task(coach, one, work)))
                        .await?,
                );
            }
            Ok::<_, Error>(outcomes)
        };
        let (mut outcomes, more) = tokio::try_join!(worker(), worker())?;
        outcomes.extend(more);
        Ok(queue.within_budget(outcomes))
    }

    fn is_done(&self) -> bool {
        self.taken.load(Relaxed) >= self.moves.len() || self.ends_budget(Work(self.spent.load(Relaxed)))
    }

    /// Of the list or of the budget, whichever is nearer to its end.
    fn share_done(&self) -> f64 {
        let of_list = self.taken.load(Relaxed) as f64 / self.moves.len() as f64;
        let of_budget = self.budget.map_or(0.0, |budget| self.spent.load(Relaxed) as f64 / budget.0 as f64);
        of_list.max(of_budget).min(1.0)
    }

    fn ends_budget(&self, spent: Work) -> bool {
        self.budget.is_some_and(|budget| spent >= budget)
    }

    /// A move that is taken is always finished, so the outcomes of both coaches together leave no place out.
    fn run_slice<T>(&self, mut task: impl FnMut(M, &mut Work) -> Option<T>) -> Vec<Outcome<T>> {
        let began = Instant::now();
        let mut outcomes = Vec::new();
        while began.elapsed() < SLICE
            && !self.is_done()
            && let place = self.taken.fetch_add(1, Relaxed)
            && let Some(&one) = self.moves.get(place)
        {
            let mut work = Work(0);
            let result = task(one, &mut work);
            self.spent.fetch_add(work.0, Relaxed);
            outcomes.push(Outcome { place, result, work });
        }
        outcomes
    }

    /// While one coach is on the move that ends the budget, the other goes on. How far it gets depends on the timing, so
    /// those results are dropped.
    fn within_budget<T>(&self, mut outcomes: Vec<Outcome<T>>) -> Vec<T> {
        outcomes.sort_unstable_by_key(|outcome| outcome.place);
        let mut results = Vec::new();
        let mut spent = Work(0);
        for outcome in outcomes {
            if self.ends_budget(spent) {
                break;
            }
            spent += outcome.work;
            results.extend(outcome.result);
        }
        results
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{Mutex, mpsc};

    use super::*;

    #[tokio::test]
    async fn the_budget_ends_the_list_at_the_same_move_however_far_the_other_coach_has_got() {
        let (sender, receiver) = mpsc::channel();
        let (receiver, begun) = (Mutex::new(receiver), Arc::new(AtomicUsize::new(0)));
        let counter = begun.clone();
        // Move 2 ends the budget, but only once the other coach has spent all of it on later moves.
        let task = move |_: &mut Coach, index, work: &mut Work| {
            counter.fetch_add(1, Relaxed);
            match index {
                2 => receiver.lock().unwrap().recv_timeout(Duration::from_secs(30)).unwrap(),
                5 => sender.send(()).unwrap(),
                _ => {}
            }
            *work += Work(if index == 2 { 10 } else { 2 });
            (index != 1).then_some(index)
        };
        let results = WorkQueue::new((0..100).collect(), Some(Work(10)))
            .run(&Coaches::default(), Depth::default(), task, |_| {})
            .await;
        assert_eq!(results.unwrap(), [0, 2]);
        assert_eq!(begun.load(Relaxed), 6);
    }

    #[test]
    fn progress_follows_the_list_or_the_budget_whichever_is_further() {
        let after_one_move = |cost| {
            let queue = WorkQueue::new(vec![0; 4], Some(Work(100)));
            queue.taken.store(1, Relaxed);
            queue.spent.store(cost, Relaxed);
            queue.share_done()
        };
        assert_eq!([10, 50, 300].map(after_one_move), [0.25, 0.5, 1.0]);
    }
}
