//! The methods that concern a connection: `hello`, `shutdown`, `subscribe` and `unsubscribe`.

use twenty48_shared::protocol::{Done, Error, HelloReply, PROTOCOL, Update, VERSION, call};

use crate::context::Context;
use crate::store::Role;

/// Every command begins with it, so this is also when the daemon catches up.
pub(crate) async fn hello(cx: &Context, call: call::Hello) -> HelloReply {
    cx.wants_heartbeat.set(cx.wants_heartbeat.get() || call.progress);
    if !call.urgent {
        cx.owner().notice_restored_state().await;
        cx.owner().record_owed_scores().await;
    }
    HelloReply {
        version: VERSION.into(),
        protocol: PROTOCOL,
        data: cx.daemon.paths.data.display().to_string(),
        pid: std::process::id(),
        // The path of a binary that an upgrade has replaced no longer exists.
        pinned: cx.daemon.is_socket_activated && std::env::current_exe().is_ok_and(|binary| binary.exists()),
    }
}

pub(crate) fn shutdown(cx: &Context, call: call::Shutdown) -> Done {
    cx.has_asked_to_stop.set(true);
    cx.daemon.stop_reason.send_replace(Some(call.reason));
    Done {}
}

pub(crate) async fn subscribe(cx: &Context, call: call::Subscribe) -> Result<Option<Update>, Error> {
    let role = if call.attach { Role::FrontEnd } else { Role::Observer };
    cx.read(|store| store.subscribe(&cx.outbox, call.game.as_ref(), role)).await
}

pub(crate) fn unsubscribe(cx: &Context) -> Done {
    cx.owner().now(|store| store.unsubscribe(&cx.outbox));
    Done {}
}

pub(crate) fn log(call: &call::Log) -> Done {
    crate::logging::set_level(call.level);
    Done {}
}
