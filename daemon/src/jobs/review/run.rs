//! Runs a review on two coaches at once, in short pieces.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use twenty48_shared::coach::Coach;
use twenty48_shared::coach::mistakes::Judge;
use twenty48_shared::games::Timeline;
use twenty48_shared::protocol::{Error, Findings};

use super::findings::findings;
use super::mistakes::{candidates, in_order, look_closely};
use super::rated_move::RatedMove;
use crate::jobs::coach_pool::JobContext;
use crate::tasks::on_worker_thread;

/// How long a review keeps a coach before other jobs get their turn.
const SLICE: Duration = Duration::from_millis(20);

/// `report` is told how far it is, as a number of the game's moves. Each of the two passes counts for half of them.
pub(crate) async fn review(
    job: &JobContext<'_>,
    timeline: Timeline,
    report: impl Fn(usize),
) -> Result<Findings, Error> {
    let (length, timeline) = (timeline.played().len(), Arc::new(timeline));
    let game = timeline.clone();
    let rate = move |coach: &mut Coach, index| RatedMove::new(coach, &game, index);
    let mut moves = for_each(job, (0..length).collect(), rate, |done, _| report(done / 2)).await?;
    moves.sort_unstable_by_key(|one| one.number);

    let (game, judge) = (timeline.clone(), Judge::for_game(&timeline));
    let look = move |coach: &mut Coach, index| look_closely(coach, &judge, &game, index);
    let second_half = |done, count: usize| report((length + length * done / count) / 2);
    let mistakes = in_order(for_each(job, candidates(&moves), look, second_half).await?);
    on_worker_thread(move || Ok(findings(&timeline, &moves, &mistakes))).await
}

/// The results of `work` for the moves at `indices`, in no order. `report` gets how many of how many are done.
async fn for_each<T: Send + 'static>(
    job: &JobContext<'_>,
    indices: Vec<usize>,
    work: impl Fn(&mut Coach, usize) -> Option<T> + Send + Sync + 'static,
    report: impl Fn(usize, usize),
) -> Result<Vec<T>, Error> {
    let (count, next) = (indices.len(), Arc::new(AtomicUsize::new(0)));
    let taken = next.clone();
    let slice = Arc::new(move |coach: &mut Coach| {
        let (began, mut results) = (Instant::now(), Vec::new());
        while began.elapsed() < SLICE
            && let Some(&index) = indices.get(taken.fetch_add(1, Ordering::Relaxed))
        {
            results.extend(work(coach, index));
        }
        results
    });
    let worker = async || {
        let mut results = Vec::new();
        while let done = next.load(Ordering::Relaxed)
            && done < count
        {
            report(done, count);
            let slice = slice.clone();
            results.extend(job.with_coach(move |coach| slice(coach)).await?);
        }
        Ok::<_, Error>(results)
    };
    let (mut results, more) = tokio::try_join!(worker(), worker())?;
    results.extend(more);
    Ok(results)
}
