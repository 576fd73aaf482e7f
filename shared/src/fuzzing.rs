//! What the fuzz targets check in this crate.
//!
//! Most input is refused, and then little is checked. So each check returns whether its input was accepted, and the tests
//! make sure that a sample is.

use std::path::Path;

use crate::config::Config;
use crate::formats::decode;
use crate::formats::verse::{self, PositionCode};
use crate::games::{Kind, Matrix, Options, Seed, Setup};
use crate::{Export, Invalid};

/// An error quotes the input, and must not let it steer a terminal.
fn accepted<T>(result: Result<T, Invalid>) -> Option<T> {
    result.inspect_err(|error| assert!(!error.to_string().contains(char::is_control))).ok()
}

/// `--board` and `--heat`, split by `;`. A board reads back from its text, and plays its legal moves.
pub fn board(text: &str) -> bool {
    let mut parts = text.split(';').map(|part| accepted(part.parse::<Matrix>()));
    let Some(board) = parts.next().flatten() else { return false };
    assert_eq!(board.to_string().parse().as_ref(), Ok(&board));
    let options = Options { board: Some(board), heat: parts.next().flatten(), ..Options::default() };
    let mut is_playable = false;
    for kind in [Kind::Classic, Kind::Thermal] {
        let Some(setup) = accepted(Setup::new(kind, &options, Seed::from_bits(1))) else { continue };
        is_playable = true;
        let mut game = setup.start();
        for &step in kind.moves().iter().cycle().take(12) {
            assert_eq!(game.legal().contains(&step), game.play(step));
        }
    }
    is_playable
}

/// Moves as people type them read back from their full words.
pub fn moves(text: &str) -> bool {
    let mut is_accepted = false;
    for kind in Kind::ALL {
        let Some(moves) = accepted(kind.parse_moves([text])) else { continue };
        is_accepted = true;
        assert_eq!(kind.parse_moves(moves.iter().map(|step| step.word())), Ok(moves));
    }
    is_accepted
}

/// An export reads back from its text, with its postscript.
pub fn export(bytes: &[u8]) -> bool {
    let export = Export::split(&decode(bytes)).swap_remove(0);
    let Some(checked) = accepted(export.check()) else { return false };
    let moves = checked.timeline.played().len();
    let postscript = export.postscript(moves).unwrap_or_default();
    let again = Export::split(&format!("{checked}{postscript}")).swap_remove(0);
    assert_eq!(again.check().map(|again| again.to_string()), Ok(checked.to_string()));
    assert_eq!(again.postscript(moves), Ok(postscript));
    true
}

/// A replay of 2048verse reads back from a `.vrs` file and from an export.
pub fn replay(bytes: &[u8]) -> bool {
    let text = decode(bytes);
    if let Some(code) = PositionCode::find(&text) {
        accepted(code.board(None));
    }
    let Some(export) = accepted(text.parse::<Export>()) else { return false };
    if export.timeline.setup().recording().is_none() {
        return false;
    }
    let written = verse::write(&export.timeline, &[]).expect("a replay can be written as one");
    for copy in [decode(&verse::to_latin1(&written)), export.to_string()] {
        let again = copy.parse::<Export>().expect("the copy can be read").timeline;
        assert_eq!(again.now().score(), export.timeline.now().score());
        assert_eq!(verse::write(&again, &[]).as_ref(), Ok(&written));
    }
    true
}

/// The same for the binary form. Its start and its checksum are added, which a fuzzer would not find.
pub fn binary_replay(content: &[u8]) -> bool {
    let content = [b"RPL1", content].concat();
    replay(&[&content[..], &crc32fast::hash(&content).to_le_bytes()].concat())
}

/// A config is still readable after a setting is written to it. It overwrites the file at `path`.
pub fn config(bytes: &[u8], path: &Path) -> bool {
    std::fs::write(path, bytes).expect("the file can be written");
    let read = || Config::read(path).expect("the file can be read");
    let before = read();
    if before.error.is_some() {
        return false;
    }
    let changed = Config { sound: !before.config.sound, ..before.config.clone() };
    changed.save_changes(&before.config, path).expect("a readable config can be changed");
    assert_eq!(read().config, changed);
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(name: &str) -> Vec<u8> {
        std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../cli/tests/formats").join(name)).unwrap()
    }

    #[test]
    fn each_check_accepts_a_sample_and_passes_on_it() {
        assert!(board("2 2 ./. 4 1024;1 3 ./. 1 2"));
        assert!(moves("left, DR"));
        assert!(export(&sample("1.1-races/exports/1.txt")));
        assert!(replay(&sample("2/exports/1.vrs")));
        assert!(binary_replay(b"\x44\0\x02\0\x01\x3f\x05\x80\x01\x3f\x07\x84"));
        assert!(config(&sample("1/config.toml"), &tempfile::tempdir().unwrap().path().join("config.toml")));
    }
}
