//! `export` and `export_vrs`: a game as portable text.

use twenty48_shared::Postscript;
use twenty48_shared::config::Config;
use twenty48_shared::formats::verse;
use twenty48_shared::protocol::{Error, ExportText, Origin, call};

use crate::context::{Context, Json};
use crate::journal::TimedHistory;
use crate::store::Store;
use crate::worker::on_worker_thread;

pub(crate) async fn export(cx: &Context, call: call::Export) -> Result<Json, Error> {
    let step = |store: &mut Store| {
        let game = store.game(call.game.as_ref())?;
        let warnings = game.take_warnings();
        let history = game.history();
        let export = history.export();
        let player = history.player.clone();
        let own_config = (history.origin != Origin::Import).then(|| cx.daemon.paths.config_file());
        let timed_game = history.has_move_times().then_some(history.id);
        let folder = cx.owner().folder.clone();
        Ok(move || {
            let player = player.or_else(|| Config::read(&own_config?).ok()?.config.player);
            // Whoever skips the name field gets the login name into the config, without having chosen it.
            let player = player.filter(|player| !player.is_login());
            let times = timed_game
                .and_then(|id| TimedHistory::read(&folder, id).ok()?.times_of(export.timeline.played()));
            Ok(Json::of(ExportText { text: format!("{export}{}", Postscript { player, times }), warnings }))
        })
    };
    cx.long_answer(on_worker_thread(cx.read(step).await?).await?)
}

pub(crate) async fn export_vrs(cx: &Context, call: call::ExportVrs) -> Result<Json, Error> {
    let (id, warnings) =
        cx.read(|store| store.game(call.game.as_ref()).map(|game| (game.id(), game.take_warnings()))).await?;
    let folder = cx.owner().folder.clone();
    let json = on_worker_thread(move || {
        let TimedHistory { history, gaps } = TimedHistory::read(&folder, id)?;
        Ok(Json::of(ExportText { text: verse::write(&history.timeline, &gaps)?, warnings }))
    });
    cx.long_answer(json.await?)
}
