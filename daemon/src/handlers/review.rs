//! `review` and `review_export`: the coach looks at every move of a game.

use twenty48_shared::Export;
use twenty48_shared::coach::Depth;
use twenty48_shared::protocol::{Error, ErrorCode, Findings, Review, call};

use super::assistance::{no_coach, position_for_coach};
use super::context::Context;
use crate::jobs::{self, JobContext};
use crate::sessions::Session;
use crate::storage::CachedReview;
use crate::tasks::on_worker_thread;

pub(super) async fn review(cx: &Context, call: call::Review) -> Result<Review, Error> {
    let session = cx.open(call.game.as_ref()).await?;
    let was_assisted = session.history().assisted;
    position_for_coach(cx.sessions(), &session)?;
    let (name, total) = (session.history().name.clone(), session.history().timeline.played().len());
    let mut warnings = session.take_warnings();
    if session.history().assisted && !was_assisted {
        warnings.push(format!(
            "{name} is not finished, so this review counts as help, and the game is now assisted"
        ));
    }
    let report = |done| cx.progress.set(done as u64, total as u64);
    let CachedReview { findings, .. } =
        cached_or_new(cx, &session, call.depth.unwrap_or_default(), report).await?;
    let daily = session.history().daily();
    Ok(Review { id: session.id, name, daily, findings, warnings })
}

/// Only reviews at the default depth are cached. `report` is told at which move a new one is.
pub(super) async fn cached_or_new(
    cx: &Context,
    session: &Session,
    depth: Depth,
    report: impl Fn(usize),
) -> Result<CachedReview, Error> {
    let (game, timeline) = (session.history().summary(), session.history().timeline.clone());
    let (storage, wanted) = (cx.daemon.storage.clone(), (depth == Depth::default()).then(|| game.clone()));
    if let Some(cached) =
        on_worker_thread(move || Ok(wanted.and_then(|game| storage.reviews.get(&game)))).await?
    {
        return Ok(cached);
    }
    let (job, storage) = (JobContext::new(&cx.daemon.coaches, Some(depth)), cx.daemon.storage.clone());
    let one_merge = timeline.setup().options().one_merge;
    let review = CachedReview { one_merge, findings: jobs::review(&job, timeline, report).await? };
    on_worker_thread(move || {
        if depth == Depth::default() {
            storage.reviews.put(&game, &review);
        }
        Ok(review)
    })
    .await
}

pub(super) async fn review_export(cx: &Context, call: call::ReviewExport) -> Result<Findings, Error> {
    let check = move || call.text.parse().map_err(|invalid| Error::invalid(ErrorCode::BadExport, invalid));
    let Export { timeline, .. } = on_worker_thread(check).await?;
    timeline.now().position().ok_or_else(|| no_coach(timeline.setup().kind()))?;
    let (job, total) = (JobContext::new(&cx.daemon.coaches, None), timeline.played().len());
    jobs::review(&job, timeline, |done| cx.progress.set(done as u64, total as u64)).await
}
