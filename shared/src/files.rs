//! Reading and replacing whole files safely.

use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::{Path, PathBuf};

const MIB: usize = 1 << 20;

/// The most bytes in a config, safe-cells or highscore file.
pub const MAX_TEXT_FILE: usize = 16 * MIB;

/// A file is written as `.NAME.new`, and then renamed.
pub const DRAFT_EXTENSION: &str = ".new";

/// Reads all of `source`, and fails once it is past `limit` bytes.
pub fn read_limited(source: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit {
        return Err(io::Error::other(format!("it is larger than the limit of {} MiB", limit / MIB)));
    }
    Ok(bytes)
}

/// Reads one of our own small files, which is empty if it is not there.
pub fn read_stored(path: &Path) -> io::Result<Vec<u8>> {
    // Without O_NONBLOCK, a pipe in the file's place would hang the reader.
    match OpenOptions::new().read(true).custom_flags(nix::libc::O_NONBLOCK).open(path) {
        Ok(file) => read_limited(file, MAX_TEXT_FILE),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        Err(error) => Err(error),
    }
}

/// Creates a folder and its parents, for the user alone.
pub fn create_private_dir(path: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(path)
}

/// Like [`create_private_dir`], and makes each new folder survive a power cut.
pub fn create_synced_dir(path: &Path) -> io::Result<()> {
    let missing: Vec<&Path> = path.ancestors().take_while(|folder| !folder.is_dir()).collect();
    if missing.is_empty() {
        return Ok(());
    }
    create_private_dir(path)?;
    for parent in missing.iter().filter_map(|folder| folder.parent()) {
        match sync_dir(parent) {
            // A folder above ours may be one that we can write to and not read.
            Err(error) if error.kind() == ErrorKind::PermissionDenied => {}
            other => other?,
        }
    }
    Ok(())
}

/// Options that create a file for the user alone.
pub fn private_file() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.create(true).write(true).mode(0o600);
    options
}

/// Replaces a file, so that a crash leaves all of the old or all of the new. A symlink stays a symlink.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = follow_links(path);
    let draft = write_draft(&target, bytes)?;
    fs::rename(&draft, &target).inspect_err(|_| drop(fs::remove_file(&draft)))?;
    sync_dir(target.parent().unwrap_or(Path::new(".")))
}

/// Writes and syncs a hidden file beside `target`, which a rename can put in its place. Returns its path.
pub fn write_draft(target: &Path, bytes: &[u8]) -> io::Result<PathBuf> {
    let mut name = std::ffi::OsString::from(".");
    name.extend([target.file_name().unwrap_or_default(), DRAFT_EXTENSION.as_ref()]);
    let draft = target.with_file_name(name);
    let write = |mut file: File| file.write_all(bytes).and_then(|()| file.sync_all());
    private_file()
        .truncate(true)
        .open(&draft)
        .and_then(write)
        .inspect_err(|_| drop(fs::remove_file(&draft)))?;
    Ok(draft)
}

/// Makes the names in a folder survive a power cut.
pub fn sync_dir(folder: &Path) -> io::Result<()> {
    File::open(folder)?.sync_all()
}

/// Unlike `canonicalize`, this also follows a link to a file that does not exist yet.
pub fn follow_links(path: &Path) -> PathBuf {
    const MAX_LINKS: usize = 40;
    let next = |path: &PathBuf| Some(path.parent()?.join(fs::read_link(path).ok()?));
    std::iter::successors(Some(path.to_owned()), next)
        .take(MAX_LINKS)
        .last()
        .unwrap_or_else(|| path.to_owned())
}
