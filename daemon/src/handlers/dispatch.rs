//! Which handler takes which request.

use std::rc::Rc;

use twenty48_shared::protocol::call::Request;
use twenty48_shared::protocol::{Done, Error};

use super::context::Context;
use super::json_result::Answer;
use super::{
    auto, daily, delete, delete_many, export, finish, hello, hint, import, import_folder, interrupt, list,
    r#move, new, pause, practice, purge, race, records, recovery, rename, restart, restore, resume, review,
    scores, select, show, stats, subscribe, undo_redo,
};

pub(crate) async fn handle(cx: Rc<Context>, request: Request) -> Result<Answer, Error> {
    let cx = &cx;
    recovery::retry_scores_in_background(&cx.daemon);
    match request {
        Request::Auto(call) => auto::auto(cx, call).await.map(Answer::of),
        Request::AutoMove(call) => auto::auto_move(cx, call).await.map(Answer::of),
        Request::AutoStart(call) => auto::auto_start(cx, call).await.map(Answer::of),
        Request::Daily(call) => daily::daily(cx, call).await.map(Answer::of),
        Request::Delete(call) => delete::delete(cx, call).await.map(Answer::of),
        Request::DeleteMany(call) => delete_many::delete_many(cx, call).await.map(Answer::of),
        Request::Export(call) => export::export(cx, call).await,
        Request::ExportVrs(call) => export::export_vrs(cx, call).await,
        Request::Finish(call) => finish::finish(cx, call).await.map(Answer::of),
        Request::Hello(call) => Ok(Answer::of(hello::hello(cx, call).await)),
        Request::Hint(call) => hint::hint(cx, call).await.map(Answer::of),
        Request::Import(call) => import::import(cx, call).await.map(Answer::of),
        Request::ImportFolder(call) => import_folder::import_folder(cx, call).await.map(Answer::of),
        Request::ImportPart(call) => import::import_part(cx, &call).map(Answer::of),
        Request::Interrupt(call) => interrupt::interrupt(cx, call).await.map(Answer::of),
        Request::List(call) => list::list(cx, call).await,
        Request::ListDeleted(_) => list::list_deleted(cx).await,
        Request::Move(call) => r#move::play(cx, call).await.map(Answer::of),
        Request::New(call) => new::new(cx, call).await.map(Answer::of),
        Request::Pause(call) => pause::pause(cx, call).await.map(Answer::of),
        Request::Practice(_) => practice::practice(cx).await,
        Request::PracticeAnswer(call) => practice::practice_answer(cx, call).await.map(Answer::of),
        Request::Purge(call) => purge::purge(cx, call).await.map(Answer::of),
        Request::Race(call) => race::race(cx, call).await.map(Answer::of),
        Request::Records(call) => records::records(cx, call).await.map(Answer::of),
        Request::Redo(call) => undo_redo::redo(cx, call).await.map(Answer::of),
        Request::Rename(call) => rename::rename(cx, call).await.map(Answer::of),
        Request::Restart(call) => restart::restart(cx, call).await.map(Answer::of),
        Request::Restore(call) => restore::restore(cx, call).await.map(Answer::of),
        Request::Resume(call) => resume::resume(cx, call).await.map(Answer::of),
        Request::Review(call) => review::review(cx, call).await.map(Answer::of),
        Request::ReviewExport(call) => review::review_export(cx, call).await.map(Answer::of),
        Request::Scores(call) => scores::scores(cx, call).await,
        Request::Select(call) => select::select(cx, call).await.map(Answer::of),
        Request::Show(call) => show::show(cx, call).await.map(Answer::of),
        Request::Shutdown(call) => {
            cx.has_asked_to_stop.set(true);
            cx.daemon.stop_reason.send_replace(Some(call.reason));
            Ok(Answer::of(Done {}))
        }
        Request::Stats(call) => stats::stats(cx, call).await.map(Answer::of),
        Request::Subscribe(call) => subscribe::subscribe(cx, call).await.map(Answer::of),
        Request::Undo(call) => undo_redo::undo(cx, call).await.map(Answer::of),
        Request::Unsubscribe(_) => Ok(Answer::of(subscribe::unsubscribe(cx))),
    }
}

/// How a connection waits for a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Handling {
    /// It runs to its end even if its client leaves.
    ToCompletion,
    /// It is cancelled when its client leaves.
    Job,
    /// A job whose client has asked for `progress` notifications.
    JobWithProgress,
}

impl Handling {
    pub(crate) fn of(request: &Request) -> Self {
        let wants_progress = match request {
            Request::Auto(call) => call.progress,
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
        if wants_progress { Self::JobWithProgress } else { Self::Job }
    }
}
