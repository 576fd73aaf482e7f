//! `hello`: who the daemon is. Every command begins with it, so this is also when the daemon catches up.

use twenty48_shared::protocol::{HelloReply, PROTOCOL, VERSION, call};

use super::context::Context;
use crate::sessions::retry_unrecorded;

pub(super) async fn hello(cx: &Context, call: call::Hello) -> HelloReply {
    let daemon = &cx.daemon;
    cx.wants_signs_of_life.set(cx.wants_signs_of_life.get() || call.progress);
    if !call.urgent {
        daemon.catalog.notice_restored_state().await;
        retry_unrecorded(&daemon.sessions).await;
    }
    // The path of a binary that an upgrade has replaced no longer exists.
    let pinned = daemon.is_socket_activated && std::env::current_exe().is_ok_and(|binary| binary.exists());
    let data = daemon.paths.data.display().to_string();
    HelloReply { version: VERSION.into(), protocol: PROTOCOL, data, pid: std::process::id(), pinned }
}
