//! `export` and `export_vrs`: a game as portable text.

use twenty48_shared::Postscript;
use twenty48_shared::config::Config;
use twenty48_shared::formats::verse;
use twenty48_shared::protocol::{Error, ExportText, Origin, call};

use super::context::Context;
use super::json_result::{Answer, to_json};
use crate::storage::move_times;
use crate::tasks::on_worker_thread;

pub(super) async fn export(cx: &Context, call: call::Export) -> Result<Answer, Error> {
    let session = cx.open(call.game.as_ref()).await?;
    let (export, warnings) = (session.history().export(), session.take_warnings());
    let (player, is_own) = (session.history().player.clone(), session.history().origin != Origin::Import);
    let (storage, config_file, id) = (cx.daemon.storage.clone(), cx.daemon.paths.config_file(), session.id);
    let has_times = session.history().has_move_times();
    let write = move || {
        // The login name is not given away: the user has not chosen it.
        let configured = || Config::read(&config_file).ok().filter(|_| is_own)?.config.player;
        let times = has_times.then(|| move_times::read_whole(&storage.games, id, &export.timeline)).flatten();
        let postscript = Postscript { player: player.or_else(configured), times };
        Ok(to_json(&ExportText { text: format!("{export}{postscript}"), warnings }))
    };
    let json = on_worker_thread(write).await?;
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
