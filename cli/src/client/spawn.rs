//! Starting the daemon.

use std::io::{self, Read};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde::Deserialize;
use twenty48_shared::protocol::{Error, ErrorCode};

use super::connection::DEADLINE;
use crate::platform;

/// This program's file. After an upgrade that is the new file, and not the deleted one that is running.
pub(crate) fn own_binary() -> io::Result<PathBuf> {
    let path = std::env::current_exe()?;
    let replaced = path.to_str().and_then(|path| path.strip_suffix(" (deleted)")).filter(|_| !path.exists());
    Ok(replaced.map_or(path.clone(), PathBuf::from))
}

/// Returns once the daemon listens, or with the error that kept it from that.
pub(super) fn daemon() -> Result<(), Error> {
    #[derive(Deserialize)]
    struct Report {
        error: Relayed,
    }

    #[derive(Deserialize)]
    struct Relayed {
        code: ErrorCode,
        message: String,
        hint: Option<String>,
    }

    let failed =
        |cause: &str| Error::new(ErrorCode::NoDaemon, format!("cannot start the daemon: {}", cause.trim()));
    let stderr = run().map_err(|error| failed(&error.to_string()))?;
    match serde_json::from_str(&stderr) {
        Ok(Report { error: Relayed { code, message, hint } }) => Err(Error { code, message, hint }),
        Err(_) if stderr.is_empty() => Ok(()),
        Err(_) => Err(failed(&stderr)),
    }
}

/// Returns what the daemon wrote to its standard error before it closed it.
fn run() -> io::Result<String> {
    // A socket and not a pipe, because a read from it can have a deadline.
    let (mut ours, theirs) = UnixStream::pair()?;
    ours.set_read_timeout(Some(DEADLINE))?;
    let binary = own_binary().ok().filter(|path| path.exists());
    let binary = binary.as_deref().or(platform::running_binary());
    let binary = binary.ok_or_else(|| io::Error::other("the file of this program was deleted"))?;
    Command::new(binary)
        .args(["daemon", "run", "--detach", "--json"])
        .current_dir("/")
        // Other clients name zones of the system's database, which this folder may lack.
        .env_remove("TZDIR")
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(OwnedFd::from(theirs))
        .status()
        // With SIGCHLD ignored there is no child to wait for.
        .map_or_else(
            |error| if error.raw_os_error() == Some(nix::libc::ECHILD) { Ok(()) } else { Err(error) },
            |_| Ok(()),
        )?;
    let mut stderr = String::new();
    ours.read_to_string(&mut stderr)?;
    Ok(stderr)
}
