//! The user's systemd manager.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use twenty48_shared::paths::Paths;
use twenty48_shared::protocol::{Error, ErrorCode};

pub(crate) const SOCKET: &str = "2048.socket";
pub(crate) const SERVICE: &str = "2048.service";

/// Where the user's own units are, and the links that enable any unit.
pub(crate) fn unit_folder(paths: &Paths) -> PathBuf {
    paths.config.with_file_name("systemd/user")
}

pub(crate) fn systemctl<S: AsRef<OsStr>>(args: impl IntoIterator<Item = S>) -> Result<(), Error> {
    let failed = |cause: &str| {
        Error::new(ErrorCode::Failed, format!("systemctl failed: {}", cause.trim().replace('\n', " ")))
            .hint("see: systemctl --user status 2048.socket 2048.service")
    };
    let output = Command::new("systemctl").arg("--user").args(args).stdin(Stdio::null()).output();
    let output = output.map_err(|error| failed(&error.to_string()))?;
    if output.status.success() { Ok(()) } else { Err(failed(&String::from_utf8_lossy(&output.stderr))) }
}
