//! Finding this data folder's daemon: the one that runs, a new one, or a newer one.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::Path;
use std::time::{Duration, Instant};

use twenty48_shared::files;
use twenty48_shared::paths::Paths;
use twenty48_shared::protocol::{Error, ErrorCode, HelloReply, PROTOCOL, Reason, VERSION, call};

use super::connection::{CallError, Connection, DEADLINE, timeout_error};
use super::spawn;
use crate::systemd::{self, SERVICE};

const RETRY_AFTER: Duration = Duration::from_millis(2);

const SEE_SERVICE: &str = "see why with: systemctl --user status 2048.service";

const HELLO: call::Hello = call::Hello { progress: true, urgent: false };

/// A daemon that has answered `hello`.
pub(crate) struct FoundDaemon {
    pub(crate) connection: Connection,
    pub(crate) hello: HelloReply,
}

/// Connects, starting the daemon if none runs and replacing it if it is older. An older daemon is never used.
pub(crate) fn connect(paths: &Paths) -> Result<Connection, Error> {
    let mut found = find_or_start(paths)?;
    // Only once: systemd may well start the old binary again.
    if is_older(&found.hello) && !found.hello.pinned {
        found.stop(Reason::Upgrade)?;
        found = find_or_start(paths)?;
    }
    let HelloReply { version, protocol, .. } = &found.hello;
    let (message, hint) = if is_older(&found.hello) {
        (
            format!("the daemon is 2048 {version}, and this is {VERSION}"),
            "the unit 2048.service is stale; write it anew with: 2048 daemon install",
        )
    } else if *protocol > PROTOCOL {
        (
            format!(
                "the daemon is 2048 {version} with protocol {protocol}, and this is {VERSION} with {PROTOCOL}"
            ),
            "use the newer 2048",
        )
    } else {
        return Ok(found.connection);
    };
    Err(Error::new(ErrorCode::NoDaemon, message).hint(hint))
}

fn is_older(hello: &HelloReply) -> bool {
    let release = |text| semver::Version::parse(text).ok();
    (hello.protocol, release(&hello.version)) < (PROTOCOL, release(VERSION))
}

impl FoundDaemon {
    /// Returns once the daemon is gone.
    fn stop(mut self, reason: Reason) -> Result<(), Error> {
        match self.connection.call(&call::Shutdown { reason }, drop) {
            Err(error @ (CallError::Final(_) | CallError::TimedOut(_))) => Err(error.into()),
            _ => self.connection.await_end(),
        }
    }
}

/// Returns once the daemon is gone, and says whether one was running.
pub(crate) fn stop(paths: &Paths, reason: Reason) -> Result<bool, Error> {
    Ok(find_running(paths)?.map(|found| found.stop(reason)).transpose()?.is_some())
}

/// The daemon, if one runs. A mere connection would make systemd start one, so the lock is looked at first.
pub(crate) fn find_running(paths: &Paths) -> Result<Option<FoundDaemon>, Error> {
    let began = Instant::now();
    loop {
        if !is_locked(paths)? {
            return Ok(None);
        }
        match find(paths, &call::Hello { urgent: true, ..HELLO }) {
            Ok(Some(found)) => return Ok(Some(found)),
            // The daemon is starting or stopping, or has no free connection, even for urgent requests.
            Err(error) if error.code != ErrorCode::TooManyConnections || began.elapsed() > DEADLINE => {
                return Err(error);
            }
            Ok(None) if began.elapsed() > DEADLINE => {
                return Err(Error::invalid(ErrorCode::NoDaemon, paths.locked_elsewhere()));
            }
            _ => std::thread::sleep(RETRY_AFTER),
        }
    }
}

/// Whether a daemon holds the data folder's lock.
fn is_locked(paths: &Paths) -> Result<bool, Error> {
    let path = paths.lock_file();
    match File::open(&path).map(|lock| lock.try_lock_shared()) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(Error::storage("read", &path, &error)),
        outcome => Ok(matches!(outcome, Ok(Err(TryLockError::WouldBlock)))),
    }
}

/// For a socket that has not answered `hello`. Under systemd, its peer is the daemon only once that runs.
fn silence_error(paths: &Paths, socket: &Path, pid: u32) -> Result<Error, Error> {
    // The connection that has timed out may be older than the daemon.
    let error = timeout_error(Connection::open(socket).map_or(pid, |newer| newer.pid));
    let error = Error { message: format!("{}, and nothing was done", error.message), ..error };
    Ok(match is_locked(paths)? {
        true => error,
        false => error.hint(format!("it has not started; if systemd starts it, {SEE_SERVICE}")),
    })
}

fn find_or_start(paths: &Paths) -> Result<FoundDaemon, Error> {
    let began = Instant::now();
    loop {
        if let Some(found) = find(paths, &HELLO)? {
            return Ok(found);
        }
        files::create_synced_dir(&paths.data)
            .map_err(|error| Error::storage("create", &paths.data, &error))?;
        // Of many clients at once, the one that gets this lock starts the daemon and the others wait for it.
        let folder = File::open(&paths.data).map_err(|error| Error::storage("open", &paths.data, &error))?;
        if !matches!(folder.try_lock(), Err(TryLockError::WouldBlock)) {
            if let Some(found) = find(paths, &HELLO)? {
                return Ok(found);
            }
            let started = spawn::daemon();
            if let Some(mut found) = find(paths, &HELLO)? {
                found.connection.warning = failed_service_warning(paths);
                return Ok(found);
            }
            started?;
        }
        pause_until_deadline(began, paths)?;
    }
}

/// systemd closes its socket once it has given up on a service.
fn failed_service_warning(paths: &Paths) -> Option<String> {
    // Most users have no unit, and should not wait for systemctl.
    systemd::unit_folder(paths).join("sockets.target.wants").join(systemd::SOCKET).symlink_metadata().ok()?;
    systemd::systemctl(["is-failed", SERVICE]).ok()?;
    Some(format!("systemd cannot start the daemon, so it has started by itself; {SEE_SERVICE}"))
}

fn pause_until_deadline(began: Instant, paths: &Paths) -> Result<(), Error> {
    if began.elapsed() > DEADLINE {
        let message = format!("cannot reach the daemon of {}", paths.data.display());
        return Err(
            Error::new(ErrorCode::NoDaemon, message).hint(format!("see {}", paths.log_file().display()))
        );
    }
    std::thread::sleep(RETRY_AFTER);
    Ok(())
}

fn find(paths: &Paths, request: &call::Hello) -> Result<Option<FoundDaemon>, Error> {
    let recorded = paths.recorded_socket();
    // Lazy, because the recorded socket nearly always answers.
    let others = std::iter::once(())
        .flat_map(|()| paths.socket_choices())
        .filter(|path| Some(path) != recorded.as_ref());
    for path in recorded.clone().into_iter().chain(others) {
        let Some(mut connection) = Connection::open(&path) else { continue };
        match connection.call(request, drop) {
            Ok(hello) if serves(&hello, &paths.data) => {
                connection.pid = hello.pid;
                return Ok(Some(FoundDaemon { connection, hello }));
            }
            Err(CallError::Final(error)) => return Err(error),
            Err(CallError::TimedOut(pid)) => return Err(silence_error(paths, &path, pid)?),
            _ => {}
        }
    }
    Ok(None)
}

fn serves(hello: &HelloReply, data: &Path) -> bool {
    hello.data == data.to_string_lossy()
        || matches!((fs::canonicalize(&hello.data), fs::canonicalize(data)), (Ok(its), Ok(ours)) if its == ours)
}
