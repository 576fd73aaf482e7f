//! The files by which clients find this daemon. Once one is gone, the daemon makes way for a new one.

use std::fs;
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tokio::io::AsyncReadExt;
use tokio::net::unix::pipe::Receiver;

use crate::platform;

/// A file, and which file had that path when the daemon started.
pub(super) struct WatchedFile {
    pub(super) path: PathBuf,
    identity: Option<(u64, u64)>,
}

impl WatchedFile {
    pub(super) fn new(path: PathBuf) -> Self {
        Self { identity: identity(&path), path }
    }

    pub(super) fn is_unchanged(&self) -> bool {
        self.identity.is_some() && identity(&self.path) == self.identity
    }
}

fn identity(path: &Path) -> Option<(u64, u64)> {
    fs::metadata(path).ok().map(|info| (info.dev(), info.ino()))
}

/// Waits until one of the files is deleted, moved or replaced.
pub(super) async fn wait_until_gone<'a>(files: &[&'a WatchedFile]) -> &'a WatchedFile {
    let find_gone = || files.iter().copied().find(|file| !file.is_unchanged());
    match watch(files, find_gone).await {
        Ok(file) => return file,
        Err(error) if error.kind() == io::ErrorKind::Unsupported => {}
        Err(error) => tracing::warn!("cannot watch the socket ({error}), so it is checked once a second"),
    }
    loop {
        match find_gone() {
            Some(file) => return file,
            None => tokio::time::sleep(Duration::from_secs(1)).await,
        }
    }
}

async fn watch<'a>(
    files: &[&WatchedFile],
    find_gone: impl Fn() -> Option<&'a WatchedFile>,
) -> io::Result<&'a WatchedFile> {
    let paths: Vec<&Path> = files.iter().map(|file| &*file.path).collect();
    // Which event came does not matter, so the descriptor is read like a pipe.
    let mut events = Receiver::from_owned_fd_unchecked(platform::watch_for_removal(&paths)?)?;
    loop {
        if let Some(file) = find_gone() {
            return Ok(file);
        }
        let _count = events.read(&mut [0; 1024]).await?;
    }
}
