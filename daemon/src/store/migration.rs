//! Brings a folder of format 1 or 2 up to date, once.
//!
//! In those formats each line of a highscore file or the config may have its own encoding. No detector can read that, so
//! the names need the formats' own rules. Some lines rank only because a journal has recorded them, reviews are named by
//! their game's id, and there are no results.

use std::path::Path;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use twenty48_shared::games::Table;
use twenty48_shared::protocol::{Error, Score};
use twenty48_shared::{files, text};

use super::contents::Store;
use super::index;
use super::state_file::StateFile;
use crate::disk::spare_path;
use crate::highscores::{ScoreFile, read_literally};
use crate::saved_reviews::SavedReview;

/// What `state.json` says of a folder that needs none.
pub(super) const MIGRATIONS: u32 = 1;

impl Store {
    /// After an error, it is tried again by the next daemon, and before a table is written.
    pub(super) fn migrate(&mut self, state: &mut StateFile) -> Result<(), Error> {
        if state.saved.migrations >= MIGRATIONS {
            return Ok(());
        }
        if self.folder.trash().is_dir() {
            self.has_results_in_trash = true;
            self.folder.add_marker(&self.folder.results_marker())?;
        }
        SavedReview::rename_all(&self.folder);
        let config = convert(&self.config_file, decode_config);
        let tables: Vec<_> =
            self.folder.tables()?.into_iter().map(|table| self.convert_table(table)).collect();
        let converted = tables.into_iter().chain([config]).collect::<Result<Vec<_>, _>>()?;
        state.saved.migrations = MIGRATIONS;
        state.saved.old_utc_offset = state.stamp.map(|_| jiff::Zoned::now().offset().seconds());
        // In a new folder, the file comes with the first game.
        if let Some(text) = state.saved.text().filter(|_| state.stamp.is_some() || converted.contains(&true))
        {
            let path = self.folder.state();
            files::replace(&path, text.as_bytes()).map_err(|error| Error::storage("write", &path, &error))?;
            state.accept(&self.folder, state.saved.clone());
        }
        Ok(())
    }

    /// Returns whether it has written anything.
    pub(super) fn convert_table(&self, table: Table) -> Result<bool, Error> {
        let mut scan = None;
        let is_recorded = |line: &Score| {
            let read =
                || index::scan(&self.folder, &Default::default(), &Default::default(), &Default::default());
            let entries = scan.get_or_insert_with(|| read().unwrap_or_default()).changed.iter();
            entries
                .flat_map(|(_, entry)| entry)
                .any(|entry| entry.result.lines.contains(&(table, line.clone())))
        };
        convert(&self.folder.table(table), |bytes| migrated_table(bytes, is_recorded))
    }
}

/// Keeps the original as `NAME.original`. A file that cannot be read has shown no names, and is left alone. Returns
/// whether it has written anything.
fn convert(path: &Path, decode: impl FnOnce(&[u8]) -> Option<String>) -> Result<bool, Error> {
    let bytes = files::read_stored(path).unwrap_or_default();
    let Some(text) = decode(&bytes) else { return Ok(false) };
    let original = spare_path(path, "original");
    files::replace(&original, &bytes).map_err(|error| Error::storage("write", &original, &error))?;
    files::replace(path, text.as_bytes()).map_err(|error| {
        let _ = std::fs::remove_file(&original);
        Error::storage("write", path, &error)
    })?;
    Ok(true)
}

/// `None` if it is UTF-8 already.
fn decode_config(bytes: &[u8]) -> Option<String> {
    match utf16_order(bytes) {
        Some(utf16) => Some(utf16.decode_with_bom_removal(bytes).0.into()),
        None if str::from_utf8(bytes).is_ok() => None,
        None => Some(decode_lines(bytes.split_inclusive(|&byte| byte == b'\n'), |_| WINDOWS_1252)),
    }
}

/// `None` if it needs no change. `is_recorded` tells whether a journal has recorded a line.
pub(super) fn migrated_table(bytes: &[u8], mut is_recorded: impl FnMut(&Score) -> bool) -> Option<String> {
    let decoded = decode_table(bytes, &mut is_recorded);
    let file = ScoreFile::parse(decoded.as_ref().map_or(bytes, String::as_bytes));
    file.ok().and_then(|file| file.with_quotes(is_recorded)).or(decoded)
}

/// `None` if it is UTF-8 already.
fn decode_table(bytes: &[u8], mut is_recorded: impl FnMut(&Score) -> bool) -> Option<String> {
    let lines = || bytes.split_inclusive(|byte| b"\r\n".contains(byte));
    let not_utf8 = || lines().map(text::without_byte_order_mark).filter(|line| str::from_utf8(line).is_err());
    if utf16_order(bytes).is_some() || not_utf8().all(may_be_western) {
        return decode_config(bytes);
    }
    // In such a file, a line that is not UTF-8 was ranked only if it was the Windows-1252 of a recorded one.
    let guessed = text::guess_encoding(&not_utf8().collect::<Vec<_>>().concat());
    Some(decode_lines(lines(), |line| {
        let western = read_literally(&WINDOWS_1252.decode_without_bom_handling(line).0);
        if western.is_some_and(|line| is_recorded(&line)) { WINDOWS_1252 } else { guessed }
    }))
}

fn decode_lines<'a>(
    lines: impl Iterator<Item = &'a [u8]>,
    mut unless_utf8: impl FnMut(&[u8]) -> &'static Encoding,
) -> String {
    let decode = |line: &'a [u8]| match str::from_utf8(line) {
        Ok(line) => line.into(),
        Err(_) => unless_utf8(line).decode_without_bom_handling(line).0,
    };
    lines.map(text::without_byte_order_mark).map(decode).collect()
}

/// Without a mark, UTF-16 shows in the zero halves of its digits, spaces and line ends.
fn utf16_order(bytes: &[u8]) -> Option<&'static Encoding> {
    let zeros = |start| bytes.iter().skip(start).step_by(2).filter(|&&byte| byte == 0).count();
    match bytes {
        [0xef, 0xbb, 0xbf, ..] => None,
        [0xff, 0xfe, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] => Some(UTF_16BE),
        _ if !bytes.contains(&0) => None,
        _ if zeros(1) > zeros(0) * 4 + bytes.len() / 8 => Some(UTF_16LE),
        _ if zeros(0) > zeros(1) * 4 + bytes.len() / 8 => Some(UTF_16BE),
        _ => None,
    }
}

/// In Windows-1252 a name has a few accented letters among plain ones. In a code page for another script it has
/// hardly any plain ones, or reads as symbols.
fn may_be_western(line: &[u8]) -> bool {
    let is_accented = |byte: &u8| matches!(byte, 0x8a | 0x8c | 0x8e | 0x9a | 0x9c | 0x9e | 0x9f | 0xc0..=0xd6 | 0xd8..=0xf6 | 0xf8..);
    let is_punctuation = |byte: &u8| matches!(byte, 0x85 | 0x91..=0x97 | 0xa0);
    let plain = line.iter().filter(|byte| byte.is_ascii_alphabetic()).count();
    line.iter().all(|byte| byte.is_ascii() || is_accented(byte) || is_punctuation(byte))
        && line.iter().filter(|byte| is_accented(byte)).count() <= 2 * plain
        && !line.windows(3).any(|run| run.iter().all(is_accented))
}
