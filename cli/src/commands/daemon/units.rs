//! The units in `systemd/`, with this binary and this shell's folders written into them.

use std::path::Path;

use twenty48_shared::Invalid;
use twenty48_shared::paths::Paths;

pub(super) fn socket(address: &Path) -> Result<String, Invalid> {
    let line = format!("ListenStream={}", escaped(address)?);
    Ok(with_line(include_str!("../../../../systemd/2048.socket"), "ListenStream=", &line))
}

/// A user manager often lacks the shell's XDG variables, so they are pinned.
pub(super) fn service(binary: &Path, paths: &Paths) -> Result<String, Invalid> {
    let mut lines = format!("ExecStart=\"{}\" daemon run", escaped(binary)?);
    for (name, folder) in [("DATA", &paths.data), ("CONFIG", &paths.config), ("STATE", &paths.state)] {
        lines +=
            &format!("\nEnvironment=\"XDG_{name}_HOME={}\"", escaped(folder.parent().unwrap_or(folder))?);
    }
    Ok(with_line(include_str!("../../../../systemd/2048.service"), "ExecStart=", &lines))
}

fn with_line(unit: &str, key: &str, new: &str) -> String {
    unit.lines().flat_map(|line| [if line.starts_with(key) { new } else { line }, "\n"]).collect()
}

/// systemd expands `%` everywhere, and refuses quotes and backslashes in the path of a program.
fn escaped(path: &Path) -> Result<String, Invalid> {
    let is_plain =
        |text: &&str| !text.contains(|letter: char| letter.is_control() || "\"'\\".contains(letter));
    path.to_str().filter(is_plain).map(|text| text.replace('%', "%%")).ok_or_else(|| {
        Invalid::new(format!("systemd cannot take the path {}", path.display()))
            .hint("use one in UTF-8 without quotes or backslashes; the daemon also starts by itself")
    })
}
