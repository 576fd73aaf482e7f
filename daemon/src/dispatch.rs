//! Which function answers which request.

use twenty48_shared::protocol::call::Request;
use twenty48_shared::protocol::{Done, Error};

use crate::context::{Context, Json};
use crate::methods::{coach, connection, delete, export, import, manage, merge, play};
use crate::store::Store;
use crate::{daily, practice, race, review, stats};

pub(crate) async fn handle(cx: &Context, request: Request) -> Result<Json, Error> {
    cx.owner().retry_what_is_owed();
    if may_need_conflict_copies(cx, &request) {
        Box::pin(merge::merge_conflict_copies(cx)).await;
    }
    match request {
        Request::Auto(call) => coach::auto(cx, call).await.map(Json::of),
        Request::AutoMove(call) => coach::auto_move(cx, call).await.map(Json::of),
        Request::AutoStart(call) => coach::auto_start(cx, call).await.map(Json::of),
        Request::Daily(call) => daily::daily(cx, call).await.map(Json::of),
        Request::DailyHistory(_) => daily::daily_history(cx).await,
        Request::Delete(call) => delete::delete(cx, call).await.map(Json::of),
        Request::DeleteMany(call) => delete::delete_many(cx, call).await.map(Json::of),
        Request::Export(call) => export::export(cx, call).await,
        Request::ExportVrs(call) => export::export_vrs(cx, call).await,
        Request::Finish(call) => play::finish(cx, call).await.map(Json::of),
        Request::Hello(call) => Ok(Json::of(connection::hello(cx, call).await)),
        Request::Hint(call) if call.board.is_some() || call.heat.is_some() || call.one_merge => {
            coach::hint_for_board(cx, call).await.map(Json::of)
        }
        Request::Hint(call) => coach::hint(cx, call).await.map(Json::of),
        Request::Import(call) => import::import(cx, call).await.map(Json::of),
        Request::ImportFolder(call) => merge::import_folder(cx, call).await.map(Json::of),
        Request::ImportPart(call) => cx.add_to_upload(&call.text).map(|()| Json::of(Done {})),
        Request::Interrupt(call) => coach::interrupt(cx, call).await.map(Json::of),
        Request::Learn(call) => practice::learn(cx, call).await.map(Json::of),
        Request::List(call) => manage::list(cx, call).await,
        Request::ListDeleted(_) => delete::list_deleted(cx).await,
        Request::Log(call) => Ok(Json::of(connection::log(&call))),
        Request::Move(call) => play::play(cx, call).await.map(Json::of),
        Request::New(call) => manage::new(cx, call).await.map(Json::of),
        Request::Pause(call) => play::pause(cx, call).await.map(Json::of),
        Request::Practice(call) => practice::practice(cx, call).await,
        Request::PracticeAnswer(call) => practice::practice_answer(cx, call).await.map(Json::of),
        Request::Purge(call) => delete::purge(cx, call).await.map(Json::of),
        Request::Race(call) => race::race(cx, call).await.map(Json::of),
        Request::Records(call) => stats::records(cx, call).await.map(Json::of),
        Request::Redo(call) => play::redo(cx, call).await.map(Json::of),
        Request::Rename(call) => manage::rename(cx, call).await.map(Json::of),
        Request::Restart(call) => manage::restart(cx, call).await.map(Json::of),
        Request::Restore(call) => delete::restore(cx, call).await.map(Json::of),
        Request::Resume(call) => play::resume(cx, call).await.map(Json::of),
        Request::Review(call) => review::review(cx, call).await.map(Json::of),
        Request::ReviewExport(call) => review::review_export(cx, call).await.map(Json::of),
        Request::Scores(call) => stats::scores(cx, call).await,
        Request::Select(call) => manage::select(cx, call).await.map(Json::of),
        Request::Show(call) => play::show(cx, call).await.map(Json::of),
        Request::Shutdown(call) => Ok(Json::of(connection::shutdown(cx, call))),
        Request::Stats(call) => stats::stats(cx, call).await.map(Json::of),
        Request::Subscribe(call) => connection::subscribe(cx, call).await.map(Json::of),
        Request::Undo(call) => play::undo(cx, call).await.map(Json::of),
        Request::Unsubscribe(_) => Ok(Json::of(connection::unsubscribe(cx))),
    }
}

/// Looking for them takes too long for every move. Each command begins with `hello`, and the others read all games anyway.
fn may_need_conflict_copies(cx: &Context, request: &Request) -> bool {
    use Request::*;
    match request {
        Hello(hello) => !hello.urgent && cx.owner().now(Store::may_have_new_copies),
        _ => matches!(request, List(_) | Stats(_) | Records(_) | Scores(_) | DailyHistory(_) | Practice(_)),
    }
}

/// How a connection waits for a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Handling {
    /// It is carried out even if its client leaves.
    ToCompletion,
    /// It may take long, and is given up when its client leaves, unless it has begun to write.
    Job { wants_progress: bool },
}

impl Handling {
    pub(crate) fn of(request: &Request) -> Self {
        let wants_progress = match request {
            Request::Auto(call) => call.progress,
            Request::DailyHistory(call) => call.progress,
            Request::Hint(call) => call.progress,
            Request::Import(call) => call.progress,
            Request::List(call) => call.progress,
            Request::Practice(call) => call.progress,
            Request::Records(call) => call.progress,
            Request::Review(call) => call.progress,
            Request::ReviewExport(call) => call.progress,
            Request::Stats(call) => call.progress,
            Request::ImportFolder(_) | Request::ListDeleted(_) => false,
            _ => return Self::ToCompletion,
        };
        Self::Job { wants_progress }
    }
}
