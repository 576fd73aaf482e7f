//! Lists the files of the lessons and drills. Links ncurses and the unwinder into the binary, where the system has them as archives.
//!
//! Every shared library costs each command about a tenth of its time, and `2048 move` uses none of these. Set
//! `TWENTY48_SHARED_LIBS` to link them as shared libraries all the same, as distributions prefer.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

const CURSES_ARCHIVES: [&str; 2] = ["libncursesw.a", "libtinfo.a"];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed=TWENTY48_SHARED_LIBS");
    list_lessons()?;
    warn_of_old_ncurses();
    // Debian's archives can go into a position-independent binary. Not every distribution's can.
    let is_known_to_work =
        Path::new("/etc/debian_version").exists() && env::var("HOST") == env::var("TARGET");
    if !is_known_to_work || env::var_os("TWENTY48_SHARED_LIBS").is_some() {
        return Ok(());
    }
    // The ncurses crate asks for these by name, and the linker takes a library from the first folder that has it.
    let folder = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    if let [Some(ncurses), Some(tinfo)] = CURSES_ARCHIVES.map(find) {
        for (archive, name) in [ncurses, tinfo].iter().zip(CURSES_ARCHIVES) {
            fs::copy(archive, folder.join(name))?;
        }
        println!("cargo::rustc-link-search=native={}", folder.display());
    }
    // With the unwinder in the binary, nothing needs libgcc_s, and the linker leaves it out.
    if find("libgcc_eh.a").is_some() {
        println!("cargo::rustc-link-lib=static:-bundle,+whole-archive=gcc_eh");
    }
    Ok(())
}

/// Writes an array with the name and the text of each file in `learn/`, in the order of their names.
fn list_lessons() -> io::Result<()> {
    println!("cargo::rerun-if-changed=learn");
    let mut paths =
        fs::read_dir("learn")?.map(|entry| entry?.path().canonicalize()).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension() == Some("toml".as_ref()));
    paths.sort();
    let entry =
        |path: &PathBuf| format!("({:?}, include_str!({path:?})),", path.file_stem().unwrap_or_default());
    let list = format!("&[{}]", String::from_iter(paths.iter().map(entry)));
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("lessons.rs"), list)
}

/// The linker's own error would only name a missing function.
fn warn_of_old_ncurses() {
    let is_recent = || {
        let answer = Command::new("pkg-config").args(["--atleast-version=6.1", "ncursesw"]).status();
        answer.is_ok_and(|status| status.success())
    };
    if cfg!(target_os = "macos") && !is_recent() {
        println!(
            "cargo::warning=the ncurses of macOS is too old; build with `make build`, which gets Homebrew's"
        );
    }
}

fn find(archive: &str) -> Option<PathBuf> {
    let answer = Command::new("cc").arg(format!("-print-file-name={archive}")).output().ok()?;
    Some(PathBuf::from(String::from_utf8(answer.stdout).ok()?.trim())).filter(|path| path.is_absolute())
}
