//! `review` and `review_export`.

use twenty48_shared::Export;
use twenty48_shared::coach::Depth;
use twenty48_shared::games::Timeline;
use twenty48_shared::protocol::{Error, ErrorCode, Findings, Review, Summary, call};

use super::passes::run;
use crate::coaches::{assist, no_coach, position_of};
use crate::context::Context;
use crate::saved_reviews::SavedReview;
use crate::store::{Change, Store};
use crate::worker::on_worker_thread;

pub(crate) async fn review(cx: &Context, call: call::Review) -> Result<Review, Error> {
    let step = |store: &mut Store| {
        let game = store.game(call.game.as_ref())?;
        if call.ended && !game.history().is_over() {
            return Err(Error::new(ErrorCode::Stale, format!("{} has not ended", game.history().name)).into());
        }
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
    cx.add_to_upload(&call.text)?;
    let text = cx.upload.take();
    let check = move || text.parse().map_err(|invalid| Error::invalid(ErrorCode::BadExport, invalid));
    let Export { timeline, .. } = on_worker_thread(check).await?;
    timeline.now().position().ok_or_else(|| no_coach(timeline.setup().kind()))?;
    let total = timeline.played().len() as u64;
    run(cx, timeline, call.depth.unwrap_or_default(), |done| cx.progress.set(done as u64, total)).await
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
    let review = SavedReview { findings: run(cx, timeline, depth, report).await? };
    on_worker_thread(move || {
        cache.iter().for_each(|(folder, game)| review.write(folder, game));
        Ok(review)
    })
    .await
}
