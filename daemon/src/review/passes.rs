//! The passes of a review over a game. Each that plays rollouts has a budget of [`Work`].

use std::sync::Arc;

use twenty48_shared::coach::{Coach, Depth};
use twenty48_shared::games::Timeline;
use twenty48_shared::protocol::{Error, Findings};
use twenty48_shared::review::{Estimate, Rollouts, Work};

use super::check::{Suspect, suspects};
use super::curve::{Curve, SAMPLE_GAP};
use super::findings::findings;
use super::rated_move::RatedMove;
use super::work_queue::WorkQueue;
use crate::context::Context;
use crate::worker::on_worker_thread;

/// The budgets, for each move of the game: for the first points of the curve, for each round that halves its falls, and
/// for the checks of single moves.
const SAMPLING_WORK: usize = 1400;
const HALVING_WORK: usize = 250;
const CHECKING_WORK: usize = 3400;
/// A shorter game has the same budgets as one of so many moves.
const MIN_BUDGET_MOVES: usize = 1500;

/// The standard error of a point of the curve.
const CURVE_ERROR: f64 = 0.05;
/// Enough to get to single moves, even where the budget has left the first points far apart.
const HALVING_ROUNDS: u32 = SAMPLE_GAP.ilog2() + 3;

/// `report` is told how far it is, as a number of the game's moves. Rating, sampling and checking count for a third each.
pub(super) async fn run(
    cx: &Context,
    timeline: Timeline,
    depth: Depth,
    report: impl Fn(usize),
) -> Result<Findings, Error> {
    let coaches = &cx.daemon.coaches;
    let length = timeline.played().len();
    let timeline = Arc::new(timeline);
    let report = |passes: f64| report((passes / 3.0 * length as f64) as usize);
    let budget = |work: usize| Some(Work(work * length.max(MIN_BUDGET_MOVES)));

    let game = timeline.clone();
    let rate = move |coach: &mut Coach, index, _: &mut Work| RatedMove::new(coach, &game, index);
    let moves = WorkQueue::new((0..length).collect(), None).run(coaches, depth, rate, report).await?;

    let Some(position) = timeline.now().position() else { return Ok(Findings::default()) };
    let rollouts = Arc::new(on_worker_thread(move || Ok(Rollouts::new(&position))).await?);
    let mut curve = Curve::new(if timeline.now().top_tile().is_some() { length } else { 0 });
    for round in 0..=HALVING_ROUNDS {
        let (game, rollouts) = (timeline.clone(), rollouts.clone());
        let sample = move |_: &mut Coach, index: usize, work: &mut Work| {
            let mut estimate = Estimate::new(game.played()[index]);
            *work += rollouts.refine(&game.after(index).position()?, &mut estimate, CURVE_ERROR);
            Some((index, estimate.chance()))
        };
        let queue = match round {
            0 => WorkQueue::new(curve.first_samples(), budget(SAMPLING_WORK)),
            _ => WorkQueue::new(curve.middles_of_falls(), budget(HALVING_WORK)),
        };
        curve.add(
            queue
                .run(coaches, depth, sample, |share| report(if round == 0 { 1.0 + share } else { 2.0 }))
                .await?,
        );
    }

    let game = timeline.clone();
    let queue = WorkQueue::new(suspects(&moves, &curve, timeline.now().is_over()), budget(CHECKING_WORK));
    let check = move |coach: &mut Coach, suspect: Suspect, work: &mut Work| {
        suspect.check(coach, &rollouts, &game, work)
    };
    let checked = queue.run(coaches, depth, check, |share| report(2.0 + share)).await?;
    curve.add(checked.iter().flat_map(|one| one.chances.clone()));
    on_worker_thread(move || Ok(findings(&timeline, &moves, &curve, checked))).await
}
