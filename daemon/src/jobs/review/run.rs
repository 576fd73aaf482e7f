//! The two passes of a review: it rates every move, and then looks closely at the worst.

use std::sync::Arc;

use twenty48_shared::coach::Coach;
use twenty48_shared::games::Timeline;
use twenty48_shared::protocol::{Error, Findings};
use twenty48_shared::review::{Judge, Work};

use super::findings::findings;
use super::mistakes::{budget, candidates, in_order, look_closely};
use super::rated_move::RatedMove;
use super::work_queue::WorkQueue;
use crate::jobs::coach_pool::JobContext;
use crate::tasks::on_worker_thread;

/// `report` is told how far it is, as a number of the game's moves. Each of the two passes counts for half of them.
pub(crate) async fn review(
    job: &JobContext<'_>,
    timeline: Timeline,
    report: impl Fn(usize),
) -> Result<Findings, Error> {
    let (length, timeline) = (timeline.played().len(), Arc::new(timeline));
    let report = |passes: f64| report((passes / 2.0 * length as f64) as usize);
    let game = timeline.clone();
    let rate = move |coach: &mut Coach, index, _: &mut Work| RatedMove::new(coach, &game, index);
    let moves = WorkQueue::new((0..length).collect(), None).run(job, rate, report).await?;

    let (game, judge) = (timeline.clone(), Judge::for_game(&timeline));
    let look =
        move |coach: &mut Coach, index, work: &mut Work| look_closely(coach, &judge, &game, index, work);
    let second_half = |share| report(1.0 + share);
    let graded = WorkQueue::new(candidates(&moves), Some(budget(length))).run(job, look, second_half).await?;
    let mistakes = in_order(graded);
    on_worker_thread(move || Ok(findings(&timeline, &moves, &mistakes))).await
}
