//! `daemon install` and `daemon uninstall`.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use serde_json::json;
use twenty48_shared::files;
use twenty48_shared::paths::{Paths, is_private};
use twenty48_shared::protocol::{Error, ErrorCode, Reason};

use super::units;
use crate::client;
use crate::exit_status::Outcome;
use crate::output::Output;
use crate::systemd::{self, SERVICE, SOCKET, systemctl};

pub(super) fn install(out: &Output, paths: &Paths) -> Outcome<()> {
    systemctl(["show-environment"]).map_err(|_| {
        Error::new(ErrorCode::Failed, "there is no systemd user manager here, so nothing was installed")
            .hint("none is needed: the daemon starts by itself with the first command")
    })?;
    let binary =
        client::own_binary().map_err(|error| Error::storage("find", Path::new("this program"), &error))?;
    let is_usable =
        |socket: &PathBuf| socket.parent().is_some_and(|folder| is_private(folder) || !folder.exists());
    let address = paths.socket_choices().into_iter().find(is_usable).ok_or_else(|| {
        Error::new(ErrorCode::Failed, "found no place for the socket").hint("set XDG_RUNTIME_DIR")
    })?;
    let texts = [units::socket(&address)?, units::service(&binary, paths)?];
    let [socket, service] = unit_files(paths);
    for (path, text) in [&socket, &service].into_iter().zip(texts) {
        let write = || {
            path.parent()
                .map_or(Ok(()), files::create_private_dir)
                .and_then(|()| files::replace(path, text.as_bytes()))
        };
        write().map_err(|error| Error::storage("write", path, &error))?;
    }
    // By path, because the manager may look in another config folder than this shell's.
    systemctl([OsStr::new("link"), "--force".as_ref(), service.as_ref()])?;
    systemctl([OsStr::new("enable"), "--force".as_ref(), socket.as_ref()])?;
    systemctl(["daemon-reload"])?;
    client::stop(paths, Reason::Restart)?;
    // A socket unit cannot start while its service runs.
    systemctl(["stop", SERVICE, SOCKET])?;
    systemctl(["start", SOCKET])?;
    // The daemon records the socket as it starts, for shells without XDG_RUNTIME_DIR.
    systemctl(["start", SERVICE])?;
    let text = || format!("Installed and started {} and {}\n", socket.display(), service.display());
    out.json_or_text(&json!({"installed": [socket.to_string_lossy(), service.to_string_lossy()]}), text)
}

pub(super) fn uninstall(out: &Output, paths: &Paths) -> Outcome<()> {
    let present: Vec<_> = unit_files(paths).into_iter().filter(|path| path.exists()).collect();
    // The units of `make install` and of the package are not ours to delete, but they are disabled too.
    let is_enabled = || systemctl(["is-enabled", SOCKET]).is_ok();
    let was_enabled = is_enabled();
    // The files go even if no manager runs.
    let _ = systemctl(["disable", "--now", SOCKET, SERVICE]);
    for path in present.iter().filter(|path| path.exists()) {
        std::fs::remove_file(path).map_err(|error| Error::storage("delete", path, &error))?;
    }
    let _ = systemctl(["daemon-reload"]);
    let is_still_enabled = is_enabled();
    if is_still_enabled {
        out.warn([format!("{SOCKET} is still enabled, for all users; to turn it off, run: systemctl --user mask --now {SOCKET}")]);
    }
    let text = match (present.is_empty(), was_enabled && !is_still_enabled) {
        (false, _) => "Removed the units",
        (true, true) => "Disabled the units that came with the program",
        (true, false) => "No units of yours were installed",
    };
    let removed: Vec<_> = present.iter().map(|path| path.to_string_lossy()).collect();
    out.json_or_text(&json!({"removed": removed}), || {
        format!("{text}; the daemon starts by itself when it is needed\n")
    })
}

fn unit_files(paths: &Paths) -> [PathBuf; 2] {
    [SOCKET, SERVICE].map(|unit| systemd::unit_folder(paths).join(unit))
}
