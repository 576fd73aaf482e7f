//! `subscribe` and `unsubscribe`.

use twenty48_shared::protocol::{Done, Error, Update, call};

use super::context::Context;
use crate::sessions::Access;
use crate::subscribers::Role;

pub(super) async fn subscribe(cx: &Context, call: call::Subscribe) -> Result<Option<Update>, Error> {
    let (sessions, found) = (cx.sessions(), cx.find(call.game.as_ref(), Access::Write).await?);
    let pinned = found.as_ref().map(|session| session.id).filter(|_| call.game.is_some());
    sessions.subscribers.add(&cx.outbox, pinned, if call.attach { Role::FrontEnd } else { Role::Observer });
    let Some(session) = found else { return Ok(None) };
    let update = sessions.update(&session);
    session.take_warnings();
    // A front end that is suspended subscribes again as an observer. That pauses only a game that would run on unseen.
    if session.has_running_clock() {
        sessions.pause_unless_shown(session.id);
    }
    Ok(Some(update))
}

/// Ends the connection's subscriptions, and pauses the games whose last front end it was.
pub(crate) fn unsubscribe(cx: &Context) -> Done {
    let sessions = cx.sessions();
    sessions
        .subscribers
        .remove(&cx.outbox, sessions.current())
        .into_iter()
        .for_each(|id| sessions.pause_unless_shown(id));
    Done {}
}
