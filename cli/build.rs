//! Links ncurses and the unwinder into the binary, where the system has them as archives.
//!
//! Every shared library costs each command about a tenth of its time, and `2048 move` uses none of these. Set
//! `TWENTY48_SHARED_LIBS` to link them as shared libraries all the same, as distributions prefer.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

/// Each name that the linker is asked for, and the archive that serves for it. A group is used whole or not at all.
const GROUPS: [&[(&str, &str)]; 2] =
    [&[("libncursesw.a", "libncursesw.a"), ("libtinfo.a", "libtinfo.a")], &[("libgcc_s.a", "libgcc_eh.a")]];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed=TWENTY48_SHARED_LIBS");
    // Debian's archives can go into a position-independent binary. Not every distribution's can.
    let is_known_to_work =
        Path::new("/etc/debian_version").exists() && env::var("HOST") == env::var("TARGET");
    if !is_known_to_work || env::var_os("TWENTY48_SHARED_LIBS").is_some() {
        return Ok(());
    }
    let folder = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    for group in GROUPS {
        let archives: Option<Vec<_>> = group.iter().map(|(_, archive)| find(archive)).collect();
        for ((name, _), archive) in group.iter().zip(archives.unwrap_or_default()) {
            fs::copy(archive, folder.join(name))?;
        }
    }
    // The linker takes a library from the first folder that has it.
    println!("cargo::rustc-link-search=native={}", folder.display());
    Ok(())
}

fn find(archive: &str) -> Option<PathBuf> {
    let answer = Command::new("cc").arg(format!("-print-file-name={archive}")).output().ok()?;
    Some(PathBuf::from(String::from_utf8(answer.stdout).ok()?.trim())).filter(|path| path.is_absolute())
}
