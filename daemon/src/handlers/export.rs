//! `export` and `export_vrs`: a game as portable text.

use twenty48_shared::protocol::{Error, ExportText, call};
use twenty48_shared::verse;

use super::context::Context;
use super::json_result::{Answer, to_json};
use crate::storage::move_times;
use crate::tasks::on_worker_thread;

pub(super) async fn export(cx: &Context, call: call::Export) -> Result<Answer, Error> {
    let session = cx.open(call.game.as_ref()).await?;
    let (export, warnings) = (session.history().export(), session.take_warnings());
    let json =
        on_worker_thread(move || Ok(to_json(&ExportText { text: export.to_string(), warnings }))).await?;
    Answer::long(json, &cx.daemon.transfers)
}

pub(super) async fn export_vrs(cx: &Context, call: call::ExportVrs) -> Result<Answer, Error> {
    let session = cx.open(call.game.as_ref()).await?;
    let (storage, id, warnings) = (cx.daemon.storage.clone(), session.id, session.take_warnings());
    let write = move || {
        let (timeline, times) = move_times::read(&storage.games, id)?;
        Ok(to_json(&ExportText { text: verse::write(&timeline, &times)?, warnings }))
    };
    Answer::long(on_worker_thread(write).await?, &cx.daemon.transfers)
}
