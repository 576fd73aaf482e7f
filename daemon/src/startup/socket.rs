//! The listening socket: systemd's, or one of our own.

use std::fs::{self, File, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};

use nix::sys::socket::{Backlog, listen};
use twenty48_shared::files;
use twenty48_shared::paths::{Paths, is_private};
use twenty48_shared::protocol::{Error, ErrorCode};

pub(super) struct Socket {
    pub(super) listener: UnixListener,
    pub(super) path: PathBuf,
    /// Whether systemd holds it.
    pub(super) is_activated: bool,
}

impl Socket {
    /// The socket that systemd passed to this very process.
    pub(super) fn activated() -> Result<Option<Self>, Error> {
        // listenfd would also take them if no process is named.
        if std::env::var("LISTEN_PID") != Ok(std::process::id().to_string()) {
            return Ok(None);
        }
        let take = || -> io::Result<Option<Self>> {
            let Some(listener) = listenfd::ListenFd::from_env().take_unix_listener(0)? else {
                return Ok(None);
            };
            // Clients ask the socket who listens, and would otherwise take systemd for the daemon.
            listen(&listener, Backlog::MAXCONN)?;
            let address = listener.local_addr()?;
            let path = address.as_pathname().ok_or_else(|| io::Error::other("it has no path"))?.into();
            Ok(Some(Self { listener, path, is_activated: true }))
        };
        take().map_err(|error| {
            Error::new(ErrorCode::NoDaemon, format!("cannot use the socket from systemd: {error}"))
                .hint("write the units anew with: 2048 daemon install")
        })
    }

    /// Binds the first address that is safe and free. Only the lock's holder may call this.
    pub(super) fn bind(paths: &Paths) -> Result<Self, Error> {
        let mut faults = Vec::from_iter(paths.runtime_folder().err());
        for path in paths.socket_choices() {
            match bind_at(&path) {
                Ok(listener) => {
                    if !faults.is_empty() {
                        tracing::warn!("the socket is {} because {}", path.display(), faults.join("; "));
                    }
                    return Ok(Self { listener, path, is_activated: false });
                }
                Err(error) => faults.push(format!("{} cannot be used: {error}", path.display())),
            }
        }
        Err(Error::new(ErrorCode::NoDaemon, format!("found no place for the socket ({})", faults.join("; ")))
            .hint("set XDG_RUNTIME_DIR to a short path of a folder that only you can use"))
    }
}

fn bind_at(path: &Path) -> io::Result<UnixListener> {
    let folder = path.parent().unwrap_or(path);
    files::create_private_dir(folder)?;
    if !is_private(folder) {
        return Err(io::Error::other("its folder belongs to another user, or is open to others"));
    }
    // The daemons of two homes may want the same name at the same moment.
    let guard = File::open(folder)?;
    guard.lock()?;
    if UnixStream::connect(path).is_ok() {
        return Err(io::Error::other("another daemon listens there"));
    }
    let _ = fs::remove_file(path);
    let listener = UnixListener::bind(path)?;
    fs::set_permissions(path, Permissions::from_mode(0o600))?;
    Ok(listener)
}
