//! The log: standard error where that is systemd's journal, else a file of bounded size.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use tracing::level_filters::LevelFilter;
use tracing_subscriber::prelude::*;
use tracing_subscriber::reload;
use twenty48_shared::protocol::{LOG_VARIABLE, LogLevel};
use twenty48_shared::{files, text};

/// The file is moved to `daemon.log.old` at this size.
const MAX_BYTES: u64 = 128 << 10;

pub(crate) enum Destination {
    SystemdJournal,
    File(PathBuf),
}

static SET_FILTER: OnceLock<Box<dyn Fn(LevelFilter) + Send + Sync>> = OnceLock::new();

pub(crate) fn start(destination: Destination) {
    let format = tracing_subscriber::fmt()
        .with_target(false)
        .with_max_level(LevelFilter::TRACE)
        .log_internal_errors(false);
    match destination {
        Destination::SystemdJournal => {
            install(format.without_time().with_writer(|| LineWriter(None)).finish())
        }
        Destination::File(path) => {
            std::panic::set_hook(Box::new(|panic| tracing::error!("{panic}")));
            install(format.with_writer(move || LineWriter(Some(path.clone()))).finish());
        }
    }
    match LogLevel::from_env() {
        Ok(level) => level.into_iter().for_each(set_level),
        Err(error) => tracing::warn!("{LOG_VARIABLE} is ignored: {error}"),
    }
}

fn install(subscriber: impl tracing::Subscriber + Send + Sync + 'static) {
    let (filter, handle) = reload::Layer::new(LevelFilter::INFO);
    subscriber.with(filter).init();
    let _ = SET_FILTER.set(Box::new(move |filter| drop(handle.reload(filter))));
}

pub(crate) fn set_level(level: LogLevel) {
    if let Some((set_filter, filter)) = SET_FILTER.get().zip(level.word().parse().ok()) {
        set_filter(filter);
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
