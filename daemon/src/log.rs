//! The log: standard error where that is systemd's journal, else a file of bounded size.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use twenty48_shared::{files, text};

/// The file is moved to `daemon.log.old` at this size.
const MAX_BYTES: u64 = 128 << 10;

static FILE: OnceLock<PathBuf> = OnceLock::new();

macro_rules! log {
    ($($format:tt)+) => {
        $crate::log::write(&format!($($format)+))
    };
}

/// Sends the log to a file instead of standard error.
pub(crate) fn use_file(path: PathBuf) {
    FILE.get_or_init(|| path);
}

/// A log that cannot be written is no reason to stop serving games.
pub(crate) fn write(message: &str) {
    let message = text::printable(message);
    let _ = match FILE.get() {
        Some(path) => append(path, &format!("{:.0} {message}\n", jiff::Timestamp::now())),
        None => writeln!(io::stderr(), "{message}"),
    };
}

fn append(path: &Path, line: &str) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(info) if info.len() >= MAX_BYTES => fs::rename(path, path.with_extension("log.old"))?,
        Ok(_) => {}
        Err(_) => path.parent().map_or(Ok(()), files::create_private_dir)?,
    }
    files::private_file().append(true).open(path)?.write_all(line.as_bytes())
}
