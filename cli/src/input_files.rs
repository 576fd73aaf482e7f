//! Reading the files that are named on the command line.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use twenty48_shared::games::Table;
use twenty48_shared::protocol::{Error, ErrorCode, ExportText, GameRef, MAX_IMPORT};
use twenty48_shared::text::without_byte_order_mark;
use twenty48_shared::{Export, files, formats};

/// A text file that the user names, or standard input for `-`, in any encoding that people save.
pub(crate) fn read_text(path: &Path, limit: usize) -> Result<String, Error> {
    let bytes = open(path).and_then(|source| files::read_limited(source, limit));
    Ok(formats::decode(&bytes.map_err(|error| Error::storage("read", path, &error))?))
}

fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// For an argument that is a game or an exported file.
///
/// A game comes before a file of the same name, which `./NAME` still reaches. `of_file` gets the file's text.
pub(crate) fn game_or_file<T>(
    source: &Path,
    of_game: impl FnOnce(GameRef) -> Result<T, Error>,
    of_file: impl FnOnce(String) -> Result<T, Error>,
) -> Result<T, Error> {
    let is_file = source == Path::new("-") || source.exists();
    let no_game = match source.to_string_lossy().parse() {
        Ok(game) => match of_game(game) {
            Err(error) if error.code == ErrorCode::NoSuchGame => error,
            outcome => return outcome,
        },
        Err(invalid) => invalid.into(),
    };
    if !is_file {
        return Err(Error { message: format!("{}, and no such file", no_game.message), ..no_game });
    }
    of_file(read_export(source)?).map_err(|error| with_file_name(source, error))
}

/// What to call the game of a file.
pub(crate) fn file_title(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// For a command that takes one game of a file.
pub(crate) fn first_game_warning(text: &str) -> Option<String> {
    (Export::split(text).len() > 1)
        .then(|| "This is the first game of the file. Import it to see the others".into())
}

/// Also takes what `export --json` wrote, once or on several lines.
pub(crate) fn read_export(file: &Path) -> Result<String, Error> {
    let failed = |error| Error::storage("read", file, &error);
    let mut source = open(file).map_err(failed)?;
    // The beginning tells an archive of any size.
    let mut start = Vec::new();
    source.by_ref().take(512).read_to_end(&mut start).map_err(failed)?;
    check_is_no_backup(file, &start)?;
    let text = formats::decode(&files::read_limited(start.chain(source), MAX_IMPORT).map_err(failed)?);
    let unquoted = |line: &str| serde_json::from_str(line).ok().map(|export: ExportText| export.text);
    Ok(unquoted(&text).unwrap_or_else(|| {
        text.split_inclusive('\n').fold(String::new(), |all, line| {
            let json = line.starts_with('{').then(|| unquoted(line)).flatten();
            all + json.as_deref().unwrap_or(line)
        })
    }))
}

/// People keep a backup as an archive, or take a single file out of one.
fn check_is_no_backup(file: &Path, start: &[u8]) -> Result<(), Error> {
    const IMPORT_FOLDER: &str = "import the folder that it is in: 2048 import FOLDER";
    const UNPACK: &str = "and then import what was in it: 2048 import FOLDER";
    let text = without_byte_order_mark(start);
    let has = |word: &str| String::from_utf8_lossy(text).contains(word);
    let (what, hint) = match start {
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => {
            ("a zip archive", format!("unpack it with unzip, {UNPACK}"))
        }
        [b'7', b'z', 0xbc, 0xaf, ..] => ("a 7-Zip archive", format!("unpack it with 7z x, {UNPACK}")),
        // These are gzip, xz, Zstandard and bzip2.
        [0x1f, 0x8b, ..]
        | [0xfd, b'7', b'z', b'X', b'Z', ..]
        | [0x28, 0xb5, 0x2f, 0xfd, ..]
        | [b'B', b'Z', b'h', _, b'1', b'A', b'Y', ..] => (
            "a compressed tar archive, or another compressed file",
            format!("unpack it, as with tar -xf, {UNPACK}"),
        ),
        _ if start.get(257..262) == Some(b"ustar") => {
            ("a tar archive", format!("unpack it with tar -xf, {UNPACK}"))
        }
        _ if text.starts_with(b"{") && ["\"format\":", "\"origin\":"].into_iter().all(has) => {
            ("the journal of a saved game", IMPORT_FOLDER.into())
        }
        _ if is_data_file(file) => ("one file of a data folder", IMPORT_FOLDER.into()),
        _ => return Ok(()),
    };
    let name = if file == Path::new("-") { "the input".into() } else { file.display().to_string() };
    Err(Error::new(ErrorCode::BadExport, format!("{name} is {what}")).hint(hint))
}

fn is_data_file(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    Table::of_file(&name).is_some()
        || ["state.json", "results.jsonl", "index.jsonl", "practice.json"].contains(&&*name)
}

pub(crate) fn with_file_name(file: &Path, error: Error) -> Error {
    match error.code {
        ErrorCode::BadExport if file != Path::new("-") => {
            Error { message: format!("{}: {}", file.display(), error.message), ..error }
        }
        _ => error,
    }
}
