//! The files by which clients find this daemon. Once one is gone, the daemon makes way for a new one.

use std::fs;
use std::io;
use std::os::fd::AsFd;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use nix::sys::inotify::{AddWatchFlags, InitFlags, Inotify};
use tokio::io::AsyncReadExt;
use tokio::net::unix::pipe::Receiver;

/// A file, and which file had that path when the daemon started.
pub(super) struct Landmark {
    pub(super) path: PathBuf,
    identity: Option<(u64, u64)>,
}

impl Landmark {
    pub(super) fn new(path: PathBuf) -> Self {
        Self { identity: identity(&path), path }
    }

    pub(super) fn stands(&self) -> bool {
        self.identity.is_some() && identity(&self.path) == self.identity
    }
}

fn identity(path: &Path) -> Option<(u64, u64)> {
    fs::metadata(path).ok().map(|info| (info.dev(), info.ino()))
}

/// Waits until one of the landmarks is deleted, moved or replaced.
pub(super) async fn first_to_vanish<'a>(landmarks: &[&'a Landmark]) -> &'a Landmark {
    let fallen = || landmarks.iter().copied().find(|landmark| !landmark.stands());
    match watch(landmarks, fallen).await {
        Ok(landmark) => return landmark,
        Err(error) => log!("cannot watch the socket ({error}), so it is checked once a second"),
    }
    loop {
        match fallen() {
            Some(landmark) => return landmark,
            None => tokio::time::sleep(Duration::from_secs(1)).await,
        }
    }
}

async fn watch<'a>(
    landmarks: &[&Landmark],
    fallen: impl Fn() -> Option<&'a Landmark>,
) -> io::Result<&'a Landmark> {
    let inotify = Inotify::init(InitFlags::IN_NONBLOCK | InitFlags::IN_CLOEXEC)?;
    for landmark in landmarks {
        // A file that we hold open is not deleted yet when it is unlinked; only its link count changes.
        inotify.add_watch(&landmark.path, AddWatchFlags::IN_ATTRIB | AddWatchFlags::IN_MOVE_SELF)?;
        for folder in landmark.path.ancestors().skip(1) {
            let _ = inotify.add_watch(folder, AddWatchFlags::IN_MOVE_SELF);
        }
    }
    // Which event came does not matter, so the descriptor is read like a pipe.
    let mut events = Receiver::from_owned_fd_unchecked(inotify.as_fd().try_clone_to_owned()?)?;
    loop {
        if let Some(landmark) = fallen() {
            return Ok(landmark);
        }
        let _count = events.read(&mut [0; 1024]).await?;
    }
}
