//! Where the files and the socket live.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use directories::BaseDirs;
use nix::unistd::geteuid;

use crate::{Invalid, files};

const FOLDER: &str = "2048";
/// What `sockaddr_un` has room for.
const MAX_SOCKET_PATH: usize = 107;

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
        let base = BaseDirs::new().filter(|base| base.data_dir().is_absolute()).ok_or_else(|| {
            Invalid::new("cannot find your home folder").hint("set HOME to an absolute path")
        })?;
        // Collecting the components gives `/a//b/` and `/a/b` one spelling, and so one socket.
        let ours = |root: &Path| root.join(FOLDER).components().collect::<PathBuf>();
        Ok(Self {
            data: ours(base.data_dir()),
            config: ours(base.config_dir()),
            state: ours(base.state_dir().unwrap_or(base.data_dir())),
            runtime: base.runtime_dir().map(Path::to_owned),
            is_default_data: base.data_dir() == base.home_dir().join(".local/share"),
        })
    }

    /// The user's settings.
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

    /// Where a daemon with this environment may listen, best first. The folders need not exist yet, and must
    /// pass [`is_private`] before use.
    pub fn socket_choices(&self) -> Vec<PathBuf> {
        let hashed = format!("daemon-{:08x}.sock", crc32fast::hash(self.data.as_os_str().as_bytes()));
        // The hashed name also serves when another home's daemon has taken the plain one.
        let names = [self.is_default_data.then_some("daemon.sock"), Some(&hashed)];
        let runtime =
            self.runtime.as_ref().filter(|folder| is_private(folder)).map(|folder| folder.join(FOLDER));
        let temporary =
            [std::env::temp_dir(), "/tmp".into()].map(|root| root.join(format!("{FOLDER}-{}", geteuid())));
        // Anyone can take our name in the temporary directory first, but not in the data folder.
        let folders = runtime.into_iter().chain(temporary).chain([self.data.join("run")]);
        let mut choices = Vec::new();
        for folder in folders.filter(|folder| folder.is_absolute()) {
            for socket in names.iter().flatten().map(|name| folder.join(name)) {
                if socket.as_os_str().len() <= MAX_SOCKET_PATH && !choices.contains(&socket) {
                    choices.push(socket);
                }
            }
        }
        choices
    }
}

/// Whether this is a folder, and no link to one, that the user owns and that is closed to all others.
pub fn is_private(folder: &Path) -> bool {
    // A trailing slash would make the system follow a link.
    fs::symlink_metadata(folder.components().as_path())
        .is_ok_and(|info| info.is_dir() && info.uid() == geteuid().as_raw() && info.mode() & 0o077 == 0)
}
