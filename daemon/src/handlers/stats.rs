//! `stats`: totals over the ended games.

use twenty48_shared::protocol::{Error, FullGames, FullStats, call};

use super::context::Context;
use crate::{dates, jobs};

pub(super) async fn stats(cx: &Context, call: call::FullStats) -> Result<FullStats, Error> {
    let storage = cx.daemon.storage.clone();
    let sum_up =
        move |all: FullGames| jobs::sum_up(&all.games, call.player, dates::today(), storage.reviews.reader());
    cx.daemon.lookup.with_all_games(&cx.progress, sum_up).await
}
