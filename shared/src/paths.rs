//! Where the files and the socket live.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::SocketAddr;
use std::path::{Path, PathBuf};

use directories::BaseDirs;
use nix::unistd::geteuid;

use crate::{Invalid, files};

const FOLDER: &str = "2048";
const DEFAULT_DATA: &str = ".local/share";
const HOST_FILE: &str = "lock-host";

/// This user's folders, by the XDG variables of this process.
#[derive(Clone, Debug)]
pub struct Paths {
    /// Highscores, `games/` and the lock.
    pub data: PathBuf,
    /// `config.toml`.
    pub config: PathBuf,
    /// `daemon.log`.
    pub state: PathBuf,
    runtime: Option<PathBuf>,
    is_default_data: bool,
}

impl Paths {
    /// Reads the environment, and touches no file.
    pub fn from_env() -> Result<Self, Invalid> {
        let no_home = || Invalid::new("cannot find your home folder").hint("set HOME to an absolute path");
        let home = BaseDirs::new().ok_or_else(no_home)?.home_dir().to_owned();
        // The variables are read here because `directories` ignores them on macOS.
        let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let root = |name, default| {
            variable(name).filter(|path| path.is_absolute()).unwrap_or_else(|| home.join(default))
        };
        let data = root("XDG_DATA_HOME", DEFAULT_DATA);
        if !data.is_absolute() {
            return Err(no_home());
        }
        // Collecting the components gives `/a//b/` and `/a/b` one spelling, and so one socket.
        let ours = |root: &Path| root.join(FOLDER).components().collect::<PathBuf>();
        Ok(Self {
            data: ours(&data),
            config: ours(&root("XDG_CONFIG_HOME", ".config")),
            state: ours(&root("XDG_STATE_HOME", ".local/state")),
            runtime: variable("XDG_RUNTIME_DIR"),
            is_default_data: data == home.join(DEFAULT_DATA),
        })
    }

    pub fn config_file(&self) -> PathBuf {
        self.config.join("config.toml")
    }

    /// The daemon's log, where systemd does not keep it.
    pub fn log_file(&self) -> PathBuf {
        self.state.join("daemon.log")
    }

    /// The file that the daemon locks for life, and in which it records its socket.
    pub fn lock_file(&self) -> PathBuf {
        self.data.join("lock")
    }

    /// The socket that this data folder's daemon listens on, or last listened on.
    pub fn recorded_socket(&self) -> Option<PathBuf> {
        let bytes = files::read_stored(&self.lock_file()).ok()?;
        Some(OsStr::from_bytes(bytes.strip_suffix(b"\n")?).into())
    }

    /// Records which machine holds the lock, for the error that another machine with the same data folder shows.
    pub fn record_host(&self) -> std::io::Result<()> {
        let host = this_host();
        if self.recorded_host() == host {
            return Ok(());
        }
        let mut file = files::private_file().truncate(true).open(self.data.join(HOST_FILE))?;
        std::io::Write::write_all(&mut file, format!("{host}\n").as_bytes())
    }

    fn recorded_host(&self) -> String {
        String::from_utf8_lossy(&files::read_stored(&self.data.join(HOST_FILE)).unwrap_or_default())
            .trim()
            .into()
    }

    /// What is wrong if the data folder is locked and its daemon's socket cannot be reached.
    pub fn locked_elsewhere(&self) -> Invalid {
        let data = self.data.display();
        let host = self.recorded_host();
        let message = if host.is_empty() || host == this_host() {
            format!(
                "{data} is locked by a daemon that cannot be reached, probably on another machine that shares it"
            )
        } else {
            format!("{data} is locked by the daemon on another machine, {}", Invalid::quote(&host))
        };
        Invalid::new(message)
            .hint("play there, or run there: 2048 daemon stop; or give this machine its own XDG_DATA_HOME")
    }

    /// Where a daemon with this environment may listen, best first. The folders need not exist yet, and must
    /// pass [`is_private`] before use.
    pub fn socket_choices(&self) -> Vec<PathBuf> {
        let temporary =
            [std::env::temp_dir(), "/tmp".into()].map(|root| root.join(format!("{FOLDER}-{}", geteuid())));
        // Anyone can take our name in the temporary directory first, but not in the data folder.
        let folders = self.runtime_folder().into_iter().chain(temporary).chain([self.data.join("run")]);
        let mut choices = Vec::new();
        for socket in
            folders.filter(|folder| folder.is_absolute()).flat_map(|folder| self.sockets_in(&folder))
        {
            if !choices.contains(&socket) {
                choices.push(socket);
            }
        }
        choices
    }

    /// Our folder in `XDG_RUNTIME_DIR`, or why the socket cannot be there.
    pub fn runtime_folder(&self) -> Result<PathBuf, String> {
        let root = self.runtime.as_ref().ok_or("XDG_RUNTIME_DIR is not set")?;
        let folder = root.join(FOLDER);
        let fault = if !root.is_absolute() {
            "is not an absolute path"
        } else if !root.exists() {
            "does not exist"
        } else if !is_private(root) {
            "is not a folder that only you can use"
        } else if self.sockets_in(&folder).is_empty() {
            "is too long for the path of a socket"
        } else {
            return Ok(folder);
        };
        Err(format!("XDG_RUNTIME_DIR, {}, {fault}", root.display()))
    }

    /// Those that fit a socket's address, which holds 107 bytes on Linux and 103 on macOS.
    fn sockets_in(&self, folder: &Path) -> Vec<PathBuf> {
        let hashed = format!("daemon-{:08x}.sock", crc32fast::hash(self.data.as_os_str().as_bytes()));
        // The hashed name also serves when another home's daemon has taken the plain one.
        let names = [self.is_default_data.then_some("daemon.sock"), Some(&hashed)];
        let sockets = names.iter().flatten().map(|name| folder.join(name));
        sockets.filter(|socket| SocketAddr::from_pathname(socket).is_ok()).collect()
    }
}

fn this_host() -> String {
    nix::unistd::gethostname().unwrap_or_default().to_string_lossy().into()
}

/// Whether this is a folder, and no link to one, that the user owns and that is closed to all others.
pub fn is_private(folder: &Path) -> bool {
    // A trailing slash would make the system follow a link.
    fs::symlink_metadata(folder.components().as_path())
        .is_ok_and(|info| info.is_dir() && info.uid() == geteuid().as_raw() && info.mode() & 0o077 == 0)
}
