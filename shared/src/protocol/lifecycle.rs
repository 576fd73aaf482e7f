//! Who the daemon is, and why it exits. These messages never change, so that any client can replace any older daemon.

use serde::{Deserialize, Serialize};

/// Who the daemon is.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct HelloReply {
    /// Its release.
    pub version: String,
    /// See [`PROTOCOL`](super::PROTOCOL).
    pub protocol: u32,
    /// Its data folder.
    pub data: String,
    /// Its process id.
    pub pid: u32,
    /// Whether systemd would only start this same binary again, so that replacing it is of no use.
    pub pinned: bool,
}

/// Why the daemon exits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShutdownNotice {
    /// Subscribers leave after [`Reason::Stop`], and reconnect after any other.
    pub reason: Reason,
}

/// See [`ShutdownNotice`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    /// It was told to stop.
    #[default]
    Stop,
    /// A newer daemon takes its place.
    Upgrade,
    /// Another daemon takes its place, for any other cause.
    #[serde(other)]
    Restart,
}
