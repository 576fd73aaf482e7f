//! `review` and `review_export`, and the two passes of a review.

use std::sync::Arc;

use twenty48_shared::Export;
use twenty48_shared::coach::{Coach, Depth};
use twenty48_shared::games::Timeline;
use twenty48_shared::protocol::{Error, ErrorCode, Findings, Review, Summary, call};
use twenty48_shared::review::{Judge, Work};

use super::findings::findings;
use super::mistakes::{budget, candidates, check_with_rollouts, in_order};
use super::rated_move::RatedMove;
use super::work_queue::WorkQueue;
use crate::coaches::{assist, no_coach, position_of};
use crate::context::Context;
use crate::saved_reviews::SavedReview;
use crate::store::{Change, Store};
use crate::worker::on_worker_thread;

pub(crate) async fn review(cx: &Context, call: call::Review) -> Result<Review, Error> {
    let step = |store: &mut Store| {
        let game = store.game(call.game.as_ref())?;
        let is_help = position_of(game)?.is_some() && !game.history().assisted;
        let summary = game.history().summary();
        let mut warnings = game.take_warnings();
        warnings.extend(is_help.then(|| {
            format!(
                "{} is not finished, so this review counts as help, and the game is now assisted",
                summary.name
            )
        }));
        let found = (summary, game.history().timeline.clone(), warnings);
        Ok((Change::from(assist(game)), |_: &mut Store| Ok(found)))
    };
    let (game, timeline, warnings) = cx.owner().change(&cx.progress, step).await?;
    let report = |done| cx.progress.set(done as u64, game.moves as u64);
    let review = cached_or_new(cx, game.clone(), timeline, call.depth.unwrap_or_default(), report).await?;
    Ok(Review { id: game.id, daily: game.daily(), name: game.name, findings: review.findings, warnings })
}

pub(crate) async fn review_export(cx: &Context, call: call::ReviewExport) -> Result<Findings, Error> {
    let check = move || call.text.parse().map_err(|invalid| Error::invalid(ErrorCode::BadExport, invalid));
    let Export { timeline, .. } = on_worker_thread(check).await?;
    timeline.now().position().ok_or_else(|| no_coach(timeline.setup().kind()))?;
    let total = timeline.played().len() as u64;
    run(cx, timeline, Depth::default(), |done| cx.progress.set(done as u64, total)).await
}

/// Only reviews at the default depth are cached. `report` is told at which move a new one is.
pub(crate) async fn cached_or_new(
    cx: &Context,
    game: Summary,
    timeline: Timeline,
    depth: Depth,
    report: impl Fn(usize),
) -> Result<SavedReview, Error> {
    let cache = (depth == Depth::default()).then(|| (cx.owner().folder.clone(), game));
    let wanted = cache.clone();
    if let Some(cached) =
        on_worker_thread(move || Ok(wanted.and_then(|(folder, game)| SavedReview::read(&folder, &game))))
            .await?
    {
        return Ok(cached);
    }
    let one_merge = timeline.setup().options().one_merge;
    let review = SavedReview { one_merge, findings: run(cx, timeline, depth, report).await? };
    on_worker_thread(move || {
        cache.iter().for_each(|(folder, game)| review.write(folder, game));
        Ok(review)
    })
    .await
}

/// `report` is told how far it is, as a number of the game's moves. Each of the two passes counts for half of them.
async fn run(
    cx: &Context,
    timeline: Timeline,
    depth: Depth,
    report: impl Fn(usize),
) -> Result<Findings, Error> {
    let coaches = &cx.daemon.coaches;
    let length = timeline.played().len();
    let timeline = Arc::new(timeline);
    let report = |passes: f64| report((passes / 2.0 * length as f64) as usize);
    let game = timeline.clone();
    let rate = move |coach: &mut Coach, index, _: &mut Work| RatedMove::new(coach, &game, index);
    let moves = WorkQueue::new((0..length).collect(), None).run(coaches, depth, rate, report).await?;

    let game = timeline.clone();
    let judge = Judge::for_game(&timeline);
    let check = move |coach: &mut Coach, index, work: &mut Work| {
        check_with_rollouts(coach, &judge, &game, index, work)
    };
    let queue = WorkQueue::new(candidates(&moves), Some(budget(length)));
    let mistakes = in_order(queue.run(coaches, depth, check, |share| report(1.0 + share)).await?);
    on_worker_thread(move || Ok(findings(&timeline, &moves, &mistakes))).await
}
