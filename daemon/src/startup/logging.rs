//! The log: standard error where that is systemd's journal, else a file of bounded size.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tracing::level_filters::LevelFilter;
use twenty48_shared::{files, text};

/// Names the level. `debug` adds a line for each request, and `trace` its parameters too.
const LEVEL_VARIABLE: &str = "TWENTY48_LOG";
/// The file is moved to `daemon.log.old` at this size.
const MAX_BYTES: u64 = 128 << 10;

pub(crate) enum Destination {
    SystemdJournal,
    File(PathBuf),
}

pub(crate) fn start(destination: Destination) {
    let wanted = std::env::var(LEVEL_VARIABLE).ok().filter(|level| !level.is_empty());
    let level = wanted.as_deref().map_or(Ok(LevelFilter::INFO), str::parse);
    let format = tracing_subscriber::fmt()
        .with_target(false)
        .with_max_level(*level.as_ref().unwrap_or(&LevelFilter::INFO))
        .log_internal_errors(false);
    match destination {
        Destination::SystemdJournal => format.without_time().with_writer(|| LineWriter(None)).init(),
        Destination::File(path) => {
            std::panic::set_hook(Box::new(|panic| tracing::error!("{panic}")));
            format.with_writer(move || LineWriter(Some(path.clone()))).init()
        }
    }
    if level.is_err() {
        tracing::warn!("{LEVEL_VARIABLE} is ignored; use one of: off, error, warn, info, debug, trace");
    }
}

/// Writes each event as one line without control characters, to a file or else to standard error.
struct LineWriter(Option<PathBuf>);

impl Write for LineWriter {
    fn write(&mut self, event: &[u8]) -> io::Result<usize> {
        let line = text::printable(String::from_utf8_lossy(event).trim()) + "\n";
        match &self.0 {
            Some(path) => append(path, &line)?,
            None => io::stderr().write_all(line.as_bytes())?,
        }
        Ok(event.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn append(path: &Path, line: &str) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(info) if info.len() >= MAX_BYTES => fs::rename(path, path.with_extension("log.old"))?,
        Ok(_) => {}
        Err(_) => path.parent().map_or(Ok(()), files::create_private_dir)?,
    }
    files::private_file().append(true).open(path)?.write_all(line.as_bytes())
}
