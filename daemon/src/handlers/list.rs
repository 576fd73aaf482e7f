//! `list` and `list_deleted`.

use twenty48_shared::protocol::{Error, Games, Status, call};

use super::context::Context;
use super::json_result::{Answer, to_json};
use crate::tasks::on_worker_thread;

pub(super) async fn list(cx: &Context, call: call::List) -> Result<Answer, Error> {
    let warning = cx.daemon.catalog.take_warning();
    let digest = move |mut list: Games| {
        list.games.retain(|game| call.all || game.status != Status::Over);
        list.warnings.extend(warning);
        to_json(&list)
    };
    Answer::long(cx.daemon.lookup.with_all_games(&cx.progress, digest).await?, &cx.daemon.transfers)
}

pub(super) async fn list_deleted(cx: &Context) -> Result<Answer, Error> {
    let (storage, progress) = (cx.daemon.storage.clone(), cx.progress.clone());
    let json = on_worker_thread(move || storage.trash.list(&progress).map(|list| to_json(&list))).await?;
    Answer::long(json, &cx.daemon.transfers)
}
